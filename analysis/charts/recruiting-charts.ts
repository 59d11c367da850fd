import type { Arrivals, DropOut } from '../../core/api/studies.ts';
import * as Plot from '@observablehq/plot';
import { conditionName } from '../wording.ts';
import {
  chart,
  countAxis,
  shortened,
  wholeTicks,
  xAxis,
  type Canvas,
  ACCENT,
  MUTED,
  seriesStyle,
} from './chart.ts';

const PARTICIPANTS = 'Participants (count)';
/** Keeps the axis long enough for its ticks to be whole minutes. */
const LEAST_MARGIN_MS = 3 * 60_000;

export function arrivalsChart(arrivals: readonly Arrivals[], canvas: Canvas): SVGSVGElement {
  const { started = 1, finished = 0, at: last = 0 } = arrivals.at(-1) ?? {};
  const first = arrivals[0]?.at ?? 0;
  const margin = Math.max(LEAST_MARGIN_MS, (last - first) / 40);
  const rows = [
    { at: first - margin, started: 0, finished: 0 },
    ...arrivals,
    { at: last + margin, started, finished },
  ];
  // Plot writes a lone tick as a whole ISO date, and asking for fewer can give just one.
  const ticks = Math.max(4, canvas.width / 130);
  const steps = { x: 'at', curve: 'step-after' } as const;
  return chart(canvas, {
    description: `Participants over time: ${started} started and ${finished} finished`,
    height: 236,
    marginBottom: 56,
    legend: [
      { label: 'Started', colour: MUTED, shape: 'dashes' },
      { label: 'Finished', colour: ACCENT, shape: 'line' },
    ],
    x: { ...xAxis('Local time'), type: 'time', labelOffset: 51, ticks },
    y: countAxis(PARTICIPANTS, started),
    marks: [
      Plot.areaY(rows, { ...steps, y: 'finished', fill: ACCENT, fillOpacity: 0.08 }),
      Plot.line(rows, { ...steps, y: 'started', stroke: MUTED, strokeDasharray: '4 3' }),
      Plot.line(rows, { ...steps, y: 'finished', stroke: ACCENT, strokeWidth: 2 }),
    ],
  });
}

/** `conditions` are all of the study's, so that each keeps its colour. */
export function dropOutChart(
  dropOuts: readonly DropOut[],
  conditions: readonly (string | null)[],
  canvas: Canvas,
): SVGSVGElement {
  const last = Math.max(3, ...dropOuts.map(({ trial }) => trial));
  const totals = new Map<number, number>();
  for (const { trial, sessions } of dropOuts)
    totals.set(trial, (totals.get(trial) ?? 0) + sessions);
  const colourOf = (name: string | null): string => seriesStyle(conditions.indexOf(name)).colour;
  const legend = conditions.map((name) => ({
    label: shortened(conditionName(name), 40),
    colour: colourOf(name),
    shape: 'square' as const,
  }));
  return chart(canvas, {
    description: 'Drop-outs by the last trial that they began',
    height: 236,
    legend: legend.length > 1 ? legend : [],
    x: {
      ...xAxis('Last trial begun (practice included)'),
      type: 'band',
      domain: Array.from({ length: last + 1 }, (_, trial) => trial),
      ticks: wholeTicks(last, canvas.width / 44),
      tickFormat: (trial: number) => (trial === 0 ? 'None' : String(trial)),
      padding: 0.3,
    },
    y: countAxis(PARTICIPANTS, Math.max(1, ...totals.values())),
    marks: [
      Plot.barY(dropOuts, {
        x: 'trial',
        y: 'sessions',
        fill: ({ condition }: DropOut) => colourOf(condition),
        stroke: 'white',
      }),
    ],
  });
}
