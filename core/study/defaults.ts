// What a key is when it is left out: by a study file, or by the earlier release that stored a study
// or a session's plan. Both pass through here, so a new key needs a default and no migration. It
// does not compile without one. A default must mean "as before the key existed", and never change.
import type { Problem } from '../puzzle/state.ts';
import type { RecruiterSettings } from '../recruiters/recruiters.ts';
import type { Question } from './questions.ts';
import { DEFAULT_SETTINGS } from './settings.ts';
import {
  DEVICES,
  type Block,
  type Condition,
  type DeviceRequirements,
  type FrozenPlan,
  type PlannedBlock,
  type PlannedTrial,
  type Study,
  type StudyProblem,
  type Visit,
} from './study.ts';

/** Only the `Needed` keys are sure to be there. `Parts` are the sections that are sparse in turn. */
type Sparse<Whole, Needed extends keyof Whole, Parts = unknown> = Pick<Whole, Needed> &
  Partial<Omit<Whole, keyof Parts>> &
  Parts;

type SparseProblem = Sparse<StudyProblem, keyof Problem | 'optimal_moves'>;
type SparseQuestion = Sparse<Question, 'id' | 'text' | 'type'>;
type SparseBlock = Sparse<Block, 'name', { problems: SparseProblem[] }>;
export type SparseCondition = Sparse<
  Condition,
  never,
  { blocks: SparseBlock[]; blocks_by_visit?: SparseBlock[][] }
>;

type SparseTrial = SparseProblem & Sparse<PlannedTrial, 'trial' | 'block' | 'item' | 'attempt'>;

export interface SparsePlan {
  /** The first release kept none. */
  blocks?: Sparse<PlannedBlock, 'name'>[] | null;
  trials: SparseTrial[];
}

export type SparseStudy = Sparse<
  Study,
  'id' | 'title',
  {
    recruiter?: Partial<RecruiterSettings>;
    device?: Partial<DeviceRequirements>;
    questions_before?: SparseQuestion[];
    questions_after?: SparseQuestion[];
    conditions: SparseCondition[];
    visits?: Sparse<Visit, 'name' | 'blocks'>[];
  }
>;

// Plain values stand in tables, from which the schema's help texts quote them.
export const STUDY_DEFAULTS = {
  description: null,
  status: 'open',
  max_participants: null,
  bonus: null,
  idle_after_s: 1800,
  language: 'en',
  direction: 'ltr',
  fullscreen: false,
  consent: null,
  debrief: null,
  withdrawal: 'keep-data',
  primary_outcome: null,
  primary_block: null,
  assign_by: null,
  block_order: 'fixed',
  end_test_after_failures: null,
} as const;
export const DEVICE_DEFAULTS = { min_width_px: 0, min_height_px: 0 } as const;
export const QUESTION_DEFAULTS = {
  min: null,
  max: null,
  required: true,
  expect: null,
  eligible: null,
} as const;
const PLANNED_BLOCK_DEFAULTS = {
  kind: 'problems',
  practice: false,
  pinned: false,
  factors: {},
  texts: {},
  staircase: null,
  repeat: null,
  stop_after_failures: null,
  if_failed: 'go-on',
  questions: [] as Question[],
  questions_after_trial: [] as Question[],
  task: null,
} as const;
export const BLOCK_DEFAULTS = { ...PLANNED_BLOCK_DEFAULTS, order: 'fixed', sample: null } as const;
export const STAIRCASE_DEFAULTS = { up_after: 1, down_after: 1 } as const;
export const VISIT_DEFAULTS = {
  after_days: 0,
  within_days: null,
  completion_code: null,
  return_url: null,
} as const;
export const CONDITION_DEFAULTS = {
  name: null,
  weight: 1,
  factors: {},
  texts: {},
  debrief: null,
  block_order: null,
} as const;

function trialWithDefaults(trial: SparseTrial): PlannedTrial {
  const { practice, stop_after_failures } = BLOCK_DEFAULTS;
  return { practice, stop_after_failures, round: null, factors: {}, ...DEFAULT_SETTINGS, ...trial };
}

/** A plan without blocks has those that its trials name. */
export function planWithDefaults(plan: SparsePlan): FrozenPlan {
  const trials = plan.trials.map(trialWithDefaults);
  const blocks =
    plan.blocks ??
    trials
      .filter(({ block }, at) => block !== trials[at - 1]?.block)
      .map(({ block, practice, stop_after_failures }) => ({
        name: block,
        practice,
        stop_after_failures,
      }));
  return {
    blocks: blocks.map((block) => ({
      ...PLANNED_BLOCK_DEFAULTS,
      end_test_after_failures: null,
      ...block,
    })),
    trials,
  };
}

export function questionWithDefaults(question: SparseQuestion): Question {
  return { ...QUESTION_DEFAULTS, choices: [], labels: [], items: [], ...question };
}

export function recruiterWithDefaults(recruiter?: Partial<RecruiterSettings>): RecruiterSettings {
  return {
    type: 'open',
    id_param: null,
    completion_code: null,
    return_url: null,
    declined_code: null,
    declined_url: null,
    screened_out_code: null,
    screened_out_url: null,
    keep_params: [],
    embed_in: [],
    ...recruiter,
  };
}

export function blockWithDefaults(block: SparseBlock): Block {
  return {
    ...BLOCK_DEFAULTS,
    instructions: [],
    files: [],
    ...block,
    problems: block.problems.map((problem) => ({ ...DEFAULT_SETTINGS, factors: {}, ...problem })),
  };
}

function conditionWithDefaults(condition: SparseCondition): Condition {
  return {
    ...CONDITION_DEFAULTS,
    instructions: [],
    ...condition,
    blocks: condition.blocks.map(blockWithDefaults),
    blocks_by_visit: (condition.blocks_by_visit ?? []).map((blocks) =>
      blocks.map(blockWithDefaults),
    ),
  };
}

export function studyWithDefaults(study: SparseStudy): Study {
  return {
    ...STUDY_DEFAULTS,
    texts: {},
    comprehension: [],
    exclude_if: [],
    files: {},
    ...study,
    recruiter: recruiterWithDefaults(study.recruiter),
    device: { allow: [...DEVICES], ...DEVICE_DEFAULTS, ...study.device },
    questions_before: (study.questions_before ?? []).map(questionWithDefaults),
    questions_after: (study.questions_after ?? []).map(questionWithDefaults),
    conditions: study.conditions.map(conditionWithDefaults),
    visits: (study.visits ?? []).map((visit) => ({ ...VISIT_DEFAULTS, ...visit })),
  };
}
