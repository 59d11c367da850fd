// A Results paragraph: the leading measure in full, whatever its p, and then the others in brief.
import { deviation, groups, mean, sort } from 'd3-array';
import type { ComparedMeasure } from '../../core/study/analysis-plan.ts';
import type { Contrast, OmnibusTest } from '../measures/contrasts.ts';
import { MEASURES } from '../measures/measures.ts';
import type { ScaleSummary } from '../measures/scales.ts';
import type { Summary } from '../measures/summarise.ts';
import { conditionName, count, decimal, listed } from '../wording.ts';
import {
  ALPHA,
  atLevel,
  levelsOf,
  pairName,
  pText,
  shownNumbers,
  sized,
  spelledOut,
  valueText,
  whyNotComputed,
  written,
  type Compared,
} from './describe-contrasts.ts';
import { comparedScale } from './describe-scales.ts';
import {
  answerBlocks,
  caveatsOn,
  compared,
  confoundsOf,
  leadingFactors,
  leadingFirst,
} from './outcomes.ts';

const MOST_PAIRS = 3;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const verdictOf = (p: number | null): string =>
  (p ?? 1) < ALPHA ? 'differed' : 'did not clearly differ';
const degrees = (df: number | null): string => decimal(df, Number.isInteger(df) ? 0 : 1);

/** Such as `61% (SD 24)`. A time has its geometric mean, and its SD as a factor. */
function meanText(scores: readonly (number | null)[], measure: ComparedMeasure): string {
  const { log, unit } = MEASURES[measure];
  const values = scores.filter((score) => score !== null).map((one) => (log ? Math.log(one) : one));
  const [centre, sd] = [mean(values), deviation(values)];
  if (centre === undefined) return 'not measurable';
  const value = valueText(log ? Math.exp(centre) : centre, unit);
  if (sd === undefined) return `${value} (n = 1)`;
  const spread = log
    ? `geometric SD ${decimal(Math.exp(sd))}`
    : `SD ${decimal(sd * unit.factor, unit.digits)}`;
  return `${value} (${spread}, n = ${count(values.length)})`;
}

interface Effect {
  measure: ComparedMeasure;
  factor: string;
  /** Null for all blocks together. */
  block: string | null;
}

/** Within a block, the summary has people's scores by condition only. */
function meansOf({ participant_scores }: Summary, { measure, factor, block }: Effect): string[] {
  const cells = participant_scores.filter((cell) =>
    block === null
      ? cell.factor === factor && cell.level !== null
      : factor === 'condition' && cell.factor === 'block' && cell.level === block,
  );
  return groups(cells, (cell) => (block === null ? cell.level : cell.condition)).map(
    ([level, own]) => {
      const scores = own.flatMap((cell) => cell[measure]);
      return `${meanText(scores, measure)} ${atLevel(factor, conditionName(level))}`;
    },
  );
}

const isAbout =
  ({ measure, factor, block }: Effect) =>
  (test: Contrast | OmnibusTest): boolean =>
    test.measure === measure && test.factor === factor && test.block === block;

const omnibusOf = ({ omnibus_tests }: Summary, effect: Effect): OmnibusTest | undefined =>
  omnibus_tests.filter(isAbout(effect)).find(({ across }) => across === null);

const fText = ({ f, df1, df2, p }: OmnibusTest): string =>
  `F(${df1}, ${degrees(df2)}) = ${decimal(f)}, ${pText(p)}`;

function omnibusSentence(levels: string, test: OmnibusTest, who: string): string {
  if (test.p === null) return `${levels} have no omnibus test, as ${whyNotComputed(test)}.`;
  return `${levels} ${verdictOf(test.p)}${who}, ${fText(test)}.`;
}

/** A paired test rests on those with a score at each level, so it need not match the means before it. */
function among(summary: Summary, test: Contrast | OmnibusTest, levels: string): string {
  const effect = test as Effect;
  const isPaired = summary.contrasts.filter(isAbout(effect)).every(({ paired }) => paired);
  const people = summary.overall[effect.measure].n;
  return isPaired && test.n < people ? ` among the ${count(test.n)} with a score in ${levels}` : '';
}

