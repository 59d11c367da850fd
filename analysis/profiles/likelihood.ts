// The group's parameters as one vector of unbounded values, with their prior, and the likelihood of
// people's moves with its gradient, which is what the search for the best values climbs.
import { sum } from 'd3-array';
import { surfaceAt, type Prior } from '../statistics/choice-model.ts';
import { dot } from '../statistics/matrix.ts';
import { plus, type Likelihood, type Slope } from '../statistics/maximise.ts';
import {
  horizonsOf,
  type Horizons,
  posteriorOf,
  sharesOf,
  type Population,
  type Posterior,
} from './horizons.ts';
import { chainOf, type Chain, type Modes, type Sequence } from './modes.ts';
import { SEARCH_FEATURES, type SearchFeature } from './moves.ts';

/** Each value's normal prior, as its mean and SD. They are weak, and none comes from a data set. */
const PRIORS = {
  random_lapse: [-2, 1.5],
  searching_lapse: [-3, 1],
  steepness: [-2.8, 1],
  keeps_searching: [0, 2],
  keeps_planning: [0, 2],
  keeps_planning_past_subgoal: [0, 2],
  same_disk: [2, 2],
  undo: [0, 1],
  move_pattern: [0, 1],
  hill_climbing: [0, 1],
  mean: [2, 2],
  sd: [0, 0.7],
  anywhere: [-2.5, 1],
  never: [-3, 2],
  always: [-3, 2],
} as const;

export type Parameter = keyof typeof PRIORS;
export const PARAMETERS = Object.keys(PRIORS) as Parameter[];

/** Planning that lapsed more often could not be told from searching. */
const MOST_LAPSES = 0.25;
/** A narrower bell would fall between the points of the grid. */
const LEAST_SD = 0.15;
/** As good as a hard horizon, and short of overflow. */
const STEEPEST = 50;
/** A mode that could never end would make the other one impossible. */
const MOST_PERSISTENT = 0.999;
const PINNED_SD = 1e-4;

/** The weights of the features in `without` are held at 0. */
export function priorOf(without: readonly SearchFeature[] = []): Prior {
  const priors = PARAMETERS.map((name) =>
    without.some((feature) => feature === name) ? [0, PINNED_SD] : PRIORS[name],
  );
  return {
    mean: Float64Array.from(priors, ([mean = 0]) => mean),
    precision: Float64Array.from(priors, ([, sd = 1]) => sd ** -2),
  };
}

export interface GroupModel extends Modes {
  population: Population;
}

const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Shares of a whole, from their log odds against the rest of it. */
function sharesFrom(logOdds: readonly number[], whole = 1): number[] {
  const odds = logOdds.map(Math.exp);
  return odds.map((one) => (whole * one) / (1 + sum(odds)));
}

export function modelOf(values: ArrayLike<number>): GroupModel {
  const valueOf = (name: Parameter): number => values[PARAMETERS.indexOf(name)] ?? 0;
  const lapses = [valueOf('random_lapse'), valueOf('searching_lapse')];
  const [random = 0, searching = 0] = sharesFrom(lapses, MOST_LAPSES);
  const outside = [valueOf('anywhere'), valueOf('never'), valueOf('always')];
  const [anywhere = 0, never = 0, always = 0] = sharesFrom(outside);
  const sd = LEAST_SD + Math.exp(valueOf('sd'));
  return {
    lapse: { random, searching },
    steepness: STEEPEST * logistic(valueOf('steepness')),
    persistence: {
      searching: MOST_PERSISTENT * logistic(valueOf('keeps_searching')),
      planning: MOST_PERSISTENT * logistic(valueOf('keeps_planning')),
      past_subgoal: MOST_PERSISTENT * logistic(valueOf('keeps_planning_past_subgoal')),
    },
    search: SEARCH_FEATURES.map(valueOf),
    population: { mean: valueOf('mean'), sd, anywhere, never, always },
  };
}

/** Someone's moves, and how their own weights in searching differ from the group's. */
export interface Person {
  sequence: Sequence;
  offsets: readonly number[];
}

export function chainFor({ sequence, offsets }: Person, model: Modes): Chain {
  const search = model.search.map((weight, at) => weight + (offsets[at] ?? 0));
  return chainOf(sequence, { ...model, search });
}

