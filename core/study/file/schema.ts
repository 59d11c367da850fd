// The study file. This one source gives the validator, the JSON Schema and the reference in docs/.
import { z } from 'zod';
import { RECRUITER_TYPES } from '../../recruiters/recruiters.ts';
import { COMPARED_MEASURES, INCOMPLETE_STATUSES, TRIAL_FLAGS } from '../analysis-plan.ts';
import { DEVICE_DEFAULTS, STUDY_DEFAULTS } from '../defaults.ts';
import { BLOCK_ORDERS, DEVICES, STUDY_STATUSES } from '../study.ts';
import { blockSchema, conditionSchema } from './design-schema.ts';
import { comprehensionSchema, questionSchema } from './question-schema.ts';
import {
  label,
  number,
  oneName,
  oneOf,
  optional,
  textsSchema,
  screens,
  settings,
  text,
  webAddress,
  wholeNumber,
  yesOrNo,
} from './values.ts';
import { visitSchema } from './visits.ts';

export const studyId = text.regex(
  /^[A-Za-z0-9][\w-]{0,63}$/,
  'must be up to 64 letters, digits, hyphens and underscores, such as my-study',
);

const siteOrigin = text
  .regex(
    /^https?:\/\/(\*\.[a-z\d-]+\.)?[a-z\d-]+(\.[a-z\d-]+)*(:\d{1,5})?\/?$/i,
    "must be a site's address without a path, such as https://survey.example.org",
  )
  .transform((origin) => origin.toLowerCase().replace(/\/$/, ''));
const parameterName = (example: string): z.ZodString =>
  text.regex(/^[\w.-]+$/, `must be the bare name of a link parameter, such as ${example}`);

const recruiterSchema = z.strictObject({
  type: oneOf(RECRUITER_TYPES)
    .describe('Where participants come from.')
    .meta({ title: 'Recruiter' }),
  id_param: optional(
    parameterName('pid'),
    "The link parameter with the participant's ID. Default: the recruiter's own.",
  ).meta({ title: 'ID parameter' }),
  completion_code: optional(label, 'Shown once the server has the whole session.').meta({
    title: 'Completion code',
  }),
  return_url: optional(
    webAddress,
    'Where someone who has finished is sent. `{id}`, `{participant}` and any kept parameter, such as `{site}`, are filled in.',
  ).meta({ title: 'Return address' }),
  declined_code: optional(
    label,
    'Shown to someone who declines, withdraws or is turned away.',
  ).meta({ title: 'Code for declining' }),
  declined_url: optional(webAddress, 'Where such a person goes back to.').meta({
    title: 'Address for declining',
  }),
  screened_out_code: optional(
    label,
    'Shown to someone whom a screening question turns away. Default: as for declining.',
  ).meta({ title: 'Code if screened out' }),
  screened_out_url: optional(webAddress, 'Where someone who is screened out goes back to.').meta({
    title: 'Address if screened out',
  }),
  keep_params: optional(
    z.array(text),
    'Further link parameters to keep. All others are dropped.',
  ).meta({ title: 'Parameters to keep' }),
  embed_in: optional(
    z.array(siteOrigin),
    'The sites that may show the study in a frame, such as `https://*.qualtrics.com`. Default: none.',
  ).meta({ title: 'Sites that may embed it' }),
});

const deviceSchema = z.strictObject({
  allow: optional(
    z.array(oneOf(DEVICES)).min(1),
    'Any of `phone`, `tablet` and `computer`. Default: all.',
  ).meta({ title: 'Allowed devices' }),
  min_width_px: optional(
    wholeNumber(0),
    'The narrowest window.',
    DEVICE_DEFAULTS.min_width_px,
  ).meta({ title: 'Least width' }),
  min_height_px: optional(wholeNumber(0), 'The lowest window.', DEVICE_DEFAULTS.min_height_px).meta(
    { title: 'Least height' },
  ),
});

const amount = number(z.number().positive().max(1_000_000));

const bonusSchema = z.strictObject({
  per_point: amount
    .describe("What a point is worth, in the recruiter's currency: 0.01 is a cent.")
    .meta({ title: 'For each point' }),
  max: optional(amount, 'The most that one session can earn. Default: no limit.').meta({
    title: 'At most',
  }),
});

const exclusionRuleSchema = z.strictObject({
  flag: optional(
    oneName([...TRIAL_FLAGS, 'automated', 'failed_attention']),
    'Leaves out a session that has this quality flag on a test trial, or that failed an attention check.',
  ).meta({ title: 'Flag' }),
  status: optional(
    oneOf(INCOMPLETE_STATUSES),
    'Leaves out sessions that are unfinished, or withdrawn from.',
  ).meta({ title: 'Status' }),
  measure: optional(
    oneName(COMPARED_MEASURES),
    'Leaves out a session by its score. A rate is a share of 1, and a time is in ms.',
  ).meta({ title: 'Measure' }),
  below: optional(number(z.number()), 'The lowest score that stays.').meta({ title: 'Below' }),
  above: optional(
    number(z.number()),
    'The highest score that stays, or with `failed_attention`, the most failed checks.',
  ).meta({ title: 'Above' }),
  block: optional(text, 'Look only at this block. Default: all test trials.').meta({
    title: 'Block',
  }),
});

