// How a simulated player plays one trial: which moves, and how long each takes.
import { probit } from 'simple-statistics';
import type { GameEvent } from '../../core/events.ts';
import type { TrialResult } from '../../core/procedure/trials.ts';
import { subgoalsNewlySet, type Subgoal } from '../../core/puzzle/three-pegs.ts';
import { pick, type Random } from '../../core/random.ts';
import { hintsLeft } from '../../core/trial/help.ts';
import { checkDeadline, reduceTrial, trialAtOnset } from '../../core/trial/rules.ts';
import { waitsBefore } from '../../core/trial/waits.ts';
import type { PlannedTrial } from '../../core/study/study.ts';
import type { Ending, LoggedMove, TrialLog } from '../../core/trial-log.ts';
import {
  openingSituation,
  situationAfter,
  STRATEGIES,
  STRATEGY_NAMES,
  type StrategyName,
} from '../strategies/strategies.ts';
import { interruptionEvents, lookAtGoal, toneEvents } from './side-tasks.ts';
import { nextMode, ruleOf, type Mode } from './switching.ts';

/** A player follows one of the six rules, or switches between searching and planning. */
export type PlayerName = StrategyName | 'switching';
export const PLAYER_NAMES: PlayerName[] = [...STRATEGY_NAMES, 'switching'];

export interface Player {
  strategy: PlayerName;
  /** A switching player's, in moves. */
  horizon: number;
  /** The chance that a move is drawn from all legal moves, whatever the strategy says. */
  lapse: number;
  /** The typical time of a move that needs no thought. */
  pace_ms: number;
  random: Random;
}

// Latencies are log-normal. These round figures are plausible, not estimates.
const LOG_NOISE = 0.35;
const LOG_COST_PER_SUBGOAL = 0.2;
const FIRST_MOVE_FACTOR = 3;
const NEW_PLAN_FACTOR = 1.5;
const RESUMPTION_FACTOR = 2;
const CARRYING_SHARE = 0.3;
/** The chance of asking for a hint before a move, or for feedback after it, where either is on offer. */
const ASKING = 0.15;

export function logNormal(median: number, spread: number, random: Random): number {
  return median * Math.exp(spread * probit(random()));
}

/** How many subgoals cost time: a subgoaler's new ones, or an optimal player's whole chain. */
function subgoalsConsidered(
  strategy: PlayerName,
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

/** The trial's own rules end it, unless the player runs out of patience first. */
export function playTrial(
  planned: PlannedTrial,
  { strategy, horizon, lapse, pace_ms, random }: Player,
): { log: TrialLog; result: TrialResult; plannedMoves: number } {
  const { trial, start, goal, pegs, block, practice, attempt } = planned;
  const moves: LoggedMove[] = [];
  const side: GameEvent[] = [];
  const now = trialAtOnset(planned);
  let time_ms = 0;
  let situation = openingSituation({ start, goal, pegs });
  let previousChain: readonly Subgoal[] = [];
  let mode: Mode | null = null;
  let plannedMoves = 0;

  while (!now.end && moves.length < patienceOf(planned)) {
    const chain = situation.position.subgoals ?? [];
    const effort = LOG_COST_PER_SUBGOAL * subgoalsConsidered(strategy, previousChain, chain);
    const wasSearching = mode === 'searching';
    if (strategy === 'switching') mode = nextMode(mode, previousChain, chain, horizon, random);
    const pause = wasSearching && mode === 'planning' ? NEW_PLAN_FACTOR : 1;
    const typical = pace_ms * Math.exp(effort) * (moves.length === 0 ? FIRST_MOVE_FACTOR : pause);
    const latency = logNormal(
      typical * (now.interruption ? RESUMPTION_FACTOR : 1),
      LOG_NOISE,
      random,
    );
    const before = now.interruption ? interruptionEvents(planned, time_ms, random) : [];
    // A hidden goal is looked at when the trial begins, and after each interruption.
    if (planned.goal_view === 'on-request' && (moves.length === 0 || now.interruption)) {
      before.push(...lookAtGoal(planned, before.at(-1)?.time_ms ?? time_ms, pace_ms));
    }
    for (const event of before) {
      reduceTrial(planned, now, event);
      if (!now.end) side.push(event);
    }
    const last_ms = time_ms;
    time_ms = toTenths(
      Math.max(before.at(-1)?.time_ms ?? time_ms, now.lock?.until_ms ?? 0) + latency,
    );
    checkDeadline(now, time_ms);
    if (now.end) break;

    const rule = strategy === 'switching' ? ruleOf(mode, random) : strategy;
    const hinted = hintsLeft(now, planned) > 0 && random() < ASKING;
    if (hinted) reduceTrial(planned, now, { type: 'hint', trial, time_ms });
    const followed = hinted ? 'optimal' : random() < lapse ? 'random' : rule;
    const made = pick(STRATEGIES[followed].allows(situation), random);
    plannedMoves += Number(mode === 'planning' && !hinted);
    const { from, to } = made;
    const pickup_ms = toTenths(time_ms - CARRYING_SHARE * Math.min(latency, pace_ms));
    moves.push({
      from,
      to,
      time_ms,
      pickup_ms,
      ...(hinted && { hinted }),
      ...waitsBefore(now, last_ms, time_ms),
    });
    reduceTrial(planned, now, { type: 'move', trial, from, to, time_ms });
    if (planned.feedback === 'on-request' && !now.end && !now.interruption && random() < ASKING) {
      side.push({ type: 'feedback_request', trial, time_ms });
    }
    situation = situationAfter(situation, made);
    previousChain = chain;
  }

  const end: Ending = now.end ?? {
    reason: planned.allow_give_up ? 'gave_up' : 'unfinished',
    time_ms,
  };
  const log: TrialLog = { trial, start, goal, pegs, block, practice, attempt, moves, end };
  const sideEvents = side.concat(toneEvents(planned, side, end.time_ms, random));
  if (sideEvents.length > 0) log.side_events = sideEvents;
  return {
    log,
    result: {
      trial,
      state: now.state,
      legalMoves: now.legalMoves,
      hints: now.hints,
      end,
      closed: true,
    },
    plannedMoves,
  };
}
