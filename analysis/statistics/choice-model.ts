// The conditional logit model: each option is chosen with a probability proportional to
// exp(weights · features). Both the strategy fits and the predictive model are of this kind.
import { total } from './descriptive.ts';
import { cholesky, dot, inverseDiagonal, solveWith, withDiagonalAdded } from './matrix.ts';

export interface Choice {
  /** For each option that was not chosen: its features less those of the chosen one. */
  rivals: readonly (readonly number[])[];
  /** How often this very choice was seen. */
  count: number;
}

/** Independent normal beliefs about the weights. They keep a perfect player's weights finite. */
export interface Prior {
  mean: Float64Array;
  precision: Float64Array;
}

/** The log likelihood at some weights, with its slope and its curvature. */
export interface Surface {
  logLikelihood: number;
  gradient: Float64Array;
  /** Minus the Hessian. Only the lower triangle is filled. */
  information: Float64Array;
}

export interface ChoiceFit {
  weights: Float64Array;
  standardErrors: () => Float64Array;
}

export interface Search {
  start?: Float64Array;
  /** The likelihood's surface at the start, if it is known already. */
  atStart?: Surface;
  /** The search stops after a step that is expected to gain less log likelihood than this. */
  tolerance?: number;
}

const MAX_STEPS = 100;
const SHORTEST_STEP = 1e-6;
const TOLERANCE = 1e-3;

export function zeroMeanPrior(size: number, sd: number): Prior {
  return { mean: new Float64Array(size), precision: new Float64Array(size).fill(1 / sd ** 2) };
}

/** `options` holds each option's features, and `chosen` is an index into it. */
export function choiceOf(options: readonly (readonly number[])[], chosen: number): Choice {
  const taken = options[chosen] ?? [];
  const rivals = options
    .filter((_, index) => index !== chosen)
    .map((features) => features.map((value, at) => value - (taken[at] ?? 0)));
  return { rivals, count: 1 };
}

/** Against the option that was chosen. */
export function oddsOf(rival: readonly number[], weights: Float64Array): number {
  let logOdds = 0;
  for (let at = 0; at < rival.length; at++) logOdds += (rival[at] ?? 0) * (weights[at] ?? 0);
  return Math.exp(logOdds);
}

/** The probability of the option that was chosen. */
export function chanceOf(rivals: Choice['rivals'], weights: Float64Array): number {
  let whole = 1;
  for (const rival of rivals) whole += oddsOf(rival, weights);
  return 1 / whole;
}

export function logLikelihoodOf(choices: readonly Choice[], weights: Float64Array): number {
  return total(choices, ({ rivals, count }) => count * Math.log(chanceOf(rivals, weights)));
}

function addMultiple(target: Float64Array, factor: number, vector: Float64Array): void {
  for (let at = 0; at < vector.length; at++) {
    target[at] = (target[at] ?? 0) + factor * (vector[at] ?? 0);
  }
}

/**
 * Adds factor × vector × vectorᵀ to the lower triangle. Most features are zero, so it visits only
 * the others, whose indices it collects in the scratch array `nonzero`.
 */
function addOuterProduct(
  matrix: Float64Array,
  factor: number,
  vector: Float64Array,
  nonzero: Int32Array,
): void {
  const size = vector.length;
  for (let row = 0, found = 0; row < size; row++) {
    const scaled = factor * (vector[row] ?? 0);
    if (scaled === 0) continue;
    nonzero[found++] = row;
    for (let index = 0; index < found; index++) {
      const column = nonzero[index] ?? 0;
      const at = row * size + column;
      matrix[at] = (matrix[at] ?? 0) + scaled * (vector[column] ?? 0);
    }
  }
}

/**
 * A choice's information is the covariance of its options' features. A running mean (Welford's
 * method, weighted by the odds) gives it with one outer product for each rival.
 */
export function surfaceAt(choices: readonly Choice[], weights: Float64Array): Surface {
  const size = weights.length;
  const gradient = new Float64Array(size);
  const information = new Float64Array(size * size);
  const mean = new Float64Array(size);
  const deviation = new Float64Array(size);
  const nonzero = new Int32Array(size);
  const odds: number[] = [];
  let logLikelihood = 0;
  for (const { rivals, count } of choices) {
    let whole = 1;
    for (let index = 0; index < rivals.length; index++) {
      odds[index] = oddsOf(rivals[index] ?? [], weights);
      whole += odds[index] ?? 0;
    }
    mean.fill(0);
    for (let index = 0, soFar = 1; index < rivals.length; index++) {
      const rival = rivals[index] ?? [];
      const share = (odds[index] ?? 0) / (soFar + (odds[index] ?? 0));
      for (let at = 0; at < size; at++) deviation[at] = (rival[at] ?? 0) - (mean[at] ?? 0);
      addOuterProduct(information, (count * share * soFar) / whole, deviation, nonzero);
      addMultiple(mean, share, deviation);
      soFar += odds[index] ?? 0;
    }
    addMultiple(gradient, -count, mean);
    logLikelihood -= count * Math.log(whole);
  }
  return { logLikelihood, gradient, information };
}

