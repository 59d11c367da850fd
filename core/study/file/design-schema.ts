// The part of the study file that lays out the design: problems, blocks and conditions.
import { z } from 'zod';
import { MAX_PEGS, MIN_PEGS } from '../../puzzle/problem.ts';
import { BLOCK_DEFAULTS, CONDITION_DEFAULTS, STAIRCASE_DEFAULTS } from '../defaults.ts';
import { plainPath } from '../files.ts';
import { PROBLEM_SETS, type ProblemSetName } from '../problem-sets.ts';
import { BLOCK_ORDERS, type BlockKind } from '../study.ts';
import { questionSchema } from './question-schema.ts';
import {
  label,
  oneOf,
  optional,
  orNone,
  screens,
  settings,
  text,
  textsSchema,
  wholeNumber,
  yesOrNo,
} from './values.ts';

const pegs = optional(
  wholeNumber(MIN_PEGS, MAX_PEGS),
  'The number of pegs: 3, 4 or 5. Default: 3.',
).meta({ title: 'Pegs' });

const factors = optional(
  z.record(z.string(), label),
  'Labels for the analysis, such as `{ load: high }`. Each is exported as a column `factor_NAME`.',
).meta({ title: 'Factors' });

const countOrNone = orNone(wholeNumber(1), 'a whole number of 1 or more');

const generateSchema = z.strictObject({
  disks: wholeNumber(1).describe('The number of disks.').meta({ title: 'Disks' }),
  pegs,
  count: optional(wholeNumber(1, 500), 'How many problems. Default: 1.').meta({
    title: 'Problems',
  }),
  seed: optional(
    wholeNumber(0, 2 ** 32 - 1),
    'The same seed always gives the same problems. Default: 1.',
  ).meta({ title: 'Seed' }),
  start: optional(text, 'The start of every problem. Default: any.').meta({ title: 'Start' }),
  min_moves: optional(wholeNumber(1), 'The least that the minimum may be.').meta({
    title: 'Least minimum',
  }),
  max_moves: optional(wholeNumber(1), 'The most that the minimum may be.').meta({
    title: 'Greatest minimum',
  }),
  ending: optional(
    oneOf(['tower', 'flat']),
    'Whether the goal has every disk on one peg. Default: either.',
  ).meta({ title: 'Ending' }),
  counterintuitive: optional(
    wholeNumber(0),
    'Exactly how many counterintuitive moves are required.',
  ).meta({ title: 'Counterintuitive moves' }),
  separates: optional(yesOrNo, 'Whether the problem separates optimal play from subgoaling.').meta({
    title: 'Separates strategies',
  }),
  forms: optional(
    wholeNumber(1, 20),
    'How many matched parallel forms to make. Changing it changes every form, unless `keep_first` is on. Default: 1.',
  ).meta({ title: 'Parallel forms' }),
  keep_first: optional(
    yesOrNo,
    'Form 1 is what you get without `forms`, and the others are matched to it: for a retest that is decided later.',
    false,
  ).meta({ title: 'Keep the first form' }),
  form: optional(wholeNumber(1, 20), 'Which of those forms to use here. Default: 1.').meta({
    title: 'Form to use',
  }),
});

const problemSchema = z.strictObject({
  start: optional(
    text,
    'One peg letter a disk, largest disk first, such as `AAC`. Goes with `goal`.',
  ).meta({ title: 'Start' }),
  goal: optional(text, 'The state to reach.').meta({ title: 'Goal' }),
  disks: optional(
    wholeNumber(1),
    'The classic problem: a tower of this many disks, from the first peg to the last.',
  ).meta({ title: 'Disks' }),
  pegs,
  set: optional(
    oneOf(Object.keys(PROBLEM_SETS) as ProblemSetName[]),
    'A built-in set: towers of 2 to 5 disks, or the 13 problems of Bishop et al. (2001).',
  ).meta({ title: 'Built-in set' }),
  generate: optional(generateSchema, 'Problems picked by a seeded search.').meta({
    title: 'Generated problems',
  }),
  factors,
  ...settings,
});

const staircaseSchema = z.strictObject({
  trials: wholeNumber(1, 100).meta({
    title: 'Problems',
    description: 'How many problems each person gets.',
  }),
  start: optional(wholeNumber(1), 'The first level. Default: the lowest.').meta({
    title: 'First level',
  }),
  levels: optional(
    z.array(wholeNumber(1)).min(2),
    "The minima to step through. Default: every number from the pool's lowest to its highest.",
  ).meta({ title: 'Levels' }),
  up_after: optional(
    wholeNumber(1, 10),
    'Go up a level after this many passed problems in a row.',
    STAIRCASE_DEFAULTS.up_after,
  ).meta({ title: 'Up after' }),
  down_after: optional(
    wholeNumber(1, 10),
    'Go down a level after this many failed problems in a row.',
    STAIRCASE_DEFAULTS.down_after,
  ).meta({ title: 'Down after' }),
});

