// How scores go together: two measures of the same people, and the items of a scale.
import { mean, sum, variance } from 'd3-array';
import jStat from 'jstat';
import { LEAST_SD } from './descriptive.ts';
import { MIN_PEOPLE, tailOfF, type NotComputed } from './inference.ts';

/** With fewer, Fisher's interval is far off. */
const MIN_DF = 3;

export type Pair = readonly [number, number];

export interface Correlation {
  r: number;
  low: number;
  high: number;
  df: number;
  p: number;
}

function centred(pairs: readonly Pair[]): Pair[] {
  const [meanX = 0, meanY = 0] = [mean(pairs, ([x]) => x), mean(pairs, ([, y]) => y)];
  return pairs.map(([x, y]) => [x - meanX, y - meanY]);
}

/**
 * Pearson's r with Fisher's 95% interval. Over several groups it is the partial correlation: each
 * group's means are taken out, so that a difference between groups does not pass for one.
 */
export function correlation(groups: readonly (readonly Pair[])[]): Correlation | NotComputed {
  const filled = groups.filter(({ length }) => length > 0);
  const pairs = filled.flatMap(centred);
  const df = pairs.length - filled.length - 1;
  if (df < MIN_DF) return 'too_few_people';
  const [squaresX, squaresY] = [sum(pairs, ([x]) => x * x), sum(pairs, ([, y]) => y * y)];
  if (Math.min(squaresX, squaresY) < LEAST_SD ** 2 * pairs.length) return 'no_variance';

  const unbounded = sum(pairs, ([x, y]) => x * y) / Math.sqrt(squaresX * squaresY);
  const r = Math.max(-1, Math.min(1, unbounded));
  const margin = jStat.normal.inv(0.975, 0, 1) / Math.sqrt(df - 1);
  return {
    r,
    low: Math.tanh(Math.atanh(r) - margin),
    high: Math.tanh(Math.atanh(r) + margin),
    df,
    p: tailOfF((df * r ** 2) / (1 - r ** 2), 1, df),
  };
}

export interface Alpha {
  value: number;
  low: number;
  high: number;
}

/** With Feldt's 95% interval. A row has one person's score on every item. Null if it is undefined. */
export function cronbachAlpha(rows: readonly (readonly number[])[]): Alpha | null {
  const [first = []] = rows;
  const items = first.length;
  const ofTotals = variance(rows, (row) => sum(row)) ?? 0;
  if (items < 2 || rows.length < MIN_PEOPLE || ofTotals < LEAST_SD ** 2) return null;

  const ofItems = sum(first, (_, item) => variance(rows, (row) => row[item]));
  const value = (items / (items - 1)) * (1 - ofItems / ofTotals);
  const df = rows.length - 1;
  const limit = (p: number): number =>
    1 - (1 - value) * jStat.centralF.inv(p, df, df * (items - 1));
  return { value, low: limit(0.975), high: limit(0.025) };
}

/** Of each item with the sum of the others. */
export function itemRestCorrelations(rows: readonly (readonly number[])[]): (Correlation | null)[] {
  const totals = rows.map((row) => sum(row));
  return (rows[0] ?? []).map((_, item) => {
    const scores = rows.map((row) => row[item] ?? 0);
    const found = correlation([scores.map((score, who) => [score, (totals[who] ?? 0) - score])]);
    return typeof found === 'string' ? null : found;
  });
}
