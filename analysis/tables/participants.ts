// The participants table: one row a session, over its test trials.
import { ruleMetBy } from '../measures/exclusion.ts';
import {
  planningTime,
  scoreOf,
  uninterruptedLatency,
  wasInterrupted,
} from '../measures/measures.ts';
import { flagsAmong } from '../scoring/flags.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';
import { elapsed, meanOf, medianOf, ratio, total } from '../statistics/descriptive.ts';
import {
  DAYS_COLUMN,
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  integer,
  number,
  optional,
  rowMaker,
  text,
  type ComputedColumns,
  type RowOf,
  type TableDefinition,
} from './columns.ts';
import { factorCells, sharedFactors, type FactorCells } from './factors.ts';
import type { MoveRow } from './moves.ts';
import { PROGRESS_COLUMNS } from './problems.ts';
import type { TrialRow } from './trials.ts';

/** What a participant's columns are computed from. */
interface ParticipantSource {
  who: ScoredSession;
  /** Test trials only. */
  trials: readonly ScoredTrial[];
  /** Those of them that have a total time and no interruption. */
  uninterrupted: readonly TrialRow[];
  /** A column of the trials table, summed over the test trials. */
  sum: (column: keyof TrialRow) => number;
}

const hasPlanningTime = (trial: ScoredTrial): boolean => planningTime(trial) !== null;
const sameDiskMoves = ({ moves }: ScoredTrial): number =>
  total(moves, (move) => Number(move.same_disk));
const laterLegalMoves = ({ moves }: ScoredTrial): MoveRow[] =>
  moves.filter((move) => move.legal).slice(1);

