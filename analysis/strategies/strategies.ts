// Each strategy is one rule: the moves that it allows in a situation. The simulator plays these
// rules and the fits test them, so both use the same definitions.
import {
  closerOptions,
  positionOf,
  type Option,
  type Position,
} from '../../core/puzzle/position.ts';
import { pegOf, PEGS, type Move, type Problem, type State } from '../../core/puzzle/state.ts';
import { largestMisplacedDisk, type Subgoal } from '../../core/puzzle/three-pegs.ts';
import type { ScoredTrial } from '../scoring/score.ts';
import { total } from '../statistics/descriptive.ts';
import type { MoveRow } from '../tables/moves.ts';

/** All that a strategy may know when it chooses a move. */
export interface Situation {
  problem: Problem;
  position: Position;
  last: Option | null;
  /** Positive if the smallest disk has mostly circled A, B, C in this trial, else negative. */
  circling: number;
}

/** 1 for a step round the circle A, B, C, and -1 for a step the other way. */
function directionOf({ from, to }: Move): number {
  return (PEGS.indexOf(from) + 1) % 3 === PEGS.indexOf(to) ? 1 : -1;
}

/** In the iterative solution, odd disks circle one way and even disks the other. */
function iterativeDirection({ start, goal }: Problem): number {
  const disk = largestMisplacedDisk(start, goal) ?? 1;
  const direction = directionOf({ from: pegOf(start, disk), to: pegOf(goal, disk) });
  return disk % 2 === 1 ? direction : -direction;
}

export function openingSituation(problem: Problem): Situation {
  return {
    problem,
    position: positionOf(problem.start, problem.goal, problem.pegs),
    last: null,
    // Half a step, so that it only breaks ties.
    circling: iterativeDirection(problem) / 2,
  };
}

export function situationAfter({ problem, circling }: Situation, made: Option): Situation {
  return {
    problem,
    position: positionOf(made.state, problem.goal, problem.pegs),
    last: made,
    circling: made.disk === 1 ? circling + directionOf(made) : circling,
  };
}

interface Strategy {
  description: string;
  /** It is not defined for four or five pegs. */
  threePegsOnly?: true;
  allows: (situation: Situation) => readonly Option[];
}

/** How a move changes the number of disks that are not on their goal pegs. */
export function misplacedChange({ disk, to, leavesGoalPeg }: Option, goal: State): number {
  return Number(leavesGoalPeg) - Number(pegOf(goal, disk) === to);
}

/** The moves needed to put the largest misplaced disk on its goal peg, given the means-ends chain. */
export function movesToPlace(chain: readonly Subgoal[]): number {
  return 1 + total(chain.slice(1), ({ disk }) => 2 ** (disk - 1));
}

/** When all disks are on one peg, only the smallest can move, even if it has just moved. */
function ofAnotherDisk({ position, last }: Situation): readonly Option[] {
  const others = position.options.filter(({ disk }) => disk !== last?.disk);
  return others.length > 0 ? others : position.options;
}

function firstFreeSubgoal({ position }: Situation): Option[] {
  const subgoal = position.subgoals?.at(-1);
  return position.options.filter(({ from, to }) => from === subgoal?.from && to === subgoal.to);
}

function nextInPattern(situation: Situation): Option[] {
  return ofAnotherDisk(situation).filter((option) =>
    option.disk === 1 ? directionOf(option) * situation.circling > 0 : situation.last?.disk === 1,
  );
}

function fewestMisplaced(situation: Situation): Option[] {
  const options = ofAnotherDisk(situation);
  const changes = options.map((option) => misplacedChange(option, situation.problem.goal));
  const best = Math.min(...changes);
  return options.filter((_, index) => changes[index] === best);
}

