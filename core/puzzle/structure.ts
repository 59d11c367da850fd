import { closerOptions, positionOf } from './position.ts';
import { checkProblem } from './problem.ts';
import { applyMove, isTower, type Problem, type State } from './state.ts';
import { subgoalChain } from './three-pegs.ts';

/** What makes one problem harder or more telling than another. */
export interface Structure {
  optimal_moves: number;
  shortest_paths: number;
  /** `tower` when the goal has every disk on one peg. */
  ending: 'tower' | 'flat';
  /** The fewest counterintuitive moves on any shortest path. */
  counterintuitive_required: number;
  /** Subgoaling takes more than the minimum. Null with more than three pegs. */
  separates: boolean | null;
}

interface Paths {
  count: number;
  counterintuitive: number;
}

/** Extends all shortest paths together, one move at a time, so that none is walked twice. */
function shortestPaths({ start, goal, pegs }: Problem): Paths {
  let frontier = new Map<State, Paths>([[start, { count: 1, counterintuitive: 0 }]]);
  for (;;) {
    const arrived = frontier.get(goal);
    if (arrived) return arrived;
    const next = new Map<State, Paths>();
    for (const [state, paths] of frontier) {
      for (const option of closerOptions(positionOf(state, goal, pegs))) {
        const others = next.get(option.state) ?? { count: 0, counterintuitive: Infinity };
        next.set(option.state, {
          count: others.count + paths.count,
          counterintuitive: Math.min(
            others.counterintuitive,
            paths.counterintuitive + Number(option.counterintuitive),
          ),
        });
      }
    }
    frontier = next;
  }
}

function subgoalingLength({ start, goal }: Problem): number {
  for (let state = start, moves = 0; ; moves++) {
    const move = subgoalChain(state, goal).at(-1);
    if (!move) return moves;
    state = applyMove(state, move);
  }
}

export function structureOf(problem: Problem): Structure {
  // A goal that cannot be reached would be searched for without end.
  checkProblem(problem);
  const minimum = positionOf(problem.start, problem.goal, problem.pegs).distance;
  const paths = shortestPaths(problem);
  return {
    optimal_moves: minimum,
    shortest_paths: paths.count,
    ending: isTower(problem.goal) ? 'tower' : 'flat',
    counterintuitive_required: paths.counterintuitive,
    separates: problem.pegs === 3 ? subgoalingLength(problem) > minimum : null,
  };
}
