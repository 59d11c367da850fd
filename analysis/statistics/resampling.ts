// Estimates by resampling: bootstrap intervals for means, and split-half reliability.
import { group } from 'd3-array';
import { mean, quantileSorted } from 'simple-statistics';
import { shuffled, type Random } from '../../core/random.ts';
import { LEAST_SD } from './descriptive.ts';

export const RESAMPLES = 1000;
/** In a smaller group, a bootstrap interval is too narrow. */
export const FEW_PEOPLE = 20;
/** A larger group gets a t interval, which by then is as good and takes a thousandth of the work. */
export const MAX_PEOPLE_RESAMPLED = 500;

export interface Estimate {
  /** Null when nobody has a value. */
  value: number | null;
  /** The 95% interval. Null with fewer than two values. */
  low: number | null;
  high: number | null;
  /** How many participants have a value. */
  n: number;
}

/** The middle 95% of the values. */
function percentileInterval(values: readonly number[]): { low: number; high: number } {
  const sorted = values.toSorted((a, b) => a - b);
  return { low: quantileSorted(sorted, 0.025), high: quantileSorted(sorted, 0.975) };
}

/** How often each participant is drawn, in one resample with replacement. */
function drawCounts(counts: Uint16Array, random: Random): void {
  counts.fill(0);
  for (let draw = 0; draw < counts.length; draw++) {
    const drawn = Math.floor(random() * counts.length);
    counts[drawn] = (counts[drawn] ?? 0) + 1;
  }
}

/** Values, with the participant that each belongs to. */
interface Columns {
  who: Int32Array;
  values: Float64Array;
}

/** Without the missing values. */
function compacted(column: readonly (number | null)[]): Columns {
  const who = Int32Array.from(column.keys()).filter((index) => column[index] !== null);
  return { who, values: Float64Array.from(who, (index) => column[index] ?? 0) };
}

function weightedMean(who: Int32Array, values: Float64Array, counts: Uint16Array): number {
  let sum = 0;
  let weight = 0;
  for (let index = 0; index < who.length; index++) {
    const count = counts[who[index] ?? 0] ?? 0;
    sum += count * (values[index] ?? 0);
    weight += count;
  }
  return sum / weight;
}

/**
 * The mean of each column, with a percentile bootstrap interval. A column has one value for each
 * participant, and all columns share each resample.
 */
export function bootstrapMeans(
  columns: readonly (readonly (number | null)[])[],
  random: Random,
): Estimate[] {
  const counts = new Uint16Array(columns[0]?.length ?? 0).fill(1);
  const measures = columns.map(compacted).map(({ who, values }) => ({
    who,
    values,
    observed: weightedMean(who, values, counts),
    resampled: [] as number[],
  }));
  for (let resample = 0; resample < RESAMPLES && counts.length > 1; resample++) {
    drawCounts(counts, random);
    for (const { who, values, resampled } of measures) {
      const drawnMean = weightedMean(who, values, counts);
      // A resample can miss everyone who has a value.
      if (!Number.isNaN(drawnMean)) resampled.push(drawnMean);
    }
  }
  return measures.map(({ who, observed, resampled }) => ({
    value: who.length === 0 ? null : observed,
    ...(who.length < 2 ? { low: null, high: null } : percentileInterval(resampled)),
    n: who.length,
  }));
}

export const SPLITS = 200;
export const MIN_PARTICIPANTS = 5;
/** Of more people, this many are taken, evenly spread. */
export const MAX_PEOPLE_SPLIT = 500;

/** A participant's score on one trial. Null if the trial has none. */
export interface ItemScore {
  /** An item falls in the same half for everyone, so that its difficulty does not count as noise. */
  item: string;
  score: number | null;
}

export interface SplitHalf {
  /** Participants with two or more scores. */
  n: number;
  /** The mean correlation between random halves, with the Spearman-Brown correction. */
  reliability: number | null;
  /** The middle 95% of the random splits. It shows how much the split matters, not sampling error. */
  low: number | null;
  high: number | null;
  /** The same coefficient for the one split into odd and even scored trials. */
  odd_even: number | null;
}

interface Entry {
  who: number;
  item: string;
  score: number;
}

/** The absolute value keeps the result within ±1 when the correlation is negative. */
function spearmanBrown(correlation: number): number {
  return (2 * correlation) / (1 + Math.abs(correlation));
}

/** Of the even places with the odd places after them. Null if either is the same throughout. */
function pairedCorrelation(values: readonly number[]): number | null {
  const n = values.length / 2;
  let sumX = 0;
  let sumY = 0;
  let squaresX = 0;
  let squaresY = 0;
  let products = 0;
  for (let at = 0; at < values.length; at += 2) {
    // Taken from the first pair, so that the sums of squares keep their digits.
    const x = (values[at] as number) - (values[0] as number);
    const y = (values[at + 1] as number) - (values[1] as number);
    sumX += x;
    sumY += y;
    squaresX += x * x;
    squaresY += y * y;
    products += x * y;
  }
  if (Math.min(squaresX, squaresY) < LEAST_SD ** 2) return null;
  const spread = Math.sqrt((squaresX - sumX ** 2 / n) * (squaresY - sumY ** 2 / n));
  return (products - (sumX * sumY) / n) / spread;
}

/** Entries as two columns, which are quick to go through split after split. */
const columnsOf = (entries: readonly Entry[]): Columns => ({
  who: Int32Array.from(entries, ({ who }) => who),
  values: Float64Array.from(entries, ({ score }) => score),
});

/**
 * The first half of each participant's scores, in the order given, against the second. `sizes`
 * says how many each has. Null when a half's mean is the same for everyone.
 */
function halvesCorrelation(order: readonly Columns[], sizes: readonly number[]): number | null {
  const seen = sizes.map(() => 0);
  const means = seen.concat(seen);
  for (const { who, values } of order) {
    for (let at = 0; at < who.length; at++) {
      const person = who[at] as number;
      const size = sizes[person] as number;
      const isFirst = 2 * (seen[person] as number)++ < size;
      const inHalf = isFirst ? (size + 1) >> 1 : size >> 1;
      (means[2 * person + (isFirst ? 0 : 1)] as number) += (values[at] as number) / inHalf;
    }
  }
  return pairedCorrelation(means);
}

/** Each participant's trials are in the order played. */
export function splitHalf(participants: readonly ItemScore[][], random: Random): SplitHalf {
  const usable = participants
    .map((trials) => trials.filter(({ score }) => score !== null))
    .filter((trials) => trials.length >= 2)
    .map((trials, who) =>
      trials.map(({ item, score }): Entry => ({ who, item, score: score ?? NaN })),
    );
  const unknown = { n: usable.length, reliability: null, low: null, high: null, odd_even: null };
  if (usable.length < MIN_PARTICIPANTS) return unknown;

  const sizes = usable.map((entries) => entries.length);
  const items = [...group(usable.flat(), (entry) => entry.item).values()].map(columnsOf);
  const correlations = Array.from({ length: SPLITS }, () =>
    halvesCorrelation(shuffled(items, random), sizes),
  ).filter((correlation) => correlation !== null);
  if (correlations.length === 0) return unknown;

  const alternate = (parity: number): Entry[] =>
    usable.flatMap((entries) => entries.filter((_, index) => index % 2 === parity));
  const oddEven = halvesCorrelation([0, 1].map(alternate).map(columnsOf), sizes);
  return {
    n: usable.length,
    reliability: spearmanBrown(mean(correlations)),
    ...percentileInterval(correlations.map(spearmanBrown)),
    odd_even: oddEven === null ? null : spearmanBrown(oddEven),
  };
}
