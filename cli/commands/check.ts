import { Command } from 'commander';
import { describeRecovery } from '../../analysis/report/describe-recovery.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import { recoveryOf, type RecoveryOptions } from '../../analysis/simulation/recovery.ts';
import { alignedTable, counted, listed, paragraphs } from '../../analysis/wording.ts';
import { DEFAULT_HOST, DEFAULT_PORT } from '../../core/api/address.ts';
import { structureOf } from '../../core/puzzle/structure.ts';
import { RECRUITERS, recruiterLink } from '../../core/recruiters/recruiters.ts';
import type { Block, Condition, Study, StudyProblem } from '../../core/study/study.ts';
import { readStudyFile } from '../../lab/study-files.ts';
import { findStudyFile } from '../find-files.ts';
import { examples, outOption, probability, seed, wholeNumber } from '../options.ts';
import { tell, withProgress, writeOutput } from '../output.ts';

interface Options extends RecoveryOptions {
  url: string;
  recovery?: boolean;
  out?: string;
}

const HEADER = [
  'start',
  'goal',
  'pegs',
  'minimum',
  'paths',
  'ending',
  'counterintuitive',
  'separates',
  'time',
  'move limit',
  'attempts',
  'feedback',
];

function problemRow(problem: StudyProblem): (string | number)[] {
  const { optimal_moves, shortest_paths, ending, counterintuitive_required, separates } =
    structureOf(problem);
  return [
    problem.start,
    problem.goal,
    problem.pegs,
    optimal_moves,
    shortest_paths,
    ending,
    counterintuitive_required,
    separates === null ? '-' : separates ? 'yes' : 'no',
    problem.time_limit_s === null ? '-' : `${problem.time_limit_s} s`,
    problem.move_limit ?? '-',
    problem.attempts,
    problem.feedback,
  ];
}

function blockTable(block: Block, conditions: (string | null)[]): string[] {
  const named = conditions.filter((name) => name !== null);
  const traits = [
    block.practice && 'practice',
    block.order === 'shuffled' && 'shuffled',
    block.stop_after_failures !== null &&
      `stops after ${counted(block.stop_after_failures, 'failure')} in a row`,
    named.length > 0 && `for ${listed(named)}`,
  ].filter((trait) => trait !== false);
  const table = alignedTable([HEADER, ...block.problems.map(problemRow)]);
  return [
    `Block ${block.name}${traits.length > 0 ? ` (${traits.join('; ')})` : ''}`,
    ...table.map((line) => `  ${line}`),
  ];
}

/** Conditions that meet a block alike share one table. */
function blockTables({ conditions }: Study): string[][] {
  const variants = new Map<string, { block: Block; index: number; names: (string | null)[] }>();
  for (const { name, blocks } of conditions) {
    blocks.forEach((block, index) => {
      const key = JSON.stringify({ ...block, instructions: null });
      variants.set(key, { block, index, names: [...(variants.get(key)?.names ?? []), name] });
    });
  }
  return [...variants.values()]
    .sort((a, b) => a.index - b.index)
    .map(({ block, names }) => blockTable(block, names));
}

function durationLine({ name, blocks }: Condition): string {
  const problems = blocks.flatMap((block) => block.problems);
  const total = (each: (problem: StudyProblem) => number): number =>
    problems.reduce((sum, problem) => sum + problem.attempts * each(problem), 0);
  const seconds = Math.ceil(total(({ time_limit_s, pause_s }) => (time_limit_s ?? 0) + pause_s));
  const untimed = total(({ time_limit_s }) => Number(time_limit_s === null));
  const parts = [
    seconds > 0 && `${Math.floor(seconds / 60)} min ${seconds % 60} s`,
    untimed > 0 && `${counted(untimed, 'trial')} without a time limit`,
    'reading',
  ];
  const trials = counted(
    total(() => 1),
    'trial',
  );
  const which = name === null ? '' : ` for ${name}`;
  return `Longest duration${which}: ${parts.filter((part) => part !== false).join(', plus ')} (up to ${trials}).`;
}

/** Only a path on the same site can work, where a proxy serves it. */
function pictureWarnings(study: Study): string[] {
  const sources = JSON.stringify(study).matchAll(/!\[[^\]]*\]\((?!\/\w)([^\s)]+)/g);
  return [...new Set(Array.from(sources, ([, source]) => source))].map(
    (source) =>
      `warning: the picture ${source} will not show. The page loads only what your own site serves.`,
  );
}

function studyOverview(study: Study, serverUrl: string): string {
  const { id, title, recruiter, conditions } = study;
  return paragraphs([
    [`${title} (${id}): no mistakes found.`],
    pictureWarnings(study),
    ...blockTables(study),
    [
      'paths: shortest solutions. counterintuitive: moves that must take a disk off its goal peg.',
      'separates: subgoaling takes more than the minimum.',
    ],
    conditions.map(durationLine),
    [
      `Link to give out (${RECRUITERS[recruiter.type].name}):`,
      `  ${recruiterLink(serverUrl, id, recruiter)}`,
    ],
  ]);
}

async function run(file: string, { url, recovery, out, ...simulation }: Options): Promise<void> {
  const { study } = readStudyFile(await findStudyFile(file, out), tell);
  const parts = [studyOverview(study, url.replace(/\/+$/, ''))];
  if (recovery) {
    const found = withProgress((onProgress) => recoveryOf(study, { ...simulation, onProgress }));
    parts.push(terminalText(describeRecovery(found)));
  }
  await writeOutput(parts.join('\n'), out);
}

export const command = new Command('check')
  .description("find a study file's mistakes, and list its problems, its duration and its link")
  .argument('<study>', 'the study file')
  .option(
    '--url <address>',
    'the address at which participants will reach the server',
    `http://${DEFAULT_HOST}:${DEFAULT_PORT}`,
  )
  .option('--recovery', 'simulate each strategy on these problems, and see which can be told apart')
  .option(
    '--participants <n>',
    'with --recovery: players for each strategy (default: 100)',
    wholeNumber(1, 100_000),
  )
  .option('--lapse <p>', 'with --recovery: the chance of a random move (default: 0.1)', probability)
  .option('--seed <s>', 'with --recovery: the seed (default: 1)', seed)
  .addOption(outOption())
  .addHelpText(
    'after',
    examples('check study.yaml --url https://lab.example.org', 'check study.yaml --recovery'),
  )
  .action(run);
