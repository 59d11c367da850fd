// Means with their intervals: in rows for groups with names, along a line for groups in order.
import * as Plot from '@observablehq/plot';
import {
  chart,
  shortened,
  textWidth,
  wholeTicks,
  xAxis,
  yAxis,
  type Canvas,
  type LegendEntry,
  contrastStyle,
  INK,
  MUTED,
  seriesStyle,
} from './chart.ts';

export interface IntervalRow<Group = string> {
  group: Group;
  /** Rows of one series share a colour and a symbol. */
  series: string | null;
  mean: number;
  low: number | null;
  high: number | null;
}

interface IntervalAxes {
  /** With its unit. */
  measure: string;
  groups: string;
  /** The measure's whole range, if it has one. Otherwise the axis runs from zero. */
  domain?: [number, number];
  /** Every series of the study, so that each looks the same in all charts. */
  series?: readonly string[];
  /** For series that are not conditions, and so must not look like them. */
  contrast?: boolean;
  /** What the points and lines are, for the legend. */
  key?: string;
}

interface Intervals<Group> {
  rows: readonly IntervalRow<Group>[];
  axes: IntervalAxes;
}

const DODGE = 11;

interface Series<Group> {
  rows: IntervalRow<Group>[];
  look: ReturnType<typeof seriesStyle>;
  label: string;
  /** From the middle of the group, in series. */
  offset: number;
}

function seriesOf<Group>(rows: readonly IntervalRow<Group>[], axes: IntervalAxes): Series<Group>[] {
  const present = new Set(rows.map((row) => row.series));
  const all = [...new Set([...(axes.series ?? []), ...present])];
  const shown = all.filter((name) => present.has(name));
  return shown.map((name, index) => ({
    rows: rows.filter((row) => row.series === name),
    look: (axes.contrast ? contrastStyle : seriesStyle)(name === null ? 0 : all.indexOf(name)),
    label: shortened(name ?? '', 40),
    offset: index - (shown.length - 1) / 2,
  }));
}

function legendOf<Group>(
  series: readonly Series<Group>[],
  { key, contrast }: IntervalAxes,
): LegendEntry[] {
  const named = series.length > 1 || contrast ? series : [];
  return [
    ...named.map(({ label, look }) => ({ label, colour: look.colour, shape: look.symbol })),
    ...(key ? [{ label: key, colour: MUTED, shape: 'line' as const }] : []),
  ];
}

function domainOf<Group>(rows: readonly IntervalRow<Group>[], axes: IntervalAxes): number[] {
  return axes.domain ?? [0, Math.max(1, ...rows.map((row) => row.high ?? row.mean))];
}

export function intervalChart({ rows, axes }: Intervals<string>, canvas: Canvas): SVGSVGElement {
  const groups = [...new Set(rows.map((row) => row.group))];
  const series = seriesOf(rows, axes);
  // Where each group is a series of its own, the axis names them already.
  const isDodged = rows.some((row) => row.series !== row.group);
  const label = (group: string): string => shortened(group, Math.floor(canvas.width / 17));
  const rowHeight = Math.max(28, isDodged ? series.length * DODGE + 16 : 0);

  return chart(canvas, {
    description: `${axes.measure} by ${axes.groups.toLowerCase()}`,
    height: groups.length * rowHeight + 66,
    marginTop: 24,
    marginLeft: Math.max(...[axes.groups, ...groups.map(label)].map(textWidth)) + 20,
    legend: legendOf(isDodged ? series : [], axes),
    x: { ...xAxis(axes.measure), domain: domainOf(rows, axes), nice: true, grid: true, ticks: 5 },
    y: { type: 'band', domain: groups, axis: null },
    marks: [
      Plot.axisY({ tickSize: 0, tickPadding: 12, tickFormat: label, fill: INK, label: null }),
      Plot.text([axes.groups], { frameAnchor: 'top-left', textAnchor: 'end', dx: -12, dy: -16 }),
      ...series.flatMap(({ rows: own, look: { colour, symbol }, offset }) => {
        const at = { y: 'group', dy: isDodged ? offset * DODGE : 0 };
        return [
          Plot.ruleY(own, { ...at, x1: 'low', x2: 'high', stroke: colour, strokeWidth: 2 }),
          Plot.dot(own, { ...at, x: 'mean', r: 4, fill: colour, symbol }),
        ];
      }),
    ],
  });
}

export function trendChart({ rows, axes }: Intervals<number>, canvas: Canvas): SVGSVGElement {
  const series = seriesOf(rows, axes);
  const last = Math.max(1, ...rows.map((row) => row.group));
  const dodge = Math.min(6, canvas.width / last / (series.length + 3));

  return chart(canvas, {
    description: `${axes.measure} by ${axes.groups.toLowerCase()}`,
    height: 270,
    legend: legendOf(series, axes),
    x: {
      ...xAxis(axes.groups),
      domain: [0.5, last + 0.5],
      ticks: wholeTicks(last, canvas.width / 32).slice(1),
      tickFormat: 'd',
    },
    y: { ...yAxis(axes.measure), domain: domainOf(rows, axes), nice: true, ticks: 5 },
    marks: series.flatMap(({ rows: own, look: { colour, symbol }, offset }) => {
      const at = { x: 'group', dx: offset * dodge };
      return [
        Plot.ruleX(own, { ...at, y1: 'low', y2: 'high', stroke: colour, strokeOpacity: 0.4 }),
        Plot.line(own, { ...at, y: 'mean', stroke: colour, sort: 'group' }),
        Plot.dot(own, { ...at, y: 'mean', r: 3.5, fill: colour, symbol }),
      ];
    }),
  });
}
