// A second simulator, written from the definitions alone. It shares no puzzle or strategy code with
// the product, so that recovery is not only the product agreeing with itself.
import { pick, type Random } from '../../../core/random.ts';

interface Step {
  from: string;
  to: string;
  /** The disk's place in the state. */
  at: number;
  next: string;
}

const PEGS = ['A', 'B', 'C'];

function stepsFrom(state: string): Step[] {
  return PEGS.flatMap((from) => {
    const at = state.lastIndexOf(from);
    return PEGS.filter((to) => at > state.lastIndexOf(to)).map((to) => {
      return { from, to, at, next: state.slice(0, at) + to + state.slice(at + 1) };
    });
  });
}

function distancesTo(goal: string) {
  const distances = new Map([[goal, 0]]);
  for (const [state, far] of distances) {
    for (const { next } of stepsFrom(state)) if (!distances.has(next)) distances.set(next, far + 1);
  }
  return distances;
}

function aim(state: string, at: number, to: string): string {
  const from = state[at]!;
  const blocker = state.split('').findIndex((peg, i) => i > at && (peg === from || peg === to));
  if (blocker < 0) return from + to;
  const third = PEGS.find((peg) => peg !== from && peg !== to)!;
  return aim(state, blocker, third);
}

function lowest(steps: Step[], cost: (step: Step) => number) {
  return steps.filter((step) => cost(step) === Math.min(...steps.map(cost)));
}

/** By search: the fewest moves that put the largest misplaced disk on its goal peg. */
function movesToPlace(state: string, goal: string) {
  const at = state.split('').findIndex((peg, i) => peg !== goal[i]);
  const distances = distancesFrom(state);
  return distances.find(([other]) => other[at] === goal[at])![1];
}

const searched = new Map<string, [string, number][]>();

function distancesFrom(state: string) {
  if (!searched.has(state)) searched.set(state, [...distancesTo(state)]);
  return searched.get(state)!;
}

export interface Switcher {
  /** The chance of planning when the mode is drawn, this far from placing a disk, and from the goal. */
  plans: (toPlace: number, toGoal: number) => number;
  persistence: number;
  lapse: number;
  searches: (random: Random) => string;
  /** What a plan's first move adds to its log latency. */
  pause: number;
}

/** Plays the problem once, and says of each move whether it was planned. */
export function outsideSwitcher(problem: { start: string; goal: string }, limit: number) {
  const { candidates, distances } = rulesFor(problem.goal);
  return ({ plans, persistence, lapse, searches, pause }: Switcher, random: Random) => {
    const moves: { from: string; to: string; time_ms: number; planned: boolean }[] = [];
    for (let state = problem.start, last = -1; state !== problem.goal && moves.length < limit;) {
      const before = moves.at(-1);
      const keeps = before && random() < persistence;
      const chance = plans(movesToPlace(state, problem.goal), distances.get(state)!);
      const planned = keeps ? before.planned : random() < chance;
      const rule = planned ? (random() < lapse ? 'random' : 'optimal') : searches(random);
      const { from, to, at, next } = pick(candidates(rule, state, last), random);
      // Large disks are slow and planned moves quick, so that neither can pass for a pause.
      const slowness = 0.2 * (state.length - at) - 0.3 * Number(planned) + random();
      const begins = planned && before?.planned === false;
      const latency = 500 * Math.exp(slowness + (begins ? pause : 0));
      moves.push({ from, to, planned, time_ms: (before?.time_ms ?? 0) + latency });
      [state, last] = [next, at];
    }
    return moves;
  };
}

function rulesFor(goal: string) {
  const distances = distancesTo(goal);
  const misplaced = (state: string) =>
    state.split('').flatMap((peg, i) => (peg === goal[i] ? [] : i));

  function candidates(strategy: string, state: string, last: number) {
    const all = stepsFrom(state);
    const others = all.some(({ at }) => at !== last) ? all.filter(({ at }) => at !== last) : all;
    const largest = misplaced(state)[0]!;
    if (strategy === 'optimal') return lowest(all, ({ next }) => distances.get(next)!);
    if (strategy === 'hill-climbing') return lowest(others, ({ next }) => misplaced(next).length);
    if (strategy === 'subgoaling')
      return all.filter(({ from, to }) => from + to === aim(state, largest, goal[largest]!));
    return strategy === 'no-repeat' ? others : all;
  }

  return { candidates, distances };
}

/** Returns a function that plays the problem once, as `AC AB ...`. */
export function outsidePlayer({ start, goal }: { start: string; goal: string }, limit: number) {
  const { candidates } = rulesFor(goal);
  return (strategy: string, lapse: number, random: Random) => {
    const moves: string[] = [];
    for (let state = start, last = -1; state !== goal && moves.length < limit;) {
      const step = pick(candidates(random() < lapse ? 'random' : strategy, state, last), random);
      moves.push(step.from + step.to);
      [state, last] = [step.next, step.at];
    }
    return moves.join(' ');
  };
}
