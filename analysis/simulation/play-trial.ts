import { probit } from 'simple-statistics';
import type { Problem } from '../../core/puzzle/state.ts';
import { subgoalsNewlySet, type Subgoal } from '../../core/puzzle/three-pegs.ts';
import { pick, type Random } from '../../core/random.ts';
import { deadlineOf } from '../../core/trial/rules.ts';
import type { PlannedTrial } from '../../core/study/study.ts';
import type { LoggedMove, Outcome, TrialLog } from '../../core/trial-log.ts';
import {
  openingSituation,
  situationAfter,
  STRATEGIES,
  type StrategyName,
} from '../strategies/strategies.ts';

export interface SimulatedPlayer {
  strategy: StrategyName;
  /** The chance that a move is drawn from all legal moves, whatever the strategy says. */
  lapse: number;
  /** The typical time of a move that needs no thought. */
  pace_ms: number;
  random: Random;
}

// Latencies are log-normal. These round figures are plausible, not estimates.
const LOG_NOISE = 0.35;
const LOG_COST_A_SUBGOAL = 0.2;
const FIRST_MOVE_FACTOR = 3;
const CARRYING_SHARE = 0.3;

export function logNormal(median: number, spread: number, random: Random): number {
  return median * Math.exp(spread * probit(random()));
}

/** A subgoaler keeps a goal stack, an optimal player plans afresh, and the others do neither. */
function subgoalsConsidered(
  strategy: StrategyName,
  previous: readonly Subgoal[],
  chain: readonly Subgoal[],
): number {
  if (strategy === 'subgoaling') return subgoalsNewlySet(previous, chain);
  return strategy === 'optimal' ? chain.length : 0;
}

/** Some strategies never reach some goals, so a player in a trial without limits stops here. */
function patienceOf({ move_limit, time_limit_s, optimal_moves }: PlannedTrial): number {
  return move_limit === null && time_limit_s === null ? Math.max(100, 5 * optimal_moves) : Infinity;
}

const toTenths = (time_ms: number): number => Math.round(time_ms * 10) / 10;

export function playTrial(planned: PlannedTrial, player: SimulatedPlayer): TrialLog {
  const { trial, start, goal, pegs, block, practice, attempt } = planned;
  const { strategy, lapse, pace_ms, random } = player;
  const problem: Problem = { start, goal, pegs };
  const moves: LoggedMove[] = [];
  const ended = (reason: Outcome, time_ms: number): TrialLog => {
    return { trial, ...problem, block, practice, attempt, moves, end: { reason, time_ms } };
  };

  let situation = openingSituation(problem);
  let previousChain: readonly Subgoal[] = [];
  let clock = planned.planning_s * 1000;
  while (situation.position.distance > 0) {
    if (moves.length === planned.move_limit) return ended('move_limit', clock);
    if (moves.length === patienceOf(planned))
      return ended(planned.allow_give_up ? 'gave_up' : 'unfinished', clock);

    const chain = situation.position.subgoals ?? [];
    const effort = LOG_COST_A_SUBGOAL * subgoalsConsidered(strategy, previousChain, chain);
    const typical = pace_ms * Math.exp(effort) * (moves.length === 0 ? FIRST_MOVE_FACTOR : 1);
    const latency = logNormal(typical, LOG_NOISE, random);
    clock = toTenths(clock + latency);
    if (clock >= deadlineOf(planned)) return ended('timeout', deadlineOf(planned));

    const allowed = STRATEGIES[random() < lapse ? 'random' : strategy].allows(situation);
    const made = pick(allowed, random);
    const pickup_ms = toTenths(clock - CARRYING_SHARE * Math.min(latency, pace_ms));
    moves.push({ from: made.from, to: made.to, time_ms: clock, pickup_ms });
    situation = situationAfter(situation, made);
    previousChain = chain;
  }
  return ended('solved', clock);
}
