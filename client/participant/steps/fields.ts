// The inputs of each type of question, and what is wrong with an answer.
import { LIMITS } from '../../../core/limits.ts';
import {
  answerKindOf,
  hasPoints,
  itemKey,
  scalePoints,
  type Given,
  type Point,
  type Question,
  type QuestionType,
} from '../../../core/study/questions.ts';
import { fill } from '../../../core/texts/fill.ts';
import type { QuestionTexts } from '../../../core/texts/texts.ts';
import { element, type Child } from '../../plugin/element.ts';
import { typedNumber } from './typed-number.ts';

/** Read before a translator can change it. */
const LANGUAGE = document.documentElement.lang;
/** How many small letters fit across a phone, in a row of buttons. */
const LETTERS_IN_ROW = 42;

interface Control {
  element: HTMLElement;
  /** NaN for what should be a number and is not. It never reads words that a translator changes. */
  answer(): Given;
  /** A key was pressed that may be a shortcut to an answer. */
  press?(key: string): void;
}

/** Takes one answer: to a question, or to one item of a scale. */
export interface Field extends Control {
  key: string;
  question: Question;
  showMistake(text: string | null): void;
}

type MakeControl = (question: Question, name: string, prompt: Child[]) => Control;

const choiceControl: MakeControl = ({ type, choices }, name, prompt) => {
  const inputs = choices.map(() =>
    element('input', { type: type === 'choice' ? 'radio' : 'checkbox', name }),
  );
  const labels = inputs.map((input, index) =>
    element('label', { class: 'choice' }, input, choices[index] ?? ''),
  );
  return {
    element: element('fieldset', {}, element('legend', {}, ...prompt), ...labels),
    answer() {
      const chosen = choices.filter((_, index) => inputs[index]?.checked);
      return type === 'choice' || chosen.length === 0 ? (chosen[0] ?? null) : chosen;
    },
  };
};

const numberControl: MakeControl = ({ type, min }, name, prompt) => {
  // An iPhone's number pad has no minus.
  const inputmode = (min ?? -1) >= 0 && (type === 'integer' ? 'numeric' : 'decimal');
  const input = element('input', { type: 'text', inputmode, name, autocomplete: 'off' });
  return {
    element: element('label', { class: 'number' }, ...prompt, input),
    answer: () => (input.value.trim() === '' ? null : typedNumber(input.value, LANGUAGE)),
  };
};

const textControl: MakeControl = (_, name, prompt) => {
  const input = element('textarea', { name, rows: 4, dir: 'auto', maxlength: LIMITS.fieldLength });
  return {
    element: element('label', {}, ...prompt, input),
    answer: () => input.value.trim() || null,
  };
};

/** It goes by a phone's width on every screen, so that all participants see the same buttons. */
function labelsFit(points: readonly Point[]): boolean {
  const words = points.flatMap(({ label }) => label?.split(/\s/) ?? []);
  const longest = Math.max(...words.map(({ length }) => length));
  return points.every(({ label }) => label) && longest * points.length <= LETTERS_IN_ROW;
}

const numeral = (value: number): HTMLElement =>
  element('span', { translate: 'no', dir: 'ltr' }, `${value}`.replace('-', '−'));

