// Tests on the means of independent groups, none of which assumes equal variances.
import jStat from 'jstat';
import { LEAST_SD, total } from './descriptive.ts';
import { cholesky, dot, solveWith } from './matrix.ts';
import type { Estimate } from './resampling.ts';

/** In each group, for each score that a person has there. */
export const MIN_PEOPLE = 3;

export type NotComputed = 'too_few_people' | 'no_variance';

interface Moments {
  n: number;
  mean: number;
  variance: number;
}

function covarianceOf(one: readonly number[], other: readonly number[]): number {
  const [oneMean, otherMean] = [meanOf(one), meanOf(other)];
  let sum = 0;
  for (let at = 0; at < one.length; at++) {
    sum += ((one[at] ?? 0) - oneMean) * ((other[at] ?? 0) - otherMean);
  }
  return Math.abs(sum) < LEAST_SD ** 2 * one.length ? 0 : sum / (one.length - 1);
}

function meanOf(values: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] ?? 0;
  return sum / values.length;
}

function momentsOf(values: readonly number[]): Moments {
  return { n: values.length, mean: meanOf(values), variance: covarianceOf(values, values) };
}

/** The upper tail of F, taken directly so that a very small p keeps its digits. */
export function tailOfF(f: number, df1: number, df2: number): number {
  return jStat.ibeta(df2 / (df2 + df1 * f), df2 / 2, df1 / 2);
}

/** Half the width of a 95% interval. */
function marginOf(se: number, df: number): number {
  return jStat.studentt.inv(0.975, df) * se;
}

/** A mean that takes one value at a time, by Welford's method. */
export class RunningMean {
  private n = 0;
  private mean = 0;
  private squares = 0;
  private least = Infinity;
  private most = -Infinity;

  /** NaN is skipped. */
  add(value: number): void {
    if (Number.isNaN(value)) return;
    const deviation = value - this.mean;
    this.mean += deviation / ++this.n;
    this.squares += deviation * (value - this.mean);
    if (value < this.least) this.least = value;
    if (value > this.most) this.most = value;
  }

  /** With a t interval, cut off at the lowest and the highest value. */
  estimate(): Estimate {
    const { n, mean, squares, least, most } = this;
    if (n < 2) return { value: n === 0 ? null : mean, low: null, high: null, n };
    const margin = marginOf(Math.sqrt(squares / (n - 1) / n), n - 1);
    return {
      value: mean,
      low: Math.max(least, mean - margin),
      high: Math.min(most, mean + margin),
      n,
    };
  }
}

/** Missing values are skipped. */
export function meanWithInterval(values: readonly (number | null)[]): Estimate {
  const mean = new RunningMean();
  for (const value of values) mean.add(value ?? NaN);
  return mean.estimate();
}

/** Hedges' correction of a standardised difference for a small sample. */
function hedgesFactor(df: number): number {
  return Math.exp(jStat.gammaln(df / 2) - jStat.gammaln((df - 1) / 2)) / Math.sqrt(df / 2);
}

export interface TTest {
  difference: number;
  low: number;
  high: number;
  t: number;
  df: number;
  p: number;
  /** Hedges' g: the difference over the groups' pooled standard deviation, corrected. */
  effect_size: number;
}

/**
 * Tests a weighted sum of the groups' means, with Satterthwaite's degrees of freedom. With weights
 * of −1 and 1 it is Welch's test, and on one group of differences it is the paired test.
 */
export function tTest(
  groups: readonly (readonly number[])[],
  weights: readonly number[],
): TTest | NotComputed {
  if (groups.some(({ length }) => length < MIN_PEOPLE)) return 'too_few_people';
  const terms = groups.map((values, at) => {
    const { n, mean, variance } = momentsOf(values);
    const weight = weights[at] ?? 0;
    return { n, variance, part: weight * mean, error: (weight ** 2 * variance) / n };
  });
  const squaredError = total(terms, ({ error }) => error);
  if (squaredError === 0) return 'no_variance';

  const difference = total(terms, ({ part }) => part);
  const df = squaredError ** 2 / total(terms, ({ error, n }) => error ** 2 / (n - 1));
  const t = difference / Math.sqrt(squaredError);
  const margin = marginOf(Math.sqrt(squaredError), df);
  const pooledDf = total(terms, ({ n }) => n - 1);
  const pooledSd = Math.sqrt(total(terms, ({ n, variance }) => (n - 1) * variance) / pooledDf);
  return {
    difference,
    low: difference - margin,
    high: difference + margin,
    t,
    df,
    p: tailOfF(t ** 2, 1, df),
    effect_size: (hedgesFactor(pooledDf) * difference) / pooledSd,
  };
}

