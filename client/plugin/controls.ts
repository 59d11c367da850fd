// The buttons and keys that variations add to a trial.
import type { Act } from '../../core/trial/game.ts';
import { element } from './element.ts';
import { actOf } from './input.ts';
import type { LiveTrial } from './live-trial.ts';
import './controls.css';

/** `key` names a key that does the same. It is shown where there is likely to be a keyboard. */
export function controlButton(label: string, key?: string): HTMLButtonElement {
  const hint = key !== undefined && element('kbd', { 'aria-hidden': 'true' }, key);
  return element('button', { class: 'hanoi-button', type: 'button' }, label, hint);
}

/** It counts as it goes down, and leaves the focus where it is, so that play by keyboard goes on. */
export function onPress(
  button: HTMLElement,
  { clock, signal }: LiveTrial,
  listener: (act: Act) => void,
): void {
  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const { pointerType: type } = event;
    const input = type === 'touch' || type === 'pen' ? type : 'mouse';
    listener(actOf(event, clock, { input, gesture: 'tap' }));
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
    const { target, ctrlKey, altKey, metaKey } = event;
    if (event.key.toLowerCase() !== key.toLowerCase() || ctrlKey || altKey || metaKey) return;
    const isForTrial =
      target instanceof Node && (view.element.contains(target) || target.contains(view.element));
    if (!isForTrial || !isWanted()) return;
    event.preventDefault();
    if (event.type === 'keyup') return;
    event.stopPropagation();
    if (!event.repeat) listener(actOf(event, clock, { input: 'keyboard', gesture: 'key' }));
  }

  for (const type of ['keydown', 'keyup'] as const) {
    addEventListener(type, onKeyEvent, { capture: true, signal });
  }
}
