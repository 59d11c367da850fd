import type { Outcome } from '../../core/trial-log.ts';
import { flagsOf } from '../scoring/flags.ts';
import type { JudgedTrial, ScoredSession, SessionIdentity } from '../scoring/score.ts';
import { elapsed, ratio } from '../statistics/descriptive.ts';
import {
  DESIGN_COLUMNS,
  PROBLEM_COLUMNS,
  PROVENANCE_COLUMNS,
  TRIAL_COLUMN,
  WHO_COLUMNS,
  flag,
  integer,
  number,
  optional,
  text,
  type RowOf,
  type TableDefinition,
} from './columns.ts';
import type { MoveRow } from './moves.ts';

export const TRIAL_COLUMNS = {
  ...WHO_COLUMNS,
  ...TRIAL_COLUMN,
  ...PROBLEM_COLUMNS,
  outcome: text('solved, timeout, move_limit, gave_up, or unfinished if no end is known.'),
  solved: flag('The last state is the goal.'),
  optimal: flag('Solved in the minimum number of moves.'),
  optimal_moves: integer("The problem's minimum.", 'moves'),
  moves: integer('Legal moves made.', 'moves'),
  excess_moves: optional(integer('Moves beyond the minimum. Solved trials only.', 'moves')),
  closer_moves: integer('Moves that lowered the distance to the goal.', 'moves'),
  sideways_moves: integer('Moves that left the distance as it was.', 'moves'),
  away_moves: integer('Moves that raised the distance.', 'moves'),
  counterintuitive_moves: integer('Closer moves that took a disk off its goal peg.', 'moves'),
  violations: integer('Illegal moves.', 'moves'),
  final_distance: integer('The distance to the goal at the end.', 'moves'),
  first_move_ms: optional(number("From the onset to the first legal move's drop.", 'ms')),
  total_ms: optional(
    number('From the onset to the end, or to the last move if no end is known.', 'ms'),
  ),
  first_pickup_ms: optional(number('From the onset to the first pick-up.', 'ms')),
  execution_ms: optional(number('total_ms less first_move_ms.', 'ms')),
  first_error: optional(integer('Which legal move, from 1, was the first that was not closer.')),
  final_run: integer('The closer moves in a row at the end.', 'moves'),
  conflict_moves: integer('Legal moves made from conflict states.', 'moves'),
  conflict_errors: integer('Those of them that were sideways or away.', 'moves'),
  conflict_error_rate: optional(
    number('The share of moves from conflict states that were errors.'),
  ),
  other_error_rate: optional(number('The share of moves from other states that were errors.')),
  shortest_paths: integer('How many shortest solutions the problem has.'),
  ending: text('tower if the goal has every disk on one peg, otherwise flat.'),
  counterintuitive_required: integer(
    'The fewest counterintuitive moves on a shortest solution.',
    'moves',
  ),
  separates: optional(
    flag('Subgoaling takes more than the minimum on this problem. Three pegs only.'),
  ),
  position: optional(integer("The trial's place among the session's played test trials, from 1.")),
  putbacks: optional(integer('Times a disk was lifted and put back.')),
  hidden_ms: optional(number('Time with the tab hidden.', 'ms')),
  interruptions: optional(integer('Times the page was reloaded or reopened during the trial.')),
  interrupted_ms: optional(number('Time without the page. The clock runs on meanwhile.', 'ms')),
  flags: optional(text('Quality flags, with spaces between them.')),
  ...DESIGN_COLUMNS,
  ...PROVENANCE_COLUMNS,
};

export type TrialRow = RowOf<typeof TRIAL_COLUMNS> & { outcome: Outcome };

const isError = (move: MoveRow): boolean => move.progress !== 'closer';

function count(moves: readonly MoveRow[], test: (move: MoveRow) => boolean): number {
  return moves.reduce((total, move) => total + Number(test(move)), 0);
}

/** `position` counts the session's test trials. */
export function trialRow(
  who: SessionIdentity,
  trial: JudgedTrial,
  moves: readonly MoveRow[],
  position: number | null,
): TrialRow {
  const { log, structure, outcome, final_distance, total_ms } = trial;
  const legal = moves.filter((move) => move.legal);
  const solved = outcome === 'solved';
  const errors = count(legal, isError);
  const conflictMoves = count(legal, (move) => move.conflict);
  const conflictErrors = count(legal, (move) => move.conflict && isError(move));
  const firstMove = legal[0]?.time_ms ?? null;
  const { observed } = log;

  return {
    session: who.session,
    participant: who.participant,
    condition: who.condition,
    trial: log.trial,
    start: log.start,
    goal: log.goal,
    pegs: log.pegs,
    outcome,
    solved,
    optimal: solved && errors === 0,
    optimal_moves: structure.optimal_moves,
    moves: legal.length,
    excess_moves: solved ? legal.length - structure.optimal_moves : null,
    closer_moves: legal.length - errors,
    sideways_moves: count(legal, (move) => move.progress === 'sideways'),
    away_moves: count(legal, (move) => move.progress === 'away'),
    counterintuitive_moves: count(legal, (move) => move.counterintuitive),
    violations: moves.length - legal.length,
    final_distance,
    first_move_ms: elapsed(0, firstMove),
    total_ms,
    first_pickup_ms: observed ? observed.first_pickup_ms : (moves[0]?.pickup_ms ?? null),
    execution_ms: elapsed(firstMove, total_ms),
    first_error: errors === 0 ? null : legal.findIndex(isError) + 1,
    final_run: legal.length - 1 - legal.findLastIndex(isError),
    conflict_moves: conflictMoves,
    conflict_errors: conflictErrors,
    conflict_error_rate: ratio(conflictErrors, conflictMoves),
    other_error_rate: ratio(errors - conflictErrors, legal.length - conflictMoves),
    shortest_paths: structure.shortest_paths,
    ending: structure.ending,
    counterintuitive_required: structure.counterintuitive_required,
    separates: structure.separates,
    position,
    putbacks: observed?.putbacks ?? null,
    hidden_ms: elapsed(0, observed?.hidden_ms ?? null),
    interruptions: observed?.interruptions ?? null,
    interrupted_ms: elapsed(0, observed?.interrupted_ms ?? null),
    flags: flagsOf(log, moves).join(' ') || null,
    block: log.block ?? null,
    practice: log.practice ?? false,
    attempt: log.attempt ?? null,
    session_label: who.session_label ?? null,
    kind: who.kind ?? null,
    study_version: who.study_version ?? null,
    excluded: who.excluded ?? false,
  };
}

export const trialsTable: TableDefinition<ScoredSession> = {
  label: 'Trials',
  note: 'Outcome, excess moves, errors and times.',
  columns: TRIAL_COLUMNS,
  rowsOf: ({ trials }) => trials.map(({ row }) => row),
};
