// Joins the game, the view, the clock and the inputs for the length of one trial.
import { deadlineOf } from '../../core/trial/rules.ts';
import { fill } from '../../core/texts/fill.ts';
import { startClock, type TrialClock } from './clock.ts';
import { createGame, type Game } from '../../core/trial/game.ts';
import type { GameEvent } from '../../core/events.ts';
import { bindClicks } from './input/click.ts';
import type { Controls } from './input/controls.ts';
import { bindGiveUp } from './input/give-up.ts';
import { bindKeyboard } from './input/keyboard.ts';
import { bindPointer } from './input/pointer.ts';
import { messageFor } from './messages.ts';
import { WARNING_MS } from './meters.ts';
import type { Settings } from './settings.ts';
import { createView, type View } from './view.ts';

interface TrialHooks {
  /** The board is on screen and takes input. */
  onLive: (controls: Controls) => void;
  onDone: (events: readonly GameEvent[]) => void;
}

const FRAME_MS = 17;
const TICK_MS = 50;
/** An input made just before the deadline may reach the page just after it, and still counts. */
const DELIVERY_MS = 50;

function render(view: View, event: GameEvent, { now }: Game, settings: Settings): void {
  const message = messageFor(event, now, settings);
  if (!message) return;
  view.board.show(now.state, now);
  view.meters.showMoves(now.legalMoves);
  view.say(message);
  if (event.type === 'refused_pickup') view.board.refuse(event.from);
  if (event.type === 'move' && !event.legal) view.board.refuse(event.to);
}

function keepTime({ game, clock, signal }: Controls, view: View, settings: Settings): void {
  const { texts } = settings;
  const warnAt = settings.show_countdown ? deadlineOf(settings) - WARNING_MS : Infinity;
  let before = clock.now();

  function tick(): void {
    const time_ms = clock.now();
    const hasJustPassed = (moment: number): boolean => before < moment && moment <= time_ms;
    view.meters.showTime(time_ms);
    if (hasJustPassed(settings.planning_s * 1000) && !game.now.lifted) {
      view.say({ text: texts.planning_over });
    }
    if (hasJustPassed(warnAt))
      view.announce(fill(texts.time_warning, { seconds: WARNING_MS / 1000 }));
    before = time_ms;
    game.tick(time_ms - DELIVERY_MS);
  }

  function onVisibilityChange(): void {
    if (!document.hidden) clock.catchUp();
    game.log({ type: document.hidden ? 'hidden' : 'shown', time_ms: clock.now() });
  }

  const ticker = setInterval(tick, TICK_MS);
  signal.addEventListener('abort', () => clearInterval(ticker));
  document.addEventListener('visibilitychange', onVisibilityChange, { signal });
}

export function runTrial(display: HTMLElement, settings: Settings, hooks: TrialHooks): void {
  const live = new AbortController();
  const game = createGame(settings, settings.resume_from);
  game.listen((event) => {
    render(view, event, game, settings);
    if (event.type === 'trial_end') close();
    settings.on_event?.(event);
  });
  const view = createView(settings, game.now.state);
  const { board } = view;
  let pause: ReturnType<typeof setTimeout> | undefined;

  function close(): void {
    live.abort();
    delete board.element.dataset.trial;
    if (view.giveUpButton) view.giveUpButton.disabled = true;
    pause ??= setTimeout(() => hooks.onDone(game.events), settings.pause_s * 1000);
  }

  function takeInput(clock: TrialClock): void {
    const controls = { board, game, clock, signal: live.signal };
    bindPointer(controls);
    bindClicks(controls);
    bindKeyboard(controls, view.element);
    if (view.giveUpButton) bindGiveUp(controls, view.giveUpButton, settings.texts);
    keepTime(controls, view, settings);
    board.element.dataset.trial = `${settings.trial}`;
    board.element.focus({ preventScroll: true });
    hooks.onLive(controls);
  }

  /** The board is revealed and the onset logged in one go, so that it is never seen unlogged. */
  function reveal(frameTime: number): void {
    // On a busy page a frame's own time can be long past.
    const onset = Math.max(frameTime, performance.now() - FRAME_MS);
    const clock = startClock(onset, settings.resume_from);
    view.meters.showTime(clock.at(onset));
    view.meters.showMoves(game.now.legalMoves);
    view.element.classList.remove('hanoi-waiting');
    game.begin(clock.at(onset), clock.onsetAtMs);
    if (game.now.end) close();
    else takeInput(clock);
  }

  view.element.classList.add('hanoi-waiting');
  display.replaceChildren(view.element);
  const frame = requestAnimationFrame(reveal);

  // jsPsych does not tell a plugin that its trial was ended from outside. It only clears the display.
  const watcher = new MutationObserver(() => {
    if (display.contains(view.element)) return;
    watcher.disconnect();
    live.abort();
    cancelAnimationFrame(frame);
    clearTimeout(pause);
  });
  watcher.observe(display, { childList: true });
}
