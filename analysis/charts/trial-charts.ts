// The charts of one trial: distance to the goal, and latency. Both draw a move the same way.
import * as Plot from '@observablehq/plot';
import { median } from 'simple-statistics';
import { uninterruptedLatency } from '../measures/measures.ts';
import type { ScoredTrial } from '../scoring/score.ts';
import type { MoveRow } from '../tables/moves.ts';
import {
  chart,
  countAxis,
  wholeTicks,
  xAxis,
  yAxis,
  type Canvas,
  type LegendEntry,
  FAINT,
  HIGHLIGHT,
  INK,
  MUTED,
  PROGRESS_COLOURS,
} from './chart.ts';

const SYMBOLS = { closer: 'circle', sideways: 'square', away: 'triangle' } as const;
const PROGRESSES = ['closer', 'sideways', 'away'] as const;

function moveLegend(moves: readonly MoveRow[]): LegendEntry[] {
  const illegal: LegendEntry = { label: 'Illegal', colour: MUTED, shape: 'times' };
  return [
    { label: 'Closer', colour: PROGRESS_COLOURS.closer, shape: SYMBOLS.closer },
    { label: 'Sideways', colour: PROGRESS_COLOURS.sideways, shape: SYMBOLS.sideways },
    { label: 'Away', colour: PROGRESS_COLOURS.away, shape: SYMBOLS.away },
    { label: 'Counterintuitive', colour: INK, shape: 'ring' },
    ...(moves.some((move) => !move.legal) ? [illegal] : []),
  ];
}

interface MoveCoordinates {
  x: (move: MoveRow) => number | null;
  y: (move: MoveRow) => number | null;
}

/** `current` is the number of a move to highlight. */
function moveMarks(
  moves: readonly MoveRow[],
  at: MoveCoordinates,
  current?: number,
): Plot.Markish[] {
  const those = (test: (move: MoveRow) => boolean, look: Plot.DotOptions): Plot.Markish =>
    Plot.dot(moves.filter(test), { ...at, ...look });
  return [
    those((move) => move.move === current, { r: 12, fill: HIGHLIGHT }),
    ...PROGRESSES.map((progress) =>
      those((move) => move.progress === progress, {
        r: 4,
        fill: PROGRESS_COLOURS[progress],
        symbol: SYMBOLS[progress],
      }),
    ),
    those((move) => move.counterintuitive, { r: 7, stroke: INK, strokeWidth: 1.25 }),
    those((move) => !move.legal, { r: 4, symbol: 'times', stroke: MUTED }),
  ];
}

export interface DistanceOptions {
  against: 'time' | 'moves';
  current?: number;
}

/** Every move has a time, and the clock never runs backwards. */
export const isTimed = (moves: readonly MoveRow[]): boolean =>
  moves.length > 0 && moves.every((move) => move.time_ms !== null && move.latency_ms !== null);

/**
 * The distance to the goal after each move. The optimal line is where it would be had each legal
 * move been closer, so against time it keeps the player's own pace.
 */
export function distanceChart(
  { row, moves }: ScoredTrial,
  { against, current }: DistanceOptions,
  canvas: Canvas,
): SVGSVGElement {
  const byTime = against === 'time' && isTimed(moves);
  const x = (move: MoveRow): number => (byTime ? (move.time_ms ?? 0) / 1000 : move.move);
  const origin = [0, row.optimal_moves];
  const played = [origin, ...moves.map((move) => [x(move), move.distance_after])];
  const optimal = moves
    .filter((move) => move.legal)
    .slice(0, row.optimal_moves)
    .map((move, index) => [x(move), row.optimal_moves - index - 1]);
  const farthest = Math.max(row.optimal_moves, ...moves.map((move) => move.distance_after));

  return chart(canvas, {
    description: `Distance to the goal over ${row.moves} moves, from ${row.optimal_moves} to ${row.final_distance}`,
    height: 290,
    legend: [...moveLegend(moves), { label: 'Optimal', colour: MUTED, shape: 'dashes' }],
    x: byTime
      ? { ...xAxis('Time since onset (s)'), insetRight: 8 }
      : { ...xAxis('Move'), ticks: wholeTicks(moves.length, 8), tickFormat: 'd', insetRight: 8 },
    y: countAxis('Distance to the goal (moves)', farthest),
    marks: [
      Plot.ruleX(
        moves.filter((move) => move.move === current),
        { x, stroke: HIGHLIGHT, strokeWidth: 2 },
      ),
      Plot.line(played, { stroke: FAINT, strokeWidth: 2.5 }),
      Plot.line([origin, ...optimal], { stroke: MUTED, strokeDasharray: '4 4' }),
      ...moveMarks(moves, { x, y: (move) => move.distance_after }, current),
    ],
  });
}

