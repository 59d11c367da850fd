// What a summary measures. Each measure is one entry in a list here, from which the JSON, the
// contrasts, the headlines, the tables and the charts all follow.
import type { ScoredTrial } from '../scoring/score.ts';
import { medianOf } from '../statistics/descriptive.ts';
import type { MoveRow } from '../tables/moves.ts';
import type { TrialRow } from '../tables/trials.ts';

// A time that spans a reload or a closed tab says nothing about thinking, so no measure uses it.

/** The trial's time to its first legal move, unless that time was interrupted. */
export function planningTime({ row, moves }: ScoredTrial): number | null {
  for (const { interrupted, after_interruption, legal } of moves) {
    if (interrupted || after_interruption) return null;
    if (legal) return row.first_move_ms;
  }
  return null;
}

/** An ordinary latency: without its lock-out, and not that of a move after an interruption. */
export function uninterruptedLatency(move: MoveRow): number | null {
  return move.interrupted || move.after_interruption ? null : move.net_latency_ms;
}

export function wasInterrupted({ row, moves }: ScoredTrial): boolean {
  return (
    (row.interruptions ?? 0) > 0 || row.resumptions > 0 || moves.some((move) => move.interrupted)
  );
}

/** A participant's score, worked out in two steps so that a large study fits in memory. */
interface Scoring<Kept = unknown> {
  /** Reduces a trial to the values that the score needs. */
  keep(trial: ScoredTrial): Kept;
  /** Scores one participant on some of their trials. Null if those give no score. */
  score(kept: readonly Kept[]): number | null;
}

function average(keep: (trial: ScoredTrial) => number | null): Scoring<number | null> {
  return {
    keep,
    score(kept) {
      let [sum, count] = [0, 0];
      for (const value of kept) {
        sum += value ?? 0;
        count += Number(value !== null);
      }
      return count === 0 ? null : sum / count;
    },
  };
}

/** The geometric mean. A time of zero, as in a log whose clock starts at a move, has no logarithm. */
function typicalTime(timeOf: (trial: ScoredTrial) => number | null): Scoring<number | null> {
  const logs = average((trial) => {
    const time = timeOf(trial);
    return time ? Math.log(time) : null;
  });
  return {
    ...logs,
    score(kept) {
      const mean = logs.score(kept);
      return mean === null ? null : Math.exp(mean);
    },
  };
}

interface Fraction {
  part: number;
  whole: number;
}

/** The sum of the parts over the sum of the wholes, so that longer trials count for more. */
function rate(fractionOf: (row: TrialRow) => Fraction): Scoring<Fraction> {
  return {
    keep: ({ row }) => fractionOf(row),
    score(kept) {
      let [parts, wholes] = [0, 0];
      for (const { part, whole } of kept) {
        parts += part;
        wholes += whole;
      }
      return wholes === 0 ? null : parts / wholes;
    },
  };
}

/** A legal move is kept as one number: four times its distance from the goal, plus these. */
const [ERROR, CONFLICT, KINDS_OF_MOVE] = [1, 2, 4];

function moveCode({ distance_before, conflict, progress }: MoveRow): number {
  const kind = (conflict ? CONFLICT : 0) + (progress === 'closer' ? 0 : ERROR);
  return KINDS_OF_MOVE * distance_before + kind;
}

/**
 * Errors at conflict less errors elsewhere, compared at each distance from the goal and averaged
 * with Mantel-Haenszel weights. Conflict states lie farther out, where everyone errs more.
 */
const conflictCost: Scoring<number[]> = {
  keep: ({ moves }) => moves.filter(({ legal }) => legal).map(moveCode),
  score(kept) {
    // One trial is at a distance twice only after an error, which would bias the comparison.
    if (kept.length < 2) return null;
    const moves = new Uint32Array(([] as number[]).concat(...kept)).sort();
    let [sum, weights] = [0, 0];
    for (let at = 0; at < moves.length;) {
      const first = (moves[at] ?? 0) - ((moves[at] ?? 0) % KINDS_OF_MOVE);
      const countOf = (kind: number): number => {
        const from = at;
        while (at < moves.length && moves[at] === first + kind) at++;
        return at - from;
      };
      const [otherRight, otherErrors] = [countOf(0), countOf(ERROR)];
      const [conflictRight, conflictErrors] = [countOf(CONFLICT), countOf(CONFLICT + ERROR)];
      const [others, conflicts] = [otherRight + otherErrors, conflictRight + conflictErrors];
      sum += (conflictErrors * others - otherErrors * conflicts) / (others + conflicts);
      weights += (others * conflicts) / (others + conflicts);
    }
    return weights === 0 ? null : sum / weights;
  },
};