export const studyFileSchema = z.strictObject({
  id: studyId
    .describe('Names the study in its link and in commands.')
    .meta({ title: 'Name in the link' }),
  title: text.describe('Participants see this.').meta({ title: 'Title' }),
  description: optional(text, 'For researchers only. It goes into the Psych-DS export.').meta({
    title: 'Description',
  }),
  status: optional(
    oneOf(STUDY_STATUSES),
    'Whether newcomers can start. It takes effect when you change it.',
    STUDY_DEFAULTS.status,
  ).meta({ title: 'Status' }),
  max_participants: optional(
    wholeNumber(1),
    'Newcomers are turned away while this many have finished or are playing.',
  ).meta({ title: 'Most participants' }),
  idle_after_s: optional(
    wholeNumber(1),
    'An unfinished session frees its place after this long without an event.',
    STUDY_DEFAULTS.idle_after_s,
  ).meta({ title: 'Idle after' }),
  recruiter: optional(
    recruiterSchema,
    'Where participants come from and go back to. Default: an open link.',
  ).meta({ title: 'Recruiter' }),
  bonus: optional(bonusSchema, 'Turns `points` into money, in the payments table.').meta({
    title: 'Bonus',
  }),
  language: optional(
    text,
    'A language tag. `en`, `de`, `es` and `fr` are built in; for others, fill in `texts`.',
    STUDY_DEFAULTS.language,
  ).meta({ title: 'Language' }),
  direction: optional(
    oneOf(['ltr', 'rtl']),
    'The direction of text. Default: that of the language.',
  ).meta({ title: 'Direction of text' }),
  texts: optional(textsSchema, 'Replaces built-in words, by key.').meta({ title: 'Words' }),
  device: optional(deviceSchema, 'What the study may be played on.').meta({ title: 'Devices' }),
  fullscreen: optional(
    yesOrNo,
    'Offer full screen, where the browser has it.',
    STUDY_DEFAULTS.fullscreen,
  ).meta({ title: 'Full screen' }),
  consent: optional(text, 'Markdown. Nothing is stored until the participant agrees.').meta({
    title: 'Consent text',
  }),
  instructions: optional(
    screens,
    'Markdown. A list gives one screen an entry. Default: the built-in rules.',
  ).meta({ title: 'Instructions' }),
  comprehension: optional(
    z.array(comprehensionSchema),
    'Questions on the instructions, repeated until all are right.',
  ).meta({ title: 'Comprehension check' }),
  questions_before: optional(z.array(questionSchema), 'Asked before the first trial.').meta({
    title: 'Questions before',
  }),
  questions_after: optional(z.array(questionSchema), 'Asked after the last trial.').meta({
    title: 'Questions after',
  }),
  debrief: optional(text, 'Markdown shown at the end.').meta({ title: 'Debrief' }),
  withdrawal: optional(
    oneOf(['keep-data', 'delete-data']),
    'What happens to the data of someone who withdraws.',
    STUDY_DEFAULTS.withdrawal,
  ).meta({ title: 'On withdrawal' }),
  primary_outcome: optional(
    oneName(COMPARED_MEASURES),
    'The measure that the study is about. Results open with it.',
  ).meta({ title: 'Primary outcome' }),
  primary_block: optional(
    text,
    'The block in which the primary outcome is measured. Default: all test blocks.',
  ).meta({ title: 'Block of the primary outcome' }),
  exclude_if: optional(
    z.array(exclusionRuleSchema).max(50),
    'Rules that leave a session out of the analyses. They never affect payment.',
  ).meta({ title: 'Exclusion rules' }),
  assign_by: optional(
    parameterName('group'),
    "A link parameter that names each person's condition, in place of balancing. In the lab, the examiner is asked.",
  ).meta({ title: 'Assign by' }),
  block_order: optional(
    oneOf(BLOCK_ORDERS),
    'The order of blocks. Practice blocks and pinned ones keep their places.',
    STUDY_DEFAULTS.block_order,
  ).meta({ title: 'Order of blocks' }),
  end_test_after_failures: optional(
    wholeNumber(1),
    'End the whole test after this many failed problems in a row, across blocks. Practice does not count.',
  ).meta({ title: 'End the test after failures' }),
  conditions: optional(
    z.array(conditionSchema).max(100),
    'Groups, filled least-first. Each has a name and whatever it changes.',
  ).meta({ title: 'Conditions' }),
  blocks: z
    .array(blockSchema)
    .min(1)
    .describe('The parts of the study, in order.')
    .meta({ title: 'Blocks' }),
  visits: optional(
    z.array(visitSchema).max(50),
    'Separate sittings, each with some of the blocks. The same link brings a person back for the next.',
  ).meta({ title: 'Visits' }),
  ...settings,
});

export type StudyFile = z.infer<typeof studyFileSchema>;

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** For completion in editors. */
export function studyJsonSchema(): JsonSchema {
  return {
    title: 'Hanoi Lab study',
    ...z.toJSONSchema(studyFileSchema, { io: 'input', target: 'draft-7' }),
  };
}
