// An up-down staircase, whose level is a problem's minimum. The plan lists a problem for each level
// that each step can come to, and the procedure picks among them by the same rule.

export interface Staircase {
  /** In rising order. */
  levels: number[];
  start: number;
  /** How many problems each person gets. */
  trials: number;
  up_after: number;
  down_after: number;
}

export interface StaircaseState {
  level: number;
  /** Passes in a row at this level, or failures as a negative number. */
  run: number;
}

export const startOf = ({ start }: Staircase): StaircaseState => ({ level: start, run: 0 });

/** At the highest or the lowest level, it stays where it would otherwise go past the end. */
export function stateAfter(
  { levels, up_after, down_after }: Staircase,
  { level, run: earlier }: StaircaseState,
  passed: boolean,
): StaircaseState {
  const run = passed ? Math.max(earlier, 0) + 1 : Math.min(earlier, 0) - 1;
  if (run < up_after && -run < down_after) return { level, run };
  return { level: levels[levels.indexOf(level) + Math.sign(run)] ?? level, run: 0 };
}

/** For each step, the levels that someone can be at, in rising order. */
export function reachableLevels(staircase: Staircase): number[][] {
  const steps: number[][] = [];
  let states = [startOf(staircase)];
  while (steps.length < staircase.trials) {
    steps.push([...new Set(states.map(({ level }) => level))].sort((a, b) => a - b));
    const next = states.flatMap((state) =>
      [true, false].map((passed) => stateAfter(staircase, state, passed)),
    );
    states = [...new Map(next.map((state) => [`${state.level} ${state.run}`, state])).values()];
  }
  return steps;
}
