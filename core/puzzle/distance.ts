// The fewest moves between two states: by formula on three pegs, and by search on more.
import { boundedMemo } from '../memo.ts';
import { checkDisks, parseUnboundedProblem } from './problem.ts';
import type { Problem, State } from './state.ts';
import { shortestRoute } from './three-pegs.ts';

export type Progress = 'closer' | 'sideways' | 'away';

const UNSEEN = 0xffff;
const FIRST_PEG = 'A'.charCodeAt(0);

/** Reads a state as a number in base `pegs`, with disk 1 as the lowest digit, to index an array. */
function numberOf(state: State, pegs: number): number {
  let number = 0;
  for (let index = 0; index < state.length; index++) {
    number = number * pegs + state.charCodeAt(index) - FIRST_PEG;
  }
  return number;
}

/** Fills `tops` with the place value of each peg's top disk: smaller for a smaller disk. */
function findTops(number: number, size: number, tops: Int32Array): void {
  const pegs = tops.length;
  tops.fill(size);
  for (let place = 1, rest = number; place < size; place *= pegs, rest = (rest / pegs) | 0) {
    if (tops[rest % pegs] === size) tops[rest % pegs] = place;
  }
}

/** Searches breadth-first from the goal. Gives each state's distance to it, by the state's number. */
function distancesTo(goal: State, pegs: number): Uint16Array {
  checkDisks(goal.length, pegs);
  const size = pegs ** goal.length;
  const distances = new Uint16Array(size).fill(UNSEEN);
  const queue = new Int32Array(size);
  const tops = new Int32Array(pegs);
  queue[0] = numberOf(goal, pegs);
  distances[queue[0]] = 0;

  for (let head = 0, tail = 1; head < tail; head++) {
    const number = queue[head] ?? 0;
    findTops(number, size, tops);
    for (let from = 0; from < pegs; from++) {
      const place = tops[from] ?? size;
      for (let to = 0; to < pegs; to++) {
        if (place >= (tops[to] ?? size)) continue;
        const neighbour = number + (to - from) * place;
        if (distances[neighbour] !== UNSEEN) continue;
        distances[neighbour] = (distances[number] ?? 0) + 1;
        queue[tail++] = neighbour;
      }
    }
  }
  return distances;
}

/** A look-up of any state's distance to the goal, by search even where there is a formula. */
export function searchFrom(goal: State, pegs: number): (state: State) => number {
  const distances = distancesTo(goal, pegs);
  return (state) => distances[numberOf(state, pegs)] ?? Number.NaN;
}

const TABLE_MEMORY_BYTES = 100e6;
const TABLE_OVERHEAD_BYTES = 500;
// On more than three pegs no distance is near 255, so a byte holds one. The largest table takes 1 MB.
const tables = boundedMemo<Uint8Array>(
  TABLE_MEMORY_BYTES,
  ({ length }) => length + TABLE_OVERHEAD_BYTES,
);

/** The least number of moves from a state to the goal. */
export function distance(state: State, goal: State, pegs = 3): number {
  if (pegs === 3) return Number(shortestRoute(state, goal)?.length ?? 0);
  const table = tables(`${goal}${pegs}`, () => new Uint8Array(distancesTo(goal, pegs)));
  return table[numberOf(state, pegs)] ?? Number.NaN;
}

export function minimumMoves({ start, goal, pegs }: Problem): number {
  return distance(start, goal, pegs);
}

export function progressOf(distanceBefore: number, distanceAfter: number): Progress {
  if (distanceAfter === distanceBefore) return 'sideways';
  return distanceAfter < distanceBefore ? 'closer' : 'away';
}

// The library's `distance` and `minimumMoves`, which throw an `InputError` for a bad state. Our own
// callers have parsed their states already, and make millions of calls.

/** The least number of moves from a state to the goal. */
export function checkedDistance(state: State, goal: State, pegs = 3): number {
  return checkedMinimumMoves({ start: state, goal, pegs });
}

export function checkedMinimumMoves(problem: Problem): number {
  return minimumMoves(parseUnboundedProblem(problem));
}
