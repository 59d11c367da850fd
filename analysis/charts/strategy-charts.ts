// Which strategies fit best, for the group and for each participant. Ties have their own colour.
import * as Plot from '@observablehq/plot';
import type { GroupStrategies, StrategyFit } from '../strategies/results.ts';
import { STRATEGY_NAMES, verdictLabel, type StrategyName } from '../strategies/strategies.ts';
import { decimal } from '../wording.ts';
import {
  chart,
  shortened,
  textWidth,
  wholeTicks,
  xAxis,
  type Canvas,
  ACCENT,
  FAINT,
  INK,
  MUTED,
} from './chart.ts';

export interface EvidenceRow {
  name: string;
  best: StrategyName[];
  fits: Pick<StrategyFit, 'strategy' | 'weight'>[];
}

const TIE = '#f0b64d';
const NOT_BEST = '#f0f2f6';
const LINE_HEIGHT = 13;

const LEGEND = [
  { label: 'Best alone', colour: ACCENT, shape: 'square' },
  { label: 'Tied for best', colour: TIE, shape: 'square' },
] as const;

function verdictColour(best: readonly StrategyName[]): string {
  if (best.length === 0) return FAINT;
  return best.length === 1 ? ACCENT : TIE;
}

/** How many participants each strategy, or each tie, describes best. */
export function verdictChart(
  { labels, unit }: Pick<GroupStrategies, 'labels' | 'unit'>,
  canvas: Canvas,
): SVGSVGElement {
  const perLine = canvas.width < 480 ? 1 : 2;
  const rows = labels.map(({ best, participants }) => {
    const lines = verdictLabel(best).match(new RegExp(`([^=]+=? ?){1,${perLine}}`, 'g')) ?? [];
    const trimmed = lines.map((line) => line.trim());
    return { lines: trimmed, label: trimmed.join('\n'), participants, fill: verdictColour(best) };
  });
  const most = Math.max(1, ...rows.map((row) => row.participants));
  const rowHeight = Math.max(1, ...rows.map((row) => row.lines.length)) * LINE_HEIGHT + 16;
  const at = { x: 'participants', y: 'label' };

  return chart(canvas, {
    description: 'Participants by the strategy, or the tie, that fits them best',
    height: rows.length * rowHeight + 52,
    marginTop: 8,
    marginRight: 44,
    marginLeft: Math.max(0, ...rows.flatMap((row) => row.lines.map(textWidth))) + 16,
    legend: [...LEGEND],
    x: {
      ...xAxis(`${unit === 'session' ? 'Sessions' : 'Participants'} (count)`),
      ticks: wholeTicks(most, 5),
      tickFormat: 'd',
      grid: true,
    },
    y: { type: 'band', domain: rows.map((row) => row.label), axis: null },
    marks: [
      Plot.axisY({ tickSize: 0, tickPadding: 10, fill: INK, label: null, lineHeight: 1.1 }),
      Plot.barX(rows, {
        ...at,
        fill: 'fill',
        insetTop: (rowHeight - 22) / 2,
        insetBottom: (rowHeight - 22) / 2,
        rx: 2,
      }),
      Plot.text(rows, { ...at, text: 'participants', textAnchor: 'start', dx: 6, fill: INK }),
    ],
  });
}

/** Each participant's weight for each strategy. */
export function evidenceChart(participants: readonly EvidenceRow[], canvas: Canvas): SVGSVGElement {
  const isNarrow = canvas.width < 520;
  const names = participants.map(({ name }) => shortened(name, isNarrow ? 12 : 24));
  const cells = participants.flatMap(({ fits, best }, row) =>
    fits.map(({ strategy, weight }) => {
      const fill = best.includes(strategy) ? verdictColour(best) : NOT_BEST;
      const text = weight < 0.005 ? '' : decimal(weight);
      return { row, strategy, text, fill, ink: fill === ACCENT ? 'white' : INK };
    }),
  );
  const unfitted = participants.flatMap(({ fits }, row) => (fits.length === 0 ? [row] : []));
  const at = { x: 'strategy', y: 'row' };

  return chart(canvas, {
    description: `The weight of each strategy for ${participants.length} participants`,
    height: participants.length * 22 + (isNarrow ? 108 : 60),
    marginTop: isNarrow ? 104 : 56,
    marginRight: isNarrow ? 16 : 2,
    marginBottom: 4,
    marginLeft: Math.max(...['Participant', ...names].map(textWidth)) + 14,
    legend: [...LEGEND],
    x: { type: 'band', domain: STRATEGY_NAMES, padding: 0.04, axis: null },
    y: { type: 'band', domain: [...names.keys()], padding: 0.1, axis: null },
    marks: [
      Plot.axisX({
        anchor: 'top',
        tickSize: 0,
        tickPadding: 6,
        fill: INK,
        label: null,
        ...(isNarrow
          ? { tickRotate: -60 }
          : { tickFormat: (name: string) => name.replace('-', '-\n') }),
      }),
      Plot.text(['Weight of each strategy (0 to 1)'], {
        frameAnchor: 'top',
        dy: isNarrow ? -100 : -50,
      }),
      Plot.axisY({ tickSize: 0, tickFormat: (row: number) => names[row], fill: INK, label: null }),
      Plot.text(['Participant'], { frameAnchor: 'top-left', textAnchor: 'end', dx: -9, dy: -16 }),
      Plot.cell(cells, { ...at, fill: 'fill', rx: 3 }),
      Plot.text(cells, { ...at, text: 'text', fill: 'ink', fontSize: 11 }),
      Plot.text(unfitted, { y: (row: number) => row, text: () => 'Not fitted', fill: MUTED }),
    ],
  });
}
