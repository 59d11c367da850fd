import { intervalChart, trendChart, type IntervalRow } from '../charts/interval-chart.ts';
import { leftOutNote } from '../measures/sample.ts';
import {
  MANY_PROBLEMS,
  mostPlayed,
  type GroupSummary,
  type Summary,
} from '../measures/summarise.ts';
import { MEASURES, type MeasureName } from '../measures/trial-measures.ts';
import { conditionName, counted, count } from '../wording.ts';
import { axisLabel, estimateText, INTERVAL_KEY, plotted, valueText } from './estimates.ts';
import type { Exhibit, Headline } from './exhibit.ts';

export const GROUPINGS = {
  condition: 'Condition',
  position: 'Trial position',
  problem: 'Problem',
} as const;
export type Grouping = keyof typeof GROUPINGS;

const MAIN_MEASURES = ['solved_rate', 'optimal_rate', 'excess_moves', 'first_move_ms'] as const;

type Row = GroupSummary & { condition?: string | null; problem?: string; position?: number };

export const hasConditions = (summary: Summary): boolean => summary.by_condition.length > 1;

export function headlinesOf({ overall }: Summary): Headline[] {
  const measures = MAIN_MEASURES.map((measure) => {
    const { value, low, high } = overall[measure];
    const interval = `95% CI ${valueText(measure, low)} to ${valueText(measure, high)}`;
    return {
      label: MEASURES[measure].label,
      value: valueText(measure, value),
      note: low === null ? undefined : interval,
    };
  });
  const people = count(overall.participants);
  return [
    { label: 'Participants', value: people, note: counted(overall.trials, 'test trial') },
    ...measures,
  ];
}

export function methodNote({ left_out, resamples }: Summary): string {
  const method = `Each value is the mean of the participants' own scores, with a 95% bootstrap interval from ${count(resamples)} resamples of participants. Planning time runs from the onset to the first legal move.`;
  return `${method} ${leftOutNote(left_out)}`.trim();
}

/** Split by condition wherever the study has several. */
function rowsOf(summary: Summary, grouping: Grouping): Row[] {
  if (grouping === 'condition') return summary.by_condition;
  if (!hasConditions(summary)) return summary[`by_${grouping}`];
  if (grouping === 'position') return summary.by_position_and_condition;
  const isMany = summary.by_problem.length > MANY_PROBLEMS;
  return isMany ? summary.by_problem : summary.by_problem_and_condition;
}

function groupName(row: Row, grouping: Grouping): string {
  return grouping === 'condition' ? conditionName(row.condition) : String(row[grouping]);
}

function measureFigure(summary: Summary, grouping: Grouping, measure: MeasureName): Exhibit {
  const isCut = grouping === 'problem' && summary.by_problem.length > MANY_PROBLEMS;
  const all = rowsOf(summary, grouping);
  const shown = isCut ? mostPlayed(all) : all;
  const rows = shown.flatMap((row) =>
    plotted(measure, row[measure]).map((estimate): IntervalRow => ({
      group: groupName(row, grouping),
      series: row.condition === undefined ? null : conditionName(row.condition),
      ...estimate,
    })),
  );
  const axes = {
    measure: axisLabel(measure),
    groups: GROUPINGS[grouping],
    key: INTERVAL_KEY,
    domain: MEASURES[measure].unit === 'share' ? ([0, 100] as [number, number]) : undefined,
    series: summary.by_condition.map(({ condition }) => conditionName(condition)),
  };
  const title = `${MEASURES[measure].label} by ${axes.groups.toLowerCase()}`;
  if (rows.length === 0) return { title, note: 'No trial has a value for this.' };
  const positions = rows.map((row) => ({ ...row, group: Number(row.group) }));
  return {
    title,
    note: isCut ? `The ${shown.length} most played of ${all.length} problems.` : undefined,
    draw: (canvas) =>
      grouping === 'position'
        ? trendChart(positions, axes, canvas)
        : intervalChart(rows, axes, canvas),
  };
}

function measureTable(summary: Summary, grouping: Grouping): Exhibit {
  const rows = rowsOf(summary, grouping);
  const isSplit = grouping !== 'condition' && rows.some((row) => row.condition !== undefined);
  const labels = MAIN_MEASURES.map((measure) => MEASURES[measure].label);
  const names = isSplit ? [GROUPINGS.condition, GROUPINGS[grouping]] : [GROUPINGS[grouping]];
  return {
    title: `Results by ${GROUPINGS[grouping].toLowerCase()}`,
    note: 'Means, with 95% intervals in brackets.',
    wide: true,
    table: {
      headings: [...names, 'Participants', 'Trials', ...labels],
      wordColumns: names.length,
      rows: rows.map((row) => [
        ...(isSplit ? [conditionName(row.condition)] : []),
        groupName(row, grouping),
        count(row.participants),
        count(row.trials),
        ...MAIN_MEASURES.map((measure) => estimateText(measure, row[measure])),
      ]),
    },
  };
}

/** A figure for each main measure, and one table of them all. */
export function performanceExhibits(summary: Summary, grouping: Grouping): Exhibit[] {
  return [
    ...MAIN_MEASURES.map((measure) => measureFigure(summary, grouping, measure)),
    measureTable(summary, grouping),
  ];
}
