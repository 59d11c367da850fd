// A trial's clock. It runs on `performance.now()`, which also stamps input events. The wall clock
// is used only to measure the time lost to a reload or to a sleeping device.
import type { GameEvent } from '../../core/events.ts';
import { latestTimeOf } from '../../core/trial/game.ts';

export interface TrialClock {
  /** The wall clock at the onset. */
  onsetAtMs: number;
  /** Turns an event's `timeStamp` into time since the onset. */
  at(timeStamp: number): number;
  now(): number;
  /** How far the wall clock was behind the time known to have passed, when the trial resumed. */
  setBackMs: number;
  /**
   * How far the wall clock has jumped ahead since this was last asked, or 0. It does so when the
   * device sleeps, as `performance.now()` may then stand still, and when someone sets it forward.
   */
  takeJump(): number;
  /** Adds time that the device slept. */
  add(sleptMs: number): void;
}

/** The two clocks may drift apart by this much without it meaning anything. */
const DRIFT_MS = 1000;
/** No input waits this long for the page. */
const OLDEST_INPUT_MS = 10_000;

const beyondDrift = (ms: number): number => (ms > DRIFT_MS ? ms : 0);

/**
 * When an input was made. Its own stamp is best, as a busy page does not make that late, but
 * Safari can give 0, or a time from another clock.
 */
export function stampOf({ timeStamp }: Pick<Event, 'timeStamp'>): number {
  const now = performance.now();
  const isPossible = timeStamp > Math.max(0, now - OLDEST_INPUT_MS) && timeStamp < now + DRIFT_MS;
  return isPossible ? timeStamp : now;
}

/**
 * `frameTime` is when the board is shown. With earlier events, the clock has run on since them,
 * and to `leastMs` at least.
 */
export function startClock(
  frameTime: number,
  earlier: readonly GameEvent[],
  leastMs = 0,
): TrialClock {
  const wallLead = (): number => Date.now() - performance.now();
  let leadMs = wallLead();
  const frameAtMs = leadMs + frameTime;
  const start = earlier.find((event) => event.type === 'trial_start');
  const byWallMs = frameAtMs - (start?.onset_at_ms ?? frameAtMs);
  // A wall clock that was set back must not take the trial back with it.
  let elapsedMs = earlier.length > 0 ? Math.max(byWallMs, latestTimeOf(earlier), leastMs) : 0;

  const at = (timeStamp: number): number => timeStamp - frameTime + elapsedMs;
  return {
    onsetAtMs: frameAtMs - elapsedMs,
    setBackMs: start?.onset_at_ms === undefined ? 0 : beyondDrift(elapsedMs - byWallMs),
    at,
    now: () => at(performance.now()),
    takeJump() {
      const before = leadMs;
      leadMs = wallLead();
      return beyondDrift(leadMs - before);
    },
    add: (sleptMs) => void (elapsedMs += sleptMs),
  };
}

/** As 1:05, rounded up so that 0:00 means that the time is up. */
export function minutesAndSeconds(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
