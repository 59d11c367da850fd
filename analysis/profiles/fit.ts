// Fits a group: the model of its modes, what its searching is made of, the scale of its skill, and
// how reliably its people differ. The result is plain JSON, against which anyone can be scored.
import { max, range } from 'd3-array';
import { mean, sampleCorrelation, standardDeviation } from 'simple-statistics';
import { seededRandom, shuffled } from '../../core/random.ts';
import type { AnalysisOptions } from '../measures/sample.ts';
import { fitGroup, type Prior } from '../statistics/choice-model.ts';
import { total } from '../statistics/descriptive.ts';
import { meanWithInterval } from '../statistics/inference.ts';
import { cholesky, solveWith } from '../statistics/matrix.ts';
import {
  informationAt,
  maximise,
  outerProduct,
  plus,
  precisionOf,
  type Peak,
} from '../statistics/maximise.ts';
import { MIN_PARTICIPANTS } from '../statistics/resampling.ts';
import { MIN_MOVES } from '../strategies/evidence.ts';
import { LONGEST_HORIZON } from './horizons.ts';
import { likelihoodOf, modelOf, priorOf, slopesAt, type Person } from './likelihood.ts';
import { sequenceOf } from './modes.ts';
import {
  movesIn,
  SEARCH_FEATURES,
  type CodedTrial,
  type SearchFeature,
  type Target,
} from './moves.ts';
import { personOf, readingOf, searchChoices } from './profile.ts';
import type { Measures, ProfileFit, ProfileMeasure, Reliability, Scoring } from './results.ts';
import { refitted, searchingOf } from './searching.ts';
import { fitSkill } from './skill.ts';

type Trials = readonly CodedTrial[];

/** More moves would cost time, and change the group's fit very little. */
const MOST_MOVES = 60_000;
/** The first, long climb needs only this many, and so does the likelihood's curvature. */
const FIRST_MOVES = 12_000;
/** However many moves they have, this many people are kept. */
const FEWEST_PEOPLE = 20;

/** At random, as even steps could fall in with the turns of the conditions. */
function thinned<Item>(people: readonly Item[], moves: number, most: number): Item[] {
  const kept = Math.max(FEWEST_PEOPLE, Math.floor((people.length * most) / moves));
  return shuffled(people, seededRandom(1)).slice(0, kept);
}

const peopleOf = (group: readonly Trials[], target: Target): Person[] =>
  group.map((trials) => ({ sequence: sequenceOf(trials, target), offsets: [] }));

interface FirstFit {
  values: Float64Array;
  target: Target;
  logLikelihoods: number[];
}

/** It has every feature of searching, and the same weights for everyone. */
function firstFit(group: readonly Trials[], target: Target): FirstFit {
  const people = peopleOf(group, target);
  const prior = priorOf();
  // The spread of people's gradients is a rough guess at the curvature.
  const information = slopesAt(people, prior.mean)
    .map(({ gradient }) => outerProduct(gradient))
    .reduce((sum, one) => plus(sum, 1, one));
  const values = maximise(likelihoodOf(people), prior, { values: prior.mean, information });
  const logLikelihoods = slopesAt(people, values).map(({ logLikelihood }) => logLikelihood);
  return { values, target, logLikelihoods };
}

/** In log likelihood, for the average person. */
const LEAST_GAIN = 1;

/** The goal replaces the subgoal as the target only if it fits better by more than chance. */
function betterFit(group: readonly Trials[]): FirstFit {
  const subgoal = firstFit(group, 'subgoal');
  if (group.length < MIN_PARTICIPANTS) return subgoal;
  const goal = firstFit(group, 'goal');
  const gains = goal.logLikelihoods.map((own, who) => own - (subgoal.logLikelihoods[who] ?? 0));
  const { low, value } = meanWithInterval(gains);
  return (low ?? 0) > 0 && (value ?? 0) > LEAST_GAIN ? goal : subgoal;
}

const NO_SPREAD = 1e-3;

/** How much people differ in each weight of searching. */
function spreadOf(people: readonly Person[], peak: Peak, without: SearchFeature[]): number[] {
  const model = modelOf(peak.values);
  const choices = people.map((person) => searchChoices(person, model));
  const { precision } = fitGroup(choices, SEARCH_FEATURES.length).prior;
  return SEARCH_FEATURES.map((feature, at) =>
    without.includes(feature) ? NO_SPREAD : (precision[at] ?? 1) ** -0.5,
  );
}

