// A button below the board with which the participant asks for help, and its key.
import type { Act } from '../../core/trial/game.ts';
import { isInterrupted } from '../../core/trial/waits.ts';
import { element } from './element.ts';
import { actOf } from './input.ts';
import type { LiveTrial } from './live-trial.ts';
import './help-button.css';

function rowIn(root: HTMLElement): Element {
  const row = root.querySelector('.hanoi-help') ?? element('div', { class: 'hanoi-help' });
  root.querySelector('.hanoi-message')?.after(row);
  return row;
}

/** `key` is a capital letter that names no peg. */
export function addHelpButton(
  { view, game, clock, signal }: LiveTrial,
  key: string,
  onAsk: (act: Act) => void,
): HTMLButtonElement {
  const button = element('button', { type: 'button', 'aria-keyshortcuts': key });
  // A click does not say which device made it in every browser.
  let device: Act['input'];

  function ask(event: Event, input: Act['input']): void {
    if (!isInterrupted(game.now)) onAsk(actOf(event, clock, { input }));
  }

  function onPointerDown(event: PointerEvent): void {
    const { pointerType: type } = event;
    device = type === 'touch' || type === 'pen' ? type : 'mouse';
  }

  function onClick(event: MouseEvent): void {
    ask(event, device ?? 'assistive');
    device = undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { target, ctrlKey, altKey, metaKey, repeat } = event;
    if (target === button) device = 'keyboard';
    const isTyping = target instanceof Element && target.matches('input, textarea, select');
    if (isTyping || ctrlKey || altKey || metaKey || repeat) return;
    if (event.key.toUpperCase() === key) ask(event, 'keyboard');
  }

  button.addEventListener('pointerdown', onPointerDown, { signal });
  button.addEventListener('click', onClick, { signal });
  // The focus stays where the participant plays.
  button.addEventListener('mousedown', (event) => event.preventDefault(), { signal });
  document.addEventListener('keydown', onKeyDown, { signal });
  signal.addEventListener('abort', () => (button.disabled = true));
  rowIn(view.element).append(button);
  return button;
}
