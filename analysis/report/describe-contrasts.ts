// What comparisons say: one sentence for each finding, worded no more strongly than its evidence,
// and the figure behind it. It serves any measure that `compare` was given.
import { group, least } from 'd3-array';
import type {
  Comparisons,
  Contrast,
  Difference,
  Interaction,
  OmnibusTest,
} from '../measures/contrasts.ts';
import type { ShownMeasure, Unit } from '../measures/measures.ts';
import { count, decimal, listed, MISSING } from '../wording.ts';
import type { Exhibit } from './description.ts';

export const ALPHA = 0.05;
export const ALL_BLOCKS = 'All blocks';
/** The rest are in the table. */
const MAX_DIFFERENCES_DRAWN = 40;
/** Beside the strongest. More are only counted. */
const MAX_PAIRS_NAMED = 2;

/** A measure, with the key that it has in the comparisons. */
export interface Compared extends ShownMeasure {
  measure: string;
}

export const CONTRAST_METHOD =
  "Groups are compared by Welch's test on participants' scores, and levels that the same people played by the paired test. Times are compared on the log scale, as ratios. A difference is called clear if p is below .05 after Holm's adjustment for the pairs of that factor, measure and block. Intervals are not adjusted, and nothing is adjusted for looking at several measures or blocks. No clear difference does not mean that there is none: read the interval.";

export function valueText(value: number | null, { factor, digits, suffix }: Unit): string {
  return value === null ? MISSING : decimal(value * factor, digits) + suffix;
}

/** Such as `.024` or `< .001`. A value just under .05 is never rounded up to it. */
export function pValue(p: number | null): string {
  if (p === null) return MISSING;
  if (p < 0.001) return '< .001';
  if (p > 0.99) return '> .99';
  return decimal(p < ALPHA ? Math.min(p, 0.049) : p, p < 0.1 ? 3 : 2).slice(1);
}

export const pText = (p: number | null): string => `p ${pValue(p).replace(/^\./, '= .')}`;

const isClear = ({ p_adjusted }: Difference): boolean => (p_adjusted ?? 1) < ALPHA;
const isComputed = ({ not_computed }: Difference | OmnibusTest): boolean => not_computed === null;

const BUILT_IN = new Map([
  ['condition', 'for'],
  ['block', 'in'],
  ['visit', 'at'],
]);
export const levelsOf = (factor: string): string =>
  BUILT_IN.has(factor) ? `${factor}s` : `levels of ${factor}`;
export const atLevel = (factor: string, level: string): string =>
  `${BUILT_IN.get(factor) ?? 'for'} ${level}`;

type Triple<Value> = [value: Value, low: Value, high: Value];

/** In the units shown, or as ratios. */
export function shownNumbers(
  { ratio, difference, low, high }: Difference,
  unit: Unit,
): Triple<number> {
  if (ratio) return [ratio.value, ratio.low, ratio.high];
  return [difference, low, high].map((value) => (value ?? NaN) * unit.factor) as Triple<number>;
}

/** With enough digits to show the interval's width, and which side of nothing it is on. */
export function written(numbers: Triple<number>, { unit, log }: ShownMeasure): Triple<string> {
  const [, low, high] = numbers;
  const nearest = Math.min(...[low, high].map((end) => Math.abs(end - (log ? 1 : 0))));
  const needed = Math.ceil(-Math.log10(Math.min((high - low) / 4, 2 * nearest)));
  const usual = log ? 2 : unit.digits;
  const digits = Math.min(usual + 2, Math.max(usual, needed));
  return numbers.map((value) => decimal(value, digits)) as Triple<string>;
}

export function sized(size: string, { unit, log }: ShownMeasure): string {
  return log ? `a ratio of ${size}` : `${size} ${unit.difference}`.trim();
}

/** For what is read away from its percentages, where "points" could be a score. */
export const spelledOut = (unit: Unit): Unit =>
  unit.factor === 100 ? { ...unit, difference: 'percentage points' } : unit;

export const pairName = (
  { level, against }: Contrast | Interaction,
  { log }: ShownMeasure,
): string => `${level} ${log ? 'relative to' : 'minus'} ${against}`;

