// The two figures of a comparison: every participant as a dot, and the differences between groups.
import * as Plot from '@observablehq/plot';
import { extent, group, range } from 'd3-array';
import {
  chart,
  FAINT,
  INK,
  logScale,
  MUTED,
  shortened,
  textWidth,
  xAxis,
  yAxis,
  type Canvas,
} from './chart.ts';
import { legendOf, seriesOf, type IntervalAxes, type IntervalRow } from './interval-chart.ts';

export interface DotsRow extends IntervalRow {
  /** One for each participant. */
  values: number[];
}

const HEIGHT = 300;
const MARGINS = { marginLeft: 54, marginRight: 8 };
/** Values within this share of the axis stand side by side. */
const DOT_ROW = 1 / 48;

/**
 * Spreads a group's dots sideways, as offsets from -1 to 1. `room` is how many fit without touching.
 * A crowd is squeezed to fit, and dots that would then fall on one spot are drawn once.
 */
function swarm(
  values: readonly number[],
  heightOf: (value: number) => number,
  room: number,
): { value: number; offset: number }[] {
  const rows = [...group(values, (value) => Math.round(heightOf(value) / DOT_ROW)).values()];
  const widest = Math.max(room, ...rows.map(({ length }) => length));
  const squeeze = Math.min(1, (8 * room) / widest);
  return rows.flatMap((row) => {
    const drawn = Math.ceil(row.length * squeeze);
    return range(drawn).map((index) => ({
      value: row[Math.floor(index / squeeze)] ?? NaN,
      offset: (2 * index - (drawn - 1)) / (widest * squeeze),
    }));
  });
}

export function dotsChart(
  { rows, axes }: { rows: readonly DotsRow[]; axes: IntervalAxes },
  canvas: Canvas,
): SVGSVGElement {
  const groups = [...new Set(rows.map((row) => row.group))];
  const series = seriesOf(rows, axes);
  const isDodged = groups.length < rows.length;
  const [least = 0, most = 1] = extent(rows.flatMap(({ values }) => values));
  const linear = axes.domain ?? [Math.min(0, least), most > 0 ? most : 1];
  const scale = axes.log ? logScale(least, most) : { domain: linear, nice: true, ticks: 5 };
  const along = axes.log ? Math.log : Number;
  const [bottom = 0, top = 1] = scale.domain.map(along);

  // Along x, a group is one unit wide. Each series has its dots on the left and its mean beside them.
  const groupPx = (canvas.width - MARGINS.marginLeft - MARGINS.marginRight) / groups.length;
  const lane = Math.min(0.84 / (isDodged ? series.length : 1), Math.max(64, groupPx / 5) / groupPx);
  const radius = rows.some(({ values }) => values.length > 60) ? 1.6 : 2.5;
  const room = Math.max(1, (0.62 * lane * groupPx) / (2 * radius + 0.5));

  return chart(canvas, {
    ...MARGINS,
    description: `${axes.measure} by ${axes.groups.toLowerCase()}, with a dot for each participant`,
    height: HEIGHT,
    marginBottom: 52,
    legend: legendOf(series.some(({ label }) => !groups.includes(label)) ? series : [], axes),
    x: { domain: [-0.5, groups.length - 0.5], axis: null },
    y: { ...yAxis(axes.measure), ...scale, inset: 6 },
    marks: [
      Plot.axisX(range(groups.length), {
        ...xAxis(axes.groups),
        labelOffset: 48,
        tickFormat: (index: number) => shortened(groups[index] ?? '', Math.floor(groupPx / 4)),
        lineWidth: (groupPx - 6) / 12,
        fill: INK,
      } as Plot.AxisXOptions),
      ...series.flatMap(({ rows: own, look: { colour, symbol }, offset }) => {
        const middle = (row: IntervalRow): number =>
          groups.indexOf(row.group) + (isDodged ? offset * lane : 0);
        const dots = own.flatMap((row) =>
          swarm(row.values, (value) => along(value) / (top - bottom), room).map((dot) => [
            middle(row) + lane * (0.31 * dot.offset - 0.13),
            dot.value,
          ]),
        );
        const x = (row: IntervalRow): number => middle(row) + 0.3 * lane;
        return [
          Plot.dot(dots, { r: radius, fill: colour, fillOpacity: 0.45 }),
          Plot.ruleX(own, { x, y1: 'low', y2: 'high', stroke: colour, strokeWidth: 2 }),
          Plot.dot(own, { x, y: 'mean', r: 4.5, fill: colour, stroke: 'white', symbol }),
        ];
      }),
    ],
  });
}

export interface DifferenceRow {
  /** Rows of one panel, such as a block, stand under its name. */
  panel: string | null;
  label: string;
  value: number;
  low: number;
  high: number;
  /** It is still there after the adjustment for several comparisons. */
  clear: boolean;
}

interface Differences {
  rows: readonly DifferenceRow[];
  /** With its unit. */
  measure: string;
  /** The values are ratios, on a log scale about 1. */
  ratios: boolean;
}

const LINE = 22;
/** On a narrower chart, each label stands above its interval. */
const LEAST_PLOT_WIDTH = 190;

export function differenceChart(
  { rows, measure, ratios }: Differences,
  canvas: Canvas,
): SVGSVGElement {
  const labelWidth = Math.max(...rows.map(({ label }) => textWidth(label))) + 14;
  const isStacked = canvas.width - labelWidth < LEAST_PLOT_WIDTH;
  const marginLeft = isStacked ? 16 : labelWidth;
  const step = isStacked ? 1.5 : 1;
  let y = -0.5;
  const headings: { text: string; y: number }[] = [];
  const placed = rows.map((row, index) => {
    if (row.panel !== null && row.panel !== rows[index - 1]?.panel) {
      y += index > 0 ? 1.3 : 1;
      headings.push({ text: row.panel, y });
    }
    y += step;
    return { ...row, y };
  });
  const none = ratios ? 1 : 0;
  const [least = 0, most = 1] = extent([none, ...rows.flatMap(({ low, high }) => [low, high])]);
  const scale = ratios ? logScale(least, most) : { domain: [least, most], nice: true, ticks: 5 };
  const fitted = (text: string): string => shortened(text, Math.floor(canvas.width / 6.8));
  const atEdge = { y: 'y', frameAnchor: 'left', dx: -marginLeft, fill: INK } as const;

  return chart(canvas, {
    description: `${measure}, with 95% intervals`,
    height: (y + 0.7) * LINE + 52,
    marginTop: 8,
    marginLeft,
    legend: [
      { label: 'Clear after adjustment', colour: INK },
      { label: 'Not clear', colour: INK, shape: 'ring' },
      { label: '95% CI', colour: MUTED, shape: 'line' },
    ],
    x: { ...xAxis(measure), ...scale, grid: true },
    y: { domain: [y + 0.7, 0], axis: null },
    marks: [
      Plot.ruleX([none], { stroke: isStacked ? FAINT : MUTED, strokeWidth: 1.5 }),
      Plot.text(headings, {
        ...atEdge,
        text: ({ text }: { text: string }) => fitted(text),
        fontWeight: 600,
      }),
      Plot.text(placed, {
        ...atEdge,
        text: ({ label }: DifferenceRow) => fitted(label),
        dy: isStacked ? -13 : 0,
      }),
      Plot.ruleY(placed, { y: 'y', x1: 'low', x2: 'high', stroke: INK, strokeWidth: 1.5 }),
      Plot.dot(placed, {
        y: 'y',
        x: 'value',
        r: 4,
        stroke: INK,
        fill: ({ clear }: DifferenceRow) => (clear ? INK : 'white'),
      }),
    ],
  });
}
