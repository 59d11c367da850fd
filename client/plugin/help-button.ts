// A button below the board with which the participant asks for help, and its key.
import type { Act } from '../../core/trial/game.ts';
import { isInterrupted } from '../../core/trial/waits.ts';
import { controlButton, onKey, onPress } from './controls.ts';
import { element } from './element.ts';
import type { LiveTrial } from './live-trial.ts';

/** `key` is a capital letter that names no peg. Returns the button's label, to be filled in. */
export function addHelpButton(
  trial: LiveTrial,
  key: string,
  onAsk: (act: Act) => void,
): HTMLElement {
  const { view, game, signal } = trial;
  const label = element('span');
  const button = controlButton('', key);
  button.prepend(label);
  button.setAttribute('aria-keyshortcuts', key);
  onPress(button, trial, onAsk);
  onKey(key, trial, onAsk, () => !isInterrupted(game.now));
  signal.addEventListener('abort', () => (button.disabled = true));

  const row =
    view.element.querySelector('.hanoi-help') ??
    element('div', { class: 'hanoi-controls hanoi-help' });
  row.append(button);
  view.element.querySelector('.hanoi-message')?.after(row);
  return label;
}
