// The waits that a trial can impose after a legal move: a lock-out, and an interruption.
import type { EventOf } from '../events.ts';
import { pick, type Random } from '../random.ts';
import type { LoggedMove } from '../trial-log.ts';
import type { Rule, TrialState } from './rules.ts';

/** It is due from the move that it follows, and is kept until the next move. */
export interface Interruption {
  start_ms: number | null;
  end_ms: number | null;
  /** The time limit waits no longer than this, so that leaving the page cannot stop the clock. */
  longest_ms: number;
}

/** A slow page may be this late in bringing the board back. */
const GRACE_MS = 2000;

export const lockout: Rule = {
  afterLegalMove(trial, time_ms, { lockout_s }) {
    if (lockout_s) trial.lock = { reason: 'lockout', until_ms: time_ms + lockout_s * 1000 };
  },
};

export function dueInterruption(duration_s: number): Interruption {
  return { start_ms: null, end_ms: null, longest_ms: duration_s * 1000 + GRACE_MS };
}

/** Whether the board is hidden, or should be. */
export const isInterrupted = ({ interruption }: TrialState): boolean =>
  interruption?.end_ms === null;

/** The deadline moves on for as long as an interruption lasts. */
export function deadlineAt({ deadline_ms, interruption }: TrialState, time_ms: number): number {
  if (interruption?.end_ms !== null || interruption.start_ms === null) return deadline_ms;
  const length_ms = Math.max(0, time_ms - interruption.start_ms);
  return deadline_ms + Math.min(length_ms, interruption.longest_ms);
}

export const interruptions: Rule = {
  afterLegalMove(trial, _, { interrupt }) {
    if (trial.end || !interrupt?.after_moves?.includes(trial.legalMoves)) return;
    trial.interruption = dueInterruption(interrupt.duration_s);
  },
  onEvent(trial, { type, time_ms }) {
    const { interruption } = trial;
    if (!interruption) return;
    if (type === 'interruption_start' && interruption.end_ms === null) {
      interruption.start_ms ??= time_ms;
    } else if (type === 'interruption_end' || type === 'move') {
      trial.deadline_ms = deadlineAt(trial, time_ms);
      interruption.end_ms ??= time_ms;
      if (type === 'move') trial.interruption = null;
    }
  },
};

export type Waits = Pick<LoggedMove, 'after_interruption' | 'resumption_lag_ms' | 'net_latency_ms'>;

/** What the waits since the move at `last_ms` mean for the move that is about to be made. */
export function waitsBefore(trial: TrialState, last_ms: number, time_ms: number): Waits | null {
  const { lock, interruption } = trial;
  const freed_ms = lock?.reason === 'lockout' ? Math.max(last_ms, lock.until_ms) : last_ms;
  const free_ms = Math.max(0, time_ms - freed_ms);
  if (!interruption || interruption.start_ms === null) {
    return freed_ms === last_ms ? null : { net_latency_ms: free_ms };
  }
  const end_ms = interruption.end_ms ?? time_ms;
  // The two waits run at once, so their overlap is taken off only once.
  const hidden_ms = Math.max(0, end_ms - Math.max(interruption.start_ms, freed_ms));
  return {
    after_interruption: true,
    resumption_lag_ms: time_ms - end_ms,
    net_latency_ms: free_ms - hidden_ms,
  };
}

/**
 * A sum to judge during an interruption. Half are right. A wrong one is off by 2 or 10, so that it
 * cannot be seen without adding up.
 */
export function drawSum(random: Random): Pick<EventOf<'sum'>, 'left' | 'right' | 'shown'> {
  const left = 11 + Math.floor(random() * 69);
  const right = 3 + Math.floor(random() * 7);
  return { left, right, shown: left + right + pick([0, 0, 0, 0, -2, 2, -10, 10], random) };
}