/** Radio buttons, so that Tab, the arrow keys and screen readers work as people expect. */
const pointsControl: MakeControl = (question, name, prompt) => {
  const points = scalePoints(question);
  const isWorded = labelsFit(points);
  const radios = points.map(() => element('input', { type: 'radio', name }));
  const buttons = points.map(({ value, label }, at) => {
    const unseen = element('span', { class: 'unseen' }, ` ${label ?? ''}`);
    const face = element('span', {}, ...(isWorded ? [label] : [numeral(value), unseen]));
    return element('label', {}, radios[at] ?? null, face);
  });
  const row = element('div', { class: isWorded ? 'points worded' : 'points' }, ...buttons);
  // With a point of 10, its first digit would choose 1.
  const takesDigits = !isWorded && points.every(({ value }) => value >= 0 && value <= 9);
  function press(key: string): void {
    const radio = radios[points.findIndex(({ value }) => takesDigits && `${value}` === key)];
    radio?.focus();
    radio?.click();
  }
  const ends = [points[0], points.at(-1)].map((end) => element('span', {}, end?.label ?? ''));
  const hasEnds = !isWorded && question.labels.length > 0;
  return {
    element: element(
      'fieldset',
      {},
      element('legend', {}, ...prompt),
      row,
      hasEnds && element('div', { class: 'ends', 'aria-hidden': 'true' }, ...ends),
    ),
    answer: () => points[radios.findIndex((radio) => radio.checked)]?.value ?? null,
    press,
  };
};

/** What the numbered buttons stand for, where their labels are too long to go on them. */
function legendOf(question: Question): Child {
  const points =
    hasPoints(question.type) && question.labels.length > 2 ? scalePoints(question) : [];
  if (points.length === 0 || labelsFit(points)) return null;
  const entries = points.map(({ value, label }) =>
    element('span', {}, numeral(value), ` ${label}`),
  );
  return element('p', { class: 'legend', 'aria-hidden': 'true' }, ...entries);
}

const CONTROLS: Record<QuestionType, MakeControl> = {
  choice: choiceControl,
  'multi-select': choiceControl,
  number: numberControl,
  integer: numberControl,
  text: textControl,
  rating: pointsControl,
  scale: pointsControl,
};

function createField(question: Question, key: string, prompt: Child[]): Field {
  const name = `question-${key}`;
  const control = CONTROLS[question.type](question, name, prompt);
  const mistake = element('p', { class: 'mistake', id: `${name}-mistake` });
  const inputs = control.element.querySelectorAll('input, textarea');
  for (const input of inputs) input.setAttribute('aria-describedby', mistake.id);
  control.element.addEventListener('input', () => mistake.replaceChildren());
  return {
    ...control,
    key,
    question,
    element: element('div', { class: 'question' }, control.element, mistake),
    showMistake: (text) => (mistake.textContent = text),
  };
}

/** A question as it is shown, and its fields. */
export function showQuestion(
  question: Question,
  texts: QuestionTexts,
): { element: HTMLElement; fields: Field[] } {
  const { id, type, text, required } = question;
  const optional = !required && element('small', {}, ` (${texts.answer_optional})`);
  if (type !== 'scale') {
    const hint =
      type === 'multi-select' && element('small', { class: 'hint' }, texts.answer_several);
    const field = createField(question, id, [text, optional, hint]);
    field.element.querySelector('legend')?.after(legendOf(question) || '');
    return { element: field.element, fields: [field] };
  }
  const fields = question.items.map((item, at) =>
    createField(question, itemKey(id, at + 1), [item.text, !text && optional]),
  );
  const stem = text !== '' && element('h3', {}, text, optional);
  const items = fields.map((field) => field.element);
  return {
    element: element('div', { class: 'scale' }, stem, legendOf(question), ...items),
    fields,
  };
}

export function mistakeIn(field: Field, texts: QuestionTexts): string | null {
  const { type, required, min, max } = field.question;
  const answer = field.answer();
  if (answer === null) return required ? texts.answer_required : null;
  if (typeof answer === 'string') return null;
  const [amount, tooLow, tooHigh] = Array.isArray(answer)
    ? [answer.length, texts.answer_too_few, texts.answer_too_many]
    : [answer, texts.answer_too_low, texts.answer_too_high];
  if (answerKindOf(type) === 'integer' && !Number.isInteger(amount)) return texts.answer_not_whole;
  if (!Number.isFinite(amount)) return texts.answer_not_number;
  if (min !== null && amount < min) return fill(tooLow, { min });
  return max !== null && amount > max ? fill(tooHigh, { max }) : null;
}
