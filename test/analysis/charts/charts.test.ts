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
import { blankDocument } from '../../../analysis/report/blank-document.ts';
import { conflictExhibit } from '../../../analysis/report/conflict-exhibit.ts';
import { reliabilityExhibit } from '../../../analysis/report/reliability-exhibit.ts';
import { performanceExhibits } from '../../../analysis/report/summary-exhibits.ts';
import { scoreSession } from '../../../analysis/scoring/score.ts';
import { playedLog, SIX_PLAYERS, WANDERING } from '../../support/played-logs.ts';

const canvas = { document: blankDocument(), width: 520 };
const trial = scoreSession(playedLog('p', [WANDERING])).trials[0]!;
const sessions = SIX_PLAYERS.map(scoreSession);
const summary = summarise(sessions);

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
  'solved-by-condition': () => performanceExhibits(summary, 'condition')[0]!.draw!(canvas),
  'excess-by-position': () => performanceExhibits(summary, 'position')[2]!.draw!(canvas),
  conflict: () => conflictExhibit(summary).draw!({ ...canvas, stamp: 'Simulated data' }),
  reliability: () => reliabilityExhibit(summary).draw!(canvas),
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
