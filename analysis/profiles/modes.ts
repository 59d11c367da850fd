// The hidden Markov model of one person's moves, with planning and searching as its modes.
// Planning makes a closer move, but for lapses. Searching makes any move, by a choice model.
// A mode persists or is drawn afresh, and then the odds of planning are (horizon / distance)^steepness.
import { chanceOf } from '../statistics/choice-model.ts';
import { movesIn, type Alternatives, type CodedTrial, type Follows, type Target } from './moves.ts';

export interface Modes {
  /** The chances that a planning player makes any legal move, or one as if searching. */
  lapse: { random: number; searching: number };
  steepness: number;
  /** The chances that a mode carries on to the next move without being drawn afresh. */
  persistence: { searching: number; planning: number; past_subgoal: number };
  /** The weights of `SEARCH_FEATURES`, in log odds. */
  search: number[];
}

/** A person's trials end to end, as the passes read them. */
export interface Sequence {
  length: number;
  /** The distinct alternatives and distances from the target, and each move's index into them. */
  alternatives: Alternatives[];
  alternativesAt: Uint16Array;
  distances: number[];
  distanceAt: Uint16Array;
  /** Each move's index into `FOLLOWS`. */
  followsAt: Uint8Array;
}

const FOLLOWS: Follows[] = ['nothing', 'move', 'subgoal'];

/** A value that the list lacks is added to it. */
function indexIn<Value>(list: Value[], value: Value): number {
  const index = list.indexOf(value);
  return index < 0 ? list.push(value) - 1 : index;
}

export function sequenceOf(trials: readonly CodedTrial[], target: Target): Sequence {
  const length = movesIn(trials);
  const sequence: Sequence = {
    length,
    alternatives: [],
    alternativesAt: new Uint16Array(length),
    distances: [],
    distanceAt: new Uint16Array(length),
    followsAt: new Uint8Array(length),
  };
  let at = 0;
  for (const trial of trials) {
    for (const { alternatives, movesTo, follows } of trial.moves) {
      sequence.alternativesAt[at] = indexIn(sequence.alternatives, alternatives);
      sequence.distanceAt[at] = indexIn(sequence.distances, movesTo[target]);
      sequence.followsAt[at++] = FOLLOWS.indexOf(follows);
    }
  }
  return sequence;
}

/** A sequence under some parameters: all that the passes need but the horizon. */
export interface Chain {
  sequence: Sequence;
  modes: Modes;
  /** The chance of the move made in each mode, for each of the sequence's alternatives. */
  ifPlanning: Float64Array;
  ifSearching: Float64Array;
  /** The persistence of each mode, for each of `FOLLOWS`. */
  keepsPlanning: Float64Array;
  keepsSearching: Float64Array;
  /** The log of each of the sequence's distances, and each to the power of the steepness. */
  logDistances: Float64Array;
  poweredDistances: number[];
}

export function chainOf(sequence: Sequence, modes: Modes): Chain {
  const { lapse, steepness, persistence, search } = modes;
  const weights = new Float64Array(search);
  const ifSearching = new Float64Array(sequence.alternatives.length);
  const ifPlanning = new Float64Array(sequence.alternatives.length);
  sequence.alternatives.forEach(({ faultless, features, rivals }, at) => {
    const searched = chanceOf(rivals, weights);
    ifSearching[at] = searched;
    ifPlanning[at] =
      (1 - lapse.random - lapse.searching) * faultless +
      lapse.random / features.length +
      lapse.searching * searched;
  });
  return {
    sequence,
    modes,
    ifPlanning,
    ifSearching,
    keepsPlanning: new Float64Array([0, persistence.planning, persistence.past_subgoal]),
    keepsSearching: new Float64Array([0, persistence.searching, persistence.searching]),
    logDistances: new Float64Array(sequence.distances.map(Math.log)),
    poweredDistances: sequence.distances.map((distance) => distance ** steepness),
  };
}

/** No mode is ever quite impossible, so that the backward pass can divide by its chance. */
const NEARLY_NEVER = 1e-7;

/** The chance of planning when the mode is drawn afresh. A horizon may be 0 or Infinity. */
function freshChances({ poweredDistances, modes }: Chain, horizon: number): Float64Array {
  const poweredHorizon = horizon ** modes.steepness;
  const chances = new Float64Array(poweredDistances.length);
  poweredDistances.forEach((powered, at) => {
    chances[at] = NEARLY_NEVER + (1 - 2 * NEARLY_NEVER) / (1 + powered / poweredHorizon);
  });
  return chances;
}

export interface Forward {
  horizon: number;
  logLikelihood: number;
  /** The chance of planning when drawn afresh, at each of the sequence's distances. */
  fresh: Float64Array;
  /** Each move's chance of having been planned, given it and the moves before. */
  filtered: Float64Array;
}

/** A running product is moved into the log before it can underflow. */
const SMALLEST_PRODUCT = 1e-200;

