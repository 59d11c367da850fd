// The power of a two-sided t test, and its two inverses. As in R's power.t.test, only a
// significant result in the true direction counts.
import { range, sum } from 'd3-array';
import jStat from 'jstat';
import { bisect } from 'simple-statistics';

export const MIN_GROUP = 2;
export const MAX_GROUP = 1_000_000;

export interface PlannedTest {
  alpha: number;
  /** One group plays both levels. Otherwise there are two groups of equal size. */
  paired: boolean;
}

/** Beyond about 24, jstat's series stops before it reaches the terms that matter. */
const MAX_NONCENTRALITY_OF_SERIES = 15;
const Z_STEP = 0.1;

/** The chance that a noncentral t is above `critical`. */
function tailOfT(critical: number, df: number, noncentrality: number): number {
  if (noncentrality <= MAX_NONCENTRALITY_OF_SERIES) {
    return 1 - jStat.noncentralt.cdf(critical, df, noncentrality);
  }
  // t = (z + noncentrality) / sqrt(chi-square / df), so integrate over the normal z.
  const tail = sum(range(-8, 8, Z_STEP), (z) => {
    const limit = df * ((z + noncentrality) / critical) ** 2;
    return Z_STEP * jStat.normal.pdf(z, 0, 1) * jStat.chisquare.cdf(limit, df);
  });
  return Math.min(1, tail);
}

/** With `n` people in a group, and a true difference of `d` standard deviations. */
export function powerAt(n: number, d: number, { alpha, paired }: PlannedTest): number {
  const groups = paired ? 1 : 2;
  const df = groups * (n - 1);
  const critical = jStat.studentt.inv(1 - alpha / 2, df);
  return tailOfT(critical, df, d * Math.sqrt(n / groups));
}

/** The smallest group that reaches the power. Null if `MAX_GROUP` does not. */
export function peopleNeeded(d: number, power: number, test: PlannedTest): number | null {
  if (powerAt(MAX_GROUP, d, test) < power) return null;
  let [tooFew, enough] = [MIN_GROUP - 1, MAX_GROUP];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (powerAt(middle, d, test) < power) tooFew = middle;
    else enough = middle;
  }
  return enough;
}

/** The smallest difference, in standard deviations, for which groups of `n` reach the power. */
export function differenceDetected(n: number, power: number, test: PlannedTest): number {
  const surplus = (d: number): number => powerAt(n, d, test) - power;
  let enough = 1;
  while (surplus(enough) < 0) enough *= 2;
  return bisect(surplus, 0, enough, 100, 1e-9);
}

/** The true standard deviation is below this with the given confidence. */
export function upperLimitOfSd(sd: number, df: number, confidence: number): number {
  return sd * Math.sqrt(df / jStat.chisquare.inv(1 - confidence, df));
}
