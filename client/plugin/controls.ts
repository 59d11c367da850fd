// The buttons and keys that variations add to a trial.
import type { Act } from '../../core/trial/game.ts';
import { isInterrupted } from '../../core/trial/waits.ts';
import { element } from './element.ts';
import { actOf, isForTrial, pointerOf } from './input.ts';
import type { LiveTrial } from './live-trial.ts';
import './controls.css';

/** `key` names a key that does the same. It is shown where there is likely to be a keyboard. */
export function controlButton(label: string, key?: string): HTMLButtonElement {
  const hint = key !== undefined && element('kbd', { 'aria-hidden': 'true' }, key);
  return element('button', { class: 'hanoi-button', type: 'button' }, label, hint);
}

/**
 * A press counts as the button goes down, and leaves the focus where it is, so that play by keyboard
 * goes on. The button is disabled when play ends.
 */
export function onPress(
  button: HTMLButtonElement,
  { clock, signal }: LiveTrial,
  listener: (act: Act) => void,
): void {
  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    listener(actOf(event, clock, { input: pointerOf(event), gesture: 'tap' }));
  }

  /** A pointer's click has been counted already, or began on whatever was here before. */
  function onClick(event: MouseEvent): void {
    if (event.detail === 0) listener(actOf(event, clock, { input: 'assistive', gesture: 'tap' }));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    if (!event.repeat) listener(actOf(event, clock, { input: 'keyboard', gesture: 'key' }));
  }

  signal.addEventListener('abort', () => (button.disabled = true));
  button.addEventListener('pointerdown', onPointerDown, { signal });
  button.addEventListener('click', onClick, { signal });
  button.addEventListener('keydown', onKeyDown, { signal });
  button.addEventListener('keyup', (event) => event.key === ' ' && event.preventDefault(), {
    signal,
  });
  for (const type of ['mousedown', 'contextmenu']) {
    button.addEventListener(type, (event) => event.preventDefault(), { signal });
  }
}

/** Takes a key before the board and any field can, unless the focus is elsewhere on the page. */
export function onKey(
  key: string,
  { view, clock, signal }: LiveTrial,
  listener: (act: Act) => void,
  isWanted = (): boolean => true,
): void {
  function onKeyEvent(event: KeyboardEvent): void {
    if (event.key.toLowerCase() !== key.toLowerCase()) return;
    if (!isForTrial(event, view.element) || !isWanted()) return;
    event.preventDefault();
    if (event.type === 'keyup') return;
    event.stopPropagation();
    if (!event.repeat) listener(actOf(event, clock, { input: 'keyboard', gesture: 'key' }));
  }

  for (const type of ['keydown', 'keyup'] as const) {
    addEventListener(type, onKeyEvent, { capture: true, signal });
  }
}

/**
 * A button below the board with which the participant asks for help. `key` is a capital letter that
 * names no peg. Returns the button's label, to be filled in.
 */
export function addHelpButton(
  trial: LiveTrial,
  key: string,
  onAsk: (act: Act) => void,
): HTMLElement {
  const { view, game } = trial;
  const label = element('span');
  const button = controlButton('', key);
  button.prepend(label);
  button.setAttribute('aria-keyshortcuts', key);
  onPress(button, trial, onAsk);
  onKey(key, trial, onAsk, () => !isInterrupted(game.now));

  const row =
    view.element.querySelector('.hanoi-help') ??
    element('div', { class: 'hanoi-controls hanoi-help' });
  row.append(button);
  // The button for tones is pressed in a hurry, so it stays nearer the board.
  (view.element.querySelector('.hanoi-secondary') ?? view.message).after(row);
  return label;
}
