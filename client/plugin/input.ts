// The ways to play. Each turns a device's events into the game's actions, and knows no rules.
import { pegOf, type Peg } from '../../core/puzzle/state.ts';
import type { Act } from '../../core/trial/game.ts';
import { stampOf, type TrialClock } from './clock.ts';
import type { LiveTrial } from './live-trial.ts';

export function actOf(event: Event, clock: TrialClock, how: Pick<Act, 'input' | 'gesture'>): Act {
  return {
    time_ms: clock.at(stampOf(event)),
    ...how,
    ...(!event.isTrusted && { synthetic: true }),
  };
}

export const pointerOf = ({ pointerType: type }: PointerEvent): Act['input'] =>
  type === 'touch' || type === 'pen' ? type : 'mouse';

/** A browser's shortcut is not meant for the trial, nor is a key pressed elsewhere on the page. */
export function isForTrial(event: KeyboardEvent, trial: HTMLElement): boolean {
  const { target, ctrlKey, altKey, metaKey } = event;
  if (ctrlKey || altKey || metaKey || !(target instanceof Node)) return false;
  return trial.contains(target) || target.contains(trial);
}

/** A peg's button, or that of a piece which can be tried by itself. */
interface Target {
  peg: Peg;
  disk?: number;
}

/** Listens to every button of the board. */
function onTargets<Type extends 'pointerdown' | 'click'>(
  { board, game, signal }: LiveTrial,
  type: Type,
  listener: (target: Target, event: HTMLElementEventMap[Type]) => void,
): void {
  for (const [peg, button] of board.pegElements) {
    button.addEventListener(type, (event) => listener({ peg }, event), { signal });
  }
  for (const [disk, piece] of board.pieceElements) {
    piece.addEventListener(
      type,
      (event) => listener({ peg: pegOf(game.now.state, disk), disk }, event),
      { signal },
    );
  }
}

/**
 * Where any piece can be tried, a peg alone lifts nothing, as that would show which piece may leave
 * it. The focus goes to the next of its pieces instead.
 */
function choose({ board, game, view, settings }: LiveTrial, { peg, disk }: Target, act: Act): void {
  const { state, lifted } = game.now;
  const pieces = [...board.pieceElements]
    .filter(([each]) => pegOf(state, each) === peg)
    .map(([, piece]) => piece);
  if (disk || lifted || pieces.length === 0) {
    if (act.input === 'keyboard') board.pegElements.get(peg)?.focus();
    return game.choose(peg, act, disk);
  }
  const focused = pieces.findIndex((piece) => piece === document.activeElement);
  pieces[(focused + 1) % pieces.length]?.focus();
  if (focused < 0) view.say({ text: settings.texts.choose_piece });
}

interface Press {
  start: PointerEvent;
  startedAt: number;
  peg: Peg;
  /** The disk was in the air before this press, so a tap puts it back. */
  wasLifted: boolean;
  dragging: boolean;
}

const DRAG_PX = 10;
/** A press this short that ends on its own peg is a tap, even if the hand slipped. */
const QUICK_TAP_MS = 250;

/** Dragging, and tapping one peg and then another. Both begin with a press that lifts the disk. */
export function bindPointer(trial: LiveTrial): void {
  const { board, game, clock, signal } = trial;
  let press: Press | null = null;

  function act(event: PointerEvent, gesture?: Act['gesture']): Act {
    return actOf(event, clock, { input: pointerOf(event), ...(gesture && { gesture }) });
  }

  /** The press that this event belongs to, if its disk is still in the air. */
  function pressOf({ pointerId }: PointerEvent): Press | null {
    if (press?.peg !== game.now.lifted) press = null;
    return press?.start.pointerId === pointerId ? press : null;
  }

  function onDown({ peg, disk }: Target, event: PointerEvent): void {
    // A second finger may tap while the first still rests, but must not disturb a drag.
    const disturbsDrag = !pressOf(event) && press?.dragging === true;
    if (event.button !== 0 || disturbsDrag) return;
    const changesPiece = disk && game.now.lifted === peg && disk !== game.now.namedDisk;
    if (changesPiece) game.putBack(act(event, 'tap'));
    const { lifted } = game.now;
    if (lifted !== peg) choose(trial, { peg, disk }, act(event, lifted ? 'tap' : undefined));
    const isLifted = game.now.lifted === peg;
    const startedAt = stampOf(event);
    press = isLifted
      ? { start: event, startedAt, peg, wasLifted: lifted === peg, dragging: false }
      : null;
  }

  function hasTravelled({ start }: Press, event: PointerEvent): boolean {
    return Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_PX;
  }

  function onMove(event: PointerEvent): void {
    const current = pressOf(event);
    if (!current) return;
    current.dragging ||= hasTravelled(current, event);
    if (current.dragging) board.carry(event);
  }

  function onUp(event: PointerEvent): void {
    const current = pressOf(event);
    if (!current) return;
    press = null;
    const dragged = current.dragging || hasTravelled(current, event);
    const target = dragged ? board.pegNear(event) : current.peg;
    const wasQuick = stampOf(event) - current.startedAt < QUICK_TAP_MS;
    const isTap = !dragged || (target === current.peg && wasQuick);

    if (!isTap) game.choose(target ?? current.peg, act(event, 'drag'));
    else if (current.wasLifted) game.putBack(act(event, 'tap'));
    else board.show(game.now.state, game.now);
  }

  function onCancel(event: PointerEvent): void {
    if (pressOf(event)) game.putBack(act(event, 'drag'));
  }

  onTargets(trial, 'pointerdown', onDown);
  addEventListener('pointermove', onMove, { signal });
  addEventListener('pointerup', onUp, { signal });
  addEventListener('pointercancel', onCancel, { signal });
  // Someone who holds a disk while thinking must not get the long-press menu. And Chrome takes a
  // fast drag for a fling, whatever `touch-action` says, and spends the next tap on stopping it.
  for (const type of ['contextmenu', 'touchmove']) {
    board.element.addEventListener(type, (event) => event.preventDefault(), { signal });
  }
}

