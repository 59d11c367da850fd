// Test–retest reliability: the intraclass correlations of one score taken twice from each person.
import jStat from 'jstat';
import { mean, sampleVariance } from 'simple-statistics';
import { LEAST_SD } from './descriptive.ts';
import { MIN_PARTICIPANTS, type Estimate } from './resampling.ts';

export interface Intraclass {
  /** ICC(2,1): any change between the two counts against it, a gain that everyone shares too. */
  agreement: Estimate;
  /** ICC(3,1): whether people keep their distances from each other. */
  consistency: Estimate;
}

/** Of the two-way analysis of variance, people by occasions. */
interface MeanSquares {
  n: number;
  people: number;
  occasions: number;
  error: number;
}

const criticalF = (df1: number, df2: number): number => jStat.centralF.inv(0.975, df1, df2);

function estimate(value: number, low: number, high: number, n: number): Estimate {
  if (!Number.isFinite(value)) return { value: null, low: null, high: null, n };
  const hasInterval = Number.isFinite(low) && Number.isFinite(high) && low < high;
  return { value, low: hasInterval ? low : null, high: hasInterval ? high : null, n };
}

function consistencyOf({ n, people, error }: MeanSquares): Estimate {
  const at = (f: number): number => (people - f * error) / (people + f * error);
  const f = criticalF(n - 1, n - 1);
  return estimate(at(1), at(f), at(1 / f), n);
}

/** The interval has Satterthwaite's degrees of freedom. */
function agreementOf({ n, people, occasions, error }: MeanSquares): Estimate {
  const at = (f: number): number =>
    (n * (people - f * error)) / (f * (2 * occasions + (n - 2) * error) + n * people);
  const value = at(1);
  const ofOccasions = 2 * value * occasions;
  const ofError = (n * (1 + value) - 2 * value) * error;
  const df = (ofOccasions + ofError) ** 2 / (ofOccasions ** 2 + ofError ** 2 / (n - 1));
  return estimate(value, at(criticalF(n - 1, df)), at(1 / criticalF(df, n - 1)), n);
}

/** With 95% intervals. There is no value for too few people, or where all of them score alike. */
export function intraclass(pairs: readonly (readonly [number, number])[]): Intraclass {
  const n = pairs.length;
  const none = { value: null, low: null, high: null, n };
  if (n < MIN_PARTICIPANTS) return { agreement: none, consistency: none };
  const changes = pairs.map(([first, second]) => second - first);
  const squares = {
    n,
    people: sampleVariance(pairs.map(([first, second]) => first + second)) / 2,
    occasions: (n * mean(changes) ** 2) / 2,
    error: sampleVariance(changes) / 2,
  };
  if (squares.people + squares.error < LEAST_SD ** 2) return { agreement: none, consistency: none };
  return { agreement: agreementOf(squares), consistency: consistencyOf(squares) };
}
