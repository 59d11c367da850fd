// What a summary says of scales and ratings, and of how they go with the scores on the puzzles.
import { least } from 'd3-array';
import { MEASURES } from '../measures/measures.ts';
import type { ScaleCorrelation, ScaleSummary } from '../measures/scales.ts';
import type { Summary } from '../measures/summarise.ts';
import { conditionName, count, counted, decimal, listed, MISSING } from '../wording.ts';
import { ALPHA, findingsOf, pText, pValue, type Compared } from './describe-contrasts.ts';
import type { Exhibit, Section } from './description.ts';

/** The usual floor for a scale that is used in research. */
const LOW_ALPHA = 0.7;
const POINTS = { name: 'points', suffix: '', difference: 'points', factor: 1, digits: 2 };

export const SCALE_METHOD =
  "A scale's score is the sum of its items after reversal, for people who answered them all. One that followed trials is averaged over test trials. Cronbach's alpha has Feldt's interval. Correlations are Pearson's, across people and within conditions, with Fisher's intervals and times on the log scale. One is called clear if p is below .05 after Holm's adjustment for all of them; intervals are not adjusted.";

const nameOf = ({ question, visit }: ScaleSummary): string =>
  visit === null ? question : `${question} at ${visit}`;

function nounOf(scale: ScaleSummary): string {
  const what = scale.type === 'scale' ? 'total' : 'rating';
  return `the ${scale.after_trials ? 'mean ' : ''}${what} of ${nameOf(scale)}`;
}

export const comparedScale = (scale: ScaleSummary): Compared => ({
  measure: scale.question,
  label: nameOf(scale),
  noun: nounOf(scale),
  unit: POINTS,
});

type Interval = Record<'low' | 'high', number | null>;

const rangeText = ({ low, high }: Interval): string => `${decimal(low)} to ${decimal(high)}`;
const withRange = (value: number | null, interval: Interval): string =>
  decimal(value) +
  (interval.low === null ? '' : ` [${decimal(interval.low)}, ${decimal(interval.high)}]`);

function reliabilityFindings(scale: ScaleSummary): string[] {
  const { alpha, items } = scale;
  if (!alpha) return [];
  const advice = alpha.value < LOW_ALPHA ? ' That is low, so the total is a noisy score.' : '';
  const contrary = items.filter(({ r_high }) => (r_high ?? 0) < 0).map(({ item }) => `${item}`);
  return [
    `Cronbach's alpha for the ${items.length} items of ${nameOf(scale)} was ${decimal(alpha.value)} (95% CI ${rangeText(alpha)}).${advice}`,
    ...(contrary.length > 0
      ? [`Item ${listed(contrary)} ran against the others: check which items are reversed.`]
      : []),
  ];
}

/** How the score changed since the visit before, and how well it repeated. */
function scaleRetestFindings(scale: ScaleSummary): string[] {
  const { retest, visit } = scale;
  if (!retest) return [];
  const shown = comparedScale({ ...scale, visit: null });
  const change = findingsOf(retest, shown, 'visit').values();
  const { value, n, ...interval } = retest.agreement;
  if (value === null) return [...change];
  const range = interval.low === null ? '' : `95% CI ${rangeText(interval)}; `;
  return [
    ...change,
    `From ${retest.against} to ${visit}, the test–retest reliability of ${shown.noun} was ICC(2,1) = ${decimal(value)} (${range}${counted(n, 'participant')}).`,
  ];
}

function correlationFinding(scale: ScaleSummary): string {
  const tested = scale.correlations.filter(({ r }) => r !== null);
  const strongest = least(tested, ({ p }) => p);
  if (!strongest) {
    const isFew = scale.correlations.every(({ not_computed }) => not_computed === 'too_few_people');
    const why = isFew ? 'too few people have both' : 'the scores do not vary';
    return `There is no correlation of ${nounOf(scale)} with the puzzles to give, as ${why}.`;
  }
  const figures = (one: ScaleCorrelation): string =>
    `r = ${decimal(one.r)}, 95% CI ${rangeText(one)}; n = ${count(one.n)}; adjusted ${pText(one.p_adjusted)}`;
  const clear = tested.filter(({ p_adjusted }) => (p_adjusted ?? 1) < ALPHA);
  if (clear.length === 0) {
    const chance =
      (strongest.p ?? 1) < ALPHA ? ', which so many correlations could give by chance' : '';
    return `No puzzle score was clearly related to ${nounOf(scale)}: the strongest was ${MEASURES[strongest.measure].noun} (${figures(strongest)})${chance}.`;
  }
  const relations = clear.map(
    (one) =>
      `${MEASURES[one.measure].noun} tended to be ${(one.r ?? 0) > 0 ? 'higher' : 'lower'} (${figures(one)})`,
  );
  return `Where ${nounOf(scale)} was higher, ${listed(relations)}.`;
}