/** The Cholesky factor of the posterior's precision. */
function posteriorFactor(information: Float64Array, precision: Float64Array): Float64Array {
  const lower = cholesky(withDiagonalAdded(information, precision));
  if (!lower) throw new RangeError('A prior must have a positive precision for every weight.');
  return lower;
}

/** Adds the prior to the log likelihood and gradient. `posteriorFactor` adds it to the information. */
function penalised(likelihood: Surface, weights: Float64Array, prior: Prior): Surface {
  const surface = { ...likelihood, gradient: likelihood.gradient.slice() };
  weights.forEach((weight, at) => {
    const offset = weight - (prior.mean[at] ?? 0);
    const pull = offset * (prior.precision[at] ?? 0);
    surface.logLikelihood -= (offset * pull) / 2;
    surface.gradient[at] = (surface.gradient[at] ?? 0) - pull;
  });
  return surface;
}

/** The posterior's mode, by Newton's method. A step that overshoots is halved. */
export function fitChoices(
  choices: readonly Choice[],
  prior: Prior,
  search: Search = {},
): ChoiceFit {
  const { start = prior.mean, tolerance = TOLERANCE } = search;
  let weights = start;
  let surface = penalised(search.atStart ?? surfaceAt(choices, weights), weights, prior);
  for (let steps = 1; ; steps++) {
    const lower = posteriorFactor(surface.information, prior.precision);
    const step = solveWith(lower, surface.gradient);
    const next = weights.slice();
    addMultiple(next, 1, step);
    if (dot(step, surface.gradient) / 2 < tolerance || steps === MAX_STEPS) {
      return { weights: next, standardErrors: () => inverseDiagonal(lower).map(Math.sqrt) };
    }
    const before = surface.logLikelihood;
    for (let length = 1; ; length /= 2) {
      surface = penalised(surfaceAt(choices, next), next, prior);
      if (surface.logLikelihood >= before || length < SHORTEST_STEP) break;
      addMultiple(next, -length / 2, step);
    }
    weights = next;
  }
}

/** The usual weak prior for weights in log odds. */
const GROUP_PRIOR_SD = 1;
const TOLERANCE_PER_CHOICE = 0.02;
const THINNING = 7;
const ROUNDS = 8;
const FIRST_SD = 0.25;
const MIN_SD = 0.01;
const MAX_SD = 5;

/** MacKay's update, with each participant's likelihood taken as quadratic about the group's fit. */
function updatedPrecision(surfaces: readonly Surface[], precision: Float64Array): Float64Array {
  const posteriors = surfaces.map(({ gradient, information }) => {
    const lower = posteriorFactor(information, precision);
    return { offsets: solveWith(lower, gradient), variances: inverseDiagonal(lower) };
  });
  return precision.map((old, at) => {
    const strayed = total(posteriors, ({ offsets }) => (offsets[at] ?? 0) ** 2);
    const determined = total(posteriors, ({ variances }) => 1 - old * (variances[at] ?? 0));
    const sd = determined > 1e-9 ? Math.sqrt(strayed / determined) : 0;
    return 1 / Math.max(MIN_SD, Math.min(MAX_SD, sd)) ** 2;
  });
}

/** A fit with a loose tolerance, which is enough for prediction. */
export function quickFit(
  choices: readonly Choice[],
  prior: Prior,
  search: Search = {},
): Float64Array {
  const tolerance = Math.max(choices.length, 1) * TOLERANCE_PER_CHOICE;
  return fitChoices(choices, prior, { ...search, tolerance }).weights;
}

/** Starts from the fit to a thinned sample, which spares most of the passes over all the choices. */
function pooledWeights(choices: readonly Choice[], size: number): Float64Array {
  const prior = zeroMeanPrior(size, GROUP_PRIOR_SD);
  const thinned = choices.filter((_, index) => index % THINNING === 0);
  return quickFit(choices, prior, { start: quickFit(thinned, prior) });
}

export interface GroupFit {
  /** The prior toward which each participant's weights are shrunk. */
  prior: Prior;
  /** These participants' own weights, in their order. */
  individuals: Float64Array[];
}

/**
 * Empirical Bayes: the group's fit is each participant's prior, and the data say how far
 * participants stray from it in each weight. `size` is the number of features.
 */
export function fitGroup(participants: readonly (readonly Choice[])[], size: number): GroupFit {
  const mean = pooledWeights(participants.flat(), size);
  const surfaces = participants.map((choices) => surfaceAt(choices, mean));
  let { precision } = zeroMeanPrior(size, FIRST_SD);
  for (let round = 0; round < ROUNDS; round++) precision = updatedPrecision(surfaces, precision);
  const prior = { mean, precision };
  const individuals = participants.map((choices, who) =>
    quickFit(choices, prior, { atStart: surfaces[who] }),
  );
  return { prior, individuals };
}
