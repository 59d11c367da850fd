// Means with their intervals: in rows for groups with names, along a line for groups in order.
import * as Plot from '@observablehq/plot';
import {
  chart,
  logScale,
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

export interface IntervalAxes {
  /** With its unit. */
  measure: string;
  groups: string;
  /** The measure's whole range, if it has one. Otherwise the axis runs from zero. */
  domain?: [number, number];
  log?: boolean;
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

interface Series<Row> {
  rows: Row[];
  look: ReturnType<typeof seriesStyle>;
  label: string;
  /** From the middle of the group, in series. */
  offset: number;
}

/** Several conditions together must not look like the first of them. */
function lookOf(
  name: string | null,
  all: readonly (string | null)[],
  axes: IntervalAxes,
): Series<never>['look'] {
  if (name === null) return all.length > 2 ? { colour: INK, symbol: 'circle' } : seriesStyle(0);
  return (axes.contrast ? contrastStyle : seriesStyle)(all.indexOf(name));
}

export function seriesOf<Row extends IntervalRow<unknown>>(
  rows: readonly Row[],
  axes: IntervalAxes,
): Series<Row>[] {
  const present = new Set(rows.map((row) => row.series));
  const all = [...new Set([...(axes.series ?? []), ...present])];
  const shown = all.filter((name) => present.has(name));
  return shown.map((name, index) => ({
    rows: rows.filter((row) => row.series === name),
    look: lookOf(name, all, axes),
    label: shortened(name ?? '', 40),
    offset: index - (shown.length - 1) / 2,
  }));
}

export function legendOf(
  series: readonly Series<unknown>[],
  { key, contrast }: IntervalAxes,
): LegendEntry[] {
  const named = series.length > 1 || contrast ? series : [];
  return [
    ...named.map(({ label, look }) => ({ label, colour: look.colour, shape: look.symbol })),
    ...(key ? [{ label: key, colour: MUTED, shape: 'line' as const }] : []),
  ];
}

function scaleOf(rows: readonly IntervalRow<unknown>[], axes: IntervalAxes): Plot.ScaleOptions {
  const least = Math.min(...rows.map((row) => row.low ?? row.mean));
  const most = Math.max(...rows.map((row) => row.high ?? row.mean));
  if (axes.log) return logScale(least, most);
  return { domain: axes.domain ?? [Math.min(0, least), Math.max(1, most)], nice: true, ticks: 5 };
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
    x: { ...xAxis(axes.measure), ...scaleOf(rows, axes), grid: true },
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
    y: { ...yAxis(axes.measure), ...scaleOf(rows, axes) },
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
