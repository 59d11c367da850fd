// What a study says about its own analysis. It travels with the study's logs, so that every
// analysis counts the same people and puts the conditions in the same order.
import { outlineOf, type StudyOutline } from './outline.ts';
import type { Study } from './study.ts';

/** The measures that are compared, and that a study file can name. analysis/measures defines them. */
export const COMPARED_MEASURES = [
  'level_reached',
  'passed_rate',
  'solved_rate',
  'optimal_rate',
  'excess_moves',
  'planning_time_ms',
  'error_rate',
  'conflict_cost',
  'resumption_lag_ms',
  'solution_time_ms',
] as const;
export type ComparedMeasure = (typeof COMPARED_MEASURES)[number];

/** The flags that a trial can have. analysis/scoring/flags.ts defines them. */
export const TRIAL_FLAGS = [
  'hidden',
  'interrupted',
  'too_fast',
  'synthetic_input',
  'disagrees_with_replay',
  'events_missing',
  'clock_backwards',
  'lost_focus',
  'slept',
  'clock_set_back',
  'left_fullscreen',
  'small_window',
  'translated',
  'no_sound',
] as const;

export const INCOMPLETE_STATUSES = ['unfinished', 'withdrawn'] as const;
export type IncompleteStatus = (typeof INCOMPLETE_STATUSES)[number];

/** It has one of `flag`, `status` and `measure`. A measure has `below`, `above` or both. */
export interface ExclusionRule {
  flag?: (typeof TRIAL_FLAGS)[number] | 'automated' | 'failed_attention';
  status?: IncompleteStatus;
  measure?: ComparedMeasure;
  below?: number;
  /** With the flag `failed_attention`, it counts failed checks. */
  above?: number;
  /** Only this block's trials are looked at. */
  block?: string;
}

export interface AnalysisPlan extends Pick<
  Study,
  'exclude_if' | 'primary_outcome' | 'primary_block'
> {
  /** Of `condition`, `block`, `visit` and each factor, in the order of the design. */
  levels: Record<string, string[]>;
  outline: StudyOutline;
  /** Of the study, if it came from a database. */
  version?: number;
  /** The version since which the primary outcome and the exclusion rules have been these. */
  unchanged_since?: number;
}

export function analysisPlanOf(study: Study): AnalysisPlan {
  const { conditions, exclude_if, primary_outcome, primary_block } = study;
  const blocks = conditions.flatMap((condition) => condition.blocks);
  const levels = new Map<string, Set<string>>();
  const add = (factor: string, level: string | null): void => {
    if (level !== null) levels.set(factor, (levels.get(factor) ?? new Set<string>()).add(level));
  };
  for (const { name } of conditions) add('condition', name);
  for (const { name } of blocks) add('block', name);
  for (const { name } of study.visits) add('visit', name);
  for (const { factors } of blocks.flatMap(({ problems }) => problems)) {
    for (const [factor, level] of Object.entries(factors)) add(factor, level);
  }
  return {
    exclude_if,
    primary_outcome,
    primary_block,
    outline: outlineOf(study),
    levels: Object.fromEntries(Array.from(levels, ([factor, names]) => [factor, [...names]])),
  };
}

export interface Factor {
  name: string;
  /** In the order in which the study first names them. */
  levels: string[];
  /** Only conditions set it, so each person has one level of it. */
  between: boolean;
}

/** The factors that any of these versions of a study gives its problems or its conditions. */
export function factorsOf(versions: readonly Study[]): Factor[] {
  const factors = new Map<string, Factor>();
  for (const condition of versions.flatMap(({ conditions }) => conditions)) {
    const labelled = [condition, ...condition.blocks.flatMap(({ problems }) => problems)];
    for (const [name, level] of labelled.flatMap((each) => Object.entries(each.factors))) {
      const factor = factors.get(name) ?? { name, levels: [], between: true };
      if (!factor.levels.includes(level)) factor.levels.push(level);
      factor.between &&= condition.factors[name] === level;
      factors.set(name, factor);
    }
  }
  return [...factors.values()];
}