function scoresExhibit(scale: ScaleSummary): Exhibit {
  const { total, sd, by_condition } = scale;
  const shown = comparedScale(scale);
  const conditions = by_condition.length > 1 ? by_condition : [];
  const groups = [
    { ...total, name: 'Everyone' },
    ...conditions.map((row) => ({ ...row, name: conditionName(row.condition) })),
  ];
  return {
    title: `Scores on ${nameOf(scale)}`,
    sentences: [
      ...reliabilityFindings(scale),
      ...findingsOf(scale, shown, 'condition').values(),
      ...scaleRetestFindings(scale),
    ],
    table: {
      headings: ['Group', 'Participants', 'Mean [95% CI]'],
      wordColumns: 1,
      rows: groups.map((row) => [row.name, count(row.n), withRange(row.value, row)]),
      footnote:
        sd === null ? undefined : `The standard deviation of ${nounOf(scale)} was ${decimal(sd)}.`,
    },
  };
}

function correlationsExhibit(scale: ScaleSummary): Exhibit {
  const rows = scale.correlations.flatMap(({ measure, r, low, high }) =>
    r === null ? [] : [{ group: MEASURES[measure].label, series: null, mean: r, low, high }],
  );
  const exhibit = {
    title: `Correlations of ${nameOf(scale)} with the puzzles`,
    sentences: [correlationFinding(scale)],
  };
  if (rows.length === 0) return exhibit;
  const domain: [number, number] = [-1, 1];
  const axes = { measure: 'Correlation (r)', groups: 'Score', domain, key: 'r, 95% CI' };
  const within = scale.by_condition.length > 1 ? ', within conditions' : '';
  return {
    ...exhibit,
    note: `Across people${within}. A correlation does not say which causes which, and unreliable scores shrink it. No clear relation does not mean none: read the interval.`,
    chart: { kind: 'interval', data: { rows, axes } },
    table: {
      headings: ['Score', 'Participants', 'r [95% CI]', 'p', 'Adjusted p'],
      wordColumns: 1,
      rows: scale.correlations.map((one) => [
        MEASURES[one.measure].label,
        count(one.n),
        one.r === null ? MISSING : withRange(one.r, one),
        pValue(one.p),
        pValue(one.p_adjusted),
      ]),
    },
  };
}

function itemsExhibit(scale: ScaleSummary): Exhibit {
  return {
    title: `The ${counted(scale.items.length, 'item')} of ${nameOf(scale)}`,
    note: 'After reversal.',
    table: {
      headings: ['Item', 'Mean', 'r with the other items'],
      wordColumns: 1,
      rows: scale.items.map(({ item, mean, r }) => [`${item}`, decimal(mean), decimal(r)]),
    },
  };
}

/** None for a study without scales or ratings. */
export function scaleSections({ scales }: Summary): Section[] {
  const items = scales.filter((scale) => scale.items.length > 1).map(itemsExhibit);
  const sections = [
    {
      title: 'Scales and ratings',
      exhibits: scales.flatMap((scale) => [scoresExhibit(scale), correlationsExhibit(scale)]),
    },
    { title: 'Items of the scales', detail: true, exhibits: items },
  ];
  return sections.filter(({ exhibits }) => exhibits.length > 0);
}

export function scaleFindings({ scales }: Summary): string[] {
  return scales.flatMap((scale) => [
    ...reliabilityFindings(scale),
    ...scaleRetestFindings(scale),
    correlationFinding(scale),
  ]);
}
