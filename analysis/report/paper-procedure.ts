// A study's procedure in the words of a Methods section, from its outline alone.
import { extent, groups } from 'd3-array';
import type { BlockOutline, ConditionOutline, StudyOutline } from '../../core/study/outline.ts';
import {
  DEFAULT_SETTINGS,
  SETTINGS,
  type SettingName,
  type TrialSettings,
} from '../../core/study/settings.ts';
import { conditionName, counted, listed } from '../wording.ts';

/** Such as `4`, or `8 to 15`. */
export const span = (values: Iterable<number | null>): string =>
  [...new Set(extent(values, (value) => value))].join(' to ');

const FEEDBACK: Record<string, string> = {
  'after-trial': 'feedback after each trial',
  'every-move': 'feedback on every move',
  'on-request': 'feedback on request',
};

type Phrases = { [Name in SettingName]?: (values: TrialSettings[Name][]) => string };

/** Each follows "The block had". A setting without an entry is given by its label and its value. */
const PHRASES: Phrases = {
  time_limit_s: (values) => `a time limit of ${span(values)} s`,
  move_limit: (values) => `a limit of ${span(values)} moves`,
  show_countdown: () => 'no countdown',
  show_move_count: () => 'no move counter',
  show_minimum: () => 'the minimum number of moves on display',
  planning_s: (values) => `${span(values)} s for planning before the first move`,
  allow_give_up: () => 'the option to give up',
  pause_s: (values) => `a pause of ${span(values)} s between trials`,
  feedback: (values) => values.map((value) => FEEDBACK[value] ?? value).join(' or '),
  subgoal: () => 'a pictured subgoal',
  attempts: (values) => `up to ${span(values)} attempts at a problem`,
  pass: () => 'only shortest solutions counted as passes',
  pass_streak: (values) => `${span(values)} passes in a row required`,
  lockout_s: (values) => `a lock-out of ${span(values)} s after each move`,
  input: () => 'typed moves',
  goal_view: () => 'the goal shown only on request',
  goal_delay_s: (values) => `a delay of ${span(values)} s before the goal showed`,
  hints: (values) => `up to ${span(values)} hints`,
};

/** A section of a setting, such as `duration 10 s, task blank`. */
function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.join(', ');
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .filter(([, own]) => own !== null && own !== 0)
    .map(([key, own]) => {
      const name = key.replace(/_s$/, '').replaceAll('_', ' ');
      return `${name} ${valueText(own)}${key.endsWith('_s') ? ' s' : ''}`;
    })
    .join('; ');
}

function settingPhrase<Name extends SettingName>(name: Name, all: TrialSettings[Name][]): string {
  const values = all.filter((value) => value !== DEFAULT_SETTINGS[name]);
  const phrase =
    PHRASES[name]?.(values) ??
    `${SETTINGS[name].label.toLowerCase()} (${values.map(valueText).join(' or ')})`;
  return values.length < all.length ? `${phrase} on some problems` : phrase;
}

function problemsPhrase(block: BlockOutline): string {
  const { problems, sample, staircase, disks, pegs, optimal_moves, order } = block;
  const size = `${span(disks)} disks, ${span(pegs)} pegs, shortest solution ${span(optimal_moves)} moves`;
  if (staircase) {
    const { trials, start, up_after, down_after } = staircase;
    return `${counted(trials, 'problem')} (${size}) on a staircase that began at ${start} moves, rose after ${up_after} passed and fell after ${down_after} failed`;
  }
  const drawn = sample === null ? '' : ` drawn for each participant from ${problems}`;
  const ordered = problems > 1 ? ` in ${order === 'fixed' ? 'a fixed' : 'random'} order` : '';
  return `${counted(sample ?? problems, 'problem')}${drawn}${ordered} (${size})`;
}

