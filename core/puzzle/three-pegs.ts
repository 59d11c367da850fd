// What three pegs allow without a search: the shortest route, and the subgoals of means-ends analysis.
import { pegOf, thirdPeg, type Move, type Peg, type State } from './state.ts';

/** How the largest disk that is not on its goal peg gets there. */
export interface Route extends DiskMove {
  movesTwice: boolean;
  length: bigint;
}

export interface DiskMove extends Move {
  disk: number;
}

/** The disks that must move to stack disks 1 to `disks` of a state on one peg, largest first. */
export function stackingMoves(state: State, disks: number, peg: Peg): DiskMove[] {
  const moves: DiskMove[] = [];
  let to = peg;
  for (let disk = disks; disk >= 1; disk--) {
    const from = pegOf(state, disk);
    if (from === to) continue;
    moves.push({ disk, from, to });
    to = thirdPeg(from, to);
  }
  return moves;
}

/** Each disk that must move costs its own move, and those that put the smaller disks on top of it. */
function stackingCost(state: State, disks: number, peg: Peg): bigint {
  return stackingMoves(state, disks, peg).reduce(
    (cost, { disk }) => cost + (1n << BigInt(disk - 1)),
    0n,
  );
}

export function largestMisplacedDisk(state: State, goal: State): number | null {
  for (let disk = state.length; disk >= 1; disk--) {
    if (pegOf(state, disk) !== pegOf(goal, disk)) return disk;
  }
  return null;
}

/**
 * Null when the start is the goal. Only the largest disk that differs matters: it goes to its goal
 * peg directly, or in two moves by way of the third peg. The textbook recursion misses the second
 * route, which is sometimes shorter (ABB to BAA takes 5 moves, not 7).
 */
export function shortestRoute(start: State, goal: State): Route | null {
  const disk = largestMisplacedDisk(start, goal);
  if (disk === null) return null;
  const from = pegOf(start, disk);
  const to = pegOf(goal, disk);
  const spare = thirdPeg(from, to);
  const smaller = disk - 1;
  const once = stackingCost(start, smaller, spare) + 1n + stackingCost(goal, smaller, spare);
  const twice =
    stackingCost(start, smaller, to) +
    (1n << BigInt(smaller)) +
    1n +
    stackingCost(goal, smaller, from);
  const movesTwice = twice < once;
  return { disk, from, to, movesTwice, length: movesTwice ? twice : once };
}

export type Subgoal = DiskMove;

/**
 * Means-ends analysis on three pegs: aim the largest misplaced disk at its goal peg, then the
 * largest disk in its way at the third peg, and so on. The last subgoal is a move that is free.
 */
export function subgoalChain(state: State, goal: State): Subgoal[] {
  const largest = largestMisplacedDisk(state, goal);
  if (largest === null) return [];
  return stackingMoves(state, largest, pegOf(goal, largest));
}

/** How many subgoals someone who kept the previous chain as a stack has to set anew. */
export function subgoalsNewlySet(previous: readonly Subgoal[], chain: readonly Subgoal[]): number {
  const firstNew = chain.findIndex(
    ({ disk, to }, level) => previous[level]?.disk !== disk || previous[level].to !== to,
  );
  return firstNew < 0 ? 0 : chain.length - firstNew;
}