/** Such as "29 points higher for B than for A (95% CI 9 to 49; 89% against 60%". */
function clearDifference(contrast: Contrast, shown: ShownMeasure): string {
  const { factor, level_mean, against_mean } = contrast;
  const [level, against] = [contrast.level, contrast.against].map((one) => atLevel(factor, one));
  const [value, from, to] = shownNumbers(contrast, shown.unit);
  const [size, low, high] = written(value < 0 ? [-value, -to, -from] : [value, from, to], shown);
  const comparison = shown.log
    ? `${size} times as long ${level} as ${against}`
    : `${sized(size, shown)} ${value < 0 ? 'lower' : 'higher'} ${level} than ${against}`;
  const means = [level_mean, against_mean].map((mean) => valueText(mean, shown.unit));
  const who = contrast.paired ? ` in the same ${count(contrast.n)} people` : '';
  return `${comparison} (95% CI ${low} to ${high}; ${means.join(' against ')}${who}`;
}

export function whyNotComputed(test: Difference | OmnibusTest): string {
  if (test.not_computed !== 'no_variance') return 'too few people have a score';
  return 'f' in test ? "a group's scores do not vary" : 'the scores do not vary';
}

function otherClearPairs(others: readonly Contrast[], { log }: ShownMeasure): string {
  if (others.length === 0) return 'no other pair differed clearly';
  if (others.length > MAX_PAIRS_NAMED) return `${others.length} other pairs also differed clearly`;
  const [more, less] = log ? ['longer', 'shorter'] : ['higher', 'lower'];
  const pairs = others.map(
    ({ factor, level, against, difference }) =>
      `${(difference ?? 0) < 0 ? less : more} ${atLevel(factor, level)} than ${atLevel(factor, against)}`,
  );
  return `it was also clearly ${listed(pairs)}`;
}

/** The finding on one factor in one block, without its opening words. */
function findingOn(family: Contrast[], omnibus: OmnibusTest | undefined, shown: Compared): string {
  const tested = family.filter(isComputed);
  const strongest = least(tested, ({ p }) => p);
  const [first] = family as [Contrast];
  const levels = levelsOf(first.factor);
  if (!strongest) {
    return `the ${levels} cannot be compared on ${shown.noun}, as ${whyNotComputed(first)}.`;
  }

  const p = `${tested.length > 1 ? 'adjusted ' : ''}${pText(strongest.p_adjusted)}`;
  const untested = family.length - tested.length;
  const end = untested > 0 ? `; ${untested} of ${family.length} pairs could not be tested.` : '.';
  if (isClear(strongest)) {
    const others = tested.filter((one) => one !== strongest && isClear(one));
    const rest = `; ${otherClearPairs(others, shown)}`;
    return `${shown.noun} was ${clearDifference(strongest, shown)}; ${p})${tested.length > 1 ? rest : ''}${end}`;
  }

  const [size, low, high] = written(shownNumbers(strongest, shown.unit), shown);
  const pair = pairName(strongest, shown);
  const opening =
    (omnibus?.p ?? 1) < ALPHA
      ? `the ${levels} differed overall in ${shown.noun} (${pText(omnibus?.p ?? null)}), but no pair clearly`
      : `there was no clear difference between ${levels} in ${shown.noun}`;
  const subject = tested.length > 1 ? `the strongest contrast, ${pair},` : pair;
  const unadjusted =
    (strongest.p ?? 1) < ALPHA ? `, which ${tested.length} comparisons could give by chance` : '';
  return `${opening}: ${subject} was ${sized(size, shown)} (95% CI ${low} to ${high}; ${p})${unadjusted}${end}`;
}

const about =
  (measure: string, factor: string) =>
  (one: { measure: string; factor: string }): boolean =>
    one.measure === measure && one.factor === factor;

