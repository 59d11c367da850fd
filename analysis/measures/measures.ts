// What a summary measures, and what it groups trials by. Each is one entry in a list here, from
// which the JSON, the headlines, the tables and the charts all follow.
import { problemLabel } from '../../core/puzzle/problem.ts';
import type { ScoredTrial } from '../scoring/score.ts';
import { meanOf, ratio, total } from '../statistics/descriptive.ts';
import type { MoveRow } from '../tables/moves.ts';
import type { TrialRow } from '../tables/trials.ts';

// A time that spans a reload or a closed tab says nothing about thinking, so no measure uses it.

/** The trial's time to its first legal move, unless that time was interrupted. */
export function planningTime({ row, moves }: ScoredTrial): number | null {
  for (const { interrupted, legal } of moves) {
    if (interrupted) return null;
    if (legal) return row.first_move_ms;
  }
  return null;
}

export function uninterruptedLatency(move: MoveRow): number | null {
  return move.interrupted ? null : move.latency_ms;
}

export function wasInterrupted({ row, moves }: ScoredTrial): boolean {
  return (row.interruptions ?? 0) > 0 || moves.some((move) => move.interrupted);
}

/** A participant's score, worked out in two steps so that a large study fits in memory. */
interface Scoring<Kept = unknown> {
  /** Reduces a trial to the values that the score needs. */
  keep(trial: ScoredTrial): Kept;
  /** Scores one participant on some of their trials. Null if those give no score. */
  score(kept: readonly Kept[]): number | null;
}

function average(keep: (trial: ScoredTrial) => number | null): Scoring<number | null> {
  return { keep, score: meanOf };
}

type Fraction = [part: number, whole: number];

/** The sum of the parts over the sum of the wholes, so that longer trials count for more. */
function rate(fractionOf: (row: TrialRow) => Fraction): Scoring<Fraction> {
  return {
    keep: ({ row }) => fractionOf(row),
    score: (kept) =>
      ratio(
        total(kept, ([part]) => part),
        total(kept, ([, whole]) => whole),
      ),
  };
}

function difference<A, B>(first: Scoring<A>, second: Scoring<B>): Scoring<[A, B]> {
  return {
    keep: (trial) => [first.keep(trial), second.keep(trial)],
    score(kept) {
      const from = first.score(kept.map(([a]) => a));
      const less = second.score(kept.map(([, b]) => b));
      return from === null || less === null ? null : from - less;
    },
  };
}

/** How a value is shown. */
export interface Unit {
  /** On an axis. */
  name: string;
  /** After a number. */
  suffix: string;
  /** From the value in the JSON to the value shown. */
  factor: number;
  digits: number;
  /** Of an axis, if the unit has bounds. */
  domain?: [number, number];
}

const PERCENT_OF_TRIALS: Unit = {
  name: '% of trials',
  suffix: '%',
  factor: 100,
  digits: 0,
  domain: [0, 100],
};
const PERCENT_OF_MOVES: Unit = { ...PERCENT_OF_TRIALS, name: '% of moves' };
const POINTS: Unit = { name: 'points', suffix: '', factor: 100, digits: 0 };
const MOVES: Unit = { name: 'per solved trial', suffix: '', factor: 1, digits: 1 };
const SECONDS: Unit = { name: 's', suffix: ' s', factor: 0.001, digits: 1 };

interface Measure {
  label: string;
  unit: Unit;
  scoring: Scoring;
  /** A sentence for the method, where the label does not say enough. */
  definition?: string;
  /** It has a headline, and a chart for each grouping. The others are in the detailed tables. */
  main?: true;
  /** One trial gives too rough a score for split halves. */
  skipsReliability?: true;
}

const errorsAtConflict = rate((row) => [row.conflict_errors, row.conflict_moves]);
const errorsElsewhere = rate((row) => [
  row.moves - row.closer_moves - row.conflict_errors,
  row.moves - row.conflict_moves,
]);

const MEASURE_LIST = {
  solved_rate: {
    label: 'Solved',
    unit: PERCENT_OF_TRIALS,
    scoring: average(({ row }) => Number(row.solved)),
    main: true,
  },
  optimal_rate: {
    label: 'Optimal',
    unit: PERCENT_OF_TRIALS,
    scoring: average(({ row }) => Number(row.optimal)),
    main: true,
  },
  excess_moves: {
    label: 'Excess moves',
    unit: MOVES,
    scoring: average(({ row }) => row.excess_moves),
    definition: 'Excess moves are on solved trials.',
    main: true,
  },
  first_move_ms: {
    label: 'Planning time',
    unit: SECONDS,
    scoring: average(planningTime),
    definition: 'Planning time runs from the onset to the first legal move.',
    main: true,
  },
  conflict_error_rate: {
    label: 'Errors at conflict',
    unit: PERCENT_OF_MOVES,
    scoring: errorsAtConflict,
  },
  other_error_rate: { label: 'Errors elsewhere', unit: PERCENT_OF_MOVES, scoring: errorsElsewhere },
  conflict_cost: {
    label: 'Conflict cost',
    unit: POINTS,
    scoring: difference(errorsAtConflict, errorsElsewhere),
    definition: 'Conflict cost is errors at conflict less errors elsewhere, in percentage points.',
    skipsReliability: true,
  },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURE_LIST;
export const MEASURES: Record<MeasureName, Measure> = MEASURE_LIST;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

interface Grouping {
  label: string;
  levelOf: (row: TrialRow) => string | number | null;
  /** Its levels are numbers, sorted and drawn as a line. Others come in the order first met. */
  numeric?: true;
}

const GROUPING_LIST = {
  condition: { label: 'Condition', levelOf: (row) => row.condition },
  problem: { label: 'Problem', levelOf: (row) => problemLabel(row) },
  position: { label: 'Trial position', levelOf: (row) => row.position ?? row.trial, numeric: true },
} satisfies Record<string, Grouping>;

export type GroupingName = keyof typeof GROUPING_LIST;
export const GROUPINGS: Record<GroupingName, Grouping> = GROUPING_LIST;
export const GROUPING_NAMES = Object.keys(GROUPINGS) as GroupingName[];

/** A trial's level in each grouping. */
export type Levels = {
  [Name in GroupingName]: ReturnType<(typeof GROUPING_LIST)[Name]['levelOf']>;
};
