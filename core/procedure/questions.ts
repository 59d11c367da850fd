// Steps that ask questions. Each is done by an `answers` event that names its form.
import type { EventOf, SessionEvent } from '../events.ts';
import { isRefused, refusedField } from '../refused.ts';
import type { ComprehensionQuestion, Question } from '../study/study.ts';
import type { Plan } from './procedure.ts';

export interface QuestionsStep {
  kind: 'questions';
  form: 'before' | 'after';
  questions: Question[];
  required: true;
  done: boolean;
}

export interface ComprehensionStep {
  kind: 'comprehension';
  questions: ComprehensionQuestion[];
  required: true;
  done: boolean;
}

export function asksQuestions({ content }: Plan): boolean {
  return [content?.questions_before, content?.questions_after].some((form) => form?.length);
}

function answersTo(form: string, events: readonly SessionEvent[]): EventOf<'answers'>[] {
  return events.filter((event) => event.type === 'answers').filter((event) => event.form === form);
}

/** Answers that the server refused would be refused again, so they are not asked for again. */
function wasRefused(form: string, events: readonly SessionEvent[]): boolean {
  return events.some(
    (event) => isRefused(event, 'answers') && (refusedField(event, 'form') ?? form) === form,
  );
}

export function questionsSteps(
  form: QuestionsStep['form'],
  questions: Question[],
  events: readonly SessionEvent[],
): QuestionsStep[] {
  if (questions.length === 0) return [];
  const done = answersTo(form, events).length > 0 || wasRefused(form, events);
  return [{ kind: 'questions', form, questions, required: true, done }];
}

/** The check is asked until one try has every answer right. */
export function comprehensionSteps(
  questions: ComprehensionQuestion[],
  events: readonly SessionEvent[],
): ComprehensionStep[] {
  if (questions.length === 0) return [];
  const isPassed = answersTo('comprehension', events).some(({ answers }) =>
    questions.every(({ id, answer }) => answers[id] === answer),
  );
  const done = isPassed || wasRefused('comprehension', events);
  return [{ kind: 'comprehension', questions, required: true, done }];
}
