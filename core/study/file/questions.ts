// Checks a study's questions, wherever they are asked, and its comprehension check.
import { questionWithDefaults } from '../defaults.ts';
import {
  answerKindOf,
  QUESTION_TYPES,
  takesKey,
  allows,
  hasPoints,
  isNumeric,
  itemKey,
  scalePoints,
  type ComprehensionQuestion,
  type Passing,
  type Question,
  type QuestionType,
  type ScaleItem,
} from '../questions.ts';
import type { Study } from '../study.ts';
import { reportRepeats, suggestion, type Path, type Report } from './mistakes.ts';
import type { PassingEntry, QuestionEntry } from './question-schema.ts';
import type { StudyFile } from './schema.ts';

/** More buttons than this are too narrow to tap on a phone. */
const MAX_POINTS = 11;

const FORM_KEYS = [
  'questions_before',
  'questions',
  'questions_after_trial',
  'questions_after',
] as const;
type FormKey = (typeof FORM_KEYS)[number];

const aQuestion = (type: QuestionType): string =>
  `${type === 'integer' ? 'An' : 'A'} ${type} question`;

export function impliedType({ items, labels, choices, min, max }: QuestionEntry): QuestionType {
  if (items) return 'scale';
  if (choices) return 'choice';
  if (labels) return 'rating';
  return (min ?? max) === undefined ? 'text' : 'number';
}

// Below, each `report` takes a path within the question.

function checkKeys(entry: QuestionEntry, type: QuestionType, report: Report): void {
  for (const key of ['choices', 'labels', 'items']) {
    if (!(key in entry) || takesKey(type, key)) continue;
    const fitting = QUESTION_TYPES.find((other) => takesKey(other, key));
    report([key], `${aQuestion(type)} has no "${key}". Remove them, or make its type ${fitting}.`);
  }
  if (takesKey(type, 'choices') && !entry.choices)
    report([], `${aQuestion(type)} needs "choices", such as [yes, no].`);
  if (!takesKey(type, 'min') && (entry.min ?? entry.max) !== undefined)
    report([], `${aQuestion(type)} has no "min" or "max". Remove them, or make its type number.`);
  if (type === 'scale' && !entry.items)
    report([], 'A scale needs "items", the statements to rate. For one alone, use type rating.');
  if (type !== 'scale' && entry.text === undefined)
    report([], '"text" is missing. Add the question that participants will read.');
  for (const key of ['choices', 'labels'] as const)
    reportRepeats(entry[key] ?? [], (index) => [key, index], key, report);
}

function rangeMistake({ type, min, max, choices, labels }: Question): [Path, string] | null {
  const kind = answerKindOf(type);
  if ((min ?? -Infinity) > (max ?? Infinity))
    return [['min'], `"min" is ${min}, above "max" at ${max}. Swap them.`];
  const fraction = Object.entries({ min, max }).find(([, end]) => !Number.isInteger(end ?? 0));
  if (fraction && kind !== 'number')
    return [[fraction[0]], `${aQuestion(type)} needs a whole number as its "${fraction[0]}".`];
  if (kind === 'choices' && (min ?? 0) > choices.length)
    return [['min'], `Nobody can tick ${min} of ${choices.length} choices. Lower "min".`];
  if (kind === 'choices' && (max ?? 1) < 1)
    return [['max'], 'Nobody could tick a choice. Raise "max" to 1 or more.'];
  if (!hasPoints(type)) return null;
  if (max === null)
    return [[], `${aQuestion(type)} needs "labels", such as [Disagree, Unsure, Agree], or "max".`];
  const points = max - (min ?? 1) + 1;
  if (points < 2 || points > MAX_POINTS) {
    const fix = points < 2 ? 'Raise "max".' : 'Use fewer, or make its type integer.';
    return [['max'], `A row has 2 to ${MAX_POINTS} buttons, and this has ${points}. ${fix}`];
  }
  if ([0, 2, points].includes(labels.length)) return null;
  return [
    ['labels'],
    `There are ${labels.length} labels for the ${points} points from ${min} to ${max}. Give one for each point, or two for the ends.`,
  ];
}

