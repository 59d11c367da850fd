// Fits the predictive model, each person shrunk toward the group. Its accuracy is cross-validated
// over five folds of trials, and the traits come from a fit of its core features alone.
import type { AnalysisOptions } from '../measures/sample.ts';
import {
  fitChoices,
  logLikelihoodOf,
  type Choice,
  type Prior,
  fitGroup,
  quickFit,
} from '../statistics/choice-model.ts';
import { ratio, total } from '../statistics/descriptive.ts';
import { MIN_MOVES } from '../strategies/evidence.ts';
import type {
  FeatureWeight,
  ParticipantPrediction,
  Prediction,
  Traits,
} from '../strategies/results.ts';
import { movesToPlace } from '../strategies/strategies.ts';
import { CONTEXT_FEATURES, TRAIT_FEATURES } from './features.ts';
import { choicesOf, MEMORY_FEATURES } from './memory.ts';
import { type PlayedTrial, observationsOf, type Observation } from './observations.ts';

const FOLDS = 5;

export const ALL_FEATURES = Object.entries({ ...CONTEXT_FEATURES, ...MEMORY_FEATURES });

interface Fold {
  fold: number;
  /** The group's fit to the trials outside the fold. */
  prior: Prior;
  /** The weights of each participant in the group's fit, keyed by their observations. */
  members: Map<readonly Observation[], Float64Array | undefined>;
}

const foldOf = ({ trial }: { trial: number }): number => trial % FOLDS;

/** Drops the fold's trials before the memory features are made, so that nothing leaks from them. */
function trainingChoices(observations: readonly Observation[], fold: number): Choice[] {
  return choicesOf(observations.filter((observation) => foldOf(observation) !== fold));
}

export function trainFold(group: readonly (readonly Observation[])[], fold: number): Fold {
  const choices = group.map((observations) => trainingChoices(observations, fold));
  const { prior, individuals } = fitGroup(choices, ALL_FEATURES.length);
  return {
    fold,
    prior,
    members: new Map(group.map((observations, who) => [observations, individuals[who]])),
  };
}

/** For each of a participant's observations: minus log2 of the probability given to the move made. */
export function heldOutBits(
  observations: readonly Observation[],
  folds: readonly Fold[],
): number[] {
  const choices = choicesOf(observations);
  const bits = observations.map(() => Number.NaN);
  for (const { fold, prior, members } of folds) {
    if (!observations.some((observation) => foldOf(observation) === fold)) continue;
    const weights =
      members.get(observations) ?? quickFit(trainingChoices(observations, fold), prior);
    observations.forEach((observation, index) => {
      if (foldOf(observation) !== fold) return;
      bits[index] = -logLikelihoodOf(choices.slice(index, index + 1), weights) / Math.LN2;
    });
  }
  return bits;
}

// Traits come from a fit of the trait features alone. In the full model they are correlated with
// the other features, so no single weight there can be read as a trait.
const TRAIT_NAMES = Object.keys(TRAIT_FEATURES);
const TRAIT_FEATURE_COUNT = TRAIT_NAMES.length;

/** Look-ahead is the distance up to which the closer move is preferred by at least 3 to 1. */
const RELIABLE_LOG_ODDS = Math.log(3);

/** The trait features come first among the context's. */
function traitChoices(observations: readonly Observation[]): Choice[] {
  return observations.map(({ choice }) => ({
    rivals: choice.rivals.map((rival) => rival.slice(0, TRAIT_FEATURE_COUNT)),
    count: 1,
  }));
}

function lookAhead(pull: number, perDoubling: number, farthest: number): number {
  if (pull + perDoubling * Math.log2(farthest) >= RELIABLE_LOG_ODDS) return farthest;
  return pull < RELIABLE_LOG_ODDS ? 0 : 2 ** ((RELIABLE_LOG_ODDS - pull) / perDoubling);
}

/** Look-ahead is capped at the longest distance that these observations include. */
function traitsOf(weights: Float64Array, observations: readonly Observation[]): Traits {
  const weightOf = (name: keyof typeof TRAIT_FEATURES): number =>
    weights[TRAIT_NAMES.indexOf(name)] ?? 0;
  const farthest = observations.reduce(
    (most, { context }) => Math.max(most, movesToPlace(context.chain)),
    1,
  );
  return {
    look_ahead: lookAhead(weightOf('closer'), weightOf('closer_by_moves_to_place'), farthest),
    hill_climbing: weightOf('hill_climbing'),
    undo_reluctance: -weightOf('undo'),
  };
}

