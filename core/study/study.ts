// A study with every default filled in and every problem written out. This is what the database
// keeps for each version, so a later release never reinterprets an old study file.
import type { Problem } from '../puzzle/state.ts';
import type { RecruiterSettings } from '../recruiters/recruiters.ts';
import type { Texts } from '../texts/texts.ts';
import type { ComparedMeasure, ExclusionRule } from './analysis-plan.ts';
import type { Factors } from '../trial-log.ts';
import type { ComprehensionQuestion, Question } from './questions.ts';
import type { StudyFiles } from './files.ts';
import type { TrialSettings } from './settings.ts';
import type { Staircase } from './staircase.ts';

export const STUDY_STATUSES = ['open', 'paused', 'closed'] as const;
export const DEVICES = ['phone', 'tablet', 'computer'] as const;
export const BLOCK_ORDERS = ['fixed', 'shuffled', 'latin-square'] as const;
/** What a block can hold. Each is a key of the block, and names its kind. */
export const BLOCK_CONTENTS = ['problems', 'questions', 'task'] as const;
export type BlockKind = (typeof BLOCK_CONTENTS)[number] | 'instructions';
export type BlockOrder = (typeof BLOCK_ORDERS)[number];
export type StudyStatus = (typeof STUDY_STATUSES)[number];
export type Device = (typeof DEVICES)[number];

export interface StudyProblem extends Problem, TrialSettings {
  optimal_moves: number;
  /** Its own, its block's and its condition's. */
  factors: Factors;
}

export interface Block {
  name: string;
  kind: BlockKind;
  practice: boolean;
  pinned: boolean;
  /** Its own and its condition's. */
  factors: Factors;
  texts: Partial<Texts>;
  /** Markdown, one entry a screen. */
  instructions: string[];
  order: 'fixed' | 'shuffled';
  sample: number | null;
  staircase: Staircase | null;
  repeat: { until_passed: number; max_rounds: number } | null;
  stop_after_failures: number | null;
  if_failed: 'go-on' | 'end-test';
  questions_after_trial: Question[];
  /** Each of these is empty in a block of another kind. */
  questions: Question[];
  problems: StudyProblem[];
  /** The path of its module, in a block that is a task. */
  task: string | null;
  /** The paths of the files and folders that the task loads. */
  files: string[];
}

/** The whole design as one group of participants meets it. */
export interface Condition {
  /** Null for the only condition of a study that names none. */
  name: string | null;
  weight: number;
  factors: Factors;
  instructions: string[];
  texts: Partial<Texts>;
  /** Null, here and in `block_order`, leaves it to the study. */
  debrief: string | null;
  block_order: BlockOrder | null;
  /** Without those that it skips. */
  blocks: Block[];
  /** For each of the study's visits, its blocks in order, each in the parallel form that is due. */
  blocks_by_visit: Block[][];
}

export interface Visit {
  name: string;
  blocks: string[];
  /** From the end of the visit before. */
  after_days: number;
  within_days: number | null;
  /** With both null, the recruiter's own serve. */
  completion_code: string | null;
  return_url: string | null;
}

export interface DeviceRequirements {
  allow: Device[];
  min_width_px: number;
  min_height_px: number;
}

/** In the recruiter's currency. */
export interface Bonus {
  per_point: number;
  /** For one session. */
  max?: number;
}

export interface Study {
  id: string;
  title: string;
  description: string | null;
  language: string;
  direction: 'ltr' | 'rtl';
  /** Only the words that the study replaces. */
  texts: Partial<Texts>;
  consent: string | null;
  comprehension: ComprehensionQuestion[];
  questions_before: Question[];
  questions_after: Question[];
  debrief: string | null;
  withdrawal: 'keep-data' | 'delete-data';
  fullscreen: boolean;
  device: DeviceRequirements;
  recruiter: RecruiterSettings;
  status: StudyStatus;
  max_participants: number | null;
  bonus: Bonus | null;
  idle_after_s: number;
  primary_outcome: ComparedMeasure | null;
  primary_block: string | null;
  exclude_if: ExclusionRule[];
  /** The link parameter that names a newcomer's condition. */
  assign_by: string | null;
  block_order: BlockOrder;
  end_test_after_failures: number | null;
  conditions: Condition[];
  /** Empty in a study of one sitting. */
  visits: Visit[];
  /** All that it names. Empty if it was read without a place to look for them. */
  files: StudyFiles;
}

/** One go at one problem. Every possible attempt is listed; the procedure skips those not needed. */
export interface PlannedTrial extends StudyProblem {
  trial: number;
  block: string;
  practice: boolean;
  stop_after_failures: number | null;
  /** Counts the session's problems from 1. Attempts share it, as do a staircase's choices at a step. */
  item: number;
  attempt: number;
  /** From 1, in a block that repeats. */
  round: number | null;
}

/** A block in one session. Any key that a block gains is frozen, and reaches the page, by itself. */
export type PlannedBlock = Omit<Block, 'problems' | 'instructions' | 'order' | 'sample' | 'files'> &
  Pick<Study, 'end_test_after_failures'>;

/** All that was decided when a session began. */
export interface FrozenPlan {
  /** In the session's order. */
  blocks: PlannedBlock[];
  /** Those of all its blocks of problems. A person meets them in rising order, with gaps. */
  trials: PlannedTrial[];
}

export interface StudyLinks {
  id: string;
  status: StudyStatus;
  /** For the recruiter, with its placeholders. */
  link: string;
  /** With `assign_by`, each condition's own link, to give out in its place. */
  group_links: { name: string; link: string }[];
  /** For trying the study out. Its sessions do not count. */
  preview: string;
}
