// The answers table, in long form, and the columns that answers add to the sessions and trials tables.
import { attentionFailures, byAsking, scaleTotal, type Answer } from '../../core/answers.ts';
import { identityOf, storedAnswers } from '../../core/session.ts';
import {
  answerKindOf,
  hasPoints,
  isNumeric,
  itemKey,
  scalePoints,
  type Question,
} from '../../core/study/questions.ts';
import type { Study } from '../../core/study/study.ts';
import type { SessionIdentity } from '../scoring/score.ts';
import {
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  flag,
  integer,
  number,
  optional,
  rowMaker,
  text,
  type Column,
  type Columns,
  type ComputedColumns,
  type Row,
  type SessionSource,
  type TableDefinition,
} from './columns.ts';

interface AnswerRowSource {
  who: SessionIdentity;
  answer: Answer;
  total: number | null;
}

const ANSWER_COLUMNS = {
  ...WHO_COLUMNS,
  form: {
    ...text('When it was asked: before or after the blocks, in a block, or after a trial.'),
    value: ({ answer }) => answer.form,
  },
  block: { ...optional(text("The block's name.")), value: ({ answer }) => answer.block },
  practice: { ...flag('The block is practice.'), value: ({ answer }) => answer.practice },
  trial: {
    ...optional(integer('The trial that it followed.')),
    value: ({ answer }) => answer.trial,
  },
  question: { ...text("The question's id."), value: ({ answer }) => answer.question },
  item: {
    ...optional(integer("Which of a scale's items, or of a multi-select's choices, from 1.")),
    value: ({ answer }) => answer.item,
  },
  value: {
    ...optional(
      number(
        'The answer as a number: the one typed, the point chosen (not reversed), or 1 and 0 for a choice that was ticked or not.',
      ),
    ),
    value: ({ answer }) => answer.value,
  },
  response: {
    ...optional(text("The answer in words: what was chosen or typed, or the point's label.")),
    value: ({ answer }) => answer.text,
  },
  rt_ms: {
    ...optional(number("From the form's first appearance to this answer's last change.", 'ms')),
    value: ({ answer }) => answer.rt_ms,
  },
  reversed: {
    ...flag('The item is scored from the other end.'),
    value: ({ answer }) => answer.reversed,
  },
  score: {
    ...optional(integer('The point, after any reversal. An attention check has none.')),
    value: ({ answer }) => answer.score,
  },
  scale_total: {
    ...optional(
      integer("The sum of the scale's scores, on each of its rows. Empty if one is missing."),
    ),
    value: ({ total }) => total,
  },
  check: {
    ...optional(text('attention or screening, if the question is such a check.')),
    value: ({ answer }) => answer.check,
  },
  check_passed: {
    ...optional(flag('The answer was an expected or eligible one.')),
    value: ({ answer }) => answer.passed,
  },
  out_of_range: {
    ...flag(
      'The browser sent an answer that the question does not allow. Only the events table has it.',
    ),
    value: ({ answer }) => answer.out_of_range,
  },
  resumed: {
    ...flag(
      'The page was reloaded or reopened while the form was open. The clock runs on meanwhile.',
    ),
    value: ({ answer }) => answer.resumed,
  },
  question_type: {
    ...text('choice, multi-select, number, integer, text, rating or scale.'),
    value: ({ answer }) => answer.type,
  },
  question_text: {
    ...optional(text('The question, as this participant saw it.')),
    value: ({ answer }) => answer.question_text || null,
  },
  item_text: { ...optional(text('The item or choice.')), value: ({ answer }) => answer.item_text },
  ...PROVENANCE_COLUMNS,
} satisfies ComputedColumns<AnswerRowSource>;

const fillAnswer = rowMaker<AnswerRowSource, typeof ANSWER_COLUMNS>(ANSWER_COLUMNS);

export const answersTable: TableDefinition<SessionSource> = {
  label: 'Answers',
  note: 'A row for each answer or item of a scale, with its score and time.',
  columns: ANSWER_COLUMNS,
  rowsOf(source) {
    const stored = source.stored();
    if (!stored) return [];
    const who = identityOf(stored);
    return byAsking(storedAnswers(stored)).flatMap((asking) => {
      const total = asking[0].type === 'scale' ? scaleTotal(asking) : null;
      return asking.map((answer) => fillAnswer({ who, answer, total }));
    });
  },
};

