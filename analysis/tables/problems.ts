// The problems table: one row for each problem that a person met, over all their attempts at it.
import { max, min } from 'd3-array';
import { problemLabel } from '../../core/puzzle/problem.ts';
import { isPassed, problemsPlayed, type PlayedProblem } from '../scoring/problems.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';
import { sumOf, total } from '../statistics/descriptive.ts';
import {
  ADAPTIVE_COLUMNS,
  DESIGN_COLUMNS,
  PROBLEM_COLUMNS,
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  flag,
  integer,
  number,
  optional,
  rowMaker,
  text,
  type ComputedColumns,
  type RowOf,
  type TableDefinition,
} from './columns.ts';
import { factorCells, type FactorCells } from './factors.ts';

interface ProblemSource extends PlayedProblem<ScoredTrial> {
  who: ScoredSession;
  problem: number;
}

const COLUMNS = {
  ...WHO_COLUMNS,
  problem: {
    ...integer("The problem's place among those that the session met, from 1."),
    value: ({ problem }) => problem,
  },
  start: { ...PROBLEM_COLUMNS.start, value: ({ row }) => row.start },
  goal: { ...PROBLEM_COLUMNS.goal, value: ({ row }) => row.goal },
  pegs: { ...PROBLEM_COLUMNS.pegs, value: ({ row }) => row.pegs },
  optimal_moves: {
    ...integer("The problem's minimum.", 'moves'),
    value: ({ row }) => row.optimal_moves,
  },
  passed: {
    ...flag("The study's pass rule was met. In a log without one, an attempt was solved."),
    value: isPassed,
  },
  problem_verdict: {
    ...text('passed, failed, or undecided if the session stopped first.'),
    value: ({ row }) => row.problem_verdict ?? 'undecided',
  },
  attempts: { ...integer('Attempts begun.'), value: ({ attempts }) => attempts.length },
  solved_attempts: {
    ...integer('Attempts that reached the goal.'),
    value: ({ attempts }) => total(attempts, ({ row }) => Number(row.solved)),
  },
  optimal_attempts: {
    ...integer('Attempts that reached it in the minimum number of moves.'),
    value: ({ attempts }) => total(attempts, ({ row }) => Number(row.optimal)),
  },
  fewest_moves: {
    ...optional(integer('The shortest of its solutions.', 'moves')),
    value: ({ attempts }) => min(attempts, ({ row }) => (row.solved ? row.moves : null)) ?? null,
  },
  last_outcome: { ...text('The outcome of the last attempt.'), value: ({ row }) => row.outcome },
  first_move_ms: {
    ...optional(number("From the first attempt's onset to its first legal move's drop.", 'ms')),
    value: ({ attempts }) => attempts[0]?.row.first_move_ms ?? null,
  },
  total_ms: {
    ...optional(number('The time of all attempts together.', 'ms')),
    value: ({ attempts }) =>
      attempts.reduce<number | null>((sum, { row }) => sumOf(sum, row.total_ms), 0),
  },
  block: { ...DESIGN_COLUMNS.block, value: ({ row }) => row.block },
  practice: { ...DESIGN_COLUMNS.practice, value: ({ row }) => row.practice },
  round: { ...ADAPTIVE_COLUMNS.round, value: ({ row }) => row.round },
  ...PROVENANCE_COLUMNS,
} satisfies ComputedColumns<ProblemSource>;

const fillProblem = rowMaker<ProblemSource, typeof COLUMNS>(COLUMNS);

export type ProblemRow = RowOf<typeof COLUMNS> & FactorCells;

export function problemRows(session: ScoredSession): ProblemRow[] {
  return problemsPlayed(session.trials).map((played, index) =>
    Object.assign(
      fillProblem({ ...played, who: session, problem: index + 1 }),
      factorCells(played.attempts[0]?.factors),
    ),
  );
}

export const problemsTable: TableDefinition<ScoredSession> = {
  label: 'Problems',
  note: 'Whether each problem was passed, and in how many attempts.',
  columns: COLUMNS,
  factorsOf: 'trial',
  rowsOf: problemRows,
};

/** How far a person got, for the participants table. `trials` are their test trials. */
export const PROGRESS_COLUMNS = {
  problems: {
    ...integer('Test problems begun, however many attempts each took.'),
    value: ({ trials }) => problemsPlayed(trials).length,
  },
  problems_passed: {
    ...integer('Those of them that were passed.'),
    value: ({ trials }) => trials.filter(isPassed).length,
  },
  hardest_passed: {
    ...optional(integer('The largest minimum of a passed problem.', 'moves')),
    value: ({ trials }) => max(trials.filter(isPassed), ({ row }) => row.optimal_moves) ?? null,
  },
  stopped_at: {
    ...optional(text('The last test problem begun, as START-GOAL.')),
    value: ({ trials }) => trials.slice(-1).map(({ row }) => problemLabel(row))[0] ?? null,
  },
  stopped_at_minimum: {
    ...optional(integer("That problem's minimum.", 'moves')),
    value: ({ trials }) => trials.at(-1)?.row.optimal_moves ?? null,
  },
  stopped_in_block: {
    ...optional(text("That problem's block.")),
    value: ({ trials }) => trials.at(-1)?.row.block ?? null,
  },
} satisfies ComputedColumns<{ trials: readonly ScoredTrial[] }>;
