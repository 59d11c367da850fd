// The code, link or form that takes a participant back to their recruiter.
import type { Completion } from '../../../core/recruiters/recruiters.ts';
import type { Texts } from '../../../core/texts/texts.ts';
import { element, type Child } from '../../plugin/element.ts';
import { actionButton } from './screen.ts';

export function copyable(label: string | null, text: string, texts: Texts): HTMLElement {
  const value = element('code', { dir: 'ltr' }, text);
  const button = actionButton(texts.copy, () => {
    getSelection()?.selectAllChildren(value);
    // The Clipboard API needs HTTPS. If this fails too, the text is at least selected.
    if (document.execCommand('copy')) button.textContent = texts.copied;
  });
  return element(
    'div',
    { class: label ? 'copyable code' : 'copyable' },
    label && element('span', {}, label),
    value,
    button,
  );
}

function submitForm({ action, fields }: NonNullable<Completion['form']>, label: string): Child {
  return element(
    'form',
    { method: 'post', action },
    ...Object.entries(fields).map(([name, value]) =>
      element('input', { type: 'hidden', name, value }),
    ),
    element('button', { class: 'button primary' }, label),
  );
}

export function wayBack({ code, url, form }: Completion, linkText: string, texts: Texts): Child[] {
  return [
    code !== null && copyable(texts.completion_code, code, texts),
    form !== null && submitForm(form, texts.submit_task),
    url !== null && element('a', { class: 'button primary', href: url }, linkText),
  ];
}
