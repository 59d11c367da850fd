// Joins the game, the view, the clock and the inputs for the length of one trial.
import type { GameEvent } from '../../core/events.ts';
import { fill } from '../../core/texts/fill.ts';
import { createGame, latestTimeOf, type Game } from '../../core/trial/game.ts';
import { deadlineAt } from '../../core/trial/waits.ts';
import type { Board } from './board/board.ts';
import { startClock, type TrialClock } from './clock.ts';
import { bindClicks, bindGiveUp, bindKeyboard, bindPointer } from './input.ts';
import { messageFor } from './messages.ts';
import type { Settings } from './settings.ts';
import { variationsOf } from './variation.ts';
import { createView, WARNING_MS, type View } from './view.ts';

export interface LiveTrial {
  settings: Settings;
  game: Game;
  clock: TrialClock;
  view: View;
  board: Board;
  /** Aborts when play ends, for any reason. Every listener and timer of a part must stop on it. */
  signal: AbortSignal;
}

/**
 * One job within a running trial, such as a way to play. It is set up just before the first event,
 * and works by listening to the game and by logging events. It decides no rule.
 */
export type TrialPart = (trial: LiveTrial) => void;

const FRAME_MS = 17;
const TICK_MS = 50;
/** An input made just before the deadline may reach the page just after it, and still counts. */
const DELIVERY_MS = 50;
/** A visible page whose timers stand still for this long was not running. */
const STANDSTILL_MS = 5000;

function showEvents({ settings, game, view, board }: LiveTrial): void {
  view.meters.showMoves(game.now.legalMoves);
  game.listen((event) => {
    const message = messageFor(event, game.now, settings);
    if (!message) return;
    board.show(game.now.state, game.now);
    view.meters.showMoves(game.now.legalMoves);
    view.say(message);
    if (event.type === 'refused_pickup') board.refuse(event.from);
    if (event.type === 'move' && !event.legal) board.refuse(event.to);
  });
}

function logFocus({ game, clock, signal }: LiveTrial): void {
  for (const type of ['blur', 'focus'] as const) {
    addEventListener(type, () => game.log({ type, time_ms: clock.now() }), { signal });
  }
}

/**
 * Sleep behind a hidden tab is added to the clock. With the tab in view, the same jump of the wall
 * clock may be someone setting it, which must not end a trial. That is logged, and not added.
 */
function logHidingAndSleep({ game, clock, signal }: LiveTrial): void {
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
  const checker = setInterval(checkForSleep, TICK_MS);
  signal.addEventListener('abort', () => clearInterval(checker));
}

/** Runs the countdown, and lets the game end at its deadline. */
function keepTime({ settings, game, clock, view, signal }: LiveTrial): void {
  const { texts } = settings;
  let before = clock.now();

  function tick(): void {
    const { lifted } = game.now;
    const time_ms = clock.now();
    const deadline_ms = deadlineAt(game.now, time_ms);
    const hasJustPassed = (moment: number): boolean => before < moment && moment <= time_ms;
    view.meters.showTime(time_ms, deadline_ms);
    if (hasJustPassed(settings.planning_s * 1000) && !lifted) {
      view.say({ text: texts.planning_over });
    }
    if (settings.show_countdown && hasJustPassed(deadline_ms - WARNING_MS)) {
      view.announce(fill(texts.time_warning, { seconds: WARNING_MS / 1000 }));
    }
    before = time_ms;
    game.tick(time_ms - DELIVERY_MS);
  }

  view.meters.showTime(before, deadlineAt(game.now, before));
  const ticker = setInterval(tick, TICK_MS);
  signal.addEventListener('abort', () => clearInterval(ticker));
}

function bindDirectInput(trial: LiveTrial): void {
  if (trial.settings.input === 'typed') return;
  for (const bind of [bindPointer, bindClicks, bindKeyboard]) bind(trial);
}

const PARTS: TrialPart[] = [
  showEvents,
  logHidingAndSleep,
  logFocus,
  keepTime,
  bindDirectInput,
  bindGiveUp,
];

/** jsPsych does not tell a plugin that its trial was ended from outside. It only clears the display. */
function whenRemoved(display: HTMLElement, child: HTMLElement, callback: () => void): void {
  const observer = new MutationObserver(() => {
    if (display.contains(child)) return;
    observer.disconnect();
    callback();
  });
  observer.observe(display, { childList: true });
}

/**
 * Resolves with the trial's events, after the pause that follows its end, and never if the trial
 * is ended from outside. `onLive` is called once the board takes input.
 */
export function runTrial(
  display: HTMLElement,
  settings: Settings,
  onLive: (trial: LiveTrial) => void,
): Promise<readonly GameEvent[]> {
  return new Promise((resolve) => {
    const playing = new AbortController();
    const game = createGame(settings, settings.resume_from);
    const view = createView(settings, game.now.state);
    const { board } = view;
    let pause: ReturnType<typeof setTimeout> | undefined;

    function endPlay(): void {
      playing.abort();
      delete board.element.dataset.trial;
      pause ??= setTimeout(() => resolve(game.events), settings.pause_s * 1000);
    }

    /** The board is revealed and the onset logged in one frame, so that neither comes alone. */
    function reveal(frameTime: number): void {
      // On a busy page a frame's own time can be long past.
      const onset = Math.max(frameTime, performance.now() - FRAME_MS);
      const clock = startClock(onset, settings.resume_from, settings.resume_min_ms);
      const trial = { settings, game, clock, view, board, signal: playing.signal };
      for (const part of PARTS) part(trial);
      for (const { part } of variationsOf(settings)) part?.(trial);
      game.listen((event) => {
        if (event.type === 'trial_end') endPlay();
        settings.on_event?.(event);
      });
      view.element.classList.remove('hanoi-waiting');
      game.begin(clock.at(onset), clock.onsetAtMs, clock.setBackMs);
      if (game.now.end) return endPlay();
      board.element.dataset.trial = `${settings.trial}`;
      board.element.focus({ preventScroll: true });
      onLive(trial);
    }

    view.element.classList.add('hanoi-waiting');
    display.replaceChildren(view.element);
    // In a window too small for the whole trial, the board and the goal above it come first.
    board.element.scrollIntoView({ block: 'nearest' });
    const frame = requestAnimationFrame(reveal);
    whenRemoved(display, view.element, () => {
      playing.abort();
      cancelAnimationFrame(frame);
      clearTimeout(pause);
    });
  });
}
