// What the predictive model sees of a move within its trial. A feature is given the board and the
// trial's past, and never the move that was made.
import { positionOf, type Option, type Position } from '../../core/puzzle/position.ts';
import { isTower, topDisk, type State } from '../../core/puzzle/state.ts';
import type { Subgoal } from '../../core/puzzle/three-pegs.ts';
import { total } from '../statistics/descriptive.ts';
import { misplacedChange, movesToPlace } from '../strategies/strategies.ts';

/** The board, and the trial so far, just before a move. */
export interface MoveContext {
  position: Position;
  goal: State;
  chain: readonly Subgoal[];
  last: Option | undefined;
  /** The state two moves ago. */
  earlier: State | undefined;
  /** Closer moves in a row, just before this one. */
  run: number;
  /** The chance that this move is planned, from the trial's earlier moves. */
  planning: number;
}

export interface Feature<Given> {
  meaning: string;
  of: (option: Option, given: Given) => number | boolean;
}

export const closer = (option: Option): number => Number(option.progress === 'closer');

const sameDisk = ({ disk }: Option, { last }: MoveContext): boolean => disk === last?.disk;

const undoes = (option: Option, context: MoveContext): boolean =>
  sameDisk(option, context) && option.to === context.last?.from;

// The profiles' model in round figures. Fitting it here would leak the moves that are held out.
const MODES = { horizon: 4.5, steepness: 3, keepsPlan: 0.95, leavesSearch: 0.65 };
const LAPSE = 0.01;
const SAME_DISK_ODDS = 0.1;

/** One step of that model's forward pass, from the move before to a position with this chain. */
export function chanceOfPlanning(
  chain: readonly Subgoal[],
  before?: { context: MoveContext; made: Option },
): number {
  const fresh = 1 / (1 + (movesToPlace(chain) / MODES.horizon) ** MODES.steepness);
  if (!before) return fresh;
  const { context, made } = before;
  const oddsOf = (option: Option): number => (sameDisk(option, context) ? SAME_DISK_ODDS : 1);
  const bySearching =
    ((1 - context.planning) * oddsOf(made)) / total(context.position.options, oddsOf);
  const byPlanning = context.planning * (closer(made) || LAPSE);
  const planned = byPlanning / (byPlanning + bySearching);
  const keeps = (chain[0]?.disk ?? 0) < (context.chain[0]?.disk ?? 0) ? 0 : MODES.keepsPlan;
  return planned * (keeps + (1 - keeps) * fresh) + (1 - planned) * MODES.leavesSearch * fresh;
}

/** Whether some move of another disk could come next and pass the test. */
function canFollow({ state, disk }: Option, goal: State, test: (next: Option) => boolean): boolean {
  return positionOf(state, goal).options.some((next) => next.disk !== disk && test(next));
}

function opensPlacement(option: Option, context: MoveContext): boolean {
  return canFollow(option, context.goal, (next) => misplacedChange(next, context.goal) < 0);
}

/** A disk is settled when it and every larger one are on their goal pegs. */
function unsettles(option: Option, context: MoveContext): boolean {
  const isSettled = ({ disk }: Option): boolean => disk > (context.chain[0]?.disk ?? 0);
  return isSettled(option) || (option.disk === 1 && canFollow(option, context.goal, isSettled));
}

function landsOn(end: 'from' | 'to'): Feature<MoveContext>['of'] {
  return ({ disk, to }, { chain: [largest] }) =>
    disk < (largest?.disk ?? 0) && to === largest?.[end];
}

/** The model's core, from which a participant's traits are read. */
export const TRAIT_FEATURES = {
  closer: { meaning: 'The move is closer to the goal.', of: closer },
  closer_by_moves_to_place: {
    meaning: 'Closer, for each doubling of the moves needed to place the largest misplaced disk.',
    of: (option, { chain }) => closer(option) * Math.log2(movesToPlace(chain)),
  },
  hill_climbing: {
    meaning: 'It puts a disk on its goal peg (1) or takes one off (-1).',
    of: (option, { goal }) => -misplacedChange(option, goal),
  },
  undo: { meaning: 'It takes back the last move.', of: undoes },
  same_disk_onward: {
    meaning: 'It moves the last disk again, to the third peg.',
    of: (option, context) => sameDisk(option, context) && !undoes(option, context),
  },
} satisfies Record<string, Feature<MoveContext>>;

const FURTHER_FEATURES = {
  closer_when_planning: {
    meaning: 'Closer, times the chance of planning, given the trial so far.',
    of: (option, { planning }) => closer(option) * planning,
  },
  closer_by_planning_odds: {
    meaning: 'Closer, times the log odds that this chance alone would give it.',
    of: (option, { planning }) =>
      closer(option) * Math.log1p((2 * planning) / (1 + LAPSE - planning)),
  },
  closer_near_goal: {
    meaning: 'Closer, divided by the distance to the goal.',
    of: (option, { position }) => closer(option) / position.distance,
  },
  closer_in_run: {
    meaning: 'Closer, times the log length of the current run of closer moves.',
    of: (option, { run }) => closer(option) * Math.log1p(run),
  },
  same_disk_in_run: {
    meaning: 'The last disk again, times the log length of that run.',
    of: (option, context) => Number(sameDisk(option, context)) * Math.log1p(context.run),
  },
  subgoal: {
    meaning: 'It is the move that subgoaling makes.',
    of: ({ from, to }, { chain }) => from === chain.at(-1)?.from && to === chain.at(-1)?.to,
  },
  opens_placement: {
    meaning: 'It lets the next move put another disk on its goal peg.',
    of: opensPlacement,
  },
  same_disk_after_undo: {
    meaning: 'The last disk again, just after an undo.',
    of: (option, context) =>
      sameDisk(option, context) && context.position.state === context.earlier,
  },
  circles_back: {
    meaning: 'It returns to the state of two moves ago.',
    of: ({ state }, { earlier }) => state === earlier,
  },
  covers_largest: {
    meaning: "It puts a smaller disk on the largest misplaced disk's peg.",
    of: landsOn('from'),
  },
  blocks_largest: {
    meaning: "It puts a smaller disk on that disk's goal peg.",
    of: landsOn('to'),
  },
  unsettles: {
    meaning: 'It moves a settled disk, or leaves only a settled one to move next.',
    of: unsettles,
  },
  stacks_in_order: {
    meaning: 'It puts a disk on the next larger one.',
    of: ({ disk, to }, { position }) => topDisk(position.state, to) === disk + 1,
  },
  gathers_tower: {
    meaning: 'It leaves every disk on one peg, which is not the goal.',
    of: ({ state }, { goal }) => isTower(state) && state !== goal,
  },
} satisfies Record<string, Feature<MoveContext>>;

export const CONTEXT_FEATURES: Record<string, Feature<MoveContext>> = {
  ...TRAIT_FEATURES,
  ...FURTHER_FEATURES,
};
