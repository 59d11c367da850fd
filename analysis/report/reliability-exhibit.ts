import { intervalChart } from '../charts/interval-chart.ts';
import type { Summary } from '../measures/summarise.ts';
import { MEASURES } from '../measures/trial-measures.ts';
import { MIN_PARTICIPANTS, SPLITS } from '../statistics/split-half.ts';
import { decimal, count } from '../wording.ts';
import type { Exhibit } from './exhibit.ts';

export function reliabilityExhibit({ reliability: scores }: Summary): Exhibit {
  const title = 'Split-half reliability';
  const rows = scores.flatMap(({ measure, reliability: mean, low, high }) =>
    mean === null ? [] : [{ group: MEASURES[measure].label, series: null, mean, low, high }],
  );
  if (rows.length === 0) {
    const note = `This needs at least ${MIN_PARTICIPANTS} participants with two or more test trials each, and scores that differ.`;
    return { title, note };
  }
  const lowest = Math.min(0, ...rows.map(({ low, mean }) => low ?? mean));
  const domain: [number, number] = [lowest, 1];
  const axes = {
    measure: 'Reliability (Spearman-Brown r)',
    groups: 'Score',
    domain,
    key: 'Mean, middle 95% of splits',
  };
  return {
    title,
    note: `The mean of ${SPLITS} random splits. Lines span the middle 95% of the splits, not sampling error.`,
    draw: (canvas) => intervalChart(rows, axes, canvas),
    table: {
      headings: ['Score', 'Participants', 'Random splits', 'Odd-even'],
      wordColumns: 1,
      rows: scores.map(({ measure, n, reliability, odd_even }) => [
        MEASURES[measure].label,
        count(n),
        decimal(reliability),
        decimal(odd_even),
      ]),
    },
  };
}
