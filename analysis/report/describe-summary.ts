// What a summary says: headlines, then each grouping, then conflict and reliability.
import type { Chart } from '../charts/draw.ts';
import type { IntervalRow } from '../charts/interval-chart.ts';
import { MEASURE_NAMES, MEASURES, type MeasureName, type Unit } from '../measures/measures.ts';
import { type GroupRow, type Summary } from '../measures/summarise.ts';
import { MIN_PARTICIPANTS, SPLITS, type Estimate } from '../statistics/resampling.ts';
import { conditionName, count, counted, decimal, MISSING } from '../wording.ts';
import {
  leftOutNote,
  type Description,
  type Exhibit,
  type Headline,
  type Section,
  type TextTable,
} from './description.ts';

type GroupingName = 'condition' | 'problem' | 'position';
const GROUPINGS: Record<GroupingName, { label: string; numeric?: true }> = {
  condition: { label: 'Condition' },
  problem: { label: 'Problem' },
  position: { label: 'Trial position', numeric: true },
};
const WITHIN_CONDITION = ['problem', 'position'] as const;
const MAIN_MEASURES = MEASURE_NAMES.filter((name) => MEASURES[name].main);
const OTHER_MEASURES = MEASURE_NAMES.filter((name) => !MEASURES[name].main);
const INTERVAL_KEY = 'Mean, 95% CI';
/** More problems than this leave too few trials in each to chart them all, or split them. */
const MANY_PROBLEMS = 16;

function valueText(value: number | null, { factor, digits, suffix }: Unit): string {
  return value === null ? MISSING : decimal(value * factor, digits) + suffix;
}

/** Such as `61% [52, 70]`. */
function estimateText({ value, low, high }: Estimate, unit: Unit): string {
  const mean = valueText(value, unit);
  if (low === null || high === null) return mean;
  const bare = { ...unit, suffix: '' };
  return `${mean} [${valueText(low, bare)}, ${valueText(high, bare)}]`;
}

function estimateCells(row: GroupRow, measures: readonly MeasureName[]): string[] {
  return measures.map((name) => estimateText(row[name], MEASURES[name].unit));
}

/** Empty when nobody has a value. */
function plotted(
  row: GroupRow,
  measure: MeasureName,
  group: string,
  series: string | null,
): IntervalRow[] {
  const { value, low, high } = row[measure];
  const { factor } = MEASURES[measure].unit;
  if (value === null) return [];
  return [
    { group, series, mean: value * factor, low: low && low * factor, high: high && high * factor },
  ];
}

function headlinesOf({ overall }: Summary): Headline[] {
  const measures = MAIN_MEASURES.map((name) => {
    const { label, unit } = MEASURES[name];
    const { value, low, high } = overall[name];
    const interval = `95% CI ${valueText(low, unit)} to ${valueText(high, unit)}`;
    return { label, value: valueText(value, unit), note: low === null ? undefined : interval };
  });
  const note = counted(overall.trials, 'test trial');
  return [{ label: 'Participants', value: count(overall.participants), note }, ...measures];
}

/** One of the summary's tables. */
interface Breakdown {
  by: GroupingName;
  /** Each level of `by` has a row for each condition. */
  split: boolean;
  rows: GroupRow[];
  /** The most played, where the rows are too many for a chart or a terminal. */
  excerpt?: GroupRow[];
}

/** The one to show comes first. If that is split by condition, the pooled one follows. */
function breakdownsOf(summary: Summary, by: GroupingName): [Breakdown, ...Breakdown[]] {
  const rows: GroupRow[] = summary[`by_${by}`];
  const pooled = { by, split: false, rows };
  if (by === 'problem' && rows.length > MANY_PROBLEMS) {
    const excerpt = rows.toSorted((a, b) => b.trials - a.trials).slice(0, MANY_PROBLEMS);
    return [{ ...pooled, excerpt }];
  }
  const split = by === 'condition' ? [] : summary[`by_${by}_and_condition`];
  return split.length > 0 ? [{ by, split: true, rows: split }, pooled] : [pooled];
}

function levelName(row: GroupRow, by: GroupingName): string {
  return String(row[by] ?? `No ${GROUPINGS[by].label.toLowerCase()}`);
}

const byWhat = (by: GroupingName): string => `by ${GROUPINGS[by].label.toLowerCase()}`;

function measureFigure(breakdown: Breakdown, measure: MeasureName, conditions: string[]): Exhibit {
  const { by, rows: all, excerpt } = breakdown;
  const { label, unit } = MEASURES[measure];
  const title = `${label} ${byWhat(by)}`;
  const rows = (excerpt ?? all).flatMap((row) => {
    const series = row.condition === undefined ? null : conditionName(row.condition);
    return plotted(row, measure, levelName(row, by), series);
  });
  if (rows.length === 0) return { title, note: 'No trial has a value for this.' };
  const axes = {
    measure: `${label} (${unit.name})`,
    groups: GROUPINGS[by].label,
    key: INTERVAL_KEY,
    domain: unit.domain,
    series: conditions,
  };
  const chart: Chart = GROUPINGS[by].numeric
    ? {
        kind: 'trend',
        data: { axes, rows: rows.map((row) => ({ ...row, group: Number(row.group) })) },
      }
    : { kind: 'interval', data: { axes, rows } };
  const note = excerpt && `The ${excerpt.length} most played of ${all.length} problems.`;
  return { title, note, chart };
}

