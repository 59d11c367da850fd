// Shortest solutions, made one move at a time so that any length fits in memory.
import { InputError } from '../errors.ts';
import { minimumMoves } from './distance.ts';
import { closerOptions, positionOf } from './position.ts';
import {
  isTower,
  pegNames,
  pegOf,
  thirdPeg,
  type Move,
  type Peg,
  type Problem,
  type State,
} from './state.ts';
import { shortestRoute, stackingMoves } from './three-pegs.ts';

export const SOLVE_METHODS = ['recursive', 'iterative'] as const;
export type SolveMethod = (typeof SOLVE_METHODS)[number];

interface TowerPlan {
  /** By number of disks: the moves needed. */
  costs: bigint[];
  /** By number of disks: how many of the smallest to park while the others move. */
  parked: number[];
}

/** Frame-Stewart: proved optimal for three and four pegs, and the best known for five. */
function planTowers(disks: number, pegs: number): TowerPlan {
  const fewerPegs = pegs > 3 ? planTowers(disks, pegs - 1).costs : null;
  const plan: TowerPlan = { costs: [0n, 1n], parked: [0, 0] };
  for (let size = 2; size <= disks; size++) {
    const cost = (parked: number): bigint =>
      2n * (plan.costs[parked] ?? 0n) + (fewerPegs?.[size - parked] ?? 1n);
    // The cost is convex, so the best number to park is that of the last size, or one more.
    const before = plan.parked[size - 1] ?? 0;
    const parked =
      fewerPegs && before > 0 && cost(before) <= cost(before + 1) ? before : before + 1;
    plan.costs.push(cost(parked));
    plan.parked.push(parked);
  }
  return plan;
}

function towerMoveCount(disks: number, pegs: number): bigint {
  return planTowers(disks, pegs).costs[disks] ?? 0n;
}

/** The recursion, on a stack of its own so that memory does not grow with the moves made. */
function* recursiveTowerMoves(disks: number, { from, to }: Move, pegs = 3): Generator<Move> {
  const plans = new Map<number, TowerPlan>();
  for (let count = 3; count <= pegs; count++) plans.set(count, planTowers(disks, count));

  const spares = pegNames(pegs).filter((peg) => peg !== from && peg !== to);
  const stack: { disks: number; from: Peg; to: Peg; spares: Peg[] }[] = [
    { disks, from, to, spares },
  ];
  for (let part = stack.pop(); part; part = stack.pop()) {
    const [via, ...others] = part.spares;
    if (part.disks === 1) yield { from: part.from, to: part.to };
    if (part.disks <= 1 || via === undefined) continue;
    const parked = plans.get(part.spares.length + 2)?.parked[part.disks] ?? 0;
    stack.push(
      { disks: parked, from: via, to: part.to, spares: [part.from, ...others] },
      { disks: part.disks - parked, from: part.from, to: part.to, spares: others },
      { disks: parked, from: part.from, to: via, spares: [part.to, ...others] },
    );
  }
}

/** The smallest disk circles on alternate moves; between them, only one other move is legal. */
function* iterativeTowerMoves(disks: number, { from, to }: Move): Generator<Move> {
  const stacks: Record<Peg, number[]> = { A: [], B: [], C: [], D: [], E: [] };
  stacks[from] = Array.from({ length: disks }, (_, index) => disks - index);
  const top = (peg: Peg): number => stacks[peg].at(-1) ?? Infinity;
  const make = (move: Move): Move => {
    stacks[move.to].push(...stacks[move.from].splice(-1));
    return move;
  };

  let smallest = from;
  let next = disks % 2 === 1 ? to : thirdPeg(from, to);
  while (stacks[to].length < disks) {
    yield make({ from: smallest, to: next });
    if (stacks[to].length === disks) return;
    const left = smallest;
    [smallest, next] = [next, thirdPeg(smallest, next)];
    yield make(top(left) < top(next) ? { from: left, to: next } : { from: next, to: left });
  }
}

function towerMoveOf({ start, goal }: Problem): Move | null {
  if (start === goal || !isTower(start) || !isTower(goal)) return null;
  return { from: pegOf(start, 1), to: pegOf(goal, 1) };
}

function* stackUp(state: State, disks: number, peg: Peg): Generator<Move> {
  for (const { disk, from, to } of stackingMoves(state, disks, peg).reverse()) {
    yield { from, to };
    yield* recursiveTowerMoves(disk - 1, { from: thirdPeg(from, to), to });
  }
}

/** Stacking up, played backwards. */
function* spreadOut(state: State, disks: number, peg: Peg): Generator<Move> {
  for (const { disk, from, to } of stackingMoves(state, disks, peg)) {
    yield* recursiveTowerMoves(disk - 1, { from: to, to: thirdPeg(from, to) });
    yield { from: to, to: from };
  }
}

function* threePegMoves({ start, goal }: Problem): Generator<Move> {
  const route = shortestRoute(start, goal);
  if (!route) return;
  const { from, to, movesTwice } = route;
  const smaller = route.disk - 1;
  const spare = thirdPeg(from, to);
  yield* stackUp(start, smaller, movesTwice ? to : spare);
  if (movesTwice) {
    yield { from, to: spare };
    yield* recursiveTowerMoves(smaller, { from: to, to: from });
  }
  yield { from: movesTwice ? spare : from, to };
  yield* spreadOut(goal, smaller, movesTwice ? from : spare);
}

function* searchedMoves({ start, goal, pegs }: Problem): Generator<Move> {
  for (let state = start; ;) {
    const [option] = closerOptions(positionOf(state, goal, pegs));
    if (!option) return;
    yield { from: option.from, to: option.to };
    state = option.state;
  }
}

/**
 * A shortest solution, one move at a time. Towers and three-peg problems may be of any size; a
 * five-peg tower of more than 8 disks gets the best known solution.
 */
export function solve(problem: Problem, method: SolveMethod = 'recursive'): Iterable<Move> {
  const towerMove = towerMoveOf(problem);
  if (method === 'iterative') {
    if (towerMove && problem.pegs === 3)
      return iterativeTowerMoves(problem.start.length, towerMove);
    throw new InputError(
      'The iterative method moves a whole tower to another peg, on three pegs. Use the recursive method for this problem.',
    );
  }
  if (towerMove) return recursiveTowerMoves(problem.start.length, towerMove, problem.pegs);
  return problem.pegs === 3 ? threePegMoves(problem) : searchedMoves(problem);
}

/** The exact length of the solution that `solve` gives, without making its moves. */
export function solutionLength(problem: Problem): bigint {
  if (problem.pegs === 3) return shortestRoute(problem.start, problem.goal)?.length ?? 0n;
  if (towerMoveOf(problem)) return towerMoveCount(problem.start.length, problem.pegs);
  return BigInt(minimumMoves(problem));
}
