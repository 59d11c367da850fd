// What all charts share: colours, axes and the frame. A chart is one SVG element with its legend
// inside, so that the file a researcher downloads is the whole figure.
import * as Plot from '@observablehq/plot';
import { range } from 'd3-array';
import type { Progress } from '../../core/puzzle/distance.ts';
import { SERIES_COLOURS } from './colours.ts';

export const INK = '#1c2430';
export const MUTED = '#5b6675';
export const FAINT = '#cfd5de';
export const ACCENT: string = SERIES_COLOURS[0];
const STAMP = '#63309c';
export const HIGHLIGHT = '#c5d5f7';

export const PROGRESS_COLOURS: Record<Progress, string> = {
  closer: '#1f77b4',
  sideways: '#e69f00',
  away: '#c1272d',
};

const SERIES_SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'wye'] as const;

type SeriesSymbol = (typeof SERIES_SYMBOLS)[number];

export function seriesStyle(index: number): { colour: string; symbol: SeriesSymbol } {
  return {
    colour: SERIES_COLOURS[index % SERIES_COLOURS.length] ?? ACCENT,
    symbol: SERIES_SYMBOLS[index % SERIES_SYMBOLS.length] ?? 'circle',
  };
}

/** For two series, of which the first is the one of interest. */
export function contrastStyle(index: number): ReturnType<typeof seriesStyle> {
  return index === 0
    ? { colour: '#882255', symbol: 'circle' }
    : { colour: '#7d8a9c', symbol: 'square' };
}

/** Where a chart is drawn: the browser's document, or one made on the server for a report. */
export interface Canvas {
  document: Document;
  width: number;
  /** Printed in a corner. */
  stamp?: string;
}

export const SIMULATED_STAMP = 'Simulated data';

export interface LegendEntry {
  label: string;
  colour: string;
  shape?: SeriesSymbol | 'ring' | 'times' | 'line' | 'dashes';
}

interface ChartOptions extends Omit<Plot.PlotOptions, 'legend'> {
  /** Says in words what the chart shows, for screen readers and as the file's title. */
  description: string;
  height: number;
  marks: Plot.Markish[];
  legend?: LegendEntry[];
}

export const FONT = 'Inter, system-ui, Helvetica, Arial, sans-serif';
const LEGEND_LINE = 20;
const STAMP_LINE = 14;
const SWATCH_WIDTH = 18;
const MARGINS = { marginTop: 16, marginRight: 16, marginBottom: 44, marginLeft: 54 };

/** An estimate, as there is no layout engine on the server. */
export function textWidth(text: string): number {
  const capitals = text.replace(/\P{Lu}/gu, '').length;
  return Math.ceil(text.length * 6.4 + capitals * 2.2);
}

export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** Ticks for a count, which has no halves. */
export function wholeTicks(largest: number, about: number): number[] {
  const steps = [1, 10, 100, 1000, 10_000].flatMap((decade) => [decade, 2 * decade, 5 * decade]);
  const step = steps.find((size) => largest / size <= about) ?? Math.ceil(largest / about);
  return Array.from({ length: Math.floor(largest / step) + 1 }, (_, index) => index * step);
}

/** A log scale that takes in both values, from one round number to another. */
export function logScale(least: number, most: number): Plot.ScaleOptions & { domain: number[] } {
  const spread = most / least;
  const fine = [1, 1.1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9];
  const steps =
    spread > 300 ? [1] : spread > 5 ? [1, 2, 5] : spread > 2 ? [1, 1.5, 2, 3, 5, 7] : fine;
  const round = range(Math.floor(Math.log10(least)) - 1, Math.ceil(Math.log10(most)) + 2).flatMap(
    (power) => steps.map((step) => Number(`${step}e${power}`)),
  );
  const first = round.findLastIndex((tick) => tick <= least);
  const last = Math.max(
    first + 1,
    round.findIndex((tick) => tick >= most),
  );
  const ticks = round.slice(first, last + 1);
  return {
    // The same curve as 'log', which would drop the labels of some of these ticks.
    type: 'symlog',
    constant: least / 1e6,
    domain: [ticks[0] ?? least, ticks.at(-1) ?? most],
    ticks,
    tickFormat: String,
  };
}