/** A point may be written as its label or as its number. */
function passingAnswer(question: Question, written: string, report: Report): string | number {
  const { type, choices } = question;
  if (!isNumeric(type)) {
    if (takesKey(type, 'choices') && !choices.includes(written))
      report([], `"${written}" is not among the choices. ${suggestion(written, choices)}`);
    return written;
  }
  const points = hasPoints(type) ? scalePoints(question) : [];
  const value = points.find(({ label }) => label === written)?.value ?? Number(written);
  if (Number.isFinite(value) && allows(question, value)) return value;
  const known = points.map((point) => point.label ?? `${point.value}`);
  const fix = hasPoints(type) ? suggestion(written, known) : 'Write a number that it allows.';
  report([], `Nobody can answer "${written}" to this question. ${fix}`);
  return value;
}

function resolvePassing(
  question: Question,
  [path, entry]: [Path, PassingEntry | undefined],
  report: Report,
): Passing | null {
  if (entry === undefined) return null;
  const reportHere: Report = (_, message) => report(path, message);
  if (typeof entry === 'string' || Array.isArray(entry)) {
    const written = [...new Set([entry].flat())];
    const answers = written.map((each) => passingAnswer(question, each, reportHere));
    const isKnown = written.every((each) => question.choices.includes(each));
    if (answerKindOf(question.type) === 'choices' && isKnown && !allows(question, written))
      report(path, `"min" and "max" let nobody tick exactly these ${written.length}. Change them.`);
    return answers;
  }
  const { min = null, max = null } = entry;
  const lowest = Math.max(min ?? -Infinity, question.min ?? -Infinity);
  const highest = Math.min(max ?? Infinity, question.max ?? Infinity);
  if (!isNumeric(question.type))
    report(path, `${aQuestion(question.type)} has no range. List the answers instead.`);
  else if (min === null && max === null) report(path, 'This range needs "min", "max" or both.');
  else if ((answerKindOf(question.type) === 'number' ? lowest : Math.ceil(lowest)) > highest)
    report(path, 'No answer that the question allows is in this range. Widen one of the two.');
  return { min, max };
}

function resolveItems(question: Question, entry: QuestionEntry, report: Report): ScaleItem[] {
  const items = (entry.items ?? []).map((item, index): ScaleItem => {
    if (typeof item === 'string') return { text: item, reverse: false, expect: null };
    const { text, reverse = false } = item;
    const expect = resolvePassing(question, [['items', index, 'expect'], item.expect], report);
    if (expect && reverse)
      report(['items', index, 'reverse'], 'An attention check has no score. Remove "reverse".');
    return { text, reverse, expect };
  });
  if (items.length > 0 && items.every(({ expect }) => expect))
    report(['items'], 'Every item is an attention check. Add others, or use type rating.');
  return items;
}

/** Why this question cannot screen, if it cannot. */
function screeningMistake({ type, required, expect }: Question, form: FormKey): string | null {
  if (form === 'questions_after' || form === 'questions_after_trial')
    return `Screening is too late in "${form}". Move it to "questions_before", or to a block.`;
  if (['words', 'choices'].includes(answerKindOf(type)) || takesKey(type, 'items'))
    return `${aQuestion(type)} cannot screen. Ask for one choice, a number or a rating.`;
  if (expect) return 'A question takes "expect" or "eligible", not both. Remove one.';
  return required ? null : 'A screening question must be answered. Remove "required: false".';
}

function resolveQuestion(entry: QuestionEntry, form: FormKey, report: Report): Question {
  const { items: _items, expect, eligible, type = impliedType(entry), ...written } = entry;
  const { min = 1, labels } = written;
  const points = hasPoints(type) && { min, max: labels ? min + labels.length - 1 : null };
  const plain = questionWithDefaults({ text: '', type, ...points, ...written });
  checkKeys(entry, type, report);
  const mistake = rangeMistake(plain);
  if (mistake) {
    report(...mistake);
    return plain;
  }

  const question = {
    ...plain,
    items: resolveItems(plain, entry, report),
    expect: resolvePassing(plain, [['expect'], expect], report),
    eligible: resolvePassing(plain, [['eligible'], eligible], report),
  };
  if (type === 'scale' && question.expect)
    report(['expect'], 'In a scale, "expect" goes on the item that is the check.');
  const cannotScreen = question.eligible && screeningMistake(question, form);
  if (cannotScreen) report(['eligible'], cannotScreen);
  return question;
}