function contrastText(contrast: Contrast, shown: Compared, isAdjusted: boolean, who = ''): string {
  const pair = pairName(contrast, shown);
  if (contrast.not_computed) return `${pair} could not be tested, as ${whyNotComputed(contrast)}`;
  const { t, df, p_adjusted, effect_size } = contrast;
  const [size, low, high] = written(shownNumbers(contrast, shown.unit), shown);
  return `${pair} was ${sized(size, { ...shown, unit: spelledOut(shown.unit) })}${who}, 95% CI [${low}, ${high}], t(${degrees(df)}) = ${decimal(t)}, ${isAdjusted ? 'adjusted ' : ''}${pText(p_adjusted)}, g = ${decimal(effect_size)}`;
}

function effectSentences(summary: Summary, effect: Effect, scope: string): string[] {
  const { measure, factor } = effect;
  const family = summary.contrasts.filter(isAbout(effect));
  const [first] = family;
  if (!first) return [];
  const means = meansOf(summary, effect);
  const { noun } = MEASURES[measure];
  const opening =
    means.length > 0 ? `${noun} averaged ${listed(means)}` : `we compared ${noun} by ${factor}`;
  const levels = `The ${levelsOf(factor)}`;
  const tested = family.filter(({ p }) => p !== null);
  const opened = (...rest: string[]): string[] => [capitalised(`${scope}${opening}.`), ...rest];
  if (tested.length === 0)
    return opened(`${levels} could not be compared, as ${whyNotComputed(first)}.`);

  const texts = (some: readonly Contrast[]): string =>
    some
      .map((one) =>
        contrastText(one, compared(measure), tested.length > 1, among(summary, one, 'both')),
      )
      .join('; ');
  if (family.length === 1) return opened(`${levels} ${verdictOf(first.p)}: ${texts(family)}.`);
  const omnibus = omnibusOf(summary, effect);
  return opened(
    ...(omnibus ? [omnibusSentence(levels, omnibus, among(summary, omnibus, 'each'))] : []),
    family.length > MOST_PAIRS
      ? `Of ${family.length} pairs, those with the smallest p were these: ${texts(sort(tested, ({ p }) => p).slice(0, MOST_PAIRS))}.`
      : `Pair by pair, ${texts(family)}.`,
  );
}

function interactionSentences({ omnibus_tests }: Summary, measure: ComparedMeasure): string[] {
  return omnibus_tests
    .filter((test) => test.measure === measure && test.block === null && test.across !== null)
    .map((test) => {
      const name = `The interaction of ${test.factor} and ${test.across}`;
      if (test.p === null) return `${name} could not be tested, as ${whyNotComputed(test)}.`;
      return `${name} was ${test.p < ALPHA ? '' : 'not '}significant, ${fText(test)}.`;
    });
}

function otherMeasureSentences(
  summary: Summary,
  measures: readonly ComparedMeasure[],
  factor: string,
): string[] {
  const parts = measures.flatMap((measure) => {
    const tests = answerBlocks(summary, factor).flatMap((block) => {
      const test = omnibusOf(summary, { measure, factor, block });
      if (!test) return [];
      const where = block === null ? '' : ` in ${block}`;
      return test.p === null ? `no test${where} (${whyNotComputed(test)})` : fText(test) + where;
    });
    return tests.length > 0 ? `for ${MEASURES[measure].noun}, ${listed(tests)}` : [];
  });
  if (parts.length === 0) return [];
  return [
    `Exploratory tests of the ${levelsOf(factor)} on the other measures, not adjusted for their number, gave: ${parts.join('; ')}.`,
  ];
}

function reliabilitySentences({ reliability }: Summary, measure: ComparedMeasure): string[] {
  const value = reliability.find((one) => one.measure === measure)?.reliability ?? null;
  if (value === null) return [];
  return [
    `The split-half reliability of ${MEASURES[measure].noun}, over all participants and with the Spearman-Brown correction, was ${decimal(value)}.`,
  ];
}

