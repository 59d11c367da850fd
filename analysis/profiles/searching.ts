// What a group's searching is made of, by cross-validation, and whether it climbs hills.
import { mean, sampleStandardDeviation } from 'simple-statistics';
import { total } from '../statistics/descriptive.ts';
import { cholesky, dot, solveWith } from '../statistics/matrix.ts';
import { maximise, plus, precisionOf, type Peak, type Slope } from '../statistics/maximise.ts';
import { criticalT } from '../statistics/regression.ts';
import type { Prior } from '../statistics/choice-model.ts';
import {
  horizonsFor,
  likelihoodOf,
  modelOf,
  PARAMETERS,
  priorOf,
  slopesAt,
  type Person,
} from './likelihood.ts';
import type { SearchFeature } from './moves.ts';
import type { Ingredient, IngredientName, Interval, Searching } from './results.ts';

/** The first feature of each is the one whose weight must be positive. */
const FEATURES_OF: Record<IngredientName, [SearchFeature, ...SearchFeature[]]> = {
  avoiding_last_disk: ['same_disk', 'undo'],
  move_pattern: ['move_pattern'],
  hill_climbing: ['hill_climbing'],
};

/** A saving below this is of no consequence, however certain it is. */
const LEAST_BITS = 0.001;

/** Solves the posterior's precision × x = vector. */
function solverFor(
  information: Float64Array,
  prior: Prior,
): (vector: Float64Array) => Float64Array {
  const lower = cholesky(precisionOf(information, prior)) ?? new Float64Array();
  return (vector) => solveWith(lower, vector);
}

/**
 * Each person's log likelihood under the fit to everyone else. That fit is one Newton step from the
 * fit to all, which is the usual shortcut to leave-one-out cross-validation.
 */
function heldOut(
  people: readonly Person[],
  prior: Prior,
  { values, information }: Peak,
  slopes = slopesAt(people, values),
): number[] {
  const others = information.map((entry) => entry * (1 - 1 / people.length));
  const solve = solverFor(others, prior);
  const steps = slopes.map(({ gradient }) => solve(gradient));
  return people.map(
    (person, who) =>
      horizonsFor(person, modelOf(plus(values, -1, steps[who] ?? values))).logLikelihood,
  );
}

/** The saving for a move, over all the people, with its interval from how they differ in it. */
function savingOf(people: readonly Person[], gains: readonly number[]): Interval {
  const lengths = people.map(({ sequence }) => sequence.length);
  const value = mean([...gains]) / mean(lengths);
  const residuals = gains.map((gain, who) => gain - value * (lengths[who] ?? 0));
  const error = sampleStandardDeviation(residuals) / Math.sqrt(people.length) / mean(lengths);
  const margin = criticalT(people.length - 1) * error;
  return {
    value: value / Math.LN2,
    low: (value - margin) / Math.LN2,
    high: (value + margin) / Math.LN2,
  };
}

/** The interval uses the model's standard error or the one clustered by person, whichever is larger. */
function oddsRatioOf(feature: SearchFeature, peak: Peak, slopes: readonly Slope[]): Interval {
  const people = slopes.length;
  const at = PARAMETERS.indexOf(feature);
  const row = solverFor(
    peak.information,
    priorOf(),
  )(new Float64Array(PARAMETERS.length).with(at, 1));
  const clustered = total(slopes, ({ gradient }) => dot(row, gradient) ** 2);
  const variance = Math.max(row[at] ?? 0, (clustered * people) / (people - 1));
  const margin = criticalT(people - 1) * Math.sqrt(variance);
  const weight = peak.values[at] ?? 0;
  return {
    value: Math.exp(weight),
    low: Math.exp(weight - margin),
    high: Math.exp(weight + margin),
  };
}

/** The fit with the features of `without` held at 0, starting from another. */
export function refitted(people: readonly Person[], peak: Peak, without: SearchFeature[]): Peak {
  const pinned = new Set(without.map((feature) => PARAMETERS.indexOf(feature)));
  const start = { ...peak, values: peak.values.map((value, at) => (pinned.has(at) ? 0 : value)) };
  return { ...peak, values: maximise(likelihoodOf(people), priorOf(without), start) };
}

/** `peak` is the fit with every feature. Each ingredient is judged by what is lost without it. */
export function searchingOf(people: readonly Person[], peak: Peak, onStep: () => void): Searching {
  const slopes = slopesAt(people, peak.values);
  const withAll = heldOut(people, priorOf(), peak, slopes);
  const ingredientOf = (name: IngredientName): Ingredient => {
    const features = FEATURES_OF[name];
    const without = heldOut(people, priorOf(features), refitted(people, peak, features));
    const gains = withAll.map((logLikelihood, who) => logLikelihood - (without[who] ?? 0));
    const bits_saved = savingOf(people, gains);
    const odds_ratio = oddsRatioOf(features[0], peak, slopes);
    onStep();
    const adds = odds_ratio.value > 1 && bits_saved.low > 0 && bits_saved.value >= LEAST_BITS;
    return { adds, bits_saved, odds_ratio };
  };
  return {
    avoiding_last_disk: ingredientOf('avoiding_last_disk'),
    move_pattern: ingredientOf('move_pattern'),
    hill_climbing: ingredientOf('hill_climbing'),
  };
}
