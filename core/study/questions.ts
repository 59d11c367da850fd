// What a question is, and which answers it allows. The page and the server both judge by this file.

interface TypeOfQuestion {
  /** What a browser sends: for a scale, to each item. */
  answer: 'words' | 'choice' | 'choices' | 'number' | 'integer';
  /** The keys that it takes, of those that not every question does. `min` goes with `max`. */
  keys: ('choices' | 'min' | 'max' | 'labels' | 'items')[];
}

/** How an answer is checked, scored, exported and simulated follows from its type's entry. */
const TYPES = {
  choice: { answer: 'choice', keys: ['choices'] },
  'multi-select': { answer: 'choices', keys: ['choices', 'min', 'max'] },
  number: { answer: 'number', keys: ['min', 'max'] },
  integer: { answer: 'integer', keys: ['min', 'max'] },
  text: { answer: 'words', keys: [] },
  rating: { answer: 'integer', keys: ['min', 'max', 'labels'] },
  scale: { answer: 'integer', keys: ['min', 'max', 'labels', 'items'] },
} satisfies Record<string, TypeOfQuestion>;

export type QuestionType = keyof typeof TYPES;
export const QUESTION_TYPES = Object.keys(TYPES) as QuestionType[];

export const answerKindOf = (type: QuestionType): TypeOfQuestion['answer'] => TYPES[type].answer;
export const takesKey = (type: QuestionType, key: string): boolean =>
  TYPES[type].keys.some((own) => own === key);
export const isNumeric = (type: QuestionType): boolean =>
  answerKindOf(type) === 'number' || answerKindOf(type) === 'integer';
/** It is answered on a row of buttons. */
export const hasPoints = (type: QuestionType): boolean => takesKey(type, 'labels');

/** An answer as a browser sends it. Null if none was given. */
export type Given = string | number | string[] | null;

interface Range {
  min: number | null;
  max: number | null;
}

/** The answers that pass a check: those listed, or the numbers in a range. */
export type Passing = (string | number)[] | Range;

export interface ScaleItem {
  text: string;
  reverse: boolean;
  /** It is an attention check, and no part of the total. */
  expect: Passing | null;
}

/** The range is of a number, of the points of a rating or scale, or of how many choices are ticked. */
export interface Question extends Range {
  id: string;
  /** A scale's may be empty. */
  text: string;
  type: QuestionType;
  choices: string[];
  /** One for each point, or one for each end, or none. */
  labels: string[];
  items: ScaleItem[];
  required: boolean;
  /** It is an attention check. */
  expect: Passing | null;
  /** Any other answer ends the session. */
  eligible: Passing | null;
}

export interface ComprehensionQuestion {
  id: string;
  text: string;
  choices: string[];
  answer: string;
}

/** Names one item of a scale, or one choice of several, in events and columns. It counts from 1. */
export const itemKey = (id: string, item: number | null): string =>
  item === null ? id : `${id}_${item}`;

export interface Point {
  value: number;
  label: string | null;
}

export function scalePoints({ min, max, labels }: Question): Point[] {
  const length = (max ?? 0) - (min ?? 1) + 1;
  const ends = { 0: labels[0], [length - 1]: labels[1] };
  return Array.from({ length }, (_, at) => ({
    value: (min ?? 1) + at,
    label: (labels.length === length ? labels[at] : ends[at]) ?? null,
  }));
}

const isWithin = ({ min, max }: Range, value: number): boolean =>
  value >= (min ?? -Infinity) && value <= (max ?? Infinity);

/** Whether the page could have sent it. */
export function allows(question: Question, given: NonNullable<Given>): boolean {
  const { type, choices } = question;
  const kind = answerKindOf(type);
  if (Array.isArray(given)) {
    const ticked = choices.filter((choice) => given.includes(choice)).length;
    return kind === 'choices' && ticked === given.length && isWithin(question, ticked);
  }
  if (typeof given === 'string')
    return kind === 'words' || (kind === 'choice' && choices.includes(given));
  const isOfKind = kind === 'number' || (kind === 'integer' && Number.isInteger(given));
  return isOfKind && isWithin(question, given);
}

/** Several choices pass if they are exactly those listed. Typed words pass in any case. */
export function answerPasses(question: Question, passing: Passing, given: Given = null): boolean {
  if (given === null || !allows(question, given)) return false;
  if (!Array.isArray(passing)) return typeof given === 'number' && isWithin(passing, given);
  if (Array.isArray(given))
    return given.length === passing.length && given.every((choice) => passing.includes(choice));
  const plain = (answer: string | number): string | number =>
    answerKindOf(question.type) === 'words' ? `${answer}`.trim().toLowerCase() : answer;
  return passing.some((answer) => plain(answer) === plain(given));
}
