// The trials table: one row a trial, from its judged moves.
import type { Outcome } from '../../core/trial-log.ts';
import { flagsOf } from '../scoring/flags.ts';
import type { ScoredSession, SessionIdentity } from '../scoring/score.ts';
import { elapsed, reading, ratio, total } from '../statistics/descriptive.ts';
import { trialAnswerColumns, withAnswers } from './answers.ts';
import {
  ADAPTIVE_COLUMNS,
  DESIGN_COLUMNS,
  PROBLEM_COLUMNS,
  PROVENANCE_COLUMNS,
  TRIAL_COLUMN,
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
import { HELP_COLUMNS } from './help.ts';
import type { MoveRow } from './moves.ts';
import { settingColumns } from './settings.ts';
import { VARIATION_COLUMNS, type VariationSource } from './variations.ts';

/** What a trial's columns are computed from. */
interface TrialSource extends VariationSource {
  who: SessionIdentity;
  legal: readonly MoveRow[];
  position: number | null;
}

const isSolved = ({ outcome }: TrialSource): boolean => outcome === 'solved';
const isError = (move: MoveRow): boolean => move.progress !== 'closer';
const isFromConflict = (move: MoveRow): boolean => move.conflict;

function count(moves: readonly MoveRow[], test: (move: MoveRow) => boolean): number {
  return total(moves, (move) => Number(test(move)));
}

const errorRate = (moves: readonly MoveRow[]): number | null =>
  ratio(count(moves, isError), moves.length);

const RESULT_COLUMNS = {
  ...WHO_COLUMNS,
  ...TRIAL_COLUMN,
  ...PROBLEM_COLUMNS,
  outcome: {
    ...text('solved, timeout, move_limit, gave_up, or unfinished if no end is known.'),
    value: ({ outcome }) => outcome,
  },
  solved: { ...flag('The last state is the goal.'), value: isSolved },
  optimal: {
    ...flag('Solved in the minimum number of moves.'),
    value: (trial) => isSolved(trial) && !trial.legal.some(isError),
  },
  optimal_moves: {
    ...integer("The problem's minimum.", 'moves'),
    value: ({ structure }) => structure.optimal_moves,
  },
  moves: { ...integer('Legal moves made.', 'moves'), value: ({ legal }) => legal.length },
  excess_moves: {
    ...optional(integer('Moves beyond the minimum. Solved trials only.', 'moves')),
    value: (trial) => (isSolved(trial) ? trial.legal.length - trial.structure.optimal_moves : null),
  },
  closer_moves: {
    ...integer('Moves that lowered the distance to the goal.', 'moves'),
    value: ({ legal }) => count(legal, (move) => move.progress === 'closer'),
  },
  sideways_moves: {
    ...integer('Moves that left the distance as it was.', 'moves'),
    value: ({ legal }) => count(legal, (move) => move.progress === 'sideways'),
  },
  away_moves: {
    ...integer('Moves that raised the distance.', 'moves'),
    value: ({ legal }) => count(legal, (move) => move.progress === 'away'),
  },
  counterintuitive_moves: {
    ...integer('Closer moves that took a disk off its goal peg.', 'moves'),
    value: ({ legal }) => count(legal, (move) => move.counterintuitive),
  },
  violations: {
    ...integer('Illegal moves.', 'moves'),
    value: ({ moves, legal }) => moves.length - legal.length,
  },
  final_distance: {
    ...integer('The distance to the goal at the end.', 'moves'),
    value: ({ final_distance }) => final_distance,
  },
  first_move_ms: {
    ...optional(number("From the onset to the first legal move's drop.", 'ms')),
    value: ({ legal }) => elapsed(0, legal[0]?.time_ms ?? null),
  },
  total_ms: {
    ...optional(number('From the onset to the end, or to the last move if no end is known.', 'ms')),
    value: ({ total_ms }) => total_ms,
  },
  first_pickup_ms: {
    ...optional(number('From the onset to the first pick-up.', 'ms')),
    value: ({ log, moves }) =>
      reading(log.observed ? log.observed.first_pickup_ms : moves[0]?.pickup_ms),
  },
  execution_ms: {
    ...optional(number('total_ms less first_move_ms.', 'ms')),
    value: ({ legal, total_ms }) => elapsed(legal[0]?.time_ms ?? null, total_ms),
  },
  first_error: {
    ...optional(integer('Which legal move, from 1, was the first that was not closer.')),
    value: ({ legal }) => (legal.some(isError) ? legal.findIndex(isError) + 1 : null),
  },
  final_run: {
    ...integer('The closer moves in a row at the end.', 'moves'),
    value: ({ legal }) => legal.length - 1 - legal.findLastIndex(isError),
  },
  conflict_moves: {
    ...integer('Legal moves made from conflict states.', 'moves'),
    value: ({ legal }) => count(legal, isFromConflict),
  },
  conflict_errors: {
    ...integer('Those of them that were sideways or away.', 'moves'),
    value: ({ legal }) => count(legal.filter(isFromConflict), isError),
  },
  conflict_error_rate: {
    ...optional(number('The share of moves from conflict states that were errors.')),
    value: ({ legal }) => errorRate(legal.filter(isFromConflict)),
  },
  other_error_rate: {
    ...optional(number('The share of moves from other states that were errors.')),
    value: ({ legal }) => errorRate(legal.filter((move) => !isFromConflict(move))),
  },
  shortest_paths: {
    ...integer('How many shortest solutions the problem has.'),
    value: ({ structure }) => structure.shortest_paths,
  },
  ending: {
    ...text('tower if the goal has every disk on one peg, otherwise flat.'),
    value: ({ structure }) => structure.ending,
  },
  counterintuitive_required: {
    ...integer('The fewest counterintuitive moves on a shortest solution.', 'moves'),
    value: ({ structure }) => structure.counterintuitive_required,
  },
  separates: {
    ...optional(flag('Subgoaling takes more than the minimum on this problem. Three pegs only.')),
    value: ({ structure }) => structure.separates,
  },
  position: {
    ...optional(integer("The trial's place among the session's played test trials, from 1.")),
    value: ({ position }) => position,
  },
  putbacks: {
    ...optional(integer('Times a disk was lifted and put back.')),
    value: ({ log }) => log.observed?.putbacks ?? log.putbacks ?? null,
  },
  hidden_ms: {
    ...optional(number('Time with the tab hidden.', 'ms')),
    value: ({ log }) => elapsed(0, log.observed?.hidden_ms ?? null),
  },
  interruptions: {
    ...optional(integer('Times the page was reloaded or reopened during the trial.')),
    value: ({ log }) => log.observed?.interruptions ?? null,
  },
  interrupted_ms: {
    ...optional(number('Time without the page. The clock runs on meanwhile.', 'ms')),
    value: ({ log }) => elapsed(0, log.observed?.interrupted_ms ?? null),
  },
  unfocused_ms: {
    ...optional(number('Time with the focus in another window or tab.', 'ms')),
    value: ({ log }) => (log.observed ? elapsed(0, log.observed.unfocused_ms ?? 0) : null),
  },
  slept_ms: {
    ...optional(number('Time asleep with the tab in view. The other times may lack it.', 'ms')),
    value: ({ log }) => (log.observed ? elapsed(0, log.observed.slept_ms ?? 0) : null),
  },
  flags: {
    ...optional(text('Quality flags, with spaces between them.')),
    value: ({ log, moves }) => flagsOf(log, moves).join(' ') || null,
  },
  ...DESIGN_COLUMNS,
  ...PROVENANCE_COLUMNS,
  ...ADAPTIVE_COLUMNS,
  ...VARIATION_COLUMNS,
  ...HELP_COLUMNS,
} satisfies ComputedColumns<TrialSource>;

const TRIAL_COLUMNS = { ...RESULT_COLUMNS, ...settingColumns(RESULT_COLUMNS) };

const fillTrial = rowMaker<TrialSource, typeof TRIAL_COLUMNS>(TRIAL_COLUMNS);

export type TrialRow = RowOf<typeof TRIAL_COLUMNS> & FactorCells & { outcome: Outcome };

/** `position` counts the session's test trials. */
export function trialRow(
  who: SessionIdentity,
  trial: Omit<VariationSource, 'moves'>,
  moves: readonly MoveRow[],
  position: number | null,
): TrialRow {
  const legal = moves.filter((move) => move.legal);
  const row = fillTrial({ who, moves, legal, position, ...trial });
  return Object.assign(row, factorCells(trial.log.factors)) as TrialRow;
}

export const trialsTable: TableDefinition<ScoredSession> = {
  label: 'Trials',
  note: 'Outcome, excess moves, errors and times.',
  columns: TRIAL_COLUMNS,
  factorsOf: 'trial',
  studyColumns: trialAnswerColumns,
  rowsOf: ({ trials, answers }) => trials.map(({ row }) => withAnswers(row, answers)),
};