type Interval = Record<'low' | 'high', number | null>;

const withInterval = (value: number | null, { low, high }: Interval): string =>
  decimal(value) + (low === null ? '' : `, 95% CI [${decimal(low)}, ${decimal(high)}]`);

function retestSentences({ retest }: Summary, measure: ComparedMeasure): string[] {
  return retest
    .filter((one) => one.measure === measure && one.agreement.value !== null)
    .map(
      ({ against, visit, agreement, consistency }) =>
        `From ${against} to ${visit} (n = ${count(agreement.n)}), the test–retest reliability of ${MEASURES[measure].noun} was ICC(2,1) = ${withInterval(agreement.value, agreement)}, and ICC(3,1) = ${withInterval(consistency.value, consistency)}.`,
    );
}

/** A scale's score, whether the conditions differed in it, and its relation to the leading measure. */
function scaleSentences(scale: ScaleSummary, measure: ComparedMeasure): string[] {
  const { total, sd, alpha, contrasts, omnibus_tests, correlations } = scale;
  const shown = comparedScale(scale);
  const spread = sd === null ? '' : `SD ${decimal(sd)}, `;
  const consistency = alpha ? `; Cronbach's α = ${withInterval(alpha.value, alpha)}` : '';
  const test = omnibus_tests.find(({ p }) => p !== null);
  const [pair, otherPair] = contrasts;
  const related = correlations.find((one) => one.measure === measure && one.r !== null);
  return [
    capitalised(
      `${shown.noun} averaged ${decimal(total.value)} (${spread}n = ${count(total.n)}${consistency}).`,
    ),
    test &&
      `The conditions ${verdictOf(test.p)} in it${pair && !otherPair ? `: ${contrastText(pair, shown, false)}` : `, ${fText(test)}`}.`,
    related &&
      `Its correlation with ${MEASURES[measure].noun} was r(${related.df}) = ${withInterval(related.r, related)}, adjusted ${pText(related.p_adjusted)}.`,
  ].filter((sentence) => sentence !== undefined);
}

function oneGroupSentence(summary: Summary, measures: readonly ComparedMeasure[]): string {
  const parts = measures
    .filter((measure) => summary.overall[measure].n > 0)
    .map((measure) => {
      const scores = summary.participant_scores.flatMap((cell) => cell[measure]);
      return `${MEASURES[measure].noun} averaged ${meanText(scores, measure)}`;
    });
  return capitalised(`${listed(parts)}.`);
}

export function resultsParagraph(summary: Summary): string {
  const measures = leadingFirst(summary);
  const [measure = 'solved_rate', ...otherMeasures] = measures;
  const [lead, ...otherFactors] = leadingFactors(summary);
  const opening = summary.simulated ? ['[These results are from simulated participants.]'] : [];
  const closing = [
    ...reliabilitySentences(summary, measure),
    ...retestSentences(summary, measure),
    ...summary.scales.flatMap((scale) => scaleSentences(scale, measure)),
  ];
  if (lead === undefined)
    return [...opening, oneGroupSentence(summary, measures), ...closing].join(' ');

  const overAll = summary.by_block.length > 1 && lead !== 'block' ? 'over all blocks, ' : '';
  const about = (factor: string, block: string | null): string[] =>
    effectSentences(summary, { measure, factor, block }, block ? `in ${block}, ` : overAll);
  return [
    ...opening,
    ...answerBlocks(summary, lead).flatMap((block) => about(lead, block)),
    ...otherFactors.flatMap((factor) => about(factor, null)),
    ...interactionSentences(summary, measure),
    ...otherMeasureSentences(summary, otherMeasures, lead),
    ...closing,
    ...[...confoundsOf(summary, lead), ...caveatsOn(summary, measure)].map((note) => `[${note}]`),
  ].join(' ');
}