const DEFINITIONS = {
  optimal: {
    description: 'any move on a shortest path',
    allows: ({ position }) => closerOptions(position),
  },
  subgoaling: {
    description: 'clears the way for the largest misplaced disk, by means-ends analysis',
    threePegsOnly: true,
    allows: firstFreeSubgoal,
  },
  'move-pattern': {
    description: 'circles the smallest disk on alternate moves',
    threePegsOnly: true,
    allows: nextInPattern,
  },
  'hill-climbing': {
    description: 'moves another disk than the last, leaving the fewest disks misplaced',
    allows: fewestMisplaced,
  },
  'no-repeat': { description: 'any move of another disk than the last', allows: ofAnotherDisk },
  random: { description: 'any legal move', allows: ({ position }) => position.options },
} satisfies Record<string, Strategy>;

export type StrategyName = keyof typeof DEFINITIONS;

export const STRATEGIES: Record<StrategyName, Strategy> = DEFINITIONS;

export const STRATEGY_NAMES = Object.keys(STRATEGIES) as StrategyName[];

export const verdictLabel = (best: readonly StrategyName[]): string =>
  best.length === 0 ? 'not fitted' : best.join(' = ');

/** A set of a position's options: bit i stands for option i. */
export type OptionSet = number;

/** A legal move, reduced to what the fits need. Moves made in the same situation share one. */
export interface Decision {
  disk: number;
  /** Of the position before the move. */
  distance: number;
  chain: readonly Subgoal[];
  options: number;
  chosen: number;
  sameDisk: OptionSet;
  undo: OptionSet;
  allowed: Record<StrategyName, OptionSet>;
}

export function includes(set: OptionSet, option: number): boolean {
  return ((set >> option) & 1) === 1;
}

/**
 * The moves that every fit uses: the legal ones on three pegs that no hint gave away, up to the
 * goal, as an outside log may go on after it.
 * A move that is left out here still counts as the past of the next one.
 */
export function fittedMoves({ row, moves }: ScoredTrial): MoveRow[] {
  if (row.pegs > 3) return [];
  const atGoal = moves.findIndex((move) => move.distance_before === 0);
  return (atGoal < 0 ? moves : moves.slice(0, atGoal)).filter((move) => move.legal && !move.hinted);
}

function decisionAt(situation: Situation, made: Option): Decision {
  const { position, last } = situation;
  const { options } = position;
  const setOf = (some: readonly Option[]): OptionSet =>
    some.reduce((set, option) => set | (1 << options.indexOf(option)), 0);
  const allowed = {} as Decision['allowed'];
  for (const name of STRATEGY_NAMES) allowed[name] = setOf(STRATEGIES[name].allows(situation));
  return {
    disk: made.disk,
    distance: position.distance,
    chain: position.subgoals ?? [],
    options: options.length,
    chosen: options.indexOf(made),
    sameDisk: setOf(options.filter(({ disk }) => disk === last?.disk)),
    undo: setOf(options.filter(({ disk, to }) => disk === last?.disk && to === last.from)),
    allowed,
  };
}

/** By the last move, or the start. Beyond that, only the way of circling and the move made matter. */
const knownDecisions = new WeakMap<Option | Position, Decision[]>();

function sharedDecision(situation: Situation, made: Option): Decision {
  const { position, last, circling } = situation;
  let known = knownDecisions.get(last ?? position);
  if (!known) knownDecisions.set(last ?? position, (known = []));
  const index = 2 * position.options.indexOf(made) + Number(circling > 0);
  return (known[index] ??= decisionAt(situation, made));
}

/** One for each of the trial's `fittedMoves`. */
export function decisionsOf(trial: ScoredTrial): Decision[] {
  const fitted = fittedMoves(trial);
  if (fitted.length === 0) return [];
  const decisions: Decision[] = [];
  let situation = openingSituation(trial.row);
  for (const move of trial.moves) {
    const made = situation.position.options.find(({ state }) => state === move.state_after);
    if (!made) continue;
    if (move === fitted[decisions.length]) decisions.push(sharedDecision(situation, made));
    situation = situationAfter(situation, made);
  }
  return decisions;
}
