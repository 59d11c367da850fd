// The hidden Markov model of one person's moves, with planning and searching as its modes.
// Planning makes a closer move, but for lapses. Searching makes any move, by a choice model.
// A mode persists or is drawn afresh, and then the odds of planning are (horizon / toPlace)^steepness.
import type { Alternatives, CodedTrial, Follows } from './moves.ts';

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
  /** The distinct alternatives and distances, and each move's index into them. */
  alternatives: Alternatives[];
  alternativesAt: Uint16Array;
  distances: Float64Array;
  distanceAt: Uint16Array;
  /** Each move's index into `FOLLOWS`. */
  followsAt: Uint8Array;
}

const FOLLOWS: Follows[] = ['nothing', 'move', 'subgoal'];

function indexed<Value>(values: readonly Value[]): [Value[], Uint16Array] {
  const distinct = [...new Set(values)];
  const indices = new Map(distinct.map((value, at) => [value, at]));
  return [distinct, new Uint16Array(values.map((value) => indices.get(value) ?? 0))];
}

export function sequenceOf(trials: readonly CodedTrial[]): Sequence {
  const moves = trials.flatMap((trial) => trial.moves);
  const [alternatives, alternativesAt] = indexed(moves.map((move) => move.alternatives));
  const [distances, distanceAt] = indexed(moves.map((move) => move.toPlace));
  const followsAt = new Uint8Array(moves.map(({ follows }) => FOLLOWS.indexOf(follows)));
  return {
    length: moves.length,
    alternatives,
    alternativesAt,
    distances: new Float64Array(distances),
    distanceAt,
    followsAt,
  };
}

/** A sequence under some parameters: all that the passes need but the horizon. */
export interface Chain {
  sequence: Sequence;
  steepness: number;
  /** The chance of the move made in each mode, for each of the sequence's alternatives. */
  ifPlanning: Float64Array;
  ifSearching: Float64Array;
  /** For each of them too, the features that a searching player's move has on average. */
  typical: Float64Array;
  /** The persistence of each mode, for each of `FOLLOWS`. */
  keepsPlanning: Float64Array;
  keepsSearching: Float64Array;
  /** Each of the sequence's distances to the power of the steepness. */
  barriers: Float64Array;
}

/** The chance that a searching player makes the move made. Writes their move's mean features to `typical`. */
function searchChance({ features }: Alternatives, weights: number[], typical: number[]): number {
  let whole = 0;
  let made = 0;
  typical.fill(0);
  for (const values of features) {
    let logOdds = 0;
    for (let at = 0; at < values.length; at++) logOdds += (values[at] ?? 0) * (weights[at] ?? 0);
    const odds = Math.exp(logOdds);
    made ||= odds;
    whole += odds;
    for (let at = 0; at < values.length; at++)
      typical[at] = (typical[at] ?? 0) + (odds / whole) * ((values[at] ?? 0) - (typical[at] ?? 0));
  }
  return made / whole;
}

export function chainOf(sequence: Sequence, modes: Modes): Chain {
  const { lapse, steepness, persistence, search } = modes;
  const size = sequence.alternatives.length;
  const ifSearching = new Float64Array(size);
  const ifPlanning = new Float64Array(size);
  const typical = new Float64Array(size * search.length);
  const features = [...search];
  sequence.alternatives.forEach((alternatives, at) => {
    const searched = searchChance(alternatives, search, features);
    typical.set(features, at * search.length);
    ifSearching[at] = searched;
    ifPlanning[at] =
      (1 - lapse.random - lapse.searching) * alternatives.faultless +
      lapse.random / alternatives.features.length +
      lapse.searching * searched;
  });
  return {
    sequence,
    steepness,
    ifPlanning,
    ifSearching,
    typical,
    keepsPlanning: Float64Array.of(0, persistence.planning, persistence.past_subgoal),
    keepsSearching: Float64Array.of(0, persistence.searching, persistence.searching),
    barriers: sequence.distances.map((toPlace) => toPlace ** steepness),
  };
}

/** No mode is ever quite impossible, so that the backward pass can divide by its chance. */
const NEARLY_NEVER = 1e-7;

/** The chance of planning when the mode is drawn afresh. A horizon may be 0 or Infinity. */
function freshChances({ barriers, steepness }: Chain, horizon: number): Float64Array {
  const reach = horizon ** steepness;
  return barriers.map((barrier) => NEARLY_NEVER + (1 - 2 * NEARLY_NEVER) / (1 + barrier / reach));
}

export interface Forward {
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
  let product = 1;
  for (let move = 0, planned = 0; move < length; move++) {
    const drawn = fresh[distanceAt[move] ?? 0] ?? 0;
    const follows = followsAt[move] ?? 0;
    const afterPlanning = drawn + (keepsPlanning[follows] ?? 0) * (1 - drawn);
    const afterSearching = drawn * (1 - (keepsSearching[follows] ?? 0));
    const expected = afterSearching + planned * (afterPlanning - afterSearching);
    const alternatives = alternativesAt[move] ?? 0;
    const byPlanning = expected * (ifPlanning[alternatives] ?? 0);
    const chance = byPlanning + (1 - expected) * (ifSearching[alternatives] ?? 0);
    planned = byPlanning / chance;
    filtered[move] = planned;
    product *= chance;
    if (product > SMALLEST_PRODUCT) continue;
    logLikelihood += Math.log(product);
    product = 1;
  }
  return { logLikelihood: logLikelihood + Math.log(product), fresh, filtered };
}

export interface Backward {
  /** Each move's chance of having been planned, given the whole trial. */
  planned: Float64Array;
  /** Its chance of having been planned when the move before was not. */
  begun: Float64Array;
  /** The mean and the variance of the number of planned moves. */
  count: number;
  variance: number;
  /** The log likelihood's slopes in `fresh`, `keepsPlanning` and `keepsSearching`. */
  slopes: Record<'fresh' | 'keepsPlanning' | 'keepsSearching', Float64Array>;
}

export function backward(chain: Chain, { fresh, filtered }: Forward): Backward {
  const { sequence, keepsPlanning, keepsSearching } = chain;
  const { length, distanceAt, followsAt } = sequence;
  const planned = new Float64Array(length);
  const begun = new Float64Array(length);
  const byFresh = new Float64Array(fresh.length);
  const byPlanning = new Float64Array(FOLLOWS.length);
  const bySearching = new Float64Array(FOLLOWS.length);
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
    const expected = before * afterPlanning + (1 - before) * drawn * (1 - keepSearching);
    const inverse = 1 / (expected * (1 - expected));

    planned[move] = now;
    begun[move] = now * (expected - before * afterPlanning) * (1 - expected) * inverse;
    count += now;
    variance += now * (1 - now) + 2 * covariance;
    const slope = (now - expected) * inverse;
    const redrawn = 1 - before * keepPlanning - (1 - before) * keepSearching;
    byFresh[distance] = (byFresh[distance] ?? 0) + slope * redrawn;
    byPlanning[follows] = (byPlanning[follows] ?? 0) + slope * before * (1 - drawn);
    bySearching[follows] = (bySearching[follows] ?? 0) - slope * (1 - before) * drawn;

    // How much likelier the move before was planned if this one was, than if it was not.
    const dependence = before * (afterPlanning - expected) * inverse;
    covariance = dependence * (covariance + now * (1 - now));
    now = before + dependence * (now - expected);
  }
  const slopes = { fresh: byFresh, keepsPlanning: byPlanning, keepsSearching: bySearching };
  return { planned, begun, count, variance, slopes };
}
