// A result names its charts as plain data, so that describing it needs no charting library.
// To add a kind of chart, write its function and list it here.
import type { Canvas } from './chart.ts';
import { differenceChart, dotsChart } from './comparison-charts.ts';
import { intervalChart, trendChart } from './interval-chart.ts';
import { shortestPathsChart, trafficChart } from './problem-space-chart.ts';
import { evidenceChart, verdictChart } from './strategy-charts.ts';

const CHARTS = {
  interval: intervalChart,
  trend: trendChart,
  dots: dotsChart,
  differences: differenceChart,
  verdicts: verdictChart,
  evidence: evidenceChart,
  traffic: trafficChart,
  'shortest-paths': shortestPathsChart,
};

type ChartData = { [Kind in keyof typeof CHARTS]: Parameters<(typeof CHARTS)[Kind]>[0] };

export type Chart<Kind extends keyof ChartData = keyof ChartData> = {
  [One in Kind]: { kind: One; data: ChartData[One] };
}[Kind];

export function drawChart<Kind extends keyof ChartData>(
  { kind, data }: Chart<Kind>,
  canvas: Canvas,
): SVGSVGElement {
  const charts: {
    [One in keyof ChartData]: (given: ChartData[One], on: Canvas) => SVGSVGElement;
  } = CHARTS;
  return charts[kind](data, canvas);
}
