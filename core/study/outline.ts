// A study's design without its texts and its problems: what a Methods section says of it.
import type { RecruiterType } from '../recruiters/recruiters.ts';
import type { Factors } from '../trial-log.ts';
import {
  DEFAULT_SETTINGS,
  SETTING_ENTRIES,
  type SettingName,
  type TrialSettings,
} from './settings.ts';
import type { Block, BlockOrder, Study, StudyProblem, Visit } from './study.ts';
import { isBlockMet } from './visits.ts';

type BlockRule = 'order' | 'sample' | 'staircase' | 'repeat' | 'stop_after_failures' | 'if_failed';

/** Each list holds the different values that the block's problems have. */
export interface BlockOutline extends Pick<Block, 'name' | 'kind' | 'practice' | BlockRule> {
  /** Those that the participant plays. */
  problems: number;
  demonstrations: number;
  questions_after_trial: number;
  disks: number[];
  pegs: number[];
  optimal_moves: number[];
  /** Only the settings in which some problem departs from the default. */
  settings: { [Name in SettingName]?: TrialSettings[Name][] };
}

export interface ConditionOutline {
  name: string | null;
  weight: number;
  factors: Factors;
  block_order: BlockOrder;
  blocks: BlockOutline[];
}

export interface StudyOutline extends Pick<
  Study,
  'assign_by' | 'end_test_after_failures' | 'bonus'
> {
  recruiter: RecruiterType;
  consent: boolean;
  /** The conditions differ in what they say to participants. */
  wording_differs: boolean;
  /** They differ in the problems of a block that they share. */
  problems_differ: boolean;
  conditions: ConditionOutline[];
  visits: Pick<Visit, 'name' | 'blocks' | 'after_days'>[];
}

function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

function blockOutline(block: Block): BlockOutline {
  const { name, kind, practice, order, sample, staircase, repeat, stop_after_failures, if_failed } =
    block;
  const played = block.problems.filter(({ demonstrate }) => !demonstrate);
  const valuesOf = <Value>(valueOf: (problem: StudyProblem) => Value): Value[] =>
    distinct(played.map(valueOf));
  const settings = SETTING_ENTRIES.flatMap(([setting]) => {
    const values = valuesOf((problem) => problem[setting]);
    return values.some((value) => value !== DEFAULT_SETTINGS[setting]) ? [[setting, values]] : [];
  });
  return {
    name,
    kind,
    practice,
    order,
    sample,
    staircase,
    repeat,
    stop_after_failures,
    if_failed,
    problems: played.length,
    demonstrations: block.problems.length - played.length,
    questions_after_trial: block.questions_after_trial.length,
    disks: valuesOf(({ start }) => start.length),
    pegs: valuesOf(({ pegs }) => pegs),
    optimal_moves: valuesOf(({ optimal_moves }) => optimal_moves),
    settings: Object.fromEntries(settings) as BlockOutline['settings'],
  };
}

export function outlineOf(study: Study): StudyOutline {
  const { conditions, assign_by, end_test_after_failures, bonus } = study;
  const isMet = ({ name }: Block): boolean => isBlockMet(study, name);
  const blocks = conditions.flatMap((condition) => condition.blocks).filter(isMet);
  const differIn = (part: (block: Block) => unknown): boolean =>
    distinct(blocks.map((block) => [block.name, part(block)])).length >
    distinct(blocks.map(({ name }) => name)).length;
  return {
    recruiter: study.recruiter.type,
    consent: study.consent !== null,
    assign_by,
    end_test_after_failures,
    bonus,
    wording_differs:
      distinct(conditions.map(({ instructions, texts }) => [instructions, texts])).length > 1 ||
      differIn(({ instructions, texts }) => [instructions, texts]),
    problems_differ: differIn(({ problems }) => problems.map(({ start, goal }) => [start, goal])),
    conditions: conditions.map(({ name, weight, factors, block_order, blocks: own }) => ({
      name,
      weight,
      factors,
      block_order: block_order ?? study.block_order,
      blocks: own.filter(isMet).map(blockOutline),
    })),
    visits: study.visits.map(({ name, blocks: own, after_days }) => ({
      name,
      blocks: own,
      after_days,
    })),
  };
}
