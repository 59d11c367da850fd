// Steps that ask questions: the questionnaires and the comprehension check.
import type { EventOf } from '../../../core/events.ts';
import { LIMITS } from '../../../core/limits.ts';
import type { ComprehensionStep, QuestionsStep } from '../../../core/procedure/questions.ts';
import type { ComprehensionQuestion, Question } from '../../../core/study/study.ts';
import { fill } from '../../../core/texts/fill.ts';
import type { Texts } from '../../../core/texts/texts.ts';
import { element, type Child } from '../../plugin/element.ts';
import { formScreen, type Screen } from '../screens.ts';
import { savedDraft, saveDraft } from '../storage.ts';
import type { ButtonData, Timeline, TimelineNode } from '../timeline.ts';
import type { StepContext } from './steps.ts';
import { readingScreen } from './text.ts';
import { typedNumber } from './typed-number.ts';
import './questions.css';

type Answers = EventOf<'answers'>['answers'];

/** Read before a translator can change it. */
const LANGUAGE = document.documentElement.lang;

interface Control {
  element: HTMLElement;
  /** Null if there is none, and NaN for what should be a number and is not. */
  answer(): Answers[string];
}

interface Field extends Control {
  question: Question;
  showMistake(text: string | null): void;
}

function choiceControl({ choices }: Question, name: string, prompt: Child[]): Control {
  const radios = choices.map(() => element('input', { type: 'radio', name }));
  const labels = radios.map((radio, index) =>
    element('label', { class: 'choice' }, radio, choices[index] ?? ''),
  );
  return {
    element: element('fieldset', {}, element('legend', {}, ...prompt), ...labels),
    answer: () => choices[radios.findIndex((radio) => radio.checked)] ?? null,
  };
}

function numberControl({ min }: Question, name: string, prompt: Child[]): Control {
  // An iPhone's number pad has no minus.
  const inputmode = (min ?? -1) >= 0 && 'decimal';
  const input = element('input', { type: 'text', inputmode, name, autocomplete: 'off' });
  return {
    element: element('label', { class: 'number' }, ...prompt, input),
    answer: () => (input.value.trim() === '' ? null : typedNumber(input.value, LANGUAGE)),
  };
}

function textControl(_: Question, name: string, prompt: Child[]): Control {
  const input = element('textarea', { name, rows: 4, dir: 'auto', maxlength: LIMITS.fieldLength });
  return {
    element: element('label', {}, ...prompt, input),
    answer: () => input.value.trim() || null,
  };
}

const CONTROLS = { choice: choiceControl, number: numberControl, text: textControl };

function createField(question: Question, index: number, texts: Texts): Field {
  const name = `question-${index}`;
  const optional = !question.required && element('small', {}, ` (${texts.answer_optional})`);
  const control = CONTROLS[question.type](question, name, [question.text, optional]);
  const mistake = element('p', { class: 'mistake', id: `${name}-mistake` });
  const inputs = control.element.querySelectorAll('input, textarea');
  for (const input of inputs) input.setAttribute('aria-describedby', mistake.id);
  control.element.addEventListener('input', () => mistake.replaceChildren());
  return {
    ...control,
    question,
    element: element('div', { class: 'question' }, control.element, mistake),
    showMistake: (text) => (mistake.textContent = text),
  };
}

function mistakeIn(field: Field, texts: Texts): string | null {
  const { required, min, max } = field.question;
  const answer = field.answer();
  if (answer === null) return required ? texts.answer_required : null;
  if (typeof answer !== 'number') return null;
  if (!Number.isFinite(answer)) return texts.answer_not_number;
  if (min !== null && answer < min) return fill(texts.answer_too_low, { min });
  return max !== null && answer > max ? fill(texts.answer_too_high, { max }) : null;
}

/** Shows each field's mistake, and goes to the first. True if there is none. */
function passes(fields: Field[], mistakeOf: (field: Field) => string | null): boolean {
  for (const field of fields) field.showMistake(mistakeOf(field));
  const first = fields.find((field) => mistakeOf(field) !== null);
  first?.element.querySelector<HTMLElement>(':checked, input, textarea')?.focus();
  return first === undefined;
}

function answersOf(fields: Field[]): Answers {
  return Object.fromEntries(fields.map((field) => [field.question.id, field.answer()]));
}

/** Brings back what was typed and chosen in this form before a reload, and keeps each change. */
function keepDraft(session: string, form: string, body: HTMLElement[]): void {
  const inputs = body.flatMap((part) => [
    ...part.querySelectorAll<HTMLInputElement>('input, textarea'),
  ]);
  const draft = savedDraft(session);
  for (const [index, input] of inputs.entries()) {
    const value = draft?.form === form ? draft.values[index] : undefined;
    if (typeof value === 'string') input.value = value;
    else input.checked = value === true;
    input.addEventListener('input', () => {
      const values = inputs.map((each) => (each.type === 'radio' ? each.checked : each.value));
      saveDraft(session, { form, values });
    });
  }
}

/** `onAnswers` gets every complete set of answers. A question with an `answer` must get that one. */
function questionForm(
  { title, buttons }: Pick<Screen, 'title' | 'buttons'>,
  questions: readonly (Question | ComprehensionQuestion)[],
  { content: { texts }, session }: StepContext['plan'],
  onAnswers: (answers: Answers) => void,
): TimelineNode {
  const fields = questions.map((question, index) =>
    createField(
      { type: 'choice', min: null, max: null, required: true, ...question },
      index,
      texts,
    ),
  );
  const isWrong = (field: Field): boolean =>
    'answer' in field.question && field.question.answer !== field.answer();

  const body = fields.map((field) => field.element);
  keepDraft(session, JSON.stringify([title, questions]), body);
  return formScreen({ title, body, buttons, layout: 'prose' }, () => {
    if (!passes(fields, (field) => mistakeIn(field, texts))) return false;
    onAnswers(answersOf(fields));
    saveDraft(session, null);
    return passes(fields, (field) => (isWrong(field) ? texts.comprehension_wrong : null));
  });
}

export function questionsTimeline(
  { form, questions }: QuestionsStep,
  { plan, record }: StepContext,
): Timeline {
  const { texts } = plan.content;
  const screen = { title: texts[`questions_${form}_title`], buttons: [texts.continue] };
  return [
    questionForm(screen, questions, plan, (answers) => record({ type: 'answers', form, answers })),
  ];
}

export function comprehensionTimeline(
  { questions }: ComprehensionStep,
  { plan, record }: StepContext,
): Timeline {
  const { texts, instructions_html } = plan.content;
  const buttons = [texts.continue, texts.comprehension_reread];
  const check = questionForm(
    { title: texts.comprehension_title, buttons },
    questions,
    plan,
    (answers) => record({ type: 'answers', form: 'comprehension', answers }),
  );
  let wantsToReread = false;
  return [
    { ...check, on_finish: ({ response }: ButtonData) => (wantsToReread = response === 1) },
    {
      timeline: (instructions_html ?? [null]).map((html) => readingScreen(html, texts)),
      conditional_function: () => wantsToReread,
    },
  ];
}