function measureTable(
  title: string,
  breakdown: Breakdown,
  measures: readonly MeasureName[],
): Exhibit {
  const { by, split, rows, excerpt } = breakdown;
  const groupings: GroupingName[] = split ? ['condition', by] : [by];
  const tableOf = (some: readonly GroupRow[]): TextTable => ({
    headings: [
      ...groupings.map((name) => GROUPINGS[name].label),
      'Participants',
      'Trials',
      ...measures.map((name) => MEASURES[name].label),
    ],
    wordColumns: groupings.length,
    rows: some.map((row) => [
      ...groupings.map((name) => levelName(row, name)),
      count(row.participants),
      count(row.trials),
      ...estimateCells(row, measures),
    ]),
  });
  const footnote = `These are the most played of ${rows.length} problems. --json has them all.`;
  return {
    title,
    note: 'Means, with 95% intervals in brackets.',
    wide: true,
    table: tableOf(rows),
    terminalTable: excerpt && { ...tableOf(excerpt), footnote },
  };
}

/** A figure for each main measure, and one table of them all. */
function groupingSection(summary: Summary, by: GroupingName): Section {
  const [breakdown] = breakdownsOf(summary, by);
  const conditions = summary.by_condition.map(({ condition }) => conditionName(condition));
  const { label } = GROUPINGS[by];
  return {
    title: `By ${label.toLowerCase()}`,
    tab: { key: by, label },
    exhibits: [
      ...MAIN_MEASURES.map((measure) => measureFigure(breakdown, measure, conditions)),
      measureTable(`Results ${byWhat(by)}`, breakdown, MAIN_MEASURES),
    ],
  };
}

/** What a grouping's own section leaves out: the other measures, and the conditions together. */
function detailTables(summary: Summary, by: GroupingName): Exhibit[] {
  const [shown, ...pooled] = breakdownsOf(summary, by);
  return [
    measureTable(`Other measures ${byWhat(by)}`, shown, OTHER_MEASURES),
    ...pooled.map((one) =>
      measureTable(`All conditions together, ${byWhat(by)}`, one, MEASURE_NAMES),
    ),
  ];
}

function conflictExhibit({ overall, by_condition }: Summary): Exhibit {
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
    key: INTERVAL_KEY,
  };
  return {
    title: 'Errors at conflict and other states',
    note: 'At a conflict state, every move that gets closer takes a disk off its goal peg.',
    chart: { kind: 'interval', data: { rows, axes } },
    table: {
      headings: ['Group', 'At conflict', 'Elsewhere', 'Difference (points)'],
      wordColumns: 1,
      rows: groups.map(({ name, row }) => [
        name,
        ...estimateCells(row, [...rates, 'conflict_cost']),
      ]),
    },
  };
}

function reliabilityExhibit({ reliability: scores }: Summary): Exhibit {
  const title = 'Split-half reliability';
  const needs = `This needs at least ${MIN_PARTICIPANTS} participants with two or more test trials each, and scores that differ.`;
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

function openTrialWarnings({ open_trials }: Summary): string[] {
  if (open_trials === 0) return [];
  return [
    `Counted as unsolved: ${counted(open_trials, 'trial')} still being played, or abandoned. To count only those who finished, exclude the other sessions.`,
  ];
}

export function describeSummary(summary: Summary): Description {
  const { overall, by_condition, resamples, seed } = summary;
  const opening = {
    subject: `${counted(overall.participants, 'participant')}, ${counted(overall.trials, 'test trial')}.`,
    simulated: summary.simulated,
    warnings: openTrialWarnings(summary),
    leftOut: leftOutNote(summary.left_out),
  };
  if (overall.trials === 0) return { ...opening, headlines: [], sections: [], method: [] };

  // Conditions come first, then change over the trials, and then the other groupings.
  const within = WITHIN_CONDITION.toSorted(
    (a, b) => Number(!GROUPINGS[a].numeric) - Number(!GROUPINGS[b].numeric),
  );
  const groupings: GroupingName[] = by_condition.length > 1 ? ['condition', ...within] : within;
  return {
    ...opening,
    headlines: headlinesOf(summary),
    sections: [
      ...groupings.map((by) => groupingSection(summary, by)),
      {
        title: 'Conflict and reliability',
        exhibits: [conflictExhibit(summary), reliabilityExhibit(summary)],
      },
      {
        title: 'More tables',
        detail: true,
        exhibits: groupings.flatMap((by) => detailTables(summary, by)),
      },
    ],
    method: [
      `Each value is the mean of the participants' own scores, with a 95% bootstrap interval from ${count(resamples)} resamples of participants (seed ${seed}).`,
      ...MEASURE_NAMES.flatMap((name) => MEASURES[name].definition ?? []),
    ],
  };
}
