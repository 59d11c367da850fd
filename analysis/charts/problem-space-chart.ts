// The problem space as its Sierpinski triangle. The chart's `value` is the state pointed at, and
// it sends an `input` event when that changes.
import * as Plot from '@observablehq/plot';
import { problemLabel } from '../../core/puzzle/problem.ts';
import { allStates, pegNames, tower, type Problem, type State } from '../../core/puzzle/state.ts';
import type { MoveRow } from '../tables/moves.ts';
import { counted } from '../wording.ts';
import {
  chart,
  type Canvas,
  type LegendEntry,
  FAINT,
  HIGHLIGHT,
  INK,
  PROGRESS_COLOURS,
} from './chart.ts';
import {
  allEdges,
  pointOf,
  shortestEdges,
  TRIANGLE_HEIGHT,
  type Edge,
  type Point,
} from './sierpinski.ts';
import type { EdgeTraffic, StateTraffic, Traffic } from './traffic.ts';

const MARGIN = 34;
const SHORTEST = '#bfe5d2';
const TRAFFIC = '#7d8a9c';

/** The share of a state's moves that are errors. A count alone would mark out the busy states. */
const ERROR_RATES = [
  { from: 0, label: 'Errors, under 25% of moves', colour: '#f5bf7d' },
  { from: 0.25, label: '25 to 50%', colour: '#e4683f' },
  { from: 0.5, label: '50% or more', colour: '#8f1420' },
];

interface Layer {
  description: string;
  legend: LegendEntry[];
  marks: Plot.Markish[];
}

const x = (state: State): number => pointOf(state)[0];
const y = (state: State): number => pointOf(state)[1];
const between = {
  x1: (edge: Edge) => x(edge.from),
  y1: (edge: Edge) => y(edge.from),
  x2: (edge: Edge) => x(edge.to),
  y2: (edge: Edge) => y(edge.to),
  strokeLinecap: 'round',
};

/** The pixels from a state to its neighbour, up to a size beyond which marks need not grow. */
const spacingOf = (disks: number, { width }: Canvas): number =>
  Math.min(36, (width - 2 * MARGIN) / (2 ** disks - 1));

/** Sets a name outside the triangle where it can, clear of the lines. */
function landmark(label: string, state: State): Plot.Markish {
  const point: Point = pointOf(state);
  const side = point[0] < 0.5 ? ({ dx: -20, textAnchor: 'end' } as const) : { dx: 20 };
  const place = point[1] === 0 ? ({ dy: 25, textAnchor: 'middle' } as const) : side;
  const look = { fill: INK, stroke: 'white', strokeWidth: 4, fontWeight: 600 };
  return [
    Plot.dot([point], { r: 4.5, stroke: INK, strokeWidth: 2 }),
    Plot.text([point], { text: () => label, textAnchor: 'start', ...look, ...place }),
  ];
}

/** `problem` is null where several problems with the same disks are drawn together. */
function spaceChart(
  disks: number,
  problem: Problem | null,
  layer: Layer,
  canvas: Canvas,
): SVGSVGElement {
  const shortest: LegendEntry = { label: 'Shortest path', colour: SHORTEST, shape: 'square' };
  const name = problem ? problemLabel(problem) : `${disks} disks`;
  const corners = pegNames(3).map((peg) => tower(disks, peg));
  return chart(canvas, {
    description: `The problem space of ${name}, with ${layer.description}`,
    height: Math.round((canvas.width - 2 * MARGIN) * TRIANGLE_HEIGHT) + 2 * MARGIN - 8,
    marginTop: MARGIN - 8,
    marginRight: MARGIN,
    marginBottom: MARGIN,
    marginLeft: MARGIN,
    legend: problem ? [shortest, ...layer.legend] : layer.legend,
    x: { axis: null, domain: [0, 1] },
    y: { axis: null, domain: [0, TRIANGLE_HEIGHT] },
    r: { type: 'identity' },
    marks: [
      Plot.link(problem ? shortestEdges(problem) : [], {
        ...between,
        stroke: SHORTEST,
        strokeWidth: Math.max(6, spacingOf(disks, canvas) * 0.55),
      }),
      Plot.link(allEdges(disks), { ...between, stroke: FAINT, strokeWidth: 1 }),
      ...layer.marks,
      problem
        ? [landmark('Start', problem.start), landmark('Goal', problem.goal)]
        : corners.map((state) => landmark(state, state)),
      Plot.dot(
        allStates(disks),
        Plot.pointer({ x, y, r: 8, stroke: INK, maxRadius: 24, ariaHidden: 'true' }),
      ),
    ],
  });
}

