// The figures and tables of a summary's groups: their means, and the participants behind them.
import type { Chart } from '../charts/draw.ts';
import type { IntervalAxes, IntervalRow } from '../charts/interval-chart.ts';
import type { ComparedMeasure } from '../../core/study/analysis-plan.ts';
import type { Level } from '../measures/factors.ts';
import { MEASURES, type MeasureName, type Unit } from '../measures/measures.ts';
import type { GroupRow } from '../measures/groups.ts';
import type { Summary } from '../measures/summarise.ts';
import { LEAST_SD } from '../statistics/descriptive.ts';
import type { Estimate } from '../statistics/resampling.ts';
import { conditionName, count, words } from '../wording.ts';
import { valueText } from './describe-contrasts.ts';
import type { Exhibit, TextTable } from './description.ts';

/** More problems than this leave too few trials in each to chart them all, or split them. */
const MANY_PROBLEMS = 16;
const NO_VALUE = 'No trial has a value for this.';

export const groupingLabel = (by: string): string =>
  by === 'position' ? 'Trial position' : words(by);

export const PROBLEM_NAMES =
  "A problem is named by its start and its goal, each as the disks' pegs, largest disk first.";

/** Resampling equal scores gives an interval without width, which would read as certainty. */
export const hasInterval = ({ low, high }: Estimate): boolean =>
  low !== null && high !== null && high - low > LEAST_SD;

/** Such as `61% [52, 70]`. */
export function estimateText(estimate: Estimate, unit: Unit): string {
  const { value, low, high } = estimate;
  const mean = valueText(value, unit);
  if (!hasInterval(estimate)) return mean;
  const bare = { ...unit, suffix: '' };
  return `${mean} [${valueText(low, bare)}, ${valueText(high, bare)}]`;
}

export function estimateCells(row: GroupRow, measures: readonly MeasureName[]): string[] {
  return measures.map((name) => estimateText(row[name], MEASURES[name].unit));
}

