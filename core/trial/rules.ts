// The rules of a trial, as one reducer: a state and an event give the next state. The live game
// and the replay both run it, so they cannot disagree about the board or about how a trial ends.
import type { EndReason, EventOf, GameEvent } from '../events.ts';
import { applyMove, type Move, type Peg, type Problem, type State } from '../puzzle/state.ts';
import type { Ending } from '../trial-log.ts';

export interface TrialRules extends Problem {
  trial: number;
  /** From the onset, so it includes the planning period. */
  time_limit_s?: number | null;
  /** Legal moves only. */
  move_limit?: number | null;
  planning_s?: number;
  variations?: readonly Variation[];
}

/** A further rule, applied after the standard ones to each event of a running trial. */
export type Variation = (trial: TrialState, event: GameEvent) => TrialState;

/** Times run from the onset. */
export interface TrialState {
  readonly state: State;
  /** The peg whose top disk is in the air. */
  readonly lifted: Peg | null;
  readonly legalMoves: number;
  /** The time of the latest event. */
  readonly clock_ms: number;
  /** No disk can be lifted before this time. */
  readonly locked_until_ms: number;
  readonly deadline_ms: number;
  readonly end: Ending | null;
  /** Its `trial_end` has been seen. The rules can set `end` before that. */
  readonly closed: boolean;
}

type Played = Pick<TrialState, 'state' | 'legalMoves'>;

export function deadlineOf({ time_limit_s }: Pick<TrialRules, 'time_limit_s'>): number {
  return (time_limit_s ?? Infinity) * 1000;
}

/** Why the trial ends after a legal move, if it does. The last move allowed can still solve it. */
export function endReasonOf(
  { goal, move_limit }: Pick<TrialRules, 'goal' | 'move_limit'>,
  { state, legalMoves }: Played,
): EndReason | null {
  if (state === goal) return 'solved';
  return legalMoves === move_limit ? 'move_limit' : null;
}

export function passes(
  problem: { goal: State; pass: 'solved' | 'optimal'; optimal_moves: number },
  { state, legalMoves }: Played,
): boolean {
  if (state !== problem.goal) return false;
  return problem.pass === 'solved' || legalMoves === problem.optimal_moves;
}

export function trialAtOnset(rules: TrialRules): TrialState {
  return {
    state: rules.start,
    lifted: null,
    legalMoves: 0,
    clock_ms: 0,
    locked_until_ms: (rules.planning_s ?? 0) * 1000,
    deadline_ms: deadlineOf(rules),
    end: null,
    closed: false,
  };
}

function ended(trial: TrialState, end: Ending): TrialState {
  return { ...trial, lifted: null, end };
}

/** Lets time pass. A time-out is dated at the deadline, however late it is noticed. */
export function trialAt(trial: TrialState, time_ms: number): TrialState {
  const later = { ...trial, clock_ms: Math.max(trial.clock_ms, time_ms) };
  if (trial.end || time_ms < trial.deadline_ms) return later;
  return ended(later, { reason: 'timeout', time_ms: trial.deadline_ms });
}

function afterMove(rules: TrialRules, trial: TrialState, move: Move, time_ms: number): TrialState {
  const state = applyMove(trial.state, move);
  if (state === trial.state) return { ...trial, lifted: null };
  const moved = { ...trial, state, lifted: null, legalMoves: trial.legalMoves + 1 };
  const reason = endReasonOf(rules, moved);
  return reason ? ended(moved, { reason, time_ms }) : moved;
}

/** An ending that the rules have found stands, and only moves can solve a trial. */
function afterEnd(
  trial: TrialState,
  { reason, time_ms }: Pick<EventOf<'trial_end'>, 'reason' | 'time_ms'>,
): TrialState {
  const claimed: Ending = { reason: reason === 'solved' ? 'unfinished' : reason, time_ms };
  return { ...ended(trial, trial.end ?? claimed), closed: true };
}

function afterPlay(rules: TrialRules, trial: TrialState, event: GameEvent): TrialState {
  if (event.type === 'move') return afterMove(rules, trial, event, event.time_ms);
  if (event.type === 'pickup') return { ...trial, lifted: event.from };
  if (event.type === 'putback' || event.type === 'resume') return { ...trial, lifted: null };
  return trial;
}

export function reduceTrial(rules: TrialRules, before: TrialState, event: GameEvent): TrialState {
  const trial = trialAt(before, event.time_ms);
  if (event.type === 'trial_end') return afterEnd(trial, event);
  if (trial.end) return trial;
  const played = afterPlay(rules, trial, event);
  return rules.variations?.reduce((varied, vary) => vary(varied, event), played) ?? played;
}
