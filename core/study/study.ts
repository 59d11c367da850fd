// A study with every default filled in and every problem written out. This is what the database
// keeps for each version, so a later release never reinterprets an old study file.
import type { Problem } from '../puzzle/state.ts';
import type { RecruiterSettings } from '../recruiters/recruiters.ts';
import type { Texts } from '../texts/texts.ts';
import type { ComparedMeasure, ExclusionRule } from './analysis-plan.ts';
import type { TrialSettings } from './settings.ts';

export const STUDY_STATUSES = ['open', 'paused', 'closed'] as const;
export const DEVICES = ['phone', 'tablet', 'computer'] as const;
export type StudyStatus = (typeof STUDY_STATUSES)[number];
export type Device = (typeof DEVICES)[number];

export interface StudyProblem extends Problem, TrialSettings {
  optimal_moves: number;
}

export interface Block {
  name: string;
  practice: boolean;
  /** Markdown, one entry a screen. */
  instructions: string[];
  order: 'fixed' | 'shuffled';
  stop_after_failures: number | null;
  problems: StudyProblem[];
}

/** The whole design as one group of participants meets it. */
export interface Condition {
  /** Null for the only condition of a study that names none. */
  name: string | null;
  instructions: string[];
  blocks: Block[];
}

export interface Question {
  id: string;
  text: string;
  type: 'choice' | 'number' | 'text';
  choices: string[];
  min: number | null;
  max: number | null;
  required: boolean;
}

export interface ComprehensionQuestion {
  id: string;
  text: string;
  choices: string[];
  answer: string;
}

export interface DeviceRequirements {
  allow: Device[];
  min_width_px: number;
  min_height_px: number;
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
  idle_after_s: number;
  primary_outcome: ComparedMeasure | null;
  primary_block: string | null;
  exclude_if: ExclusionRule[];
  block_order: 'fixed' | 'shuffled' | 'latin-square';
  conditions: Condition[];
}

/** One go at one problem. Every possible attempt is listed; the procedure skips those not needed. */
export interface PlannedTrial extends StudyProblem {
  trial: number;
  block: string;
  practice: boolean;
  stop_after_failures: number | null;
  /** Counts the session's problems from 1. Attempts at a problem share it. */
  item: number;
  attempt: number;
}

export interface StudyLinks {
  id: string;
  status: StudyStatus;
  /** For the recruiter, with its placeholders. */
  link: string;
  /** For trying the study out. Its sessions do not count. */
  preview: string;
}
