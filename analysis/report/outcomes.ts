// Which measures, factors and blocks a summary answers with, and what to keep in mind about them.
import { COMPARED_MEASURES, type ComparedMeasure } from '../../core/study/analysis-plan.ts';
import { MEASURES, measuresInUse } from '../measures/measures.ts';
import type { Summary } from '../measures/summarise.ts';
import { MIN_PEOPLE } from '../statistics/inference.ts';
import { atLevel, type Compared } from './describe-contrasts.ts';

export const ALL_MAIN = COMPARED_MEASURES.filter((name) => MEASURES[name].main);
/** With more blocks, the answer is on all of them together. */
const MAX_BLOCKS_IN_ANSWER = 4;

export const compared = (measure: ComparedMeasure): Compared => ({ ...MEASURES[measure], measure });

/** Where problems are passed or failed, shares of trials mislead, as they count every attempt. */
export function mainMeasures({ overall }: Summary): ComparedMeasure[] {
  const inUse = measuresInUse(ALL_MAIN, overall).filter((name) => overall[name].n > 0);
  return inUse.includes('passed_rate')
    ? inUse.filter((name) => name !== 'solved_rate' && name !== 'optimal_rate')
    : inUse;
}

/** The study's own choice, or else the first main measure that can be tested: never chosen by p. */
export function leadingMeasure(summary: Summary): ComparedMeasure {
  const { analysis_plan, contrasts } = summary;
  const main = mainMeasures(summary);
  const isTested = (name: string): boolean =>
    contrasts.some(({ measure, p }) => measure === name && p !== null);
  return analysis_plan?.primary_outcome ?? main.find(isTested) ?? main[0] ?? 'solved_rate';
}

export const leadingFirst = (
  summary: Summary,
  measures: readonly ComparedMeasure[] = mainMeasures(summary),
): ComparedMeasure[] => [
  ...new Set([leadingMeasure(summary), ...measuresInUse(measures, summary.overall)]),
];

/** What else differs between a factor's levels, and could explain a difference. */
export function confoundsOf(summary: Summary, factor: string): string[] {
  if (factor === 'block') {
    return [
      'Blocks can differ in their problems and in when they come, so this need not be learning.',
    ];
  }
  if (factor === 'visit') {
    const differ = summary.retest.some(({ blocks }) => blocks.length < summary.by_block.length);
    return [
      'Only people who played both visits are compared.',
      ...(differ && summary.by_block.length > 1
        ? ['The visits differ in their blocks, so read change within a block that both have.']
        : []),
    ];
  }
  if (factor !== 'condition') return [];
  const shared = summary.by_problem_and_condition.length > summary.by_problem.length;
  return [
    !shared && 'No problem was played in two conditions, so they may differ in difficulty too.',
    summary.by_visit.length > 1 &&
      'The visits are pooled here. For change between visits, read the interaction.',
  ].filter((caveat) => caveat !== false);
}

/** Names a group that was tested, and has the same score throughout. */
function uniformGroupCaveats(summary: Summary, measure: ComparedMeasure): string[] {
  if (!summary.contrasts.some((one) => one.measure === measure && one.p !== null)) return [];
  const [first, ...others] = summary.participant_scores.filter((cell) => {
    const scores = cell[measure].filter((score) => score !== null);
    return scores.length >= MIN_PEOPLE && scores.every((score) => score === scores[0]);
  });
  if (!first) return [];
  const { factor, level, condition } = first;
  const who = condition === null ? '' : ` in ${condition}`;
  const where = factor === 'condition' || level === null ? '' : ` ${atLevel(factor, level)}`;
  const tests = others.length > 0 ? 'tests of such groups' : 'its tests';
  return [`Everyone${who} scored the same${where}, so ${tests} are rough.`];
}

export function caveatsOn(summary: Summary, measure: ComparedMeasure): string[] {
  const { caveat } = MEASURES[measure];
  const isMoot = measure === 'excess_moves' && summary.overall.solved_rate.value === 1;
  return [...(caveat && !isMoot ? [caveat] : []), ...uniformGroupCaveats(summary, measure)];
}

/** An outcome or a rule that was chosen once there were data must not pass for a planned one. */
export function lateChangeOf({ analysis_plan, study_versions }: Summary): string[] {
  const since = analysis_plan?.unchanged_since ?? 1;
  if (study_versions.every((version) => version >= since)) return [];
  return [
    `The primary outcome or the exclusion rules were changed in version ${since}, after some of these participants had begun. Say so when you report the results.`,
  ];
}

/** That blocks differ is seldom the question where there is anything else to compare. */
export function leadingFactors({ factors }: Summary): string[] {
  const names = factors.map(({ name }) => name);
  return names.length > 1 ? names.filter((name) => name !== 'block') : names;
}

/** Where a factor's answer is given, the primary outcome's block first. Null is all blocks. */
export function answerBlocks(summary: Summary, factor: string): (string | null)[] {
  const { primary_outcome = null, primary_block = null } = summary.analysis_plan ?? {};
  const own = summary.contrasts.filter((contrast) => contrast.factor === factor);
  const blocks = [...new Set(own.flatMap(({ block }) => block ?? []))];
  const listed = blocks.length > 0 && blocks.length <= MAX_BLOCKS_IN_ANSWER ? blocks : [null];
  return [...new Set([...(primary_outcome ? [primary_block] : []), ...listed])];
}
