// Finds problems on which two strategies part ways.
import { minimumMoves } from '../../core/puzzle/distance.ts';
import { shapeOf } from '../../core/puzzle/problem.ts';
import { allStates, type Problem } from '../../core/puzzle/state.ts';
import { pick, type Random } from '../../core/random.ts';
import {
  openingSituation,
  situationAfter,
  STRATEGIES,
  type StrategyName,
} from '../strategies/strategies.ts';

/** About one four-disk problem in twenty separates the two most alike strategies. */
const CANDIDATES = 1500;
const SUGGESTIONS = 5;

export interface TellingProblem extends Problem {
  optimal_moves: number;
}

/** How many of a faultless player's moves the other rule forbids, within the problem's minimum. */
function forbiddenMoves(
  problem: TellingProblem,
  [played, other]: readonly [StrategyName, StrategyName],
  random: Random,
): number {
  let situation = openingSituation(problem);
  let forbidden = 0;
  for (let move = 0; move < problem.optimal_moves; move++) {
    const allowed = STRATEGIES[played].allows(situation);
    const shared = STRATEGIES[other].allows(situation);
    forbidden += allowed.filter((option) => !shared.includes(option)).length / allowed.length;
    situation = situationAfter(situation, pick(allowed, random));
  }
  return forbidden;
}

/** The most telling of a seeded sample of three-peg problems. Of equals, the shorter comes first. */
export function tellingProblems(
  [one, other]: readonly [StrategyName, StrategyName],
  disks: number,
  random: Random,
): TellingProblem[] {
  const states = allStates(disks);
  const candidates = new Map<string, TellingProblem>();
  for (let draw = 0; draw < CANDIDATES; draw++) {
    const problem = { start: pick(states, random), goal: pick(states, random), pegs: 3 };
    candidates.set(shapeOf(problem), { ...problem, optimal_moves: minimumMoves(problem) });
  }
  return Array.from(candidates.values(), (problem) => ({
    problem,
    telling:
      forbiddenMoves(problem, [one, other], random) + forbiddenMoves(problem, [other, one], random),
  }))
    .filter(({ telling }) => telling >= 1)
    .sort((a, b) => b.telling - a.telling || a.problem.optimal_moves - b.problem.optimal_moves)
    .slice(0, SUGGESTIONS)
    .map(({ problem }) => problem);
}