/** How a value is shown. */
export interface Unit {
  /** On an axis. */
  name: string;
  /** After a number. */
  suffix: string;
  /** After a difference between two values. */
  difference: string;
  /** From the value in the JSON to the value shown. */
  factor: number;
  digits: number;
  /** Of an axis, if the unit has bounds. */
  domain?: [number, number];
}

const POINTS: Unit = { name: 'points', suffix: '', difference: 'points', factor: 100, digits: 1 };
const PERCENT_OF_TRIALS: Unit = {
  ...POINTS,
  name: '% of trials',
  suffix: '%',
  digits: 0,
  domain: [0, 100],
};
const PERCENT_OF_MOVES: Unit = { ...PERCENT_OF_TRIALS, name: '% of moves' };
const MOVES: Unit = {
  name: 'per solved trial',
  suffix: '',
  difference: 'moves',
  factor: 1,
  digits: 1,
};
const SECONDS: Unit = { name: 's', suffix: ' s', difference: 's', factor: 0.001, digits: 1 };

/** What it takes to put a measure into words and figures. */
export interface ShownMeasure {
  label: string;
  /** As the subject of a sentence, in the singular. */
  noun: string;
  unit: Unit;
  /** A time: people are averaged, compared and drawn on the log scale. */
  log?: true;
  /** How it can mislead. It stands beside the measure's comparisons. */
  caveat?: string;
}

interface Measure extends ShownMeasure {
  scoring: Scoring;
  /** A sentence for the method, where the label does not say enough. */
  definition?: string;
  /** It has a headline, and a chart for each grouping. The others are in the detailed tables. */
  main?: true;
  /** Only some designs give it, so it is neither compared nor shown where nobody has a value. */
  special?: true;
  /** In most designs it only repeats this measure, and is then neither compared nor shown. */
  sameAs?: 'solved_rate';
  /** One trial gives too rough a score for split halves. */
  skipsReliability?: true;
}

