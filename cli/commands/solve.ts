import { Command, Option } from 'commander';
import { solutionFigure } from '../../analysis/charts/boards.ts';
import { InputError } from '../../core/errors.ts';
import { maxDisks, parseUnboundedProblem } from '../../core/puzzle/problem.ts';
import { solutionLength, solve, SOLVE_METHODS, type SolveMethod } from '../../core/puzzle/solve.ts';
import {
  applyMove,
  classicProblem,
  disksOn,
  pegNames,
  PEGS,
  type Move,
  type Peg,
  type Problem,
  type State,
} from '../../core/puzzle/state.ts';
import { examples, outOption, wholeNumber } from '../options.ts';
import { linesToChunks, tell, writeOutput } from '../output.ts';

const MAX_DISKS = 10_000;

interface Options {
  disks?: number;
  start?: string;
  goal?: string;
  pegs: number;
  labels?: string;
  method: SolveMethod;
  trace?: boolean;
  count?: boolean;
  svg?: string;
  out?: string;
}

function problemOf({ disks, start, goal, pegs }: Options): Problem {
  if (disks !== undefined) return classicProblem(disks, pegs);
  if (start !== undefined && goal !== undefined)
    return parseUnboundedProblem({ start, goal, pegs });
  throw new InputError('Give --disks, or both --start and --goal.');
}

function labelsOf({ labels: text, pegs }: Options): string[] {
  const labels = text?.split(',').map((label) => label.trim()) ?? pegNames(pegs);
  if (labels.length === pegs && new Set(labels).size === pegs && !labels.includes(''))
    return labels;
  throw new InputError(
    `--labels needs ${pegs} different names with commas between them, not "${text}".`,
  );
}

function* solutionLines(
  problem: Problem,
  moves: Iterable<Move>,
  labels: string[],
  trace = false,
): Generator<string> {
  const name = (peg: Peg): string => labels[PEGS.indexOf(peg)] ?? peg;
  const contents = (state: State): string[] =>
    pegNames(problem.pegs).map((peg) => `${name(peg)}: [${disksOn(state, peg).join(' ')}]`);
  let state = problem.start;
  for (const move of moves) {
    const line = `${name(move.from)} -> ${name(move.to)}`;
    if (trace) state = applyMove(state, move);
    yield trace ? `${line}    ${contents(state).join('  ')}` : line;
  }
}

async function run(options: Options): Promise<void> {
  const problem = problemOf(options);
  const labels = labelsOf(options);
  const moves = solve(problem, options.method);
  const length = solutionLength(problem);
  if (problem.pegs === 5 && problem.start.length > maxDisks(5)) {
    tell('This is the best known solution (Frame-Stewart); it is not proved to be the shortest.');
  }
  if (options.svg !== undefined) await writeOutput(solutionFigure(problem, labels), options.svg);
  const lines = options.count
    ? [String(length)]
    : solutionLines(problem, moves, labels, options.trace);
  await writeOutput(linesToChunks(lines), options.out);
}

export const command = new Command('solve')
  .description('print a shortest solution, one move a line')
  .addOption(
    new Option('--disks <n>', 'move a tower from the first peg to the last')
      .argParser(wholeNumber(1, MAX_DISKS))
      .conflicts(['start', 'goal']),
  )
  .option('--start <state>', 'one peg letter a disk, largest disk first')
  .option('--goal <state>', 'the state to reach')
  .option('--pegs <k>', 'the number of pegs', wholeNumber(3, 5), 3)
  .option('--labels <names>', 'names to print for the pegs, such as S,A,D')
  .addOption(
    new Option('--method <name>', 'how to find the moves')
      .choices(SOLVE_METHODS)
      .default('recursive'),
  )
  .option('--trace', "show the pegs' contents, from the bottom up, after each move")
  .option('--count', 'print only the number of moves')
  .option('--svg <file>', 'draw the solution as a strip of boards')
  .addOption(outOption())
  .addHelpText(
    'after',
    examples(
      'solve --disks 3 --labels S,A,D',
      'solve --start ABB --goal BAA --svg figure.svg',
      'solve --disks 64 --count',
    ),
  )
  .action(run);
