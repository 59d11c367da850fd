// Finds the peak of a smooth log posterior that need not be concave, by the BFGS method.
import type { Prior } from './choice-model.ts';
import { cholesky, dot, solveWith, withDiagonalAdded } from './matrix.ts';

export interface Slope {
  logLikelihood: number;
  gradient: Float64Array;
}

export type Likelihood = (values: Float64Array) => Slope;

export interface Peak {
  values: Float64Array;
  /** Minus the log likelihood's Hessian, or a guess at it. */
  information: Float64Array;
}

const MAX_STEPS = 200;
/** The search stops after a step that is expected to gain less than this share of the log likelihood. */
const TOLERANCE = 1e-5;
/** Or less than this, where that is more. */
const LEAST_GAIN = 0.01;
/** No value changes by more than this in one step. */
const LONGEST_STEP = 1;
const DIFFERENCE = 0.01;

export function plus(a: Float64Array, factor: number, b: Float64Array): Float64Array {
  const sum = new Float64Array(a.length);
  for (let at = 0; at < a.length; at++) sum[at] = (a[at] ?? 0) + factor * (b[at] ?? 0);
  return sum;
}

function times(matrix: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  return vector.map((_, row) => dot(matrix.subarray(row * size, (row + 1) * size), vector));
}

export function outerProduct(vector: Float64Array): Float64Array {
  const size = vector.length;
  const product = new Float64Array(size * size);
  for (let at = 0; at < product.length; at++)
    product[at] = (vector[Math.floor(at / size)] ?? 0) * (vector[at % size] ?? 0);
  return product;
}

/** The posterior's precision. Where the likelihood curves the wrong way, the prior is made firmer. */
export function precisionOf(information: Float64Array, prior: Prior): Float64Array {
  for (let ridge = 0; ridge < Infinity; ridge = 2 * ridge + 0.25) {
    const firmer = prior.precision.map((precision) => precision + ridge);
    const precision = withDiagonalAdded(information, firmer);
    if (cholesky(precision)) return precision;
  }
  throw new RangeError('The curvature of the likelihood is not a number.');
}

function withPrior(likelihood: Likelihood, values: Float64Array, prior: Prior): Slope {
  const { logLikelihood, gradient } = likelihood(values);
  const offsets = plus(values, -1, prior.mean);
  const pulls = offsets.map((offset, at) => offset * (prior.precision[at] ?? 0));
  return {
    logLikelihood: logLikelihood - dot(offsets, pulls) / 2,
    gradient: plus(gradient, -1, pulls),
  };
}

/** The BFGS update, after a step across which the gradient fell by `fall`. */
function updated(precision: Float64Array, step: Float64Array, fall: Float64Array): Float64Array {
  if (dot(step, fall) <= 0) return precision;
  const expected = times(precision, step);
  const without = plus(precision, -1 / dot(step, expected), outerProduct(expected));
  return plus(without, 1 / dot(step, fall), outerProduct(fall));
}

/** Newton's step, damped as in Levenberg's method until no value changes by more than `reach`. */
function stepWithin(reach: number, precision: Float64Array, gradient: Float64Array): Float64Array {
  for (let damping = 0; damping < Infinity; damping = 2 * damping + 0.25) {
    const lower = cholesky(
      withDiagonalAdded(
        precision,
        gradient.map(() => damping),
      ),
    );
    const step = lower && solveWith(lower, gradient);
    if (step?.every((change) => Math.abs(change) <= reach)) return step;
  }
  throw new RangeError('The slope of the likelihood is not a number.');
}

/** Climbs from `start`. The better its information, the fewer steps are needed. */
export function maximise(likelihood: Likelihood, prior: Prior, start: Peak): Float64Array {
  let { values } = start;
  let precision = precisionOf(start.information, prior);
  let here = withPrior(likelihood, values, prior);
  for (let steps = 0, reach = LONGEST_STEP; steps < MAX_STEPS; steps++) {
    const step = stepWithin(reach, precision, here.gradient);
    const next = plus(values, 1, step);
    if (dot(step, here.gradient) / 2 < Math.max(LEAST_GAIN, -TOLERANCE * here.logLikelihood))
      return next;
    const there = withPrior(likelihood, next, prior);
    precision = updated(precision, step, plus(here.gradient, -1, there.gradient));
    if (there.logLikelihood > here.logLikelihood) {
      [values, here] = [next, there];
      reach = Math.min(LONGEST_STEP, 2 * reach);
    } else reach = Math.max(...step.map(Math.abs)) / 2;
  }
  return values;
}

/** Minus the Hessian, from differences of the gradient. */
export function informationAt(likelihood: Likelihood, values: Float64Array): Float64Array {
  const size = values.length;
  const { gradient } = likelihood(values);
  const rows = Array.from(values, (value, at) =>
    plus(gradient, -1, likelihood(values.with(at, value + DIFFERENCE)).gradient),
  );
  return Float64Array.from({ length: size * size }, (_, at) => {
    const [row, column] = [Math.floor(at / size), at % size];
    return ((rows[row]?.[column] ?? 0) + (rows[column]?.[row] ?? 0)) / (2 * DIFFERENCE);
  });
}