const MEASURE_LIST = {
  solved_rate: {
    label: 'Solved',
    noun: 'the share solved',
    unit: PERCENT_OF_TRIALS,
    scoring: average(({ row }) => Number(row.solved)),
    main: true,
  },
  optimal_rate: {
    label: 'Optimal',
    noun: 'the share solved optimally',
    unit: PERCENT_OF_TRIALS,
    scoring: average(({ row }) => Number(row.optimal)),
    main: true,
  },
  excess_moves: {
    label: 'Excess moves',
    noun: 'the number of excess moves',
    unit: MOVES,
    scoring: average(({ row }) => row.excess_moves),
    caveat:
      'Excess moves leave out unsolved trials, so those who fail more can look better. The error rate counts every trial.',
    main: true,
  },
  first_move_ms: {
    label: 'Plain mean planning time',
    noun: 'the plain mean planning time',
    unit: SECONDS,
    scoring: average(planningTime),
  },
  conflict_error_rate: {
    label: 'Errors at conflict',
    noun: 'the error rate at conflict',
    unit: PERCENT_OF_MOVES,
    scoring: rate((row) => ({ part: row.conflict_errors, whole: row.conflict_moves })),
  },
  other_error_rate: {
    label: 'Errors elsewhere',
    noun: 'the error rate elsewhere',
    unit: PERCENT_OF_MOVES,
    scoring: rate((row) => ({
      part: row.moves - row.closer_moves - row.conflict_errors,
      whole: row.moves - row.conflict_moves,
    })),
  },
  conflict_cost: {
    label: 'Conflict cost',
    noun: 'the conflict cost',
    unit: POINTS,
    scoring: conflictCost,
    caveat: 'With only a few trials a person, conflict cost is rough and runs a little low.',
    definition:
      "Conflict cost is a participant's errors at conflict less their errors elsewhere at the same distance from the goal, in percentage points.",
    skipsReliability: true,
  },
  planning_time_ms: {
    label: 'Planning time',
    noun: 'planning time',
    unit: SECONDS,
    log: true,
    scoring: typicalTime(planningTime),
    definition:
      'Planning time runs from the onset to the first legal move. It is a geometric mean, so that one long pause does not decide it.',
    main: true,
  },
  error_rate: {
    label: 'Error rate',
    noun: 'the error rate',
    unit: PERCENT_OF_MOVES,
    scoring: rate((row) => ({ part: row.moves - row.closer_moves, whole: row.moves })),
    definition: 'An error is a move that gets no closer to the goal.',
  },
  level_reached: {
    label: 'Level reached',
    noun: 'the level reached',
    unit: { ...MOVES, name: 'minimum moves' },
    scoring: {
      keep: ({ row }) => row.level_reached,
      score: (kept: readonly (number | null)[]) => kept.findLast((level) => level !== null) ?? null,
    },
    definition:
      "The level reached is where a participant's staircase stood after its last problem. A staircase draws everyone's share of passes toward one value, so that share says little.",
    main: true,
    special: true,
    skipsReliability: true,
  },
  resumption_lag_ms: {
    label: 'Resumption lag',
    noun: 'the resumption lag',
    unit: SECONDS,
    log: true,
    scoring: {
      keep: ({ row, moves }) =>
        row.resumptions > 0 ? moves.flatMap((move) => move.resumption_lag_ms ?? []) : null,
      score: (kept: readonly (number[] | null)[]) =>
        medianOf(kept.flatMap((lags) => lags ?? [])) || null,
    },
    definition:
      "The resumption lag runs from the end of an interruption to the next move. A participant's score is their median, and a group's is the geometric mean of those.",
    main: true,
    special: true,
    skipsReliability: true,
  },
  passed_rate: {
    label: 'Problems passed',
    noun: 'the share of problems passed',
    unit: { ...PERCENT_OF_TRIALS, name: '% of problems begun' },
    scoring: average(({ row: { problem_verdict } }) =>
      problem_verdict === null ? null : Number(problem_verdict === 'passed'),
    ),
    definition:
      "A problem is passed by the study's rule or, in a log without one, if any attempt solved it. Solved and optimal count every attempt, so a failed problem weighs more in them.",
    caveat:
      'The share passed is of the problems begun. Under a stopping rule, read the number passed and the hardest passed too, in the participants table.',
    main: true,
    sameAs: 'solved_rate',
    skipsReliability: true,
  },
  solution_time_ms: {
    label: 'Solution time',
    noun: 'solution time',
    unit: SECONDS,
    log: true,
    scoring: typicalTime((trial) =>
      trial.row.solved && !wasInterrupted(trial) ? trial.row.total_ms : null,
    ),
    definition:
      'Solution time runs from the onset to the goal. It is a geometric mean over solved trials that were not interrupted.',
    caveat: 'Solution time leaves out unsolved trials, so those who fail more can look faster.',
  },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURE_LIST;
export const MEASURES: Record<MeasureName, Measure> = MEASURE_LIST;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

/** These measures, less any that only other designs give, going by the estimates for everyone. */
export function measuresInUse<Name extends MeasureName>(
  names: readonly Name[],
  overall: Record<MeasureName, { n: number; value: number | null }>,
): Name[] {
  return names.filter((name) => {
    const { special, sameAs } = MEASURES[name];
    if (sameAs) return overall[name].value !== overall[sameAs].value;
    return !special || overall[name].n > 0;
  });
}

/** One participant's score on these trials. */
export function scoreOf(measure: MeasureName, trials: readonly ScoredTrial[]): number | null {
  const { scoring } = MEASURES[measure];
  return scoring.score(trials.map((trial) => scoring.keep(trial)));
}
