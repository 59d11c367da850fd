// The rules of a trial, as one reducer over its events. The live game and the replay both run it,
// so they cannot disagree about the board or about how a trial ends.
import type { EndReason, EventOf, GameEvent } from '../events.ts';
import { applyMove, type Peg, type Problem, type State, type TriedMove } from '../puzzle/state.ts';
import type { AppearanceName } from '../study/appearances.ts';
import type { TrialSettings } from '../study/settings.ts';
import type { Ending, Outcome } from '../trial-log.ts';
import { hinting } from './help.ts';
import { deadlineAt, interruptions, lockout, type Interruption } from './waits.ts';

/** A limit or permission that is left out is not known, as in a log that lacks its column. */
export interface TrialRules extends Problem {
  trial: number;
  /** From the onset, so it includes the planning period. */
  time_limit_s?: number | null;
  /** Legal moves only. */
  move_limit?: number | null;
  planning_s?: number;
  allow_give_up?: boolean;
  appearance?: AppearanceName;
  lockout_s?: number;
  hints?: number;
  demonstrate?: boolean;
  /** Any random moves have been drawn. */
  interrupt?: TrialSettings['interrupt'];
}

/** A period in which no disk can be lifted. A try is refused with this reason. */
interface Lock {
  reason: Exclude<EventOf<'refused_pickup'>['reason'], 'empty_peg'>;
  until_ms: number;
}

/** Times run from the onset. */
export interface TrialState {
  state: State;
  /** The peg whose disk is in the air. */
  lifted: Peg | null;
  /** The disk of the latest pick-up or move, if that named one. Otherwise it was a top disk. */
  namedDisk: number | null;
  legalMoves: number;
  /** How many have been given. */
  hints: number;
  /** One has been given for the move to come. */
  hinted: boolean;
  lock: Lock | null;
  interruption: Interruption | null;
  /** Without an interruption that is still going on: see `deadlineAt`. */
  deadline_ms: number;
  end: Ending | null;
  /** It has ended, and a `trial_end` has been seen. The rules can set `end` before that. */
  closed: boolean;
}

export function passes(
  problem: { goal: State; pass: 'solved' | 'optimal'; optimal_moves: number },
  { state, legalMoves }: Pick<TrialState, 'state' | 'legalMoves'>,
): boolean {
  if (state !== problem.goal) return false;
  return problem.pass === 'solved' || legalMoves === problem.optimal_moves;
}

export function lockAt({ lock }: TrialState, time_ms: number): Lock | null {
  return lock && time_ms < lock.until_ms ? lock : null;
}

export function endTrial(trial: TrialState, reason: Outcome, time_ms: number): void {
  trial.lifted = null;
  trial.end ??= { reason, time_ms };
}

/** A time-out is dated at the deadline, however late it is noticed. */
export function checkDeadline(trial: TrialState, time_ms: number): void {
  const deadline_ms = deadlineAt(trial, time_ms);
  if (time_ms >= deadline_ms) endTrial(trial, 'timeout', deadline_ms);
}

/** The rules find every ending by themselves, except for giving up and a limit that is not known. */
function acceptsClaim(rules: TrialRules, reason: EndReason): boolean {
  if (reason === 'timeout') return rules.time_limit_s === undefined;
  if (reason === 'move_limit') return rules.move_limit === undefined;
  return reason === 'gave_up' && rules.allow_give_up !== false;
}

/** One rule of a trial. It reads its own settings and changes the trial's state. */
export interface Rule {
  atOnset?(trial: TrialState, rules: TrialRules): void;
  /** Any event before the trial's end. A move has not been made yet. */
  onEvent?(trial: TrialState, event: GameEvent, rules: TrialRules): void;
  afterLegalMove?(trial: TrialState, time_ms: number, rules: TrialRules): void;
}

/**
 * The disk that an event names, or else the one that its pick-up named. With `disks` only a top disk
 * can be tried, and a client's `disk` is one of the further fields that any event may carry.
 */
export function diskNamedBy(
  { from, disk }: Pick<TriedMove, 'from' | 'disk'>,
  trial: TrialState,
  { appearance = 'disks' }: TrialRules,
): number | null {
  if (appearance === 'disks') return null;
  return disk ?? (trial.lifted === from ? trial.namedDisk : null);
}

const lifting: Rule = {
  onEvent(trial, event, rules) {
    const { type } = event;
    if (type === 'pickup' || type === 'move') trial.namedDisk = diskNamedBy(event, trial, rules);
    if (type === 'pickup') trial.lifted = event.from;
    else if (type === 'move' || type === 'putback' || type === 'resume') trial.lifted = null;
  },
};

const planningPeriod: Rule = {
  atOnset(trial, { planning_s }) {
    if (planning_s) trial.lock = { reason: 'planning', until_ms: planning_s * 1000 };
  },
};

/** The last move allowed can still solve the problem. */
const goalAndMoveLimit: Rule = {
  afterLegalMove(trial, time_ms, { goal, move_limit }) {
    if (trial.state === goal) endTrial(trial, 'solved', time_ms);
    else if (trial.legalMoves === move_limit) endTrial(trial, 'move_limit', time_ms);
  },
};

const RULES: readonly Rule[] = [
  hinting,
  lifting,
  planningPeriod,
  goalAndMoveLimit,
  lockout,
  interruptions,
];

export function trialAtOnset(rules: TrialRules): TrialState {
  const trial: TrialState = {
    state: rules.start,
    lifted: null,
    namedDisk: null,
    legalMoves: 0,
    hints: 0,
    hinted: false,
    lock: null,
    interruption: null,
    deadline_ms: (rules.time_limit_s ?? Infinity) * 1000,
    end: null,
    closed: false,
  };
  for (const rule of RULES) rule.atOnset?.(trial, rules);
  return trial;
}

/** Updates `trial` in place, as an export runs millions of events through here. */
export function reduceTrial(rules: TrialRules, trial: TrialState, event: GameEvent): void {
  checkDeadline(trial, event.time_ms);
  if (event.type === 'trial_end') {
    // An ending that the rules have found stands. One that they do not allow leaves the trial open.
    if (acceptsClaim(rules, event.reason)) endTrial(trial, event.reason, event.time_ms);
    trial.closed = trial.end !== null;
  }
  if (trial.end) return;
  for (const rule of RULES) rule.onEvent?.(trial, event, rules);

  if (event.type !== 'move') return;
  const state = applyMove(trial.state, { from: event.from, to: event.to, disk: trial.namedDisk });
  if (state === trial.state) return;
  trial.state = state;
  trial.legalMoves++;
  for (const rule of RULES) rule.afterLegalMove?.(trial, event.time_ms, rules);
}
