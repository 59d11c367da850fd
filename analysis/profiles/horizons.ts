// A person's horizon is not known, so the model is run at each horizon on a grid, and the results
// are weighed by how well each fits and by how common it is in the group.
import { maxIndex, range, sum } from 'd3-array';
import { total } from '../statistics/descriptive.ts';
import { backward, forward, type Chain, type Forward, type Smoothed } from './modes.ts';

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
  pass: Forward;
}

export interface Horizons {
  logLikelihood: number;
  /** Shortest first. Those that are all but impossible are left out. */
  candidates: Candidate[];
}

export type Posterior = Horizons & Smoothed;

/** A horizon whose log likelihood is this far below the best has no weight to speak of. */
const HOPELESS = 9;
const NEGLIGIBLE = 1e-4;

type Tried = Omit<Candidate, 'probability'>;

/** The likelihood has one peak, so the search goes each way from the commonest until it is past it. */
function forwardPasses(chain: Chain, shares: readonly number[]): Tried[] {
  const commonest = maxIndex(shares);
  const tried: Tried[] = [];
  let best = -Infinity;
  for (const step of [1, -1]) {
    for (let index = commonest + Math.min(step, 0); index in HORIZONS; index += step) {
      const pass = forward(chain, HORIZONS[index] ?? 0);
      best = Math.max(best, pass.logLikelihood);
      if (pass.logLikelihood < best - HOPELESS) break;
      if (step > 0) tried.push({ index, pass });
      else tried.unshift({ index, pass });
    }
  }
  return tried;
}

export function horizonsOf(chain: Chain, shares: readonly number[]): Horizons {
  const tried = forwardPasses(chain, shares);
  const best = Math.max(...tried.map(({ pass }) => pass.logLikelihood));
  const weightOf = ({ index, pass }: Tried): number =>
    (shares[index] ?? 0) * Math.exp(pass.logLikelihood - best);
  const whole = total(tried, weightOf);
  const likely = tried.filter((one) => weightOf(one) > NEGLIGIBLE * whole);
  const kept = total(likely, weightOf);
  return {
    logLikelihood: best + Math.log(whole),
    candidates: likely.map(({ index, pass }) => ({
      index,
      pass,
      probability: weightOf({ index, pass }) / kept,
    })),
  };
}

export function posteriorOf(chain: Chain, shares: readonly number[]): Posterior {
  const { logLikelihood, candidates } = horizonsOf(chain, shares);
  return Object.assign(backward(chain, candidates), { logLikelihood, candidates });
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
