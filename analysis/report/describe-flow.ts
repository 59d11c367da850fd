// Who was counted and why not, from those who arrived to those who were analysed.
import { ruleText } from '../measures/exclusion.ts';
import type { FlowRow, Sample } from '../measures/sample.ts';
import { total } from '../statistics/descriptive.ts';
import { conditionName, count } from '../wording.ts';
import type { Exhibit } from './description.ts';

interface Line {
  label: string;
  counts: (row: FlowRow) => boolean;
  /** It is shown even at zero. */
  always?: true;
}

function linesOf({ analysis_plan }: Sample): Line[] {
  const rules = new Set(analysis_plan?.exclude_if.map(ruleText));
  const line = (label: string, wanted: Partial<FlowRow>): Line => ({
    label,
    counts: (row) =>
      Object.entries(wanted).every(([key, value]) => row[key as keyof FlowRow] === value),
  });
  return [
    { ...line('Arrived', {}), always: true },
    line('Excluded by a researcher', { reason: 'excluded' }),
    line('Withdrew, and their data was deleted', { reason: 'data_deleted' }),
    line('Screened out', { reason: 'screened_out' }),
    line('Withdrew before a test trial', { reason: 'no_test_trial', status: 'withdrawn' }),
    line('Unfinished, without a test trial', { reason: 'no_test_trial', status: 'unfinished' }),
    line('No test trial', { reason: 'no_test_trial', status: null }),
    ...Array.from(rules, (rule): Line => ({ ...line(`Rule: ${rule}`, { rule }), always: true })),
    { ...line('Analysed', { reason: null }), always: true },
    line('of whom unfinished', { reason: null, status: 'unfinished' }),
    line('of whom withdrew, and their data was kept', { reason: null, status: 'withdrawn' }),
  ];
}

export function flowExhibit(sample: Sample): Exhibit {
  const conditions = sample.conditions.length > 1 ? sample.conditions : [];
  const people = (rows: readonly FlowRow[]): string =>
    count(total(rows, ({ participants }) => participants));
  const rows = linesOf(sample).flatMap(({ label, counts, always }) => {
    const own = sample.flow.filter(counts);
    const each = conditions.map((name) => people(own.filter((row) => row.condition === name)));
    return own.length > 0 || always ? [[label, people(own), ...each]] : [];
  });
  return {
    title: 'Who was counted',
    note: 'Each person who is left out is counted under the first reason that applies.',
    wide: true,
    table: { headings: ['People', 'All', ...conditions.map(conditionName)], wordColumns: 1, rows },
  };
}