// In wide form, an answer is a column: of its trial if it followed one, and otherwise of its session.

const answerColumn = (id: string, item: number | null = null): string =>
  `answer_${itemKey(id, item)}`;
const totalColumn = (id: string): string => `total_${id}`;

/** Such as ` (1 to 7; 1 = Guessing, 7 = Certain)`. */
function pointsText(question: Question): string {
  if (!hasPoints(question.type)) return '';
  const labels = scalePoints(question).flatMap(({ value, label }) =>
    label ? `${value} = ${label}` : [],
  );
  return ` (${labels.join(', ') || `${question.min} to ${question.max}`})`;
}

function columnsOf(question: Question): [string, Column][] {
  const { id, type, items, choices } = question;
  if (answerKindOf(type) === 'choices') {
    return choices.map((choice, at) => [
      answerColumn(id, at + 1),
      integer(`1 if "${choice}" was ticked and 0 if not, in answer to: ${question.text}`),
    ]);
  }
  const meaning = (asked: string): string => `The answer to: ${asked}${pointsText(question)}`;
  if (type !== 'scale')
    return [[answerColumn(id), (isNumeric(type) ? number : text)(meaning(question.text))]];

  const reversed = items.flatMap(({ reverse }, at) => (reverse ? at + 1 : []));
  const reversal = reversed.length > 0 ? `, after reversing item ${reversed.join(', ')}` : '';
  return [
    ...items.map((item, at): [string, Column] => [
      answerColumn(id, at + 1),
      number(meaning(item.text)),
    ]),
    [
      totalColumn(id),
      integer(`The sum of the scale "${id}"${reversal}. Empty if an item has no answer.`),
    ],
  ];
}

/** A column that any version filled with words is text. */
function wideColumns(questions: readonly Question[]): Columns {
  const columns: Columns = {};
  for (const [name, column] of questions.flatMap(columnsOf)) {
    const type = columns[name]?.type === 'text' ? 'text' : column.type;
    columns[name] = optional({ ...column, type });
  }
  return columns;
}

function wideCells(answers: readonly Answer[]): Row {
  const cells: Row = {};
  for (const asking of byAsking(answers)) {
    for (const { question, item, type, value, text: words } of asking)
      cells[answerColumn(question, item)] = ['choice', 'words'].includes(answerKindOf(type))
        ? words
        : value;
    if (asking[0].type === 'scale') cells[totalColumn(asking[0].question)] = scaleTotal(asking);
  }
  return cells;
}

function inBlocks(study: Study, form: 'questions' | 'questions_after_trial'): Question[] {
  return study.conditions.flatMap(({ blocks }) => blocks.flatMap((block) => block[form]));
}

export function trialAnswerColumns(versions: readonly Study[]): Columns {
  return wideColumns(versions.flatMap((study) => inBlocks(study, 'questions_after_trial')));
}

export function withAnswers(trialRow: Row, answers: readonly Answer[] = []): Row {
  const own = answers.filter(({ trial }) => trial === trialRow.trial);
  return own.length > 0 ? { ...trialRow, ...wideCells(own) } : trialRow;
}

/** For each question that any version of the study has asked once. */
export function sessionAnswerColumns(versions: readonly Study[]): Columns {
  const once = versions.flatMap((study) => [
    ...study.questions_before,
    ...study.questions_after,
    ...inBlocks(study, 'questions'),
  ]);
  const all = [...once, ...versions.flatMap((study) => inBlocks(study, 'questions_after_trial'))];
  const hasChecks = all.some(({ expect, items }) => expect ?? items.some((item) => item.expect));
  const failures = optional(integer('Attention checks failed. Empty if none was reached.'));
  return { ...wideColumns(once), ...(hasChecks && { attention_failures: failures }) };
}

export function sessionAnswerCells(answers: readonly Answer[] = []): Row {
  const wasChecked = answers.some(({ check }) => check === 'attention');
  return {
    ...wideCells(answers.filter(({ trial }) => trial === null)),
    ...(wasChecked && { attention_failures: attentionFailures(answers) }),
  };
}
