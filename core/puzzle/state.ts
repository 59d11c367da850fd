export const PEGS = ['A', 'B', 'C', 'D', 'E'] as const;
export type Peg = (typeof PEGS)[number];

/** One peg letter a disk, largest disk first: in `AAC`, disks 3 and 2 are on A and disk 1 is on C. */
export type State = string;

export interface Move {
  from: Peg;
  to: Peg;
}

/** A move as it was tried. It names its disk where any disk can be tried, and not only a top one. */
export interface TriedMove extends Move {
  disk?: number | null;
}

export interface Problem {
  start: State;
  goal: State;
  /** How many pegs there are: 3, 4 or 5. */
  pegs: number;
}

export type Violation = 'empty_peg' | 'larger_on_smaller' | 'covered_disk';

export function pegNames(pegs: number): Peg[] {
  return PEGS.slice(0, pegs);
}

export function pegAt(index: number): Peg {
  const peg = PEGS[index];
  if (peg === undefined) throw new RangeError(`There is no peg number ${index}.`);
  return peg;
}

/** Disks are numbered from 1, the smallest. */
export function pegOf(state: State, disk: number): Peg {
  return state.charAt(state.length - disk) as Peg;
}

/** The one of A, B and C that is neither of two different pegs. */
export function thirdPeg(one: Peg, other: Peg): Peg {
  if (one !== 'A' && other !== 'A') return 'A';
  return one !== 'B' && other !== 'B' ? 'B' : 'C';
}

export function tower(disks: number, peg: Peg): State {
  return peg.repeat(disks);
}

export function isTower(state: State): boolean {
  return state === tower(state.length, pegOf(state, 1));
}

/** The classic problem: a tower goes from the first peg to the last. */
export function classicProblem(disks: number, pegs = 3): Problem {
  return { start: tower(disks, 'A'), goal: tower(disks, pegAt(pegs - 1)), pegs };
}

export function topDisk(state: State, peg: Peg): number | null {
  for (let disk = 1; disk <= state.length; disk++) if (pegOf(state, disk) === peg) return disk;
  return null;
}

/** From the bottom up. */
export function disksOn(state: State, peg: Peg): number[] {
  const disks: number[] = [];
  for (let disk = state.length; disk >= 1; disk--) {
    if (pegOf(state, disk) === peg) disks.push(disk);
  }
  return disks;
}

/** The first rule that a move between two different pegs breaks, or null if it is legal. */
export function violationOf(state: State, { from, to, disk }: TriedMove): Violation | null {
  const moving = topDisk(state, from);
  if (moving === null) return 'empty_peg';
  if (disk && disk !== moving) return 'covered_disk';
  return (topDisk(state, to) ?? Infinity) < moving ? 'larger_on_smaller' : null;
}

export function isLegal(state: State, move: TriedMove): boolean {
  return move.from !== move.to && PEGS.includes(move.to) && violationOf(state, move) === null;
}

/** An illegal move leaves the state as it was. */
export function applyMove(state: State, move: TriedMove): State {
  if (!isLegal(state, move)) return state;
  const index = state.length - (topDisk(state, move.from) ?? 0);
  return state.slice(0, index) + move.to + state.slice(index + 1);
}

export function legalMoves(state: State, pegs = 3): Move[] {
  const names = pegNames(pegs);
  return names
    .flatMap((from) => names.map((to) => ({ from, to })))
    .filter((move) => isLegal(state, move));
}

export function allStates(disks: number, pegs = 3): State[] {
  if (disks === 0) return [''];
  return allStates(disks - 1, pegs).flatMap((larger) => pegNames(pegs).map((peg) => larger + peg));
}