/** For each of the sequence's alternatives, the expected number of moves made in each mode. */
export function modeCounts(
  { alternatives, alternativesAt }: Sequence,
  planned: Float64Array,
): { planning: Float64Array; searching: Float64Array } {
  const planning = new Float64Array(alternatives.length);
  const searching = new Float64Array(alternatives.length);
  for (let move = 0; move < planned.length; move++) {
    const at = alternativesAt[move] ?? 0;
    planning[at] = (planning[at] ?? 0) + (planned[move] ?? 0);
    searching[at] = (searching[at] ?? 0) + 1 - (planned[move] ?? 0);
  }
  return { planning, searching };
}

/** The model as the numbers in which `slopeOf` works out the likelihood's slopes. */
function flattened({ lapse, steepness, persistence, search, population }: GroupModel): number[] {
  const { searching, planning, past_subgoal } = persistence;
  const switching = [steepness, searching, planning, past_subgoal];
  return [lapse.random, lapse.searching, ...search, ...switching, ...sharesOf(population)];
}

/** The slopes in the two lapses, and then in the weights of searching. */
function choiceSlopes(chain: Chain, planned: Float64Array): number[] {
  const { lapse, search } = chain.modes;
  const { planning, searching } = modeCounts(chain.sequence, planned);
  let byRandom = 0;
  let bySearching = 0;
  const searched = chain.sequence.alternatives.map(({ faultless, features, rivals }, at) => {
    const ifSearching = chain.ifSearching[at] ?? 0;
    const byPlanned = (planning[at] ?? 0) / (chain.ifPlanning[at] ?? 1);
    byRandom += byPlanned * (1 / features.length - faultless);
    bySearching += byPlanned * (ifSearching - faultless);
    return { rivals, count: (searching[at] ?? 0) + byPlanned * lapse.searching * ifSearching };
  });
  return [byRandom, bySearching, ...surfaceAt(searched, new Float64Array(search)).gradient];
}

/** One person's log likelihood, and its slope in each of the `flattened` numbers. */
function slopeOf(person: Person, model: GroupModel, shares: readonly number[]): Slope {
  const chain = chainFor(person, model);
  const { logLikelihood, candidates, planned, slopes } = posteriorOf(chain, shares);
  const byShare = shares.map(() => 0);
  for (const { index, probability } of candidates)
    byShare[index] = probability / (shares[index] ?? 1);
  const switching = [slopes.steepness, slopes.searching, slopes.planning, slopes.past_subgoal];
  const gradient = new Float64Array(choiceSlopes(chain, planned).concat(switching, byShare));
  return { logLikelihood, gradient };
}

const NUDGE = 1e-6;

/** Each person's log likelihood and gradient. */
export function slopesAt(people: readonly Person[], values: Float64Array): Slope[] {
  const model = modelOf(values);
  const shares = sharesOf(model.population);
  // The chain rule's last step, from the values to the model, is cheap enough to take numerically.
  const flat = flattened(model);
  const changes = Array.from(values, (value, at) =>
    flattened(modelOf(values.with(at, value + NUDGE))).map(
      (nudged, index) => (nudged - (flat[index] ?? 0)) / NUDGE,
    ),
  ).map((change) => new Float64Array(change));
  return people.map((person) => {
    const { logLikelihood, gradient } = slopeOf(person, model, shares);
    return {
      logLikelihood,
      gradient: new Float64Array(changes.map((change) => dot(change, gradient))),
    };
  });
}

export function likelihoodOf(people: readonly Person[]): Likelihood {
  return (values) => {
    const slopes = slopesAt(people, values);
    return {
      logLikelihood: sum(slopes, (slope) => slope.logLikelihood),
      gradient: slopes.reduce<Float64Array>(
        (all, { gradient }) => plus(all, 1, gradient),
        new Float64Array(values.length),
      ),
    };
  };
}

export function horizonsFor(person: Person, model: GroupModel): Horizons {
  return horizonsOf(chainFor(person, model), sharesOf(model.population));
}

export function posteriorFor(person: Person, model: GroupModel): Posterior {
  return posteriorOf(chainFor(person, model), sharesOf(model.population));
}
