import type { SessionContent } from '../../../core/api/participant.ts';
import { element } from '../../plugin/element.ts';
import { actionButton, paragraph } from './screen.ts';

/** A button, and the dialog in which it asks first. Whatever is on screen goes on behind it. */
export function withdrawControl(
  { texts, withdrawal }: SessionContent,
  onConfirm: () => void,
): HTMLElement[] {
  const dialog = element('dialog', { 'aria-labelledby': 'withdraw-title' });

  function open(): void {
    dialog.replaceChildren(
      element('h2', { id: 'withdraw-title' }, texts.withdraw_title),
      paragraph(withdrawal === 'delete-data' ? texts.withdraw_deletes : texts.withdraw_keeps),
      element(
        'div',
        { class: 'buttons' },
        actionButton(texts.withdraw_cancel, () => dialog.close(), 'button primary'),
        actionButton(texts.withdraw_confirm, onConfirm),
      ),
    );
    dialog.showModal();
  }

  // Someone who stays gets the keys back for the board.
  dialog.addEventListener('close', () =>
    document.querySelector<HTMLElement>('[data-trial]')?.focus(),
  );
  return [actionButton(texts.withdraw, open, 'link'), dialog];
}
