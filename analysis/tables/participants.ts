import { planningTime, uninterruptedLatency, wasInterrupted } from '../measures/measures.ts';
import { flagsAmong } from '../scoring/flags.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';
import { meanOf, medianOf, ratio, total } from '../statistics/descriptive.ts';
import {
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  integer,
  number,
  optional,
  text,
  type RowOf,
  type TableDefinition,
} from './columns.ts';
import type { TrialRow } from './trials.ts';

export const PARTICIPANT_COLUMNS = {
  ...WHO_COLUMNS,
  trials: integer('Test trials begun. Every column leaves practice trials out.'),
  solved: integer('Trials solved.'),
  optimal: integer('Trials solved in the minimum number of moves.'),
  solved_rate: optional(number('The share of trials solved.')),
  optimal_rate: optional(number('The share of trials solved in the minimum number of moves.')),
  moves: integer('Legal moves made.', 'moves'),
  optimal_moves: integer("The sum of the trials' minima.", 'moves'),
  move_accuracy_ratio: optional(
    number('moves divided by optimal_moves. Giving up or running out of time early flatters it.'),
  ),
  mean_excess_moves: optional(number('Moves beyond the minimum, a solved trial.', 'moves')),
  closer_moves: integer('Moves that lowered the distance to the goal.', 'moves'),
  sideways_moves: integer('Moves that left the distance as it was.', 'moves'),
  away_moves: integer('Moves that raised the distance.', 'moves'),
  counterintuitive_moves: integer('Closer moves that took a disk off its goal peg.', 'moves'),
  error_rate: optional(number('The share of moves that were sideways or away.')),
  conflict_error_rate: optional(
    number('The share of moves from conflict states that were errors.'),
  ),
  other_error_rate: optional(number('The share of moves from other states that were errors.')),
  same_disk_rate: optional(number('The share of moves that were of the same disk as the last.')),
  violations: integer('Illegal moves.', 'moves'),
  violations_per_trial: optional(number('Illegal moves, a trial.', 'moves')),
  mean_first_move_ms: optional(
    number("From the onset to the first legal move's drop. Interrupted times are left out.", 'ms'),
  ),
  median_first_move_ms: optional(number('The median of the same times.', 'ms')),
  mean_first_pickup_ms: optional(
    number('From the onset to the first pick-up, on the same trials.', 'ms'),
  ),
  mean_execution_ms: optional(
    number('From the first move to the end, on trials without an interruption.', 'ms'),
  ),
  time_per_move_ms: optional(
    number('Total time divided by legal moves, on trials without an interruption.', 'ms'),
  ),
  median_latency_ms: optional(
    number("Of legal moves after a trial's first. Interrupted times are left out.", 'ms'),
  ),
  flags: optional(text('The quality flags of any of the trials, with spaces between them.')),
  ...PROVENANCE_COLUMNS,
};

export type ParticipantRow = RowOf<typeof PARTICIPANT_COLUMNS>;

type Times = Pick<ParticipantRow, Extract<keyof ParticipantRow, `${string}_ms`>>;

function timesOf(trials: readonly ScoredTrial[]): Times {
  const planningTimes = trials.map(planningTime);
  const planned = trials.filter((_, index) => planningTimes[index] !== null);
  const whole = trials
    .filter((trial) => !wasInterrupted(trial) && trial.row.total_ms !== null)
    .map(({ row }) => row);
  const laterMoves = trials.flatMap(({ moves }) => moves.filter((move) => move.legal).slice(1));
  return {
    mean_first_move_ms: meanOf(planningTimes),
    median_first_move_ms: medianOf(planningTimes),
    mean_first_pickup_ms: meanOf(planned.map(({ row }) => row.first_pickup_ms)),
    mean_execution_ms: meanOf(whole.map((row) => row.execution_ms)),
    time_per_move_ms: ratio(
      total(whole, (row) => row.total_ms ?? 0),
      total(whole, (row) => row.moves),
    ),
    median_latency_ms: medianOf(laterMoves.map(uninterruptedLatency)),
  };
}

export function participantRow(session: ScoredSession): ParticipantRow {
  const trials = session.trials.filter(({ row }) => !row.practice);
  const sum = (column: keyof TrialRow): number => total(trials, ({ row }) => Number(row[column]));
  const moves = sum('moves');
  const errors = moves - sum('closer_moves');
  const sameDisk = total(trials, (trial) => total(trial.moves, (move) => Number(move.same_disk)));
  return {
    session: session.session,
    participant: session.participant,
    condition: session.condition,
    trials: trials.length,
    solved: sum('solved'),
    optimal: sum('optimal'),
    solved_rate: ratio(sum('solved'), trials.length),
    optimal_rate: ratio(sum('optimal'), trials.length),
    moves,
    optimal_moves: sum('optimal_moves'),
    move_accuracy_ratio: ratio(moves, sum('optimal_moves')),
    mean_excess_moves: meanOf(trials.map(({ row }) => row.excess_moves)),
    closer_moves: sum('closer_moves'),
    sideways_moves: sum('sideways_moves'),
    away_moves: sum('away_moves'),
    counterintuitive_moves: sum('counterintuitive_moves'),
    error_rate: ratio(errors, moves),
    conflict_error_rate: ratio(sum('conflict_errors'), sum('conflict_moves')),
    other_error_rate: ratio(errors - sum('conflict_errors'), moves - sum('conflict_moves')),
    same_disk_rate: ratio(sameDisk, moves),
    violations: sum('violations'),
    violations_per_trial: ratio(sum('violations'), trials.length),
    ...timesOf(trials),
    flags: flagsAmong(trials).join(' ') || null,
    session_label: session.session_label ?? null,
    kind: session.kind ?? null,
    study_version: session.study_version ?? null,
    excluded: session.excluded ?? false,
  };
}

export const participantsTable: TableDefinition<ScoredSession> = {
  label: 'Participants',
  note: "Each person's scores over their test trials.",
  columns: PARTICIPANT_COLUMNS,
  rowsOf: (session) => [participantRow(session)],
};
