// What a summary says of conflict, and of how reliable its scores are.
import { MEASURES } from '../measures/measures.ts';
import type { Summary } from '../measures/summarise.ts';
import { FEW_PEOPLE, MIN_PARTICIPANTS, SPLITS } from '../statistics/resampling.ts';
import { conditionName, count, decimal } from '../wording.ts';
import { valueText } from './describe-contrasts.ts';
import { estimateCells, estimateText, hasInterval, plotted } from './describe-groups.ts';
import type { Exhibit } from './description.ts';

const FEW_TRIALS = 10;

export function conflictFinding({ overall }: Summary): string {
  const { value, low, high } = overall.conflict_cost;
  if (value === null) return 'There are too few moves to measure a conflict cost.';
  const { unit } = MEASURES.conflict_cost;
  const size = `${valueText(value, unit)} points`;
  if (low === null || high === null) return `At equal distance, the conflict cost was ${size}.`;
  if (!hasInterval(overall.conflict_cost))
    return `At equal distance, the conflict cost was ${size} for everyone.`;
  const interval = `95% CI ${valueText(low, unit)} to ${valueText(high, unit)}`;
  // With few people or few trials each, an interval that leaves out zero is not evidence enough.
  const isRough =
    overall.conflict_cost.n < FEW_PEOPLE || overall.trials < FEW_TRIALS * overall.participants;
  if (isRough)
    return `At equal distance, a rough conflict cost was ${size} (${interval}; from few people or trials).`;
  return low > 0 || high < 0
    ? `At equal distance, the conflict cost was ${size} (${interval}).`
    : `At equal distance, there was no clear conflict cost (${size}; ${interval}).`;
}

export function conflictExhibit(summary: Summary): Exhibit {
  const { overall, by_condition } = summary;
  const rates = ['conflict_error_rate', 'other_error_rate'] as const;
  const conditions = by_condition.length > 1 ? by_condition : [];
  const groups = [
    { name: 'Everyone', row: overall },
    ...conditions.map((row) => ({ name: conditionName(row.condition), row })),
  ];
  const rows = groups.flatMap(({ name, row }) =>
    rates.flatMap((rate) => plotted(row, rate, name, MEASURES[rate].label)),
  );
  const axes = {
    measure: 'Sideways or away (% of moves)',
    groups: 'Group',
    series: rates.map((rate) => MEASURES[rate].label),
    contrast: true,
    key: 'Mean, 95% CI',
  };
  return {
    title: 'Errors at conflict and other states',
    note: 'At a conflict state, every move that gets closer takes a disk off its goal peg. Such states lie farther from the goal, so the gap between these raw rates is not the cost.',
    sentences: [conflictFinding(summary)],
    chart: { kind: 'interval', data: { rows, axes } },
    table: {
      headings: ['Group', 'At conflict', 'Elsewhere', 'Cost at equal distance'],
      wordColumns: 1,
      rows: groups.map(({ name, row }) => [
        name,
        ...estimateCells(row, [...rates, 'conflict_cost']),
      ]),
    },
  };
}

export function reliabilityExhibit({ reliability, overall }: Summary): Exhibit {
  const scores = reliability.filter(({ measure }) => overall[measure].n > 0);
  const title = 'Split-half reliability';
  const needs = `A score's reliability needs at least ${MIN_PARTICIPANTS} participants with two or more test trials each, who differ in it.`;
  const rows = scores.flatMap(({ measure, reliability: mean, low, high }) =>
    mean === null ? [] : [{ group: MEASURES[measure].label, series: null, mean, low, high }],
  );
  if (rows.length === 0) return { title, note: needs };
  const domain: [number, number] = [Math.min(0, ...rows.map(({ low, mean }) => low ?? mean)), 1];
  const axes = {
    measure: 'Reliability (Spearman-Brown r)',
    groups: 'Score',
    domain,
    key: 'Mean, middle 95% of splits',
  };
  return {
    title,
    note: `The mean of ${SPLITS} random splits, with the Spearman-Brown correction. Ranges span the middle 95% of the splits, not sampling error.`,
    chart: { kind: 'interval', data: { rows, axes } },
    table: {
      headings: ['Score', 'Participants', 'Random splits', 'Odd-even'],
      wordColumns: 1,
      rows: scores.map(({ measure, n, reliability: value, low, high, odd_even }) => [
        MEASURES[measure].label,
        count(n),
        estimateText(
          { value, low, high, n },
          { name: 'r', suffix: '', difference: '', factor: 1, digits: 2 },
        ),
        decimal(odd_even),
      ]),
      footnote: rows.length < scores.length ? needs : undefined,
    },
  };
}
