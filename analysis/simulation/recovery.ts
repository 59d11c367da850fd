// Plays a planned study with known strategies, and counts how often the fit finds them again. For
// strategies that it confuses, it suggests problems on which they choose different moves.
import { minimumMoves } from '../../core/puzzle/distance.ts';
import { shapeOf } from '../../core/puzzle/problem.ts';
import { allStates, type Problem } from '../../core/puzzle/state.ts';
import { pick, seededRandom, type Random } from '../../core/random.ts';
import { studyWithDefaults } from '../../core/study/defaults.ts';
import type { Study } from '../../core/study/study.ts';
import type { AnalysisOptions } from '../measures/sample.ts';
import { scoreSession } from '../scoring/score.ts';
import { evidenceOf } from '../strategies/evidence.ts';
import {
  decisionsOf,
  openingSituation,
  situationAfter,
  STRATEGIES,
  STRATEGY_NAMES,
  type StrategyName,
} from '../strategies/strategies.ts';
import { precisionOf, type ProfilePrecision } from './precision.ts';
import { DEFAULT_LAPSE, problemsOf, simulateSessions } from './simulate.ts';

/** Two strategies are not separated if more than this share of one's players get the other's label. */
export const CONFUSED_SHARE = 0.1;
const DEFAULT_PLAYERS = 100;
/** Suggested problems have as many disks as the study's largest, within this range. */
const SUGGESTED_DISKS = { least: 3, most: 5 };

export interface RecoveryOptions extends AnalysisOptions {
  /** How many players each strategy gets. They are spread over the conditions. */
  participants?: number;
  lapse?: number;
  seed?: number;
}

type Shares = Record<StrategyName, number>;

/** What became of one strategy's players. `alone`, `tied`, `tied_wrongly` and `too_few` sum to 1. */
export interface RecoveryRow {
  strategy: StrategyName;
  alone: Shares;
  /** In a tie that includes the strategy played. */
  tied: number;
  /** In a tie that leaves it out. */
  tied_wrongly: number;
  too_few: number;
  /** Alone or in a tie. */
  among_best: Shares;
}

export interface Confusion {
  strategies: [StrategyName, StrategyName];
  /** The larger share of either one's players who have the other among their best. */
  share: number;
  suggested: SeparatingProblem[];
}

export interface Recovery {
  participants: number;
  lapse: number;
  seed: number;
  /** The study has problems with more than three pegs, which were left out. */
  more_pegs: boolean;
  /** Empty if no test problem has three pegs. */
  rows: RecoveryRow[];
  inseparable: Confusion[];
  /** Null if too few switching players make enough moves for a profile. */
  profiles: ProfilePrecision | null;
}

/** Every block is played once, in one sitting. */
function withThreePegsOnly(study: Study): Study {
  const conditions = study.conditions.map((condition) => ({
    ...condition,
    blocks_by_visit: [],
    blocks: condition.blocks.map((block) => ({
      ...block,
      repeat: block.practice ? null : block.repeat,
      problems: block.practice ? [] : block.problems.filter(({ pegs }) => pegs === 3),
    })),
  }));
  return { ...study, conditions, visits: [] };
}

function rowOf(strategy: StrategyName, labels: readonly StrategyName[][]): RecoveryRow {
  const share = (test: (best: StrategyName[]) => boolean): number =>
    labels.filter(test).length / labels.length;
  const shares = (test: (best: StrategyName[], name: StrategyName) => boolean): Shares =>
    Object.fromEntries(
      STRATEGY_NAMES.map((name) => [name, share((best) => test(best, name))]),
    ) as Shares;
  return {
    strategy,
    alone: shares((best, name) => best.length === 1 && best[0] === name),
    tied: share((best) => best.length > 1 && best.includes(strategy)),
    tied_wrongly: share((best) => best.length > 1 && !best.includes(strategy)),
    too_few: share((best) => best.length === 0),
    among_best: shares((best, name) => best.includes(name)),
  };
}

function confusionsOf(rows: readonly RecoveryRow[], disks: number, seed: number): Confusion[] {
  return rows.flatMap((one, index) =>
    rows.slice(index + 1).flatMap((other) => {
      const strategies: Confusion['strategies'] = [one.strategy, other.strategy];
      const share = Math.max(one.among_best[other.strategy], other.among_best[one.strategy]);
      if (share <= CONFUSED_SHARE) return [];
      const suggested = separatingProblems(strategies, disks, seededRandom(seed));
      return { strategies, share, suggested };
    }),
  );
}

export function recoveryOf(given: Study, options: RecoveryOptions = {}): Recovery {
  // A caller may have saved the study under an earlier release.
  const study = studyWithDefaults(given);
  const { participants = DEFAULT_PLAYERS, lapse = DEFAULT_LAPSE, seed = 1, onProgress } = options;
  const played = withThreePegsOnly(study);
  const sizes = problemsOf(played).map(({ start }) => start.length);
  const strategies = sizes.length > 0 ? STRATEGY_NAMES : [];

  let done = 0;
  const rows = strategies.map((strategy) => {
    const logs = simulateSessions(played, { strategy, participants, lapse, seed });
    const labels = Array.from(logs, (log) => {
      const { best } = evidenceOf(scoreSession(log).trials.flatMap(decisionsOf));
      const total = participants * strategies.length;
      onProgress?.({ stage: 'Simulating players', done: ++done, total });
      return best;
    });
    return rowOf(strategy, labels);
  });

  const disks = Math.min(SUGGESTED_DISKS.most, Math.max(SUGGESTED_DISKS.least, ...sizes));
  return {
    participants,
    lapse,
    seed,
    more_pegs: problemsOf(study).some(({ pegs }) => pegs > 3),
    rows,
    inseparable: confusionsOf(rows, disks, seed),
    profiles:
      sizes.length > 0 ? precisionOf(played, { participants, lapse, seed, onProgress }) : null,
  };
}

/** About one four-disk problem in twenty separates the two most alike strategies. */
const CANDIDATES = 1500;
const SUGGESTIONS = 5;

export interface SeparatingProblem extends Problem {
  optimal_moves: number;
}

/** How many of a faultless player's moves the other rule forbids, within the problem's minimum. */
function forbiddenMoves(
  problem: SeparatingProblem,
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

/** The sampled three-peg problems on which the two disagree most; of equals, the shorter first. */
function separatingProblems(
  [one, other]: readonly [StrategyName, StrategyName],
  disks: number,
  random: Random,
): SeparatingProblem[] {
  const states = allStates(disks);
  const candidates = new Map<string, SeparatingProblem>();
  for (let draw = 0; draw < CANDIDATES; draw++) {
    const problem = { start: pick(states, random), goal: pick(states, random), pegs: 3 };
    candidates.set(shapeOf(problem), { ...problem, optimal_moves: minimumMoves(problem) });
  }
  return Array.from(candidates.values(), (problem) => ({
    problem,
    disagreement:
      forbiddenMoves(problem, [one, other], random) + forbiddenMoves(problem, [other, one], random),
  }))
    .filter(({ disagreement }) => disagreement >= 1)
    .sort(
      (a, b) =>
        b.disagreement - a.disagreement || a.problem.optimal_moves - b.problem.optimal_moves,
    )
    .slice(0, SUGGESTIONS)
    .map(({ problem }) => problem);
}