const SPREAD = 0.44;
const GOLDEN_RATIO = 0.618;

/** Leaves out the first move, which includes planning, and any after a reload or an interruption. */
export function comparableLatencies(moves: readonly MoveRow[]): MoveRow[] {
  return moves
    .filter((move) => move.legal)
    .slice(1)
    .filter((move) => move.subgoal_depth !== null && (uninterruptedLatency(move) ?? 0) > 0);
}

const seconds = (move: MoveRow): number => (move.net_latency_ms ?? 0) / 1000;

/** Spreads a depth's moves sideways, the same way at every drawing. */
const jittered = (move: MoveRow): number =>
  (move.subgoal_depth ?? 0) + (((move.move * GOLDEN_RATIO) % 1) - 0.5) * SPREAD;

/** Round values that enclose the latencies: 1, 2 and 5 of each decade, or only 1 if there are many. */
function logTicks(values: readonly number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const steps = most / least > 200 ? [1] : [1, 2, 5];
  const decades = Array.from({ length: 19 }, (_, index) => index - 9);
  const round = decades.flatMap((decade) => steps.map((step) => Number(`${step}e${decade}`)));
  const first = round.findLastIndex((tick) => tick < least);
  return round.slice(first, round.findIndex((tick) => tick > most) + 1);
}

export function latencyChart(
  trialMoves: readonly MoveRow[],
  { current }: { current?: number },
  canvas: Canvas,
): SVGSVGElement {
  const moves = comparableLatencies(trialMoves);
  const deepest = Math.max(1, ...moves.map((move) => move.subgoal_depth ?? 0));
  const depths = Array.from({ length: deepest }, (_, index) => index + 1);
  const medians = depths.flatMap((depth) => {
    const latencies = moves.filter((move) => move.subgoal_depth === depth).map(seconds);
    return latencies.length > 0 ? [{ depth, latency: median(latencies) }] : [];
  });
  const ticks = logTicks(moves.length > 0 ? moves.map(seconds) : [1]);

  return chart(canvas, {
    description: `Latencies of ${moves.length} moves against subgoal depth`,
    height: Math.round(Math.max(250, canvas.width * 0.66)),
    legend: [...moveLegend(moves), { label: 'Median', colour: INK, shape: 'line' }],
    x: {
      ...xAxis('Subgoal depth before the move (subgoals)'),
      domain: [0.5, deepest + 0.5],
      ticks: depths,
      tickFormat: 'd',
    },
    y: {
      ...yAxis('Latency (s, log scale)'),
      type: 'log',
      domain: [ticks[0], ticks.at(-1)],
      ticks,
      tickFormat: String,
    },
    marks: [
      ...moveMarks(moves, { x: jittered, y: seconds }, current),
      Plot.ruleY(medians, {
        y: 'latency',
        x1: ({ depth }: { depth: number }) => depth - 0.32,
        x2: ({ depth }: { depth: number }) => depth + 0.32,
        stroke: INK,
        strokeWidth: 2,
      }),
    ],
  });
}
