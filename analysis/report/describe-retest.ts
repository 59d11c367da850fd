// What a summary says of how well its scores repeat between visits.
import { groups } from 'd3-array';
import { MEASURES, type MeasureName, type Unit } from '../measures/measures.ts';
import type { Retest } from '../measures/retest.ts';
import type { Summary } from '../measures/summarise.ts';
import { MIN_PARTICIPANTS } from '../statistics/resampling.ts';
import { count, counted, decimal, listed } from '../wording.ts';
import { estimateText } from './describe-groups.ts';
import type { Exhibit } from './description.ts';

const CORRELATION: Unit = { name: 'ICC', suffix: '', difference: '', factor: 1, digits: 2 };
const KINDS = [
  ['agreement', 'Agreement'],
  ['consistency', 'Consistency'],
] as const;
const NEEDS = `This needs at least ${MIN_PARTICIPANTS} participants with a score at both visits, and scores that differ.`;

const shown = ({ measure }: Retest): (typeof MEASURES)[MeasureName] =>
  MEASURES[measure as MeasureName];

function findingOn(retest: Retest): string[] {
  const { value, low, high, n } = retest.agreement;
  if (value === null) return [];
  const interval = low === null ? '' : `95% CI ${decimal(low)} to ${decimal(high)}; `;
  return [
    `From ${retest.against} to ${retest.visit}, the test–retest reliability of ${shown(retest).noun} was ICC(2,1) = ${decimal(value)} (${interval}${counted(n, 'participant')}).`,
  ];
}

/** A sentence for each two visits that follow each other. */
export function retestFindings({ retest }: Summary, measure: string): string[] {
  return retest.filter((each) => each.measure === measure).flatMap(findingOn);
}

function exhibitOf(summary: Summary, retests: Retest[], leading: string): Exhibit {
  const [{ against, visit, blocks } = { against: '', visit: '', blocks: [] }] = retests;
  const title = `Test–retest reliability, ${against} to ${visit}`;
  const rows = retests.flatMap((retest) =>
    KINDS.flatMap(([kind, series]) => {
      const { value: mean, low, high } = retest[kind];
      return mean === null ? [] : [{ group: shown(retest).label, series, mean, low, high }];
    }),
  );
  if (rows.length === 0) return { title, note: NEEDS };
  const domain: [number, number] = [Math.min(0, ...rows.map(({ low, mean }) => low ?? mean)), 1];
  const series = KINDS.map(([, label]) => label);
  const axes = {
    measure: 'ICC',
    groups: 'Score',
    series,
    contrast: true,
    domain,
    key: 'ICC, 95% CI',
  };
  const notes = [
    'Agreement, ICC(2,1), is lowered by any change, such as a gain from practice. Consistency, ICC(3,1), overlooks a change that everyone shares.',
    blocks.length > 0 &&
      blocks.length < summary.by_block.length &&
      `Only what both visits have is scored: ${listed(blocks)}.`,
    summary.by_condition.length > 1 &&
      'Conditions are pooled, so an effect of condition counts as a difference between people.',
  ];
  return {
    title,
    note: notes.filter(Boolean).join(' '),
    sentences: retests.filter(({ measure }) => measure === leading).flatMap(findingOn),
    chart: { kind: 'interval', data: { rows, axes } },
    table: {
      headings: ['Score', 'Participants', ...series],
      wordColumns: 1,
      rows: retests.map((retest) => [
        shown(retest).label,
        count(retest.agreement.n),
        ...KINDS.map(([kind]) => estimateText(retest[kind], CORRELATION)),
      ]),
      footnote: retests.some(({ agreement }) => agreement.value === null) ? NEEDS : undefined,
    },
  };
}

export function retestExhibits(summary: Summary, leading: string): Exhibit[] {
  return groups(summary.retest, ({ visit }) => visit).map(([, retests]) =>
    exhibitOf(summary, retests, leading),
  );
}
