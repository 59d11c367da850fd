import { trendChart } from '../charts/interval-chart.ts';
import { evidenceChart, verdictChart, type EvidenceRow } from '../charts/strategy-charts.ts';
import type { GroupPeriod, GroupStrategies, Prediction, Verdict } from '../strategies/results.ts';
import { STRATEGIES, STRATEGY_NAMES } from '../strategies/strategies.ts';
import { decimal, MISSING, percent, count, words } from '../wording.ts';
import type { Exhibit, Headline } from './exhibit.ts';

export const ADHERENCE_NOTE =
  'Adherence is how closely the best rule is followed: 0 is no more than by chance, 1 is on every move. Latencies can separate a kept goal stack from replanning where choices cannot.';

export function adherenceText({ adherence, strength }: Verdict): string {
  return adherence === null ? MISSING : `${decimal(adherence)} ${strength}`;
}

export function predictionHeadlines(prediction: Prediction): Headline[] {
  const { bits_per_move: bits, chance_bits_per_move: chance, group, note } = prediction;
  const accuracy = {
    label: 'Next-move prediction',
    value: bits === null ? MISSING : `${decimal(bits)} bits`,
    note: note ?? `Per move, cross-validated; chance is ${decimal(chance)}`,
  };
  if (!group) return [accuracy];
  return [
    accuracy,
    { label: 'Look-ahead', value: decimal(group.look_ahead, 1), note: 'Moves planned reliably' },
    { label: 'Pull to hill climbing', value: decimal(group.hill_climbing), note: 'Log odds' },
    { label: 'Reluctance to undo', value: decimal(group.undo_reluctance), note: 'Log odds' },
  ];
}

function phasesFigure({ phases }: GroupStrategies): Exhibit {
  const rows = phases.flatMap(({ position: group, wandering_moves, final_run }) => [
    { group, series: 'Wandering', mean: wandering_moves, low: null, high: null },
    { group, series: 'Final run', mean: final_run, low: null, high: null },
  ]);
  const axes = { measure: 'Mean length (moves)', groups: 'Trial position', contrast: true };
  return {
    title: 'Wandering and final run',
    note: 'A trial wanders up to its last error, and then runs straight. Learning shortens the wandering.',
    draw: (canvas) => trendChart(rows, axes, canvas),
  };
}

function changeTable(heading: string, periods: readonly GroupPeriod[], unit: string): Exhibit {
  return {
    title: `Best strategy by ${heading.toLowerCase()}`,
    note: `Shares of ${unit}s. A tie is divided evenly.`,
    wide: true,
    table: {
      headings: [heading, words(`${unit}s`), ...STRATEGY_NAMES, 'Adherence to optimal'],
      wordColumns: 1,
      rows: periods.map(({ period, participants, shares, optimal_adherence }) => [
        period,
        count(participants),
        ...STRATEGY_NAMES.map((name) => (participants > 0 ? percent(shares[name]) : MISSING)),
        decimal(optimal_adherence),
      ]),
    },
  };
}

export function groupExhibits(group: GroupStrategies): Exhibit[] {
  const verdicts: Exhibit = {
    title: 'Best-fitting strategy',
    note: 'Strategies joined by = are a tie: the moves made cannot tell them apart.',
    draw: (canvas) => verdictChart(group, canvas),
  };
  return [verdicts, phasesFigure(group)];
}

export function changeExhibits({
  by_condition,
  by_block,
  by_window,
  unit,
}: GroupStrategies): Exhibit[] {
  const tables = [
    changeTable('Condition', by_condition, unit),
    changeTable('Block', by_block, unit),
    changeTable('Trials', by_window, unit),
  ];
  return tables.filter(({ table }) => table && table.rows.length > 0);
}

export function evidenceExhibit(participants: readonly EvidenceRow[]): Exhibit {
  return {
    title: 'Evidence for each participant',
    note: 'Weights come from BIC and sum to 1; the four rules share one prior. A rule that contains the winner is ruled out by the size of its effect, not by its weight.',
    draw: (canvas) => evidenceChart(participants, canvas),
  };
}

export const STRATEGY_GLOSSARY: Exhibit = {
  title: 'The six strategies',
  wide: true,
  table: {
    headings: ['Strategy', 'Rule'],
    wordColumns: 2,
    prose: true,
    rows: STRATEGY_NAMES.map((name) => [name, STRATEGIES[name].description]),
  },
};
