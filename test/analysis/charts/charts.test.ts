// Each snapshot is an SVG file: open it to review a change. `vitest run -u` accepts one.
import { expect, test } from 'vitest';
import {
  distanceChart,
  comparableLatencies,
  latencyChart,
} from '../../../analysis/charts/trial-charts.ts';
import {
  pathChart,
  shortestPathsChart,
  trafficChart,
} from '../../../analysis/charts/problem-space-chart.ts';
import { arrivalsChart, dropOutChart } from '../../../analysis/charts/recruiting-charts.ts';
import {
  evidenceChart,
  verdictChart,
  type EvidenceRow,
} from '../../../analysis/charts/strategy-charts.ts';
import { trafficOf } from '../../../analysis/charts/traffic.ts';
import { summarise } from '../../../analysis/measures/summarise.ts';
import { blankDocument } from '../../../analysis/report/html.ts';
import { drawChart } from '../../../analysis/charts/draw.ts';
import { describeSummary } from '../../../analysis/report/describe-summary.ts';
import { scoreSession } from '../../../analysis/scoring/score.ts';
import { playedLog, SIX_PLAYERS, WANDERING } from '../../support/played-logs.ts';

const canvas = { document: blankDocument(), width: 520 };
const trial = scoreSession(playedLog('p', [WANDERING])).trials[0]!;
const sessions = SIX_PLAYERS.map(scoreSession);
const exhibits = describeSummary(summarise(sessions)).sections.flatMap((one) => one.exhibits);
const drawn = (title: string, stamp?: string) =>
  drawChart(exhibits.find((one) => one.title === title)!.chart!, { ...canvas, stamp });

const EVIDENCE: EvidenceRow[] = [
  {
    name: 'alone',
    best: ['random'],
    fits: [
      { strategy: 'random', weight: 0.97 },
      { strategy: 'no-repeat', weight: 0.03 },
    ],
  },
  {
    name: 'tied',
    best: ['optimal', 'subgoaling'],
    fits: [
      { strategy: 'optimal', weight: 0.7 },
      { strategy: 'subgoaling', weight: 0.3 },
    ],
  },
  { name: 'brief', best: [], fits: [] },
];

const CHARTS = {
  'distance-by-time': () => distanceChart(trial, { against: 'time', current: 6 }, canvas),
  'distance-by-move': () => distanceChart(trial, { against: 'moves' }, canvas),
  latency: () => latencyChart(trial.moves, { current: 6 }, canvas),
  'two-shortest-paths': () => shortestPathsChart({ start: 'AB', goal: 'BA', pegs: 3 }, canvas),
  path: () => pathChart(trial.row, trial.moves.slice(0, 8), canvas),
  traffic: () => trafficChart(trafficOf(sessions)[0]!, canvas),
  'solved-by-condition': () => drawn('Solved by condition'),
  differences: () => drawn('Solved: differences between conditions'),
  'excess-by-position': () => drawn('Excess moves by trial position'),
  conflict: () => drawn('Errors at conflict and other states', 'Simulated data'),
  reliability: () => drawn('Split-half reliability'),
  verdicts: () =>
    verdictChart(
      {
        unit: 'participant',
        labels: EVIDENCE.map(({ best }, index) => ({ best, participants: 9 - 3 * index })),
      },
      canvas,
    ),
  evidence: () => evidenceChart(EVIDENCE, canvas),
  'drop-outs': () =>
    dropOutChart(
      [
        { condition: 'control', trial: 0, sessions: 3 },
        { condition: 'hints', trial: 0, sessions: 1 },
        { condition: 'hints', trial: 4, sessions: 2 },
      ],
      ['control', 'hints'],
      canvas,
    ),
};

/** One element a line, and no digits that depend on the platform's arithmetic. */
function reviewable(svg: SVGSVGElement) {
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  const rounded = svg.outerHTML.replace(/\d+\.\d{3,}/g, (number) =>
    String(Number(Number(number).toFixed(2))),
  );
  return `${rounded.replace(/><(?!\/|tspan)/g, '>\n<')}\n`;
}

const textsOf = (svg: SVGSVGElement) =>
  [...svg.querySelectorAll('text')].map((text) => text.textContent);

test.each(Object.entries(CHARTS))('%s is drawn as its snapshot', async (name, draw) => {
  const markup = reviewable(draw());
  expect(markup).not.toMatch(/NaN|undefined|⚠/);
  await expect(markup).toMatchFileSnapshot(`snapshots/${name}.svg`);
});

test('tied strategies get one colour, whatever their weights, and a winner another', () => {
  const cells = [...evidenceChart(EVIDENCE, canvas).querySelectorAll('rect')];
  const [winner, loser, tiedHeavier, tiedLighter] = cells.map((cell) => cell.getAttribute('fill'));
  expect(tiedHeavier).toBe(tiedLighter);
  expect(new Set([winner, loser, tiedHeavier]).size).toBe(3);
});

test('a trial without times, or whose clock runs backwards, is drawn by move', () => {
  for (const time_ms of [null, 1]) {
    const log = playedLog('p', [WANDERING]);
    log.trials[0]!.moves[4]!.time_ms = time_ms;
    const texts = textsOf(distanceChart(scoreSession(log).trials[0]!, { against: 'time' }, canvas));
    expect(texts).toContain('Move');
    expect(texts).not.toContain('Time since onset (s)');
  }
});

test('a trial with every latency, but no times since its onset, is drawn by move', () => {
  const log = playedLog('p', [WANDERING]);
  for (const move of log.trials[0]!.moves) Object.assign(move, { time_ms: null, latency_ms: 500 });
  const texts = textsOf(distanceChart(scoreSession(log).trials[0]!, { against: 'time' }, canvas));
  expect(texts).toContain('Move');
  expect(texts).not.toContain('Time since onset (s)');
});

test('latencies leave out the first legal move, illegal moves and reloads', () => {
  const log = playedLog('p', ['BC AC AB AB CB AC']);
  log.trials[0]!.moves[4]!.interrupted = true;
  const { moves } = scoreSession(log).trials[0]!;
  expect(comparableLatencies(moves).map(({ move }) => move)).toEqual([3, 6]);
});

test('a trial without a move, and a study of one arrival, can be drawn', () => {
  const idle = scoreSession(playedLog('p', [''])).trials[0]!;
  const charts = [
    distanceChart(idle, { against: 'time' }, canvas),
    pathChart(idle.row, [], canvas),
    trafficChart(trafficOf([scoreSession(playedLog('p', ['']))])[0]!, canvas),
    arrivalsChart([{ at: 1e12, started: 1, finished: 0 }], canvas),
  ];
  for (const svg of charts) expect(svg.outerHTML).not.toMatch(/NaN|undefined|⚠/);
});