/** More participants would cost memory and change the group's fit very little. */
const MAX_GROUP_SIZE = 300;

type Participant = readonly PlayedTrial[];

export interface Predictions {
  prediction: Prediction;
  /** In the participants' order. */
  individuals: (ParticipantPrediction | null)[];
}

interface Individual {
  moves: number;
  bits: number | null;
  chanceBits: number;
  result: ParticipantPrediction | null;
}

const hasMoves = ({ chosen }: PlayedTrial): boolean => chosen.length > 0;

function evenlySpread<Item>(items: readonly Item[], most: number): Item[] {
  const bin = (index: number): number => Math.floor((index * most) / items.length);
  return items.filter((_, index) => bin(index) !== bin(index - 1));
}

/** Means over the folds. */
function weightsOf(folds: readonly Fold[]): FeatureWeight[] {
  if (folds.length === 0) return [];
  return ALL_FEATURES.map(([feature, { meaning }], at) => ({
    feature,
    meaning,
    weight: total(folds, ({ prior }) => prior.mean[at] ?? 0) / folds.length,
    sd: total(folds, ({ prior }) => (prior.precision[at] ?? Infinity) ** -0.5) / folds.length,
  }));
}

function predictOne(
  observations: readonly Observation[],
  folds: readonly Fold[],
  traitPrior: Prior,
): Individual {
  const moves = observations.length;
  const bits = folds.length > 0 ? total(heldOutBits(observations, folds), (one) => one) : null;
  const chanceBits = total(observations, ({ context }) =>
    Math.log2(context.position.options.length),
  );
  // With fewer moves, the traits would only repeat the group's.
  if (moves < MIN_MOVES) return { moves, bits, chanceBits, result: null };
  const traits = traitsOf(fitChoices(traitChoices(observations), traitPrior).weights, observations);
  const result = { ...traits, bits_per_move: bits === null ? null : bits / moves };
  return { moves, bits, chanceBits, result };
}

function noteOn(folds: number, participants: number): string | null {
  if (participants === 0) return 'There are no moves on three pegs to predict.';
  if (folds === 0)
    return 'Cross-validation needs trials in two or more folds (trial number modulo 5), and these are all in one.';
  if (participants === 1) return "With one participant, the group's fit is their own.";
  if (participants <= MAX_GROUP_SIZE) return null;
  return `The group's fit uses ${MAX_GROUP_SIZE} of the ${participants} participants, evenly spread. All are predicted.`;
}

export function predictMoves(
  participants: readonly Participant[],
  { onProgress }: AnalysisOptions = {},
): Predictions {
  const playing = participants.filter((trials) => trials.some(hasMoves));
  const members = new Map(
    evenlySpread(playing, MAX_GROUP_SIZE).map((trials) => [trials, trials.flatMap(observationsOf)]),
  );
  const group = [...members.values()];
  const filled = [...new Set(playing.flatMap((trials) => trials.filter(hasMoves).map(foldOf)))];
  const folds = (filled.length > 1 ? filled : []).map((fold, done) => {
    onProgress?.({ stage: 'Fitting the group', done, total: filled.length });
    return trainFold(group, fold);
  });
  const traitPrior = fitGroup(group.map(traitChoices), TRAIT_FEATURE_COUNT).prior;

  const individuals = participants.map((trials, index) => {
    const individual = predictOne(
      members.get(trials) ?? trials.flatMap(observationsOf),
      folds,
      traitPrior,
    );
    onProgress?.({ stage: 'Predicting moves', done: index + 1, total: participants.length });
    return individual;
  });
  const moves = total(individuals, (one) => one.moves);
  const bits = total(individuals, (one) => one.bits ?? 0);
  const chanceBits = total(individuals, (one) => one.chanceBits);
  return {
    prediction: {
      bits_per_move: folds.length > 0 ? bits / moves : null,
      chance_bits_per_move: ratio(chanceBits, moves),
      moves,
      note: noteOn(folds.length, playing.length),
      group: moves >= MIN_MOVES ? traitsOf(traitPrior.mean, group.flat()) : null,
      weights: weightsOf(folds),
    },
    individuals: individuals.map(({ result }) => result),
  };
}
