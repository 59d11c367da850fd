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
  /** Adds any time that the device slept, during which `performance.now()` may stand still. */
  catchUp(): void;
}

/** If the wall clock gets this far ahead of the trial's, the device is taken to have slept. */
const SLEEP_MS = 1000;

/** `frameTime` is when the board is shown. With earlier events, the clock has run on since them. */
export function startClock(frameTime: number, earlier: readonly GameEvent[]): TrialClock {
  const frameAtMs = Date.now() - (performance.now() - frameTime);
  const latestMs = latestTimeOf(earlier);
  const start = earlier.find((event) => event.type === 'trial_start');
  // A wall clock that was set back must not take the trial back with it.
  const elapsedMs = Math.max(latestMs, frameAtMs - (start?.onset_at_ms ?? frameAtMs));
  const onsetAtMs = frameAtMs - elapsedMs;
  let sleptMs = 0;

  const at = (timeStamp: number): number => timeStamp - frameTime + elapsedMs + sleptMs;
  const now = (): number => at(performance.now());
  return {
    onsetAtMs,
    at,
    now,
    catchUp() {
      const behindMs = Date.now() - onsetAtMs - now();
      if (behindMs > SLEEP_MS) sleptMs += behindMs;
    },
  };
}

/** As 1:05, rounded up so that 0:00 means that the time is up. */
export function minutesAndSeconds(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