function phrasesOf(block: BlockOutline): string[] {
  const { kind, demonstrations, repeat, stop_after_failures, questions_after_trial } = block;
  if (kind !== 'problems') return [kind === 'questions' ? 'questions' : `a ${kind}`];
  const ends = block.if_failed === 'end-test' ? 'the test' : 'the block';
  const settings = Object.entries(block.settings) as [SettingName, TrialSettings[SettingName][]][];
  return [
    demonstrations > 0 && counted(demonstrations, 'demonstrated solution'),
    block.problems > 0 && problemsPhrase(block),
    ...settings.map(([name, values]) => settingPhrase(name, values)),
    repeat !== null &&
      `up to ${counted(repeat.max_rounds, 'round')} until ${repeat.until_passed} were passed in one`,
    stop_after_failures !== null &&
      `an end to ${ends} after ${counted(stop_after_failures, 'failed problem')} in a row`,
    questions_after_trial > 0 && `${counted(questions_after_trial, 'question')} after each trial`,
  ].filter((phrase) => phrase !== false);
}

const inConditions = (names: readonly string[]): string =>
  `the ${listed(names)} condition${names.length > 1 ? 's' : ''}`;

/** What the block had for everyone, and then what it had in some conditions only. */
function blockSentences(name: string, conditions: readonly ConditionOutline[]): string[] {
  const versions = conditions.flatMap(({ name: condition, blocks }) =>
    blocks
      .filter((block) => block.name === name)
      .map((block) => ({ condition: conditionName(condition), block, phrases: phrasesOf(block) })),
  );
  const [first] = versions;
  if (!first) return [];
  const namesOf = (some: typeof versions): string[] => some.map(({ condition }) => condition);
  const shared = first.phrases.filter((one) =>
    versions.every(({ phrases }) => phrases.includes(one)),
  );
  const remarks = [
    first.block.practice && 'not analysed',
    versions.length < conditions.length && `only in ${inConditions(namesOf(versions))}`,
  ].filter((remark) => remark !== false);
  const subject = `The ${name} block${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`;
  const differences = groups(versions, ({ phrases }) =>
    listed(phrases.filter((one) => !shared.includes(one))),
  ).filter(([own]) => own !== '');
  return [
    shared.length > 0 ? `${subject} had ${listed(shared)}.` : `${subject} differed by condition.`,
    ...differences.map(([own, some]) => `In ${inConditions(namesOf(some))} it had ${own}.`),
  ];
}

const BLOCK_ORDERS = {
  fixed: 'fixed',
  shuffled: 'random for each participant',
  'latin-square': 'counterbalanced by a Latin square',
};

function orderSentences({ conditions }: StudyOutline): string[] {
  const orders = groups(conditions, ({ block_order }) => block_order);
  return orders.map(([order, some]) => {
    const names = some.map(({ name }) => conditionName(name));
    const where = orders.length > 1 ? ` in ${inConditions(names)}` : '';
    return `The order of the blocks was ${BLOCK_ORDERS[order]}${where}.`;
  });
}

function visitSentences({ visits }: StudyOutline): string[] {
  const parts = visits.map(({ name, blocks, after_days }, index) => {
    const wait =
      index > 0 && after_days > 0 ? `; at least ${counted(after_days, 'day')} later` : '';
    return `${name} (${listed(blocks)}${wait})`;
  });
  return parts.length > 0 ? [`The visits were ${listed(parts)}.`] : [];
}

export function procedureSentences(outline: StudyOutline): string[] {
  const { conditions, end_test_after_failures: failures, bonus } = outline;
  const blocks = conditions.flatMap((condition) => condition.blocks);
  const names = new Set(
    blocks.filter(({ kind }) => kind !== 'instructions').map(({ name }) => name),
  );
  return [
    ...visitSentences(outline),
    ...[...names].flatMap((name) => blockSentences(name, conditions)),
    ...(names.size > 1 ? orderSentences(outline) : []),
    failures !== null && `The test ended after ${counted(failures, 'failed problem')} in a row.`,
    bonus !== null &&
      `Each point earned a bonus of ${bonus.per_point} [currency]${bonus.max === undefined ? '' : `, up to ${bonus.max}`}.`,
    outline.problems_differ && 'The conditions had different problems.',
    outline.wording_differs && "The conditions' instructions differed [say how].",
  ].filter((sentence) => sentence !== false);
}
