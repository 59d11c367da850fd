// The part of the study file that asks questions.
import { z } from 'zod';
import { QUESTION_DEFAULTS } from '../defaults.ts';
import { QUESTION_TYPES } from '../questions.ts';
import { label, number, oneOf, optional, text, yesOrNo } from './values.ts';

/** The longest questionnaires in use have about 600. */
const MAX_ITEMS = 600;

const choices = z.array(label).min(2);

const passing = z.union(
  [
    label,
    z.array(label).min(1),
    z.strictObject({
      min: optional(number(z.number()), 'The lowest that passes.').meta({ title: 'Lowest' }),
      max: optional(number(z.number()), 'The highest that passes.').meta({ title: 'Highest' }),
    }),
  ],
  'must be an answer, a list of answers, or a range such as { min: 18, max: 35 }',
);

const itemSchema = z.strictObject({
  text: text.meta({ title: 'Statement', description: 'The statement to rate.' }),
  reverse: optional(yesOrNo, 'It is scored from the other end.', false).meta({
    title: 'Reversed',
  }),
  expect: optional(
    passing,
    'Makes it an attention check, outside the total: the label or number to choose.',
  ).meta({ title: 'Expected answer' }),
});

export const questionSchema = z.strictObject({
  id: text
    .regex(
      /^[A-Za-z]\w{0,63}$/,
      'must start with a letter and have only letters, digits and underscores',
    )
    .meta({ title: 'Name', description: 'Names it in exports, as in the column `answer_ID`.' }),
  text: optional(text, 'What is asked. A scale needs none, as it has its items.').meta({
    title: 'Question',
  }),
  type: optional(
    oneOf(QUESTION_TYPES),
    'Default: scale if it has `items`, rating if `labels`, choice if `choices`, number if `min` or `max`, otherwise text.',
  ).meta({ title: 'Type' }),
  choices: optional(choices, 'The answers to choose from.').meta({ title: 'Choices' }),
  min: optional(
    number(z.number()),
    'The lowest number, the first point of a rating or scale (default: 1), or the fewest choices to tick.',
  ).meta({ title: 'Lowest' }),
  max: optional(
    number(z.number()),
    'The highest number, the last point, or the most choices to tick.',
  ).meta({ title: 'Highest' }),
  labels: optional(
    choices,
    'The answers of a rating or scale, lowest first. To name only the two ends, give `max` too.',
  ).meta({ title: 'Labels' }),
  items: optional(
    z
      .array(z.union([text, itemSchema], 'must be a statement, or a section with "text"'))
      .min(1)
      .max(MAX_ITEMS),
    'The statements of a scale. Each is a text, or has `text` and `reverse` or `expect`.',
  ).meta({ title: 'Items' }),
  required: optional(yesOrNo, 'It must be answered.', QUESTION_DEFAULTS.required).meta({
    title: 'Required',
  }),
  expect: optional(
    passing,
    'Makes it an attention check: the right answer, a list of them, or `{ min, max }`. Any other is flagged.',
  ).meta({ title: 'Expected answer' }),
  eligible: optional(
    passing,
    'Makes it a screening question: the answers that may go on, as a list or `{ min, max }`. Any other ends the session.',
  ).meta({ title: 'Eligible answers' }),
});

export const comprehensionSchema = z.strictObject({
  text: text.meta({ title: 'Question', description: 'The question.' }),
  choices: choices.meta({ title: 'Choices', description: 'The answers to choose from.' }),
  answer: label.meta({
    title: 'Right answer',
    description: 'The right one, written as in `choices`.',
  }),
});

export type QuestionEntry = z.infer<typeof questionSchema>;
export type PassingEntry = z.infer<typeof passing>;