/** `report` takes a path that starts with the form's key. */
export function resolveForm<Key extends FormKey>(
  section: Partial<Record<Key, QuestionEntry[]>>,
  form: Key,
  report: (path: [Key, ...Path], message: string) => void,
): Question[] {
  return (section[form] ?? []).map((entry, index) =>
    resolveQuestion(entry, form, (path, message) => report([form, index, ...path], message)),
  );
}

/** Where questions are written. `block` is null outside the blocks. */
interface WrittenForm {
  path: Path;
  form: FormKey;
  block: string | null;
  entries: QuestionEntry[];
}

function writtenForms(file: StudyFile): WrittenForm[] {
  type Section = Partial<Record<FormKey, QuestionEntry[]>>;
  const formsIn = (section: Section, path: Path, block: string | null): WrittenForm[] =>
    FORM_KEYS.map((form) => ({ path: [...path, form], form, block, entries: section[form] ?? [] }));
  return [
    ...formsIn(file, [], null),
    ...file.blocks.flatMap((block, at) => formsIn(block, ['blocks', at], block.name)),
    ...(file.conditions ?? []).flatMap(({ blocks = {} }, at) =>
      Object.entries(blocks).flatMap(([name, changes]) =>
        formsIn(changes, ['conditions', at, 'blocks', name], name),
      ),
    ),
  ];
}

/**
 * An id names a column, so it means one question. A condition may reword a block's question under
 * the same id, and several blocks may ask the same one after their trials.
 */
function checkIds(file: StudyFile, report: Report): void {
  const users = new Map<string, WrittenForm[]>();
  for (const written of writtenForms(file)) {
    const mayShare = (other: WrittenForm): boolean =>
      other !== written &&
      other.form === written.form &&
      (other.block === written.block || other.form === 'questions_after_trial');
    written.entries.forEach(({ id, type, items, choices }, index) => {
      const parts = (type && answerKindOf(type) === 'choices' ? choices : items) ?? [];
      const keys = [id, ...parts.map((_, at) => itemKey(id, at + 1))];
      const taken = keys.find((key) => !(users.get(key) ?? []).every(mayShare));
      const why = taken === id ? '' : `, as the items of "${id}" are numbered`;
      if (taken)
        report(
          [...written.path, index, 'id'],
          `"${taken}" is used for two questions${why}. Rename one.`,
        );
      for (const key of keys) users.set(key, [...(users.get(key) ?? []), written]);
    });
  }
}

export function hasAttentionCheck(file: StudyFile, block?: string): boolean {
  return writtenForms(file)
    .filter((written) => block === undefined || written.block === block)
    .flatMap(({ entries }) => entries.flatMap((entry) => [entry, ...(entry.items ?? [])]))
    .some((part) => typeof part !== 'string' && part.expect !== undefined);
}

function resolveComprehension(file: StudyFile, report: Report): ComprehensionQuestion[] {
  return (file.comprehension ?? []).map(({ text, choices, answer }, index) => {
    if (!choices.includes(answer)) {
      report(
        ['comprehension', index, 'answer'],
        `"${answer}" is not among the choices. ${suggestion(answer, choices)}`,
      );
    }
    return { id: `check_${index + 1}`, text, choices, answer };
  });
}

/** Those outside the blocks. A block's own are resolved with the block. */
export function resolveQuestions(
  file: StudyFile,
  report: Report,
): Pick<Study, 'comprehension' | 'questions_before' | 'questions_after'> {
  checkIds(file, report);
  return {
    comprehension: resolveComprehension(file, report),
    questions_before: resolveForm(file, 'questions_before', report),
    questions_after: resolveForm(file, 'questions_after', report),
  };
}