export const PARTICIPANT_COLUMNS = {
  ...WHO_COLUMNS,
  trials: {
    ...integer('Test trials begun. Every column leaves practice trials out.'),
    value: ({ trials }) => trials.length,
  },
  solved: { ...integer('Trials solved.'), value: ({ sum }) => sum('solved') },
  optimal: {
    ...integer('Trials solved in the minimum number of moves.'),
    value: ({ sum }) => sum('optimal'),
  },
  solved_rate: {
    ...optional(number('The share of trials solved.')),
    value: ({ sum, trials }) => ratio(sum('solved'), trials.length),
  },
  optimal_rate: {
    ...optional(number('The share of trials solved in the minimum number of moves.')),
    value: ({ sum, trials }) => ratio(sum('optimal'), trials.length),
  },
  moves: { ...integer('Legal moves made.', 'moves'), value: ({ sum }) => sum('moves') },
  optimal_moves: {
    ...integer("The sum of the trials' minima.", 'moves'),
    value: ({ sum }) => sum('optimal_moves'),
  },
  move_accuracy_ratio: {
    ...optional(
      number('moves divided by optimal_moves. Giving up or running out of time early flatters it.'),
    ),
    value: ({ sum }) => ratio(sum('moves'), sum('optimal_moves')),
  },
  mean_excess_moves: {
    ...optional(number('Moves beyond the minimum, a solved trial.', 'moves')),
    value: ({ trials }) => meanOf(trials.map(({ row }) => row.excess_moves)),
  },
  closer_moves: {
    ...integer('Moves that lowered the distance to the goal.', 'moves'),
    value: ({ sum }) => sum('closer_moves'),
  },
  sideways_moves: {
    ...integer('Moves that left the distance as it was.', 'moves'),
    value: ({ sum }) => sum('sideways_moves'),
  },
  away_moves: {
    ...integer('Moves that raised the distance.', 'moves'),
    value: ({ sum }) => sum('away_moves'),
  },
  counterintuitive_moves: {
    ...integer('Closer moves that took a disk off its goal peg.', 'moves'),
    value: ({ sum }) => sum('counterintuitive_moves'),
  },
  error_rate: {
    ...optional(number('The share of moves that were sideways or away.')),
    value: ({ sum }) => ratio(sum('sideways_moves') + sum('away_moves'), sum('moves')),
  },
  conflict_error_rate: {
    ...optional(number('The share of moves from conflict states that were errors.')),
    value: ({ sum }) => ratio(sum('conflict_errors'), sum('conflict_moves')),
  },
  other_error_rate: {
    ...optional(number('The share of moves from other states that were errors.')),
    value: ({ sum }) =>
      ratio(
        sum('sideways_moves') + sum('away_moves') - sum('conflict_errors'),
        sum('moves') - sum('conflict_moves'),
      ),
  },
  same_disk_rate: {
    ...optional(number('The share of moves that were of the same disk as the last.')),
    value: ({ sum, trials }) => ratio(total(trials, sameDiskMoves), sum('moves')),
  },
  violations: { ...integer('Illegal moves.', 'moves'), value: ({ sum }) => sum('violations') },
  violations_per_trial: {
    ...optional(number('Illegal moves, a trial.', 'moves')),
    value: ({ sum, trials }) => ratio(sum('violations'), trials.length),
  },
  mean_first_move_ms: {
    ...optional(
      number(
        "From the onset to the first legal move's drop. Interrupted times are left out.",
        'ms',
      ),
    ),
    value: ({ trials }) => meanOf(trials.map(planningTime)),
  },
  median_first_move_ms: {
    ...optional(number('The median of the same times.', 'ms')),
    value: ({ trials }) => medianOf(trials.map(planningTime)),
  },
  mean_first_pickup_ms: {
    ...optional(number('From the onset to the first pick-up, on the same trials.', 'ms')),
    value: ({ trials }) =>
      meanOf(trials.filter(hasPlanningTime).map(({ row }) => row.first_pickup_ms)),
  },
  mean_execution_ms: {
    ...optional(number('From the first move to the end, on trials without an interruption.', 'ms')),
    value: ({ uninterrupted }) => meanOf(uninterrupted.map((row) => row.execution_ms)),
  },
  time_per_move_ms: {
    ...optional(
      number('Total time divided by legal moves, on trials without an interruption.', 'ms'),
    ),
    value: ({ uninterrupted }) =>
      ratio(
        total(uninterrupted, (row) => row.total_ms ?? 0),
        total(uninterrupted, (row) => row.moves),
      ),
  },
  median_latency_ms: {
    ...optional(
      number(
        "Of legal moves after a trial's first, without lock-outs. Interrupted times are left out.",
        'ms',
      ),
    ),
    value: ({ trials }) => medianOf(trials.flatMap(laterLegalMoves).map(uninterruptedLatency)),
  },
  flags: {
    ...optional(text('The quality flags of any of the trials, with spaces between them.')),
    value: ({ trials }) => flagsAmong(trials).join(' ') || null,
  },
  ...PROVENANCE_COLUMNS,
  planning_time_ms: {
    ...optional(number('The geometric mean of the times in mean_first_move_ms.', 'ms')),
    value: ({ trials }) => elapsed(0, scoreOf('planning_time_ms', trials)),
  },
  conflict_cost: {
    ...optional(
      number('The error rate at conflict less that elsewhere, at equal distance from the goal.'),
    ),
    value: ({ trials }) => scoreOf('conflict_cost', trials),
  },
  exclusion_rule: {
    ...optional(text("The first of the study's exclude_if rules that the session meets.")),
    value: ({ who }) => ruleMetBy(who),
  },
  resumptions: {
    ...integer('Moves that came first after a planned interruption.'),
    value: ({ sum }) => sum('resumptions'),
  },
  median_resumption_lag_ms: {
    ...optional(number('The median of their resumption lags.', 'ms')),
    value: ({ trials }) => scoreOf('resumption_lag_ms', trials),
  },
  level_reached: {
    ...optional(integer('Where the last staircase stood after its last problem.', 'moves')),
    value: ({ trials }) =>
      trials.findLast(({ row }) => row.level_reached !== null)?.row.level_reached ?? null,
  },
  ...DAYS_COLUMN,
  ...PROGRESS_COLUMNS,
} satisfies ComputedColumns<ParticipantSource>;

const fillParticipant = rowMaker<ParticipantSource, typeof PARTICIPANT_COLUMNS>(
  PARTICIPANT_COLUMNS,
);

export type ParticipantRow = RowOf<typeof PARTICIPANT_COLUMNS> & FactorCells;

export function participantRow(session: ScoredSession): ParticipantRow {
  const trials = session.trials.filter(({ row }) => !row.practice);
  const uninterrupted = trials
    .filter((trial) => !wasInterrupted(trial) && trial.row.total_ms !== null)
    .map(({ row }) => row);
  const sum = (column: keyof TrialRow): number => total(trials, ({ row }) => Number(row[column]));
  const row = fillParticipant({ who: session, trials, uninterrupted, sum });
  return Object.assign(row, factorCells(sharedFactors(trials)));
}

export const participantsTable: TableDefinition<ScoredSession> = {
  label: 'Participants',
  note: "Each person's scores over their test trials.",
  columns: PARTICIPANT_COLUMNS,
  factorsOf: 'session',
  rowsOf: (session) => [participantRow(session)],
};
