// Every screen but the puzzle is a title, some content and some buttons, as a jsPsych trial.
import htmlButtonResponse from '@jspsych/plugin-html-button-response';
import type { Completion } from '../../core/recruiters/recruiters.ts';
import type { Texts } from '../../core/texts/texts.ts';
import { element, type Child } from '../plugin/element.ts';
import FormPlugin from './form-plugin.ts';
import type { Display, TimelineNode } from './timeline.ts';

export interface Screen {
  title?: string;
  body: Child[];
  /** The first is the main one. Without any, the screen stays until it is replaced. */
  buttons?: string[];
  /** Short screens are centred. Long text and forms are `prose`. */
  layout?: 'prose' | 'waiting';
}

/** A wait longer than this gets a screen that explains it. */
const PATIENCE_MS = 3000;

function articleOf({ title, body, layout }: Screen): HTMLElement {
  const heading = title !== undefined && element('h2', {}, title);
  return element('article', { class: layout ?? 'centred', tabindex: -1 }, heading, ...body);
}

function buttonHtml(label: string, index: number): string {
  const style = `jspsych-btn button ${index === 0 ? 'primary' : 'quiet'}`;
  return element('button', { class: style, type: 'button' }, label).outerHTML;
}

/** Classes for the element around a screen and its buttons, as Firefox 115 lacks `:has()`. */
function classesOf({ body, layout }: Screen): string[] {
  const hasWayBack = body.some((child) => child instanceof Element && child.matches('.primary'));
  return ['screen', `screen-${layout ?? 'centred'}`, ...(hasWayBack ? ['has-way-back'] : [])];
}

/** Screen readers and the keyboard start on the new screen. */
export function focusScreen(): void {
  const article = document.querySelector('article');
  (article?.querySelector<HTMLElement>('[autofocus]') ?? article)?.focus({ preventScroll: true });
}

/** A screen to read. Its body becomes HTML, with users' text escaped, so it can have no listeners. */
export function textScreen(screen: Screen): TimelineNode {
  return {
    type: htmlButtonResponse,
    stimulus: articleOf(screen).outerHTML,
    choices: screen.buttons ?? [],
    button_html: buttonHtml,
    button_layout: 'flex',
    css_classes: classesOf(screen),
    on_load: focusScreen,
  };
}

/** A screen whose body has inputs or buttons of its own. It stays while `onSubmit` gives false. */
export function formScreen(screen: Screen, onSubmit?: () => boolean): TimelineNode {
  return {
    type: FormPlugin,
    content: () => articleOf(screen),
    choices: screen.buttons ?? [],
    button_html: buttonHtml,
    on_submit: onSubmit,
    css_classes: classesOf(screen),
    on_load: focusScreen,
  };
}

/** Shows `waiting` while the work goes on, and `stalled` once it has taken too long. */
export async function showWhile<Result>(
  display: Display,
  work: Promise<Result>,
  { waiting, stalled }: { waiting: Screen; stalled: Screen },
): Promise<Result> {
  const first = { ...textScreen({ ...waiting, layout: 'waiting' }), trial_duration: PATIENCE_MS };
  // These screens have no end of their own, but they reject if the display is taken.
  await Promise.race([display.show(first, formScreen(stalled)), work]);
  return work;
}

/** `offer` is added to the screen that says that the server is not answering. */
export function whileConnecting<Result>(
  display: Display,
  work: Promise<Result>,
  { connecting_title: title, connecting_body }: Texts,
  offer: Child[] = [],
): Promise<Result> {
  return showWhile(display, work, {
    waiting: { title, body: [] },
    stalled: { title, body: [paragraph(connecting_body), ...offer] },
  });
}

export function paragraph(text: string): HTMLElement {
  return element('p', {}, text);
}

/** The researcher's Markdown, which the server has rendered. Nothing else becomes markup. */
export function researcherText(html: string): HTMLElement {
  const text = element('div', { class: 'researcher-text' });
  text.innerHTML = html;
  for (const link of text.querySelectorAll('a')) {
    link.target = '_blank';
    link.rel = 'noopener noreferrer';
  }
  return text;
}

/** A button that does not end the screen. */
export function actionButton(label: string, action: () => void, style = 'button'): HTMLElement {
  const button = element('button', { class: style, type: 'button' }, label);
  button.addEventListener('click', action);
  return button;
}

export function copyable(label: string | null, text: string, texts: Texts): HTMLElement {
  const value = element('code', { dir: 'ltr', translate: 'no' }, text);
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

/** The code, form or link that takes a participant back to their recruiter. */
export function wayBack({ code, url, form }: Completion, linkText: string, texts: Texts): Child[] {
  return [
    code !== null && copyable(texts.completion_code, code, texts),
    form !== null && submitForm(form, texts.submit_task),
    url !== null && element('a', { class: 'button primary', href: url, target: '_top' }, linkText),
  ];
}
