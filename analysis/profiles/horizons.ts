// A person's horizon is not known, so the model is run at each horizon on a grid, and the results
// are weighed by how well each fits and by how common it is in the group.
import { maxIndex, range, sum } from 'd3-array';
import { total } from '../statistics/descriptive.ts';
import { backward, forward, type Backward, type Chain, type Forward } from './modes.ts';

/** The grid is even in doublings of the horizon, from an eighth of a move to 128 moves. */
const STEP = 0.25;
const DOUBLINGS = range(-3, 7 + STEP, STEP);
export const LONGEST_HORIZON = 2 ** (DOUBLINGS.at(-1) ?? 0);
/** Its ends stand for people who never plan, and for those who always do. */
export const HORIZONS = [0, ...DOUBLINGS.map((doublings) => 2 ** doublings), Infinity];

/** How a group's horizons are spread: most in a bell, which must not drag in those far outside it. */
export interface Population {
  /** The bell's, in doublings. */
  mean: number;
  sd: number;
  /** The shares of people outside the bell. */
  anywhere: number;
  never: number;
  always: number;
}

/** The share of the group at each of `HORIZONS`. */
export function sharesOf({ mean, sd, anywhere, never, always }: Population): number[] {
  const heights = DOUBLINGS.map((doublings) => Math.exp(-(((doublings - mean) / sd) ** 2) / 2));
  const scale = (1 - anywhere - never - always) / (sum(heights) || 1);
  return [never, ...heights.map((height) => scale * height + anywhere / heights.length), always];
}

/** One horizon that a person may have. */
export interface Candidate {
  /** Into `HORIZONS`. */
  index: number;
  probability: number;
  ahead: Forward;
  back: Backward;
}

export interface Posterior {
  logLikelihood: number;
  /** Shortest first. Those that are all but impossible are left out. */
  candidates: Candidate[];
}

/** A horizon whose log likelihood is this far below the best has no weight to speak of. */
const HOPELESS = 9;
const NEGLIGIBLE = 1e-4;

type Pass = Pick<Candidate, 'index' | 'ahead'>;

/** The likelihood has one peak, so the search goes each way from the commonest until it is past it. */
function forwardPasses(chain: Chain, shares: readonly number[]): Pass[] {
  const commonest = maxIndex(shares);
  const passes: Pass[] = [];
  let best = -Infinity;
  for (const step of [1, -1]) {
    for (let index = commonest + Math.min(step, 0); index in HORIZONS; index += step) {
      const ahead = forward(chain, HORIZONS[index] ?? 0);
      best = Math.max(best, ahead.logLikelihood);
      if (ahead.logLikelihood < best - HOPELESS) break;
      passes.push({ index, ahead });
    }
  }
  return passes.sort((a, b) => a.index - b.index);
}

export function posteriorOf(chain: Chain, shares: readonly number[]): Posterior {
  const passes = forwardPasses(chain, shares);
  const best = Math.max(...passes.map(({ ahead }) => ahead.logLikelihood));
  const weightOf = ({ index, ahead }: Pass): number =>
    (shares[index] ?? 0) * Math.exp(ahead.logLikelihood - best);
  const whole = total(passes, weightOf);
  const likely = passes.filter((pass) => weightOf(pass) > NEGLIGIBLE * whole);
  const kept = total(likely, weightOf);
  return {
    logLikelihood: best + Math.log(whole),
    candidates: likely.map((pass) => ({
      index: pass.index,
      probability: weightOf(pass) / kept,
      ahead: pass.ahead,
      back: backward(chain, pass.ahead),
    })),
  };
}

/** Each move's chance of having been planned, or of having begun a plan, over all the horizons. */
export function chancesOf({ candidates }: Posterior, of: 'planned' | 'begun'): Float64Array {
  const mixed = new Float64Array(candidates[0]?.back.planned.length ?? 0);
  for (const { back, probability } of candidates) {
    const chances = back[of];
    for (let move = 0; move < mixed.length; move++)
      mixed[move] = (mixed[move] ?? 0) + probability * (chances[move] ?? 0);
  }
  return mixed;
}

/** The horizon below which this share of the posterior lies. A grid point stands for its whole step. */
export function horizonQuantile({ candidates }: Posterior, share: number): number {
  let below = 0;
  for (const { index, probability } of candidates) {
    if (below + probability >= share) {
      const within = (share - below) / probability - 0.5;
      return Math.min(LONGEST_HORIZON, (HORIZONS[index] ?? 0) * 2 ** (STEP * within));
    }
    below += probability;
  }
  return LONGEST_HORIZON;
}
