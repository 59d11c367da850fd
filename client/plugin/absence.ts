// Logs the times at which the participant may not have been looking at the board.
import { latestTimeOf } from '../../core/trial/game.ts';
import type { LiveTrial } from './live-trial.ts';

const CHECK_MS = 50;
/** A visible page whose timers stand still for this long was not running. */
const STANDSTILL_MS = 5000;

export function logFocus({ game, clock, signal }: LiveTrial): void {
  for (const type of ['blur', 'focus'] as const) {
    addEventListener(type, () => game.log({ type, time_ms: clock.now() }), { signal });
  }
}

/**
 * Sleep behind a hidden tab is added to the clock. With the tab in view, the same jump of the wall
 * clock may be someone setting it, which must not end a trial. That is logged, and not added.
 */
export function logHidingAndSleep({ game, clock, signal }: LiveTrial): void {
  let isHidden = document.hidden;
  let checkedMs = clock.now();

  function checkForSleep(): void {
    if (isHidden) return;
    const sinceMs = checkedMs;
    checkedMs = clock.now();
    const stillMs = checkedMs - sinceMs;
    const gap_ms = clock.takeJump() + (stillMs > STANDSTILL_MS ? stillMs : 0);
    // It is dated at its start, since the time limit may have passed by its end.
    if (gap_ms > 0) {
      game.log({ type: 'sleep', time_ms: Math.max(sinceMs, latestTimeOf(game.events)), gap_ms });
    }
  }

  function onVisibilityChange(): void {
    isHidden = document.hidden;
    if (!isHidden) clock.add(clock.takeJump());
    checkedMs = clock.now();
    game.log({ type: isHidden ? 'hidden' : 'shown', time_ms: checkedMs });
  }

  document.addEventListener('visibilitychange', onVisibilityChange, { signal });
  const checker = setInterval(checkForSleep, CHECK_MS);
  signal.addEventListener('abort', () => clearInterval(checker));
}