/** Empty when nobody has a value. */
export function plotted(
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

/** One of the summary's tables. */
export interface Breakdown {
  by: string;
  /** Each level of `by` has a row for each condition. */
  split: boolean;
  rows: GroupRow[];
  /** The most played, where the rows are too many for a chart or a terminal. */
  excerpt?: GroupRow[];
}

export function pooledBy(summary: Summary, by: string): Breakdown {
  const rows = summary[`by_${by}`] ?? [];
  if (by !== 'problem' || rows.length <= MANY_PROBLEMS) return { by, split: false, rows };
  const excerpt = rows.toSorted((a, b) => b.trials - a.trials).slice(0, MANY_PROBLEMS);
  return { by, split: false, rows, excerpt };
}

/** Split by condition where there are several, and the rows are not too many. */
export function breakdownOf(summary: Summary, by: string): Breakdown {
  const pooled = pooledBy(summary, by);
  const split = summary[`by_${by}_and_condition`] ?? [];
  if (pooled.excerpt || split.length === 0) return pooled;
  // The conditions stand together under each level, as they are what is compared.
  const order = new Map(pooled.rows.map((row, index) => [levelIn(row, by), index]));
  const rank = (row: GroupRow): number => order.get(levelIn(row, by)) ?? 0;
  return { by, split: true, rows: split.toSorted((a, b) => rank(a) - rank(b)) };
}

const levelIn = (row: object, by: string): Level => (row as Record<string, Level>)[by] ?? null;

function levelName(row: GroupRow, by: string): string {
  return String(levelIn(row, by) ?? `No ${groupingLabel(by).toLowerCase()}`);
}

export function byWhat({ by, split }: Breakdown): string {
  return `by ${split ? 'condition and ' : ''}${groupingLabel(by).toLowerCase()}`;
}

function axesOf({ conditions }: Summary, by: string, measure: MeasureName): IntervalAxes {
  const { label, unit, log } = MEASURES[measure];
  return {
    measure: `${label} (${unit.name}${log ? ', log scale' : ''})`,
    groups: groupingLabel(by),
    key: log ? 'Geometric mean, 95% CI' : 'Mean, 95% CI',
    domain: unit.domain,
    log,
    series: conditions.map(conditionName),
  };
}

function pointsOf(row: GroupRow, by: string, measure: MeasureName): IntervalRow[] {
  const series = row.condition === undefined ? null : conditionName(row.condition);
  return plotted(row, measure, levelName(row, by), series);
}

/** Such as `n = 9 to 10 for each mean.` */
function sizeNote(rows: readonly GroupRow[], measure: MeasureName): string {
  const sizes = rows.map((row) => row[measure].n).filter(Boolean);
  const ends = new Set([Math.min(...sizes), Math.max(...sizes)].map(count));
  return `n = ${[...ends].join(' to ')}${sizes.length > 1 ? ' for each mean' : ''}.`;
}

/** Means with their intervals. By trial position, it is the learning curve. */
export function meansFigure(summary: Summary, breakdown: Breakdown, measure: MeasureName): Exhibit {
  const { by, rows: all, excerpt } = breakdown;
  const title = `${MEASURES[measure].label} by ${groupingLabel(by).toLowerCase()}`;
  const rows = (excerpt ?? all).flatMap((row) => pointsOf(row, by, measure));
  if (rows.length === 0) return { title, note: NO_VALUE };
  const axes = axesOf(summary, by, measure);
  const numbered = rows.map((row) => ({ ...row, group: Number(row.group) }));
  const chart: Chart =
    by === 'position'
      ? { kind: 'trend', data: { axes, rows: numbered } }
      : { kind: 'interval', data: { axes, rows } };
  const notes = [
    sizeNote(excerpt ?? all, measure),
    excerpt && `The ${excerpt.length} most played of ${all.length} problems.`,
    by === 'problem' && PROBLEM_NAMES,
    by === 'position' && 'A change of problem or block shows here as much as learning does.',
  ];
  return { title, note: notes.filter(Boolean).join(' '), chart };
}

/** Every participant as a dot, beside the mean of their group. */
export function dotsFigure(
  summary: Summary,
  breakdown: Breakdown,
  measure: ComparedMeasure,
): Exhibit {
  const { by, rows: groups } = breakdown;
  const { label, unit } = MEASURES[measure];
  const title = `${label} ${byWhat(breakdown)}`;
  const rows = groups.flatMap((row) => {
    const values = summary.participant_scores
      .filter(({ factor, level }) => factor === by && level === levelIn(row, by))
      .filter(({ condition }) => row.condition === undefined || condition === row.condition)
      .flatMap((cell) => cell[measure].filter((score) => score !== null))
      .map((score) => score * unit.factor);
    return pointsOf(row, by, measure).map((point) => ({ ...point, values }));
  });
  if (rows.length === 0) return { title, note: NO_VALUE };
  return {
    title,
    note: `Each dot is a participant; ${sizeNote(groups, measure)}`,
    chart: { kind: 'dots', data: { rows, axes: axesOf(summary, by, measure) } },
  };
}

export function meansTable(
  title: string,
  { by, split, rows, excerpt }: Breakdown,
  measures: readonly MeasureName[],
): Exhibit {
  const groupings = split ? [by, 'condition'] : [by];
  const tableOf = (some: readonly GroupRow[]): TextTable => ({
    headings: [
      ...groupings.map(groupingLabel),
      'n',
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
  const hasTimes = measures.some(
    (name) => MEASURES[name].log && rows.some((row) => row[name].n > 0),
  );
  return {
    title,
    note: `Means${hasTimes ? ' (geometric for times)' : ''}, with 95% intervals where the scores vary.`,
    wide: true,
    table: tableOf(rows),
    terminalTable: excerpt && { ...tableOf(excerpt), footnote },
  };
}
