// A session's answers, each judged against its question. A browser may send anything, so an answer
// that its question does not allow stays in the log and counts as none.
import { groups, sum } from 'd3-array';
import type { EventOf, SessionEvent } from './events.ts';
import type { Plan } from './procedure/procedure.ts';
import { formKey, type FormName } from './procedure/questions.ts';
import {
  answerKindOf,
  allows,
  hasPoints,
  isNumeric,
  itemKey,
  answerPasses,
  scalePoints,
  type Given,
  type Question,
  type QuestionType,
  type ScaleItem,
} from './study/questions.ts';

/** To one question, to one item of a scale, or about one choice of several. */
export interface Answer {
  form: FormName['form'];
  block: string | null;
  practice: boolean;
  /** The trial that it followed. */
  trial: number | null;
  question: string;
  type: QuestionType;
  question_text: string;
  /** From 1. */
  item: number | null;
  item_text: string | null;
  /** A number, a point, or 1 and 0 for a choice of several. */
  value: number | null;
  /** What was chosen or typed, or the label of a point. */
  text: string | null;
  reversed: boolean;
  /** What a point adds to its total. */
  score: number | null;
  check: 'attention' | 'screening' | null;
  passed: boolean | null;
  out_of_range: boolean;
  rt_ms: number | null;
  /** The page was loaded again while the form was open. */
  resumed: boolean;
}

type Sent = EventOf<'answers'>;
type Where = Pick<Answer, 'form' | 'block' | 'practice' | 'trial'>;

/** A question may be called `constructor`, which every object inherits. */
const own = <Value>(record: Record<string, Value> | undefined, key: string): Value | null =>
  record && Object.hasOwn(record, key) ? (record[key] ?? null) : null;

const isNumeral = (text: string): boolean => /^-?\d+(\.\d+)?$/.test(text);

/** Other clients than the page may send 31 as "31", or the choice "2" as 2. */
function inOwnType({ type }: Question, given: Given): Given {
  if (!isNumeric(type)) return typeof given === 'number' ? `${given}` : given;
  return typeof given === 'string' && isNumeral(given) ? Number(given) : given;
}

function meaningOf(question: Question, given: Given): Pick<Answer, 'value' | 'text'> {
  if (typeof given === 'string') {
    const isNumber = answerKindOf(question.type) === 'choice' && question.choices.every(isNumeral);
    return { value: isNumber ? Number(given) : null, text: given };
  }
  if (typeof given !== 'number') return { value: null, text: null };
  const points = hasPoints(question.type) ? scalePoints(question) : [];
  return { value: given, text: points.find(({ value }) => value === given)?.label ?? null };
}

function answersTo(question: Question, sent: Sent, where: Where): Answer[] {
  const { id, type, min, max, eligible } = question;

  function judged(item: number | null, part?: ScaleItem): [Answer, Given] {
    const key = itemKey(id, item);
    const claimed = inOwnType(question, own(sent.answers, key));
    const given = claimed !== null && allows(question, claimed) ? claimed : null;
    const expect = (part ?? question).expect;
    const passing = expect ?? eligible;
    const reversed = part?.reverse ?? false;
    const point = hasPoints(type) && !expect && typeof given === 'number' ? given : null;
    const answer: Answer = {
      ...where,
      question: id,
      type,
      question_text: question.text,
      item,
      item_text: part?.text ?? null,
      ...meaningOf(question, given),
      reversed,
      score: reversed && point !== null ? (min ?? 0) + (max ?? 0) - point : point,
      check: expect ? 'attention' : eligible && 'screening',
      // Judged as sent, which is how the procedure decides who goes on.
      passed: passing && answerPasses(question, passing, own(sent.answers, key)),
      out_of_range: claimed !== given,
      rt_ms: given === null ? null : own(sent.rt_ms, key),
      resumed: sent.resumed === true,
    };
    return [answer, given];
  }

  if (question.items.length > 0) return question.items.map((part, at) => judged(at + 1, part)[0]);
  const [answer, given] = judged(null);
  if (answerKindOf(type) !== 'choices') return [answer];
  return question.choices.map((choice, at) => {
    const value = Array.isArray(given) ? Number(given.includes(choice)) : null;
    return { ...answer, item: at + 1, item_text: choice, value, text: value ? choice : null };
  });
}

/** The questions of the form that an event names. Null if the plan has no such form. */
function formOf({ blocks, trials, content }: Plan, sent: Sent): [Question[], Where] | null {
  const { form } = sent;
  if (form === 'comprehension') return null;
  if (form === 'before' || form === 'after') {
    const where = { form, block: null, practice: false, trial: null };
    return [content?.[`questions_${form}`] ?? [], where];
  }
  const planned = form === 'trial' ? trials.find(({ trial }) => trial === sent.after_trial) : null;
  const block = blocks.find(
    ({ name }) => name === (form === 'trial' ? planned?.block : sent.block),
  );
  if (!block) return null;
  return [
    planned ? block.questions_after_trial : block.questions,
    { form, block: block.name, practice: block.practice, trial: planned?.trial ?? null },
  ];
}

/** In the order given. A form that was sent twice counts as it was sent last. */
export function answersOf(plan: Plan, events: readonly SessionEvent[]): Answer[] {
  const forms = events.filter((event) => event.type === 'answers');
  const latest = new Map(forms.map((sent) => [formKey(sent), sent]));
  return [...latest.values()].flatMap((sent) => {
    const form = formOf(plan, sent);
    return form ? form[0].flatMap((question) => answersTo(question, sent, form[1])) : [];
  });
}

/** The answers to each question, each time that it was asked. */
export function byAsking(answers: readonly Answer[]): [Answer, ...Answer[]][] {
  const askings = groups(answers, ({ question, trial }) => `${question} ${trial}`);
  return askings.map(([, asking]) => asking as [Answer, ...Answer[]]);
}

/** The scores that make up a scale's total, from one asking. Null if an item has no answer. */
export function itemScores(asking: readonly Answer[]): number[] | null {
  const scores = asking.filter(({ check }) => check !== 'attention').map(({ score }) => score);
  return scores.length > 0 && scores.every((score) => score !== null) ? scores : null;
}

export function scaleTotal(asking: readonly Answer[]): number | null {
  const scores = itemScores(asking);
  return scores && sum(scores);
}

export function attentionFailures(answers: readonly Answer[]): number {
  const failed = answers.filter(({ check, passed }) => check === 'attention' && !passed);
  // The choices of one question fail together.
  return failed.filter(({ type, item }) => answerKindOf(type) !== 'choices' || item === 1).length;
}
