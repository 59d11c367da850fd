// Where people went in each problem's state space, and where they should have gone.
import { problemLabel } from '../../core/puzzle/problem.ts';
import type { Problem } from '../../core/puzzle/state.ts';
import { structureOf } from '../../core/puzzle/structure.ts';
import { trafficLabel, type Traffic } from '../charts/traffic.ts';
import { counted } from '../wording.ts';
import { inAppendix, type Exhibit, type Section } from './description.ts';

const MAX_DRAWN = 6;
/** The others are in the appendix. */
const MAX_PRINTED = 2;
const HOW_TO_READ = 'Each corner is a state and each line a legal move.';

export function trafficExhibit(traffic: Traffic): Exhibit {
  const errors = traffic.problem
    ? 'sideways or away'
    : "sideways or away from each trial's own goal";
  return {
    title: `${trafficLabel(traffic)}: everyone's moves`,
    note: `${counted(traffic.trials, 'trial')}. ${HOW_TO_READ} An error is a move ${errors}.`,
    chart: { kind: 'traffic', data: traffic },
  };
}

export function shortestPathsExhibit(problem: Problem): Exhibit {
  const { optimal_moves, shortest_paths } = structureOf(problem);
  return {
    title: `${problemLabel(problem)}: shortest paths`,
    note: `${counted(shortest_paths, 'path')} of ${counted(optimal_moves, 'move')}. ${HOW_TO_READ}`,
    chart: { kind: 'shortest-paths', data: problem },
  };
}

export function problemSpaceSection(traffic: readonly Traffic[]): Section {
  const others = {
    title: 'Other problems',
    note: `The ${MAX_DRAWN} most played are drawn. The dashboard has them all.`,
  };
  const drawn = traffic.slice(0, MAX_DRAWN).map(trafficExhibit);
  const all = traffic.length > MAX_DRAWN ? [...drawn, others] : drawn;
  return {
    title: 'Problem space',
    exhibits: all.map((exhibit, at) => (at < MAX_PRINTED ? exhibit : inAppendix(exhibit))),
  };
}
