import { boundedMemo } from '../memo.ts';
import { distance, progressOf, type Progress } from './distance.ts';
import { applyMove, legalMoves, pegOf, topDisk, type Move, type State } from './state.ts';
import { subgoalChain, type Subgoal } from './three-pegs.ts';

/** A legal move, judged against the goal. */
export interface Option extends Move {
  disk: number;
  state: State;
  distance: number;
  progress: Progress;
  /** It takes a disk off the peg where the goal has it. */
  leavesGoalPeg: boolean;
  /** It leaves the goal peg and yet is closer. */
  counterintuitive: boolean;
}

/** Everything that scoring and strategies need to know about a state, given the goal. */
export interface Position {
  state: State;
  distance: number;
  options: readonly Option[];
  /** Every move that is closer is counterintuitive. */
  conflict: boolean;
  /** Null with more than three pegs, where means-ends analysis is not defined. */
  subgoals: readonly Subgoal[] | null;
}

const positions = boundedMemo<Position>(20_000);

export function positionOf(state: State, goal: State, pegs = 3): Position {
  return positions(state + goal + pegs, () => analyse(state, goal, pegs));
}

export function closerOptions(position: Position): Option[] {
  return position.options.filter((option) => option.progress === 'closer');
}

function analyse(state: State, goal: State, pegs: number): Position {
  const here = distance(state, goal, pegs);
  const options = legalMoves(state, pegs).map(({ from, to }): Option => {
    const disk = topDisk(state, from) ?? 0;
    const next = applyMove(state, { from, to });
    const there = distance(next, goal, pegs);
    const leavesGoalPeg = pegOf(goal, disk) === from;
    return {
      from,
      to,
      disk,
      state: next,
      distance: there,
      progress: progressOf(here, there),
      leavesGoalPeg,
      counterintuitive: leavesGoalPeg && there < here,
    };
  });
  return {
    state,
    distance: here,
    options,
    conflict:
      here > 0 && options.every((option) => option.distance >= here || option.leavesGoalPeg),
    subgoals: pegs === 3 ? subgoalChain(state, goal) : null,
  };
}
