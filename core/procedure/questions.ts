// Steps that ask questions. Each is done by an `answers` event that names its form.
import type { EventOf, SessionEvent } from '../events.ts';
import { isRefused, refusedField } from '../refused.ts';
import { answerPasses, type ComprehensionQuestion, type Question } from '../study/questions.ts';
import type { Block } from '../study/study.ts';
import type { Plan, Step } from './procedure.ts';

type AnswersEvent = EventOf<'answers'>;

/** Tells a form from the session's others. Its `answers` event has these same fields. */
export type FormName =
  | { form: 'before' | 'after' }
  | { form: 'block'; block: string }
  | { form: 'trial'; after_trial: number };

export interface QuestionsStep {
  kind: 'questions';
  name: FormName;
  questions: Question[];
  /** An answer was not among the eligible ones, so the session ends here. */
  screensOut: boolean;
  unskippable: boolean;
  required: true;
  done: boolean;
}

export interface ComprehensionStep {
  kind: 'comprehension';
  questions: ComprehensionQuestion[];
  required: true;
  done: boolean;
}

/** A session's `answers` events, and the refusals of any, by their form's key. */
export type SentForms = ReadonlyMap<string, (AnswersEvent | EventOf<'refused'>)[]>;

export function formKey(name: Pick<AnswersEvent, 'form' | 'block' | 'after_trial'>): string {
  const { form, block, after_trial } = name;
  if (form === 'block') return `block:${JSON.stringify(block)}`;
  return form === 'trial' ? `trial:${after_trial}` : form;
}

/** The key of a refusal that does not say which form it was. */
const UNNAMED = '';

function refusedFormKey(event: EventOf<'refused'>): string {
  const form = refusedField(event, 'form') ?? UNNAMED;
  if (form !== 'block' && form !== 'trial') return form;
  const which = refusedField(event, form === 'block' ? 'block' : 'after_trial');
  if (which === undefined) return UNNAMED;
  return form === 'block' ? `block:"${which}"` : `trial:${which}`;
}

export function sentForms(events: readonly SessionEvent[]): SentForms {
  const sent = new Map<string, (AnswersEvent | EventOf<'refused'>)[]>();
  for (const event of events) {
    if (event.type !== 'answers' && !isRefused(event, 'answers')) continue;
    const key = event.type === 'answers' ? formKey(event) : refusedFormKey(event);
    const ofForm = sent.get(key) ?? [];
    ofForm.push(event);
    sent.set(key, ofForm);
  }
  return sent;
}

export function asksQuestions({
  content,
  blocks,
}: Pick<Plan, 'content'> & {
  blocks: Pick<Block, 'questions' | 'questions_after_trial'>[];
}): boolean {
  const inBlocks = blocks.flatMap((block) => [block.questions, block.questions_after_trial]);
  return [content?.questions_before, content?.questions_after, ...inBlocks].some(
    (questions) => questions?.length,
  );
}

/** Answers that the server refused would be refused again, so they are not asked for again. */
export function questionsSteps(
  name: FormName,
  questions: Question[],
  sent: SentForms,
): QuestionsStep[] {
  if (questions.length === 0) return [];
  const events = sent.get(formKey(name)) ?? [];
  const isIneligible = ({ answers }: AnswersEvent): boolean =>
    questions.some((each) => each.eligible && !answerPasses(each, each.eligible, answers[each.id]));
  const screensOut = events.some((event) => event.type === 'answers' && isIneligible(event));
  // Clients of the first release could go straight to the trials.
  const unskippable = name.form !== 'before' || questions.some(({ eligible }) => eligible);
  const done = events.length > 0;
  return [{ kind: 'questions', name, questions, screensOut, unskippable, required: true, done }];
}

/** The check is asked until one try has every answer right. */
export function comprehensionSteps(
  questions: ComprehensionQuestion[],
  sent: SentForms,
): ComprehensionStep[] {
  if (questions.length === 0) return [];
  const done = (sent.get('comprehension') ?? []).some(
    (event) =>
      event.type === 'refused' || questions.every(({ id, answer }) => event.answers[id] === answer),
  );
  return [{ kind: 'comprehension', questions, required: true, done }];
}

/** Each refusal that names no form stands for one: the first that is still open. */
export function withUnnamedRefusals(steps: Step[], sent: SentForms): Step[] {
  let left = sent.get(UNNAMED)?.length ?? 0;
  return steps.map((step) => {
    const isOpenForm = !step.done && (step.kind === 'questions' || step.kind === 'comprehension');
    return isOpenForm && left-- > 0 ? { ...step, done: true } : step;
  });
}

export const screensOut = (step: Step): boolean => step.kind === 'questions' && step.screensOut;