/** A vertical axis of counts from zero, whose last tick is at its top. */
export function countAxis(label: string, largest: number): Plot.ScaleOptions {
  const step = wholeTicks(Math.max(1, largest), 5)[1] ?? 1;
  const steps = Math.max(1, Math.ceil(largest / step));
  const ticks = Array.from({ length: steps + 1 }, (_, index) => index * step);
  return { ...yAxis(label), domain: [0, steps * step], ticks, tickFormat: 'd' };
}

function swatch({ colour, shape = 'circle' }: LegendEntry, at: Plot.DotOptions): Plot.Markish {
  if (shape === 'line' || shape === 'dashes') {
    const text = shape === 'line' ? '—' : '- -';
    return Plot.text([text], { ...at, fill: colour, fontWeight: 800 } as Plot.TextOptions);
  }
  if (shape === 'ring') return Plot.dot([0], { ...at, r: 5.5, stroke: colour });
  if (shape === 'times') return Plot.dot([0], { ...at, r: 4, symbol: shape, stroke: colour });
  return Plot.dot([0], { ...at, r: 4, symbol: shape, fill: colour });
}

/** Flows the entries into lines above the frame. */
function layOutLegend(
  entries: readonly LegendEntry[],
  width: number,
): { entry: LegendEntry; x: number; line: number }[] {
  let x = 0;
  let line = 0;
  return entries.map((entry) => {
    const span = SWATCH_WIDTH + textWidth(entry.label) + 12;
    if (x > 0 && x + span - 12 > width) [x, line] = [0, line + 1];
    const placed = { entry, x, line };
    x += span;
    return placed;
  });
}

export function chart(canvas: Canvas, options: ChartOptions): SVGSVGElement {
  const { description, legend = [], ...plot } = { ...MARGINS, ...options };
  const placed = layOutLegend(legend, canvas.width);
  const legendHeight = ((placed.at(-1)?.line ?? -1) + 1) * LEGEND_LINE;
  const marginTop = plot.marginTop + legendHeight;
  const legendMarks = placed.flatMap(({ entry, x, line }) => {
    const dx = x + 8 - plot.marginLeft;
    const at = { frameAnchor: 'top-left', dy: line * LEGEND_LINE + 9 - marginTop } as const;
    const centred = { ...at, textAnchor: 'middle', lineAnchor: 'middle' } as const;
    return [
      swatch(entry, { ...centred, dx }),
      Plot.text([entry.label], { ...at, dx: dx + 11, lineAnchor: 'middle', fill: INK }),
    ];
  });

  const stampHeight = canvas.stamp ? STAMP_LINE : 0;
  const marginBottom = plot.marginBottom + stampHeight;
  const stampMark = Plot.text(canvas.stamp ? [canvas.stamp] : [], {
    frameAnchor: 'bottom-right',
    dx: plot.marginRight - 2,
    dy: marginBottom - 3,
    fill: STAMP,
    fontSize: 11,
  });

  const svg = Plot.plot({
    ...plot,
    document: canvas.document,
    width: canvas.width,
    className: 'chart',
    figure: false,
    marginTop,
    marginBottom,
    height: plot.height + legendHeight + stampHeight,
    marks: [...plot.marks, ...legendMarks, stampMark],
  }) as SVGSVGElement;

  // Plot labels its groups, which ARIA forbids inside an image.
  for (const group of svg.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  const attributes = {
    role: 'img',
    'aria-label': description,
    'font-family': FONT,
    'font-size': '12',
    color: MUTED,
  };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  return svg;
}

/** A horizontal axis with its label centred below. */
export const xAxis = (label: string): Plot.ScaleOptions => ({
  label,
  labelAnchor: 'center',
  labelArrow: 'none',
  labelOffset: 39,
  tickSize: 0,
  tickPadding: 8,
});

/** A vertical axis with grid lines. */
export const yAxis = (label: string): Plot.ScaleOptions => ({
  label,
  labelAnchor: 'center',
  labelArrow: 'none',
  labelOffset: 50,
  grid: true,
  tickSize: 0,
  tickPadding: 8,
});