export interface FTest {
  f: number;
  df1: number;
  df2: number;
  p: number;
}

export type Matrix = readonly (readonly number[])[];

export function kronecker(outer: Matrix, inner: Matrix): number[][] {
  return outer.flatMap((outerRow) =>
    inner.map((innerRow) => outerRow.flatMap((a) => innerRow.map((b) => a * b))),
  );
}

/** Johansen's A for one group: how much of the covariance is its own, over its degrees of freedom. */
function johansenTerm(lower: Float64Array, own: Matrix, n: number): number {
  const share = own.map((row) => solveWith(lower, Float64Array.from(row)));
  let trace = 0;
  let traceOfSquare = 0;
  share.forEach((row, i) => {
    trace += row[i] ?? 0;
    row.forEach((value, j) => (traceOfSquare += value * (share[j]?.[i] ?? 0)));
  });
  return (traceOfSquare + trace ** 2) / (2 * (n - 1));
}

/**
 * Tests that several weighted sums of the groups' means are all zero. A group is a list of columns,
 * each with one score a person, and `weights` has a row for each sum. This is Johansen's
 * Welch-James test, which on one column is Welch's ANOVA. One group gets Hotelling's exact test.
 */
export function fTest(groups: readonly Matrix[], weights: Matrix): FTest | NotComputed {
  const sizes = groups.map((columns) => columns[0]?.length ?? 0);
  const width = groups[0]?.length ?? 0;
  if (sizes.some((n) => n < MIN_PEOPLE * width)) return 'too_few_people';
  // Welch's ANOVA divides by each group's variance. On two groups it is a t test, which does not.
  const isUniform = (columns: Matrix): boolean =>
    columns.every((column) => covarianceOf(column, column) === 0);
  if (weights.length > 1 && groups.some(isUniform)) return 'no_variance';

  const parts = groups.map((columns, at) => {
    const n = sizes[at] ?? 0;
    const own = weights.map((row) => row[at] ?? 0);
    const errors = columns.map((one) => columns.map((other) => covarianceOf(one, other) / n));
    return {
      n,
      means: own.flatMap((weight) => columns.map((column) => weight * meanOf(column))),
      covariance: kronecker(
        own.map((a) => own.map((b) => a * b)),
        errors,
      ),
    };
  });
  const df1 = weights.length * width;
  const sumOf = (arrays: Matrix): Float64Array =>
    Float64Array.from(arrays[0] ?? [], (_, at) => total(arrays, (array) => array[at] ?? 0));
  const estimates = sumOf(parts.map(({ means }) => means));
  const lower = cholesky(sumOf(parts.map(({ covariance }) => covariance.flat())));
  if (!lower) return 'no_variance';

  const statistic = dot(estimates, solveWith(lower, estimates));
  const withP = (f: number, df2: number): FTest => ({ f, df1, df2, p: tailOfF(f, df1, df2) });
  const [n = 0] = sizes;
  if (groups.length === 1) return withP((statistic * (n - df1)) / (df1 * (n - 1)), n - df1);
  const a = total(parts, (part) => johansenTerm(lower, part.covariance, part.n));
  return withP(statistic / (df1 + 2 * a - (6 * a) / (df1 + 2)), (df1 * (df1 + 2)) / (3 * a));
}

/** Holm's adjustment. A test that was not computed stays null, and does not count. */
export function holm(ps: readonly (number | null)[]): (number | null)[] {
  const sorted = ps.filter((p) => p !== null).sort((a, b) => a - b);
  const adjusted = new Map<number | null, number>();
  let floor = 0;
  sorted.forEach((p, rank) => {
    floor = Math.max(floor, Math.min(1, p * (sorted.length - rank)));
    adjusted.set(p, floor);
  });
  return ps.map((p) => adjusted.get(p) ?? null);
}
