// Steps that ask questions: the questionnaires and the comprehension check.
import type { EventOf } from '../../../core/events.ts';
import { LIMITS } from '../../../core/limits.ts';
import type { ComprehensionStep, QuestionsStep } from '../../../core/procedure/questions.ts';
import { questionWithDefaults } from '../../../core/study/defaults.ts';
import type { Question } from '../../../core/study/questions.ts';
import type { QuestionTexts } from '../../../core/texts/texts.ts';
import { stampOf } from '../../plugin/clock.ts';
import { focusScreen, formScreen, type Screen } from '../screens.ts';
import { savedDraft, saveDraft } from '../storage.ts';
import type { ButtonData, Timeline, TimelineNode } from '../timeline.ts';
import { mistakeIn, showQuestion, type Field } from './fields.ts';
import type { StepContext } from './steps.ts';
import { readingScreen } from './text.ts';
import './questions.css';

type FilledForm = Pick<EventOf<'answers'>, 'answers' | 'rt_ms' | 'resumed'>;

interface Form extends Pick<Screen, 'title' | 'buttons'> {
  /** Tells it from the session's other forms. */
  name: unknown;
  questions: readonly Question[];
  /** Gets every complete set of answers. */
  send: (filled: FilledForm) => void;
  /** What keeps a form on screen after it has been sent. */
  objectionTo?: (field: Field) => string | null;
}

/** Shows each field's mistake, and goes to the first. True if there is none. */
function checkFields(fields: Field[], mistakeOf: (field: Field) => string | null): boolean {
  for (const field of fields) field.showMistake(mistakeOf(field));
  const first = fields.find((field) => mistakeOf(field) !== null);
  first?.element.querySelector<HTMLElement>(':checked, input, textarea')?.focus();
  first?.element.scrollIntoView({ block: 'center' });
  return first === undefined;
}

/**
 * Call when the form appears. It brings back what was typed and chosen before a reload, and keeps
 * and times each change. Returns the function that reads the form.
 */
function keepDraft(session: string, form: string, fields: Field[]): () => FilledForm {
  const inputs = fields.flatMap((field) => [
    ...field.element.querySelectorAll<HTMLInputElement>('input, textarea'),
  ]);
  const saved = savedDraft(session);
  const draft = saved?.form === form ? saved : null;
  for (const [index, input] of inputs.entries()) {
    const value = draft?.values[index];
    if (typeof value === 'string') input.value = value;
    else input.checked = value === true;
  }

  const { shownAtMs = Date.now(), times = {} } = draft ?? {};
  // A wall clock that was set back must not put an answer before an earlier one.
  const onset = performance.now() - Math.max(0, Date.now() - shownAtMs, ...Object.values(times));
  function save(): void {
    const isTicked = ({ type }: HTMLInputElement): boolean =>
      type === 'radio' || type === 'checkbox';
    const values = inputs.map((input) => (isTicked(input) ? input.checked : input.value));
    saveDraft(session, { form, values, shownAtMs, times });
  }
  save();
  for (const { key, element } of fields) {
    element.addEventListener('input', (event) => {
      // The server would refuse the whole form for one impossible time.
      times[key] = Math.min(Math.max(0, Math.round(stampOf(event) - onset)), LIMITS.timeMs);
      save();
    });
  }
  return () => ({
    answers: Object.fromEntries(fields.map((field) => [field.key, field.answer()])),
    rt_ms: times,
    ...(draft && { resumed: true }),
  });
}

/** A field that is alone needs no focus, whose ring would draw the eye to one of its buttons. */
function takeShortcuts(fields: Field[]): void {
  document.querySelector('article')?.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isMeant = ({ element }: Field): boolean => element.contains(document.activeElement);
    (fields.length === 1 ? fields[0] : fields.find(isMeant))?.press?.(event.key);
  });
}

function questionForm(form: Form, { content, session }: StepContext['plan']): TimelineNode {
  const texts = content.texts as QuestionTexts;
  const { name, title, buttons, questions, send, objectionTo } = form;
  const shown = questions.map((question) => showQuestion(question, texts));
  const fields = shown.flatMap((question) => question.fields);
  const body = shown.map((question) => question.element);
  let read = (): FilledForm => ({ answers: {} });

  function submit(): boolean {
    if (!checkFields(fields, (field) => mistakeIn(field, texts))) return false;
    send(read());
    saveDraft(session, null);
    return !objectionTo || checkFields(fields, objectionTo);
  }

  return {
    ...formScreen({ title, body, buttons, layout: 'prose' }, submit),
    on_load() {
      read = keepDraft(session, JSON.stringify([name, fields.map(({ key }) => key)]), fields);
      focusScreen();
      takeShortcuts(fields);
    },
  };
}

export function questionsTimeline(
  { name, questions }: QuestionsStep,
  { plan, record }: StepContext,
): Timeline {
  const texts = plan.content.texts as QuestionTexts;
  const form: Form = {
    name,
    title: texts[`questions_${name.form}_title`],
    buttons: [texts.continue],
    questions,
    send: (filled) => record({ type: 'answers', ...name, ...filled }),
  };
  return [questionForm(form, plan)];
}

export function comprehensionTimeline(
  { questions }: ComprehensionStep,
  { plan, record }: StepContext,
): Timeline {
  const { texts, instructions_html } = plan.content;
  const isRight = (field: Field): boolean =>
    questions.some(({ id, answer }) => id === field.key && answer === field.answer());
  const form: Form = {
    name: 'comprehension',
    title: texts.comprehension_title,
    buttons: [texts.continue, texts.comprehension_reread],
    questions: questions.map((question) => questionWithDefaults({ ...question, type: 'choice' })),
    send: ({ answers }) => record({ type: 'answers', form: 'comprehension', answers }),
    objectionTo: (field) => (isRight(field) ? null : texts.comprehension_wrong),
  };
  let wantsToReread = false;
  return [
    {
      ...questionForm(form, plan),
      on_finish: ({ response }: ButtonData) => (wantsToReread = response === 1),
    },
    {
      timeline: (instructions_html ?? [null]).map((html) => readingScreen(html, plan)),
      conditional_function: () => wantsToReread,
    },
  ];
}