/** A sentence on a factor for each block that it was compared in. Null stands for all blocks. */
export function findingsOf(
  { contrasts, omnibus_tests }: Comparisons,
  shown: Compared,
  factor: string,
): Map<string | null, string> {
  const isOurs = about(shown.measure, factor);
  const families = group(contrasts.filter(isOurs), ({ block }) => block);
  const sentences = Array.from(families, ([block, family]): [string | null, string] => {
    const omnibus = omnibus_tests.find((one) => isOurs(one) && one.block === block && !one.across);
    const finding = findingOn(family, omnibus, shown);
    if (block !== null) return [block, `In ${block}, ${finding}`];
    const alone = finding.charAt(0).toUpperCase() + finding.slice(1);
    return [block, families.size > 1 ? `Over all blocks, ${finding}` : alone];
  });
  return new Map(sentences);
}

function interactionSentence(test: OmnibusTest, parts: Interaction[], shown: Compared): string {
  const across = test.across ?? '';
  const difference = `the difference between ${levelsOf(test.factor)} in ${shown.noun}`;
  const on = BUILT_IN.has(across) ? `the ${across}` : across;
  if (!isComputed(test)) {
    return `Whether ${difference} depends on ${on} cannot be tested, as ${whyNotComputed(test)}.`;
  }
  const claim =
    (test.p ?? 1) < ALPHA
      ? `T${difference.slice(1)} depended on ${on}`
      : `It is not clear whether ${difference} depends on ${on}`;
  const [only] = parts;
  if (!only || parts.length > 1) return `${claim} (interaction ${pText(test.p)}).`;
  const [size, low, high] = written(shownNumbers(only, shown.unit), shown);
  return `${claim}: from ${only.across_against} to ${only.across_level}, ${pairName(only, shown)} changed by ${sized(size, shown)} (95% CI ${low} to ${high}; interaction ${pText(test.p)}).`;
}

/** A sentence for each two factors that cross, over all blocks; with a `factor`, those with it. */
export function interactionFindings(
  { omnibus_tests, interactions }: Comparisons,
  shown: Compared,
  factor?: string,
): string[] {
  return omnibus_tests.flatMap((test) => {
    const { measure, block, across } = test;
    if (measure !== shown.measure || block !== null || across === null) return [];
    if (factor !== undefined && factor !== test.factor && factor !== across) return [];
    const parts = interactions
      .filter(about(measure, test.factor))
      .filter((one) => one.block === null && one.across === across);
    return interactionSentence(test, parts, shown);
  });
}

/** Single blocks first, and then all together. */
export function blocksFirst<One extends { block: string | null }>(rows: readonly One[]): One[] {
  return rows.toSorted((a, b) => Number(a.block === null) - Number(b.block === null));
}

/** The differences between a factor's levels, with their intervals. */
export function differenceFigure(
  { contrasts }: Comparisons,
  shown: Compared,
  factor: string,
): Exhibit {
  const title = `${shown.label}: differences between ${levelsOf(factor)}`;
  const all = blocksFirst(contrasts.filter(about(shown.measure, factor)));
  const tested = all.filter(isComputed);
  if (tested.length === 0) {
    return { title, note: all[0] && `None is computed, as ${whyNotComputed(all[0])}.` };
  }
  const hasPanels = all.some(({ block }) => block !== null);
  const rows = tested.slice(0, MAX_DIFFERENCES_DRAWN).map((contrast) => {
    const [value, low, high] = shownNumbers(contrast, shown.unit);
    const panel = hasPanels ? (contrast.block ?? ALL_BLOCKS) : null;
    const label = `${contrast.level} ${shown.log ? '/' : '−'} ${contrast.against}`;
    return { panel, label, value, low, high, clear: isClear(contrast) };
  });
  const { difference } = spelledOut(shown.unit);
  const measure = shown.log ? 'Ratio (log scale)' : `Difference${difference && ` (${difference})`}`;
  const sizes = new Set([Math.min, Math.max].map((end) => count(end(...tested.map(({ n }) => n)))));
  const tests = new Set(tested.map(({ paired }) => (paired ? 'within people' : 'between groups')));
  const missing = rows.length < all.length ? ` ${rows.length} of ${all.length} are drawn.` : '';
  return {
    title,
    note: `Compared ${[...tests].join(' or ')}; n = ${[...sizes].join(' to ')} in a comparison.${missing}`,
    chart: { kind: 'differences', data: { rows, measure, ratios: shown.log === true } },
  };
}
