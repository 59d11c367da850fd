// Where everyone went in each problem's state space, and where they erred.
import { problemLabel } from '../../core/puzzle/problem.ts';
import type { Problem, State } from '../../core/puzzle/state.ts';
import { admit } from '../measures/sample.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';
import { isDrawable, type Edge } from './sierpinski.ts';

export interface StateTraffic {
  state: State;
  /** Legal moves made from this state. */
  moves: number;
  /** Those that were sideways or away. */
  errors: number;
}

export interface EdgeTraffic extends Edge {
  /** In either direction. */
  moves: number;
}

export interface Traffic {
  disks: number;
  /** Null for all the problems with this many disks together, each judged by its own goal. */
  problem: Problem | null;
  trials: number;
  /** Those with the most errors first. */
  states: StateTraffic[];
  edges: EdgeTraffic[];
}

interface Tally extends Omit<Traffic, 'states' | 'edges'> {
  states: Map<State, StateTraffic>;
  edges: Map<string, EdgeTraffic>;
}

function entryOf<Value>(map: Map<string, Value>, key: string, fresh: Value): Value {
  const entry = map.get(key) ?? fresh;
  map.set(key, entry);
  return entry;
}

function add(tally: Tally, { moves }: ScoredTrial): void {
  tally.trials++;
  for (const { legal, progress, state_before: state, state_after: next } of moves) {
    if (!legal) continue;
    const here = entryOf(tally.states, state, { state, moves: 0, errors: 0 });
    here.moves++;
    if (progress !== 'closer') here.errors++;
    const [from, to] = state < next ? [state, next] : [next, state];
    entryOf(tally.edges, from + to, { from, to, moves: 0 }).moves++;
  }
}

export const trafficLabel = ({ problem, disks }: Pick<Traffic, 'problem' | 'disks'>): string =>
  problem ? problemLabel(problem) : `All ${disks}-disk problems`;

/**
 * One entry for each problem that can be drawn, and one for each number of disks that several of
 * them share, the most played first. It counts the same trials as a summary.
 */
export function trafficOf(sessions: Iterable<ScoredSession>): Traffic[] {
  const tallies = new Map<string, Tally>();
  for (const session of sessions) {
    for (const trial of admit(session).counted) {
      const { start, goal, pegs } = trial.row;
      if (!isDrawable(trial.row)) continue;
      for (const problem of [{ start, goal, pegs }, null]) {
        const fresh = {
          disks: start.length,
          problem,
          trials: 0,
          states: new Map(),
          edges: new Map(),
        };
        add(entryOf<Tally>(tallies, trafficLabel(fresh), fresh), trial);
      }
    }
  }
  const all = [...tallies.values()];
  const problemsWith = (disks: number): number =>
    all.filter((tally) => tally.problem && tally.disks === disks).length;
  return all
    .filter(({ problem, disks }) => problem || problemsWith(disks) > 1)
    .sort((a, b) => b.trials - a.trials)
    .map(({ states, edges, ...tally }) => ({
      ...tally,
      states: [...states.values()].sort((a, b) => b.errors - a.errors || a.moves - b.moves),
      edges: [...edges.values()],
    }));
}