/** A pointer's own click comes at most this long after its release. */
const CLICK_AFTER_RELEASE_MS = 700;

/** Clicks that no pointer made: screen readers, switches, voice control and scripts send these. */
export function bindClicks(trial: LiveTrial): void {
  const { clock, signal } = trial;
  let release: { isTrusted: boolean; at: number } | null = null;

  const isFromPointer = (click: Event): boolean =>
    click.isTrusted === release?.isTrusted && stampOf(click) - release.at < CLICK_AFTER_RELEASE_MS;

  function onRelease(event: Event): void {
    release = { isTrusted: event.isTrusted, at: stampOf(event) };
  }

  addEventListener('pointerup', onRelease, { signal });
  onTargets(trial, 'click', (target, event) => {
    if (isFromPointer(event)) return;
    choose(trial, target, actOf(event, clock, { input: 'assistive', gesture: 'tap' }));
  });
}

const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A peg's number or letter chooses it. So do Enter and Space, once Tab or an arrow has reached it. */
export function bindKeyboard(trial: LiveTrial): void {
  const { view, board, game, clock, signal } = trial;
  const pegs = [...board.pegElements.keys()];
  const buttons = [...board.pegElements.values()];

  function focusedTarget(): Target | undefined {
    const hasFocus = ([, each]: [unknown, Element]): boolean => each === document.activeElement;
    const [disk] = [...board.pieceElements].find(hasFocus) ?? [];
    const [peg] = [...board.pegElements].find(hasFocus) ?? [];
    return disk ? { peg: pegOf(game.now.state, disk), disk } : peg && { peg };
  }

  function chosenTarget({ key, code }: KeyboardEvent): Target | undefined {
    if (key === 'Enter' || key === ' ') return focusedTarget();
    // The physical key counts too, as a French keyboard needs Shift for its digits.
    const named = pegs.find(
      (peg, index) =>
        key.toUpperCase() === peg || key === `${index + 1}` || code === `Digit${index + 1}`,
    );
    return named && { peg: named };
  }

  function moveFocus(step: number): void {
    const from = focusedTarget()?.peg;
    buttons.at(from ? (pegs.indexOf(from) + step) % buttons.length : 0)?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const isInField =
      event.target instanceof Element && event.target.matches('input, textarea, select');
    if (isInField || !isForTrial(event, view.element)) return;
    const act = actOf(event, clock, { input: 'keyboard', gesture: 'key' });
    const step = ARROW_STEPS[event.key];
    const target = chosenTarget(event);
    if (event.key === 'Escape') return game.putBack(act);
    if (step) moveFocus(step);
    if (step || target) event.preventDefault();
    if (target && !event.repeat) choose(trial, target, act);
  }

  // Firefox clicks a button when Space is released, even if the key's press was cancelled.
  function onKeyUp(event: KeyboardEvent): void {
    if (event.key === ' ') event.preventDefault();
  }

  document.addEventListener('keydown', onKeyDown, { signal });
  for (const button of buttons) button.addEventListener('keyup', onKeyUp, { signal });
}

/** Giving up takes two presses, so that a stray touch cannot end a trial. Playing on cancels it. */
export function bindGiveUp({ settings, view, board, game, clock, signal }: LiveTrial): void {
  const { texts } = settings;
  const button = view.giveUpButton;
  if (!button) return;
  let armed = false;

  const setArmed = (value: boolean): void => {
    if (value === armed) return;
    armed = value;
    button.textContent = armed ? texts.give_up_confirm : texts.give_up;
    button.classList.toggle('hanoi-armed', armed);
  };

  function onClick(event: MouseEvent): void {
    if (!armed) setArmed(true);
    // A double click counts as one press.
    else if (event.detail < 2) game.giveUp(clock.at(stampOf(event)));
  }

  /** A key that is held counts as one press too. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  }

  button.addEventListener('click', onClick, { signal });
  button.addEventListener('keydown', onKeyDown, { signal });
  signal.addEventListener('abort', () => (button.disabled = true));
  for (const type of ['pointerdown', 'focusin']) {
    board.element.addEventListener(type, () => setArmed(false), { signal });
  }
}