/** Independent errors of one SD each, whose outer products add up to the values' covariance. */
function errorsOf({ values, information }: Peak, prior: Prior): number[][] {
  const lower = cholesky(precisionOf(information, prior)) ?? new Float64Array();
  const column = (at: number): Float64Array =>
    values.map((_, row) => lower[row * values.length + at] ?? 0);
  return Array.from(values, (_, at) => [...solveWith(lower, column(at))]).filter(
    (error) => Math.hypot(...error) > NO_SPREAD,
  );
}

const SPLITS = 3;
/** Below this, less than 60% of the differences between people would be found again. */
export const RELIABLE = 0.6;

/** Each half has one trial of each pair in a row, the same for everyone. The first split is odd and even. */
function halvesOf(trials: Trials, split: number): Trials[] {
  const random = seededRandom(split);
  const flips = trials.map(() => (split === 0 ? 0 : Math.round(random())));
  return [0, 1].map((half) =>
    trials.filter((_, at) => (at + (flips[Math.floor(at / 2)] ?? 0)) % 2 === half),
  );
}

/** Scores closer together than this, in SD, differ by nothing that a screen would show. */
const ALIKE = 0.01;

function reliabilityOf(
  splits: readonly Measures[][][],
  measure: ProfileMeasure,
): Reliability | null {
  const people = Math.min(...splits.map((pairs) => pairs.length));
  if (people < MIN_PARTICIPANTS) return null;
  const correlation = mean(
    splits.map((pairs) => {
      const [one = [], other = []] = [0, 1].map((half) =>
        pairs.map((pair) => pair[half]?.[measure] ?? 0),
      );
      const varies = Math.min(standardDeviation(one), standardDeviation(other)) > ALIKE;
      return varies ? Math.max(0, sampleCorrelation(one, other)) : 0;
    }),
  );
  const value = (2 * correlation) / (1 + correlation);
  // In a small sample a high correlation can be luck, so its 95% interval must also exclude 0.
  const beyondLuck = Math.atanh(Math.min(1, correlation)) * Math.sqrt(people - 3) > 1.96;
  return { value, reliable: value >= RELIABLE && beyondLuck };
}

function reliabilitiesOf(group: readonly Trials[], scoring: Scoring): ProfileFit['reliability'] {
  const splits = range(SPLITS).map((split) =>
    group
      .map((trials) =>
        halvesOf(trials, split).flatMap((half) => readingOf(half, scoring)?.measures ?? []),
      )
      .filter((pair) => pair.length === 2),
  );
  return {
    planned_share: reliabilityOf(splits, 'planned_share'),
    horizon: reliabilityOf(splits, 'horizon'),
    skill: reliabilityOf(splits, 'skill'),
  };
}

const STEPS = 7;

/** Null if nobody has enough moves. */
export function fitProfiles(
  everyone: readonly Trials[],
  options: AnalysisOptions & { simulated?: boolean } = {},
): ProfileFit | null {
  let done = 0;
  const onStep = (): void =>
    options.onProgress?.({ stage: 'Fitting profiles', done: done++, total: STEPS });
  const enough = everyone.filter((trials) => movesIn(trials) >= MIN_MOVES);
  if (enough.length === 0) return null;
  const group = thinned(enough, total(enough, movesIn), MOST_MOVES);
  const moves = total(group, movesIn);
  onStep();

  const few = thinned(group, moves, FIRST_MOVES);
  const { target, values } = betterFit(few);
  const scale = moves / total(few, movesIn);
  const curvature = informationAt(likelihoodOf(peopleOf(few, target)), values);
  const alike = peopleOf(group, target);
  const full = refitted(alike, { values, information: curvature.map((one) => one * scale) }, []);
  onStep();
  const searching = group.length < MIN_PARTICIPANTS ? null : searchingOf(alike, full, onStep);
  const without = (['move_pattern', 'hill_climbing'] as const).filter(
    (name) => !searching?.[name].adds,
  );
  const shared = refitted(alike, full, without);
  const search_spread = spreadOf(alike, shared, without);
  const people = alike.map(({ sequence }) =>
    personOf(sequence, modelOf(shared.values), search_spread),
  );
  const peak = refitted(people, shared, without);
  onStep();

  const farthest = max(enough.flat(), (trial) => max(trial.moves, (move) => move.movesTo[target]));
  const scoring: Scoring = {
    target,
    values: [...peak.values],
    errors: errorsOf(peak, priorOf(without)),
    search_spread,
    farthest: Math.min(LONGEST_HORIZON, farthest ?? 1),
    skill: fitSkill(group),
  };
  onStep();
  const reliability = reliabilitiesOf(group, scoring);
  return {
    hanoi_lab_fit: 1,
    simulated: options.simulated ?? false,
    participants: group.length,
    moves,
    ...scoring,
    searching,
    reliability,
  };
}