export function forward(chain: Chain, horizon: number): Forward {
  const { sequence, ifPlanning, ifSearching, keepsPlanning, keepsSearching } = chain;
  const { length, alternativesAt, distanceAt, followsAt } = sequence;
  const fresh = freshChances(chain, horizon);
  const filtered = new Float64Array(length);
  let logLikelihood = 0;
  // The chances of the moves so far, with the last of them made in each mode.
  let planning = 0;
  let searching = 1;
  for (let move = 0; move < length; move++) {
    const drawn = fresh[distanceAt[move] ?? 0] ?? 0;
    const follows = followsAt[move] ?? 0;
    const alternatives = alternativesAt[move] ?? 0;
    const stops = (1 - drawn) * (1 - (keepsPlanning[follows] ?? 0));
    const begins = drawn * (1 - (keepsSearching[follows] ?? 0));
    const plans = planning * (1 - stops) + searching * begins;
    searching = (planning * stops + searching * (1 - begins)) * (ifSearching[alternatives] ?? 0);
    planning = plans * (ifPlanning[alternatives] ?? 0);
    const product = planning + searching;
    filtered[move] = planning / product;
    if (product > SMALLEST_PRODUCT) continue;
    logLikelihood += Math.log(product);
    planning /= product;
    searching /= product;
  }
  logLikelihood += Math.log(planning + searching);
  return { horizon, logLikelihood, fresh, filtered };
}

/** What the backward passes find, each weighted by the probability of its horizon. */
export interface Smoothed {
  /** Each move's chance of having been planned, given the whole trial. */
  planned: Float64Array;
  /** Its chance of having been planned when the move before was not. */
  begun: Float64Array;
  /** The mean of the number of planned moves, and the mean of its square. */
  count: number;
  squaredCount: number;
  /** The log likelihood's slopes in the steepness, and in each persistence. */
  slopes: Record<'steepness' | keyof Modes['persistence'], number>;
}

function addBackward(chain: Chain, pass: Forward, weight: number, sum: Smoothed): void {
  const { sequence, keepsPlanning, keepsSearching, logDistances } = chain;
  const { length, distanceAt, followsAt } = sequence;
  const { horizon, fresh, filtered } = pass;
  const { planned, begun, slopes } = sum;
  // The steepness makes no difference to someone who never plans, or always does.
  const hasSlope = horizon > 0 && horizon < Infinity;
  const logHorizon = Math.log(horizon);
  let count = 0;
  let variance = 0;
  let now = filtered[length - 1] ?? 0;
  // The covariance of this move's mode with the number of planned moves after it.
  let covariance = 0;
  for (let move = length - 1; move >= 0; move--) {
    const distance = distanceAt[move] ?? 0;
    const follows = followsAt[move] ?? 0;
    const drawn = fresh[distance] ?? 0;
    const keepPlanning = keepsPlanning[follows] ?? 0;
    const keepSearching = keepsSearching[follows] ?? 0;
    const before = move > 0 ? (filtered[move - 1] ?? 0) : 0;
    const afterPlanning = drawn + keepPlanning * (1 - drawn);
    const begins = (1 - before) * drawn * (1 - keepSearching);
    const expected = before * afterPlanning + begins;
    const inverse = 1 / (expected * (1 - expected));

    planned[move] = (planned[move] ?? 0) + weight * now;
    begun[move] = (begun[move] ?? 0) + weight * now * begins * (1 - expected) * inverse;
    count += now;
    variance += now * (1 - now) + 2 * covariance;

    const slope = weight * (now - expected) * inverse;
    const redrawn = 1 - before * keepPlanning - (1 - before) * keepSearching;
    const nearness = logHorizon - (logDistances[distance] ?? 0);
    if (hasSlope) slopes.steepness += slope * redrawn * drawn * (1 - drawn) * nearness;
    if (follows > 0) slopes.searching -= slope * (1 - before) * drawn;
    if (follows === 1) slopes.planning += slope * before * (1 - drawn);
    if (follows === 2) slopes.past_subgoal += slope * before * (1 - drawn);

    // How much likelier the move before was planned if this one was, than if it was not.
    const dependence = before * (afterPlanning - expected) * inverse;
    covariance = dependence * (covariance + now * (1 - now));
    now = before + dependence * (now - expected);
  }
  sum.count += weight * count;
  sum.squaredCount += weight * (variance + count ** 2);
}

/** The probabilities add up to 1. */
export function backward(
  chain: Chain,
  passes: readonly { pass: Forward; probability: number }[],
): Smoothed {
  const sum: Smoothed = {
    planned: new Float64Array(chain.sequence.length),
    begun: new Float64Array(chain.sequence.length),
    count: 0,
    squaredCount: 0,
    slopes: { steepness: 0, searching: 0, planning: 0, past_subgoal: 0 },
  };
  for (const { pass, probability } of passes) addBackward(chain, pass, probability, sum);
  return sum;
}