export function shortestPathsChart(problem: Problem, canvas: Canvas): SVGSVGElement {
  const layer = { description: 'its shortest paths', legend: [], marks: [] };
  return spaceChart(problem.start.length, problem, layer, canvas);
}

/** One person's path, as far as the moves given. */
export function pathChart(
  problem: Problem,
  moves: readonly MoveRow[],
  canvas: Canvas,
): SVGSVGElement {
  const steps = moves.flatMap(({ progress, state_before: from, state_after: to }) =>
    progress ? [{ from, to, colour: PROGRESS_COLOURS[progress] }] : [],
  );
  const here = steps.at(-1)?.to ?? problem.start;
  const spacing = spacingOf(problem.start.length, canvas);
  const layer: Layer = {
    description: `a path of ${steps.length} moves that has reached ${here}`,
    legend: [
      { label: 'Closer', colour: PROGRESS_COLOURS.closer, shape: 'line' },
      { label: 'Sideways', colour: PROGRESS_COLOURS.sideways, shape: 'line' },
      { label: 'Away', colour: PROGRESS_COLOURS.away, shape: 'line' },
    ],
    marks: [
      Plot.dot([here], { x, y, r: 11, fill: HIGHLIGHT }),
      // Bent, so that a move and its undoing do not hide each other.
      Plot.arrow(steps, {
        ...between,
        stroke: 'colour',
        strokeWidth: 2,
        bend: spacing > 16 ? 18 : 8,
        headLength: spacing > 16 ? 5 : 0,
      }),
      Plot.dot([here], { x, y, r: 3.5, fill: INK }),
    ],
  };
  return spaceChart(problem.start.length, problem, layer, canvas);
}

/** Everyone's moves. A line's width is in proportion to its moves, and a disc's area to its errors. */
export function trafficChart(traffic: Traffic, canvas: Canvas): SVGSVGElement {
  const spacing = spacingOf(traffic.disks, canvas);
  const erring = traffic.states.filter(({ errors }) => errors > 0);
  const busiest = Math.max(0, ...traffic.edges.map(({ moves }) => moves));
  const worst = Math.max(0, ...erring.map(({ errors }) => errors));
  const layer: Layer = {
    description: `the moves and errors of ${traffic.trials} trials`,
    legend: [{ label: 'Moves', colour: TRAFFIC, shape: 'line' }, ...ERROR_RATES],
    marks: [
      Plot.link(traffic.edges, {
        ...between,
        stroke: TRAFFIC,
        strokeWidth: ({ moves }: EdgeTraffic) =>
          Math.max(0.5, (moves / busiest) * Math.max(4, spacing * 0.24)),
      }),
      Plot.dot(erring, {
        x: ({ state }: StateTraffic) => x(state),
        y: ({ state }: StateTraffic) => y(state),
        r: ({ errors }: StateTraffic) => Math.sqrt(errors / worst) * Math.max(9, spacing * 0.48),
        fill: ({ errors, moves }: StateTraffic) =>
          ERROR_RATES.findLast(({ from }) => errors / moves >= from)?.colour,
        stroke: 'white',
        strokeWidth: 0.75,
      }),
      Plot.text(
        [`Widest line:\n${counted(busiest, 'move')}\nLargest dot:\n${counted(worst, 'error')}`],
        {
          frameAnchor: 'top-left',
          dx: 2 - MARGIN,
          lineHeight: 1.3,
        },
      ),
    ],
  };
  return spaceChart(traffic.disks, traffic.problem, layer, canvas);
}