const repeatSchema = z.strictObject({
  max_rounds: wholeNumber(2, 50).meta({
    title: 'Most rounds',
    description: 'The most times that the block is played.',
  }),
  until_passed: optional(
    wholeNumber(1),
    'How many problems must be passed in one round. Default: all.',
  ).meta({ title: 'Criterion' }),
});

const filePath = text.overwrite(plainPath);

/** The keys of a block, but for its name. A condition can replace any of them. */
const blockKeys = {
  problems: optional(
    z.array(problemSchema).min(1),
    'Each entry has `start` and `goal`, or `disks`, or `set`, or `generate`.',
  ).meta({ title: 'Problems' }),
  questions: optional(z.array(questionSchema).min(1), 'Questions, all on one screen.').meta({
    title: 'Questions',
  }),
  questions_after_trial: optional(
    z.array(questionSchema),
    'Asked after each of its trials, before any feedback.',
  ).meta({ title: 'Questions after each trial' }),
  task: optional(
    filePath,
    'A jsPsych task of your own: the path of its module, such as `tasks/stroop.js`.',
  ).meta({ title: 'Task' }),
  files: optional(
    z.array(filePath),
    'The pictures, sounds and lists that the task loads: paths of files, or of whole folders.',
  ).meta({ title: "The task's files" }),
  instructions: optional(
    screens,
    'Markdown shown before the block, or all that it holds. A list gives one screen an entry.',
  ).meta({ title: 'Instructions' }),
  practice: optional(
    yesOrNo,
    'Practice is marked in exports and left out of summaries.',
    BLOCK_DEFAULTS.practice,
  ).meta({ title: 'Practice' }),
  pinned: optional(
    yesOrNo,
    'It keeps its place under any `block_order`. Default: true if it has only instructions, or screens people.',
  ).meta({ title: 'Pinned' }),
  skip: optional(yesOrNo, 'Leave the block out. A condition can say otherwise.', false).meta({
    title: 'Skip',
  }),
  factors,
  texts: optional(textsSchema, 'Replaces built-in words within the block.').meta({
    title: 'Words',
  }),
  order: optional(
    oneOf(['fixed', 'shuffled']),
    "The order of its problems; shuffled by the session's seed.",
    BLOCK_DEFAULTS.order,
  ).meta({ title: 'Order of problems' }),
  sample: optional(
    countOrNone,
    "Give each person this many of the problems, drawn by the session's seed.",
  ).meta({ title: 'Sample' }),
  staircase: optional(staircaseSchema, 'Pick each problem by how the last ones went.').meta({
    title: 'Staircase',
  }),
  repeat: optional(repeatSchema, 'Play the block again until a criterion is met.').meta({
    title: 'Repeat',
  }),
  stop_after_failures: optional(
    countOrNone,
    'End the block after this many failed problems in a row.',
  ).meta({ title: 'Stop after failures' }),
  if_failed: optional(
    oneOf(['go-on', 'end-test']),
    'What follows when `stop_after_failures` ends the block, or the criterion of `repeat` is never met.',
    BLOCK_DEFAULTS.if_failed,
  ).meta({ title: 'If the block is failed' }),
  ...settings,
} satisfies Record<BlockKind, z.ZodType> & z.ZodRawShape;

export const blockSchema = z.strictObject({
  name: text.meta({ title: 'Name', description: 'Names the block in exports.' }),
  ...blockKeys,
});

export const conditionSchema = z.strictObject({
  name: text.meta({ title: 'Name', description: 'Names the condition in exports.' }),
  weight: optional(
    wholeNumber(1, 100),
    'Its share of participants: 2 gets twice as many as 1.',
    CONDITION_DEFAULTS.weight,
  ).meta({ title: 'Weight' }),
  factors,
  instructions: optional(screens, "Replaces the study's instructions.").meta({
    title: 'Instructions',
  }),
  debrief: optional(text, "Markdown. Replaces the study's debrief.").meta({ title: 'Debrief' }),
  texts: optional(textsSchema, 'Replaces built-in words, from the instructions on.').meta({
    title: 'Words',
  }),
  block_order: optional(
    z.union(
      [oneOf(BLOCK_ORDERS), z.array(text).min(1)],
      `must be a list of block names, or one of: ${BLOCK_ORDERS.join(', ')}`,
    ),
    "Replaces the study's `block_order`. It can also list the blocks' names, in the order wanted.",
  ).meta({ title: 'Order of blocks' }),
  blocks: optional(
    z.record(z.string(), z.strictObject(blockKeys)),
    'Changes to single blocks, by name: any key of a block.',
  ).meta({ title: 'Changes to blocks' }),
  ...settings,
});

export type ProblemEntry = z.infer<typeof problemSchema>;
export type BlockEntry = z.infer<typeof blockSchema>;
export type ConditionEntry = z.infer<typeof conditionSchema>;
