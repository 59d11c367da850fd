import { Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { Problem } from '../../core/puzzle/state.ts';
import {
  formsMatchedTo,
  generateProblems,
  type GeneratedProblem,
  type GenerateRequest,
} from '../../core/study/generate.ts';
import { readDesign } from '../../lab/study-files.ts';
import { wantsJson } from '../format-option.ts';
import { examples, outOption, seed, wholeNumber } from '../options.ts';
import { linesToChunks, tell, writeOutput } from '../output.ts';

interface Options extends Omit<
  GenerateRequest,
  'disks' | 'min_moves' | 'max_moves' | 'keep_first'
> {
  disks?: number;
  keepFirst?: boolean;
  match?: string;
  block?: string;
  minMoves?: number;
  maxMoves?: number;
  json?: boolean;
  out?: string;
}

function yamlEntry({ start, goal, pegs, ...structure }: GeneratedProblem): string {
  const traits = [
    `minimum ${structure.optimal_moves}`,
    structure.ending,
    `${structure.counterintuitive_required} counterintuitive`,
  ];
  if (structure.separates) traits.push('separates');
  return `- { start: ${start}, goal: ${goal}${pegs === 3 ? '' : `, pegs: ${pegs}`} } # ${traits.join(', ')}`;
}

/** Of the named block, or else of all test blocks, as the first condition has them. */
function problemsToMatch(file: string, name: string | undefined): Problem[] {
  const blocks = readDesign(file, tell).conditions[0]?.blocks ?? [];
  const problems = blocks
    .filter((block) => (name === undefined ? !block.practice : block.name === name))
    .flatMap((block) => block.problems);
  if (problems.length > 0) return problems;
  const where = name === undefined ? 'a test block' : `a block "${name}"`;
  const names = blocks.map((block) => block.name).join(', ');
  throw new InputError(`${file} has no problems in ${where}. Give --block one of: ${names}.`);
}

function formsFor(options: Options): GeneratedProblem[][] {
  const { disks, minMoves, maxMoves, keepFirst, match, block, ...request } = options;
  if (match !== undefined) return formsMatchedTo(problemsToMatch(match, block), request);
  if (block !== undefined) throw new InputError('--block goes with --match.');
  if (disks === undefined)
    throw new InputError('Give the number of disks with --disks, or a study with --match.');
  if (!keepFirst && (request.forms ?? 1) > 1) {
    tell(
      'warning: with --forms, form 1 is not the set that this seed gives without it, or with another number of forms. To match a set that is in use, add --keep-first, or use --match.',
    );
  }
  return generateProblems({
    ...request,
    disks,
    min_moves: minMoves,
    max_moves: maxMoves,
    keep_first: keepFirst,
  });
}

async function run({ json, out, ...options }: Options): Promise<void> {
  const forms = formsFor(options);
  const yaml = forms.flatMap((problems, index) => [
    ...(forms.length > 1 ? [`# Form ${index + 1}`] : []),
    ...problems.map(yamlEntry),
  ]);
  await writeOutput(
    linesToChunks(wantsJson({ json, out }) ? [JSON.stringify({ forms }, null, 2)] : yaml),
    out,
  );
}

export const command = new Command('generate')
  .description('pick problems by their structure, ready to paste under "problems:"')
  .option('--disks <n>', 'the number of disks', wholeNumber(1))
  .option('--pegs <k>', 'the number of pegs', wholeNumber(3, 5), 3)
  .option('--count <n>', 'how many problems', wholeNumber(1, 500), 5)
  .option('--seed <s>', 'the same seed always gives the same problems', seed, 1)
  .option('--start <state>', 'the start of every problem')
  .option('--min-moves <n>', 'the least that the minimum may be', wholeNumber(1))
  .option('--max-moves <n>', 'the most that the minimum may be', wholeNumber(1))
  .addOption(
    new Option('--ending <kind>', 'whether the goal has every disk on one peg').choices([
      'tower',
      'flat',
    ]),
  )
  .option(
    '--counterintuitive <n>',
    'exactly how many counterintuitive moves are required',
    wholeNumber(0),
  )
  .option('--separates', 'only problems that separate optimal play from subgoaling')
  .option('--no-separates', 'only problems that do not')
  .option(
    '--forms <n>',
    'matched parallel forms, for retesting (default: 1, or 2 with --match)',
    wholeNumber(1, 20),
  )
  .option('--keep-first', 'form 1 is the set that you get without --forms')
  .addOption(
    new Option('--match <study>', "form 1 is this study's test problems").conflicts([
      'disks',
      'pegs',
      'count',
      'minMoves',
      'maxMoves',
      'ending',
      'counterintuitive',
      'separates',
    ]),
  )
  .option('--block <name>', 'with --match: only the problems of this block')
  .option('--json', "write JSON, with each problem's structure")
  .addOption(outOption())
  .addHelpText(
    'after',
    examples(
      'generate --disks 4 --count 5 --separates',
      'generate --disks 5 --min-moves 16 --ending flat --forms 2',
      'generate --match study.yaml --block test',
    ),
  )
  .action(run);
