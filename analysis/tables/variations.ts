// The trials table's columns on interruptions, waits, secondary tasks and looks at the goal.
import type { Span } from '../scoring/spans.ts';
import type { JudgedTrial } from '../scoring/score.ts';
import { denoised, meanOf, reading, total } from '../statistics/descriptive.ts';
import { integer, number, optional, type ComputedColumns } from './columns.ts';
import type { MoveRow } from './moves.ts';
import type { ProbeRow } from './probes.ts';

export interface VariationSource extends JudgedTrial {
  moves: readonly MoveRow[];
  probes?: readonly ProbeRow[];
  spans?: readonly Span[];
}

type Value = (trial: VariationSource) => number | null;

const lengthOf = (spans: readonly Span[]): number =>
  denoised(total(spans, ({ from_ms, to_ms }) => to_ms - from_ms));

const spansOfKind = ({ spans = [] }: VariationSource, kind: Span['kind']): Span[] =>
  spans.filter((span) => span.kind === kind);

function ofGoalViews(valueOf: (views: Span[]) => number): Value {
  return (trial) =>
    trial.log.settings?.goal_view === 'on-request'
      ? valueOf(spansOfKind(trial, 'goal_view'))
      : null;
}

/** Null in a trial that had no probe of the task. */
function ofProbes(task: string, valueOf: (probes: ProbeRow[]) => number | null): Value {
  return ({ probes }) => {
    const own = probes?.filter((probe) => probe.task === task);
    return own?.length ? valueOf(own) : null;
  };
}

const withOutcome = (probes: ProbeRow[], wanted: string): ProbeRow[] =>
  probes.filter(({ outcome }) => outcome === wanted);

const tonesWith = (outcome: string): Value =>
  ofProbes('tones', (tones) => withOutcome(tones, outcome).length);

export const VARIATION_COLUMNS = {
  resumptions: {
    ...integer('Moves that came first after a planned interruption. Reloads are not counted.'),
    value: ({ moves }) => total(moves, (move) => Number(move.after_interruption)),
  },
  mean_resumption_lag_ms: {
    ...optional(number('The mean of their resumption lags.', 'ms')),
    value: ({ moves }) => reading(meanOf(moves.map((move) => move.resumption_lag_ms))),
  },
  waited_ms: {
    ...number("The moves' latencies less their net latencies: lock-outs and interruptions.", 'ms'),
    value: ({ moves }) =>
      denoised(total(moves, (move) => (move.latency_ms ?? 0) - (move.net_latency_ms ?? 0))),
  },
  goal_views: {
    ...optional(integer('Times the goal was shown, where it shows on request.')),
    value: ofGoalViews(({ length }) => length),
  },
  goal_view_ms: {
    ...optional(number('The time for which it was shown, without the delays.', 'ms')),
    value: ofGoalViews(lengthOf),
  },
  tone_hits: { ...optional(integer('High tones with a response.')), value: tonesWith('hit') },
  tone_misses: { ...optional(integer('High tones without one.')), value: tonesWith('miss') },
  tone_false_alarms: {
    ...optional(integer('Low tones with a response.')),
    value: tonesWith('false_alarm'),
  },
  tone_correct_rejections: {
    ...optional(integer('Low tones without one.')),
    value: tonesWith('correct_rejection'),
  },
  tone_rt_ms: {
    ...optional(number('The mean response time of the hits.', 'ms')),
    value: ofProbes('tones', (tones) =>
      reading(meanOf(withOutcome(tones, 'hit').map(({ rt_ms }) => rt_ms))),
    ),
  },
  sums_answered: {
    ...optional(integer('Sums judged during interruptions.')),
    value: ofProbes('arithmetic', (sums) => total(sums, (sum) => Number(sum.responded))),
  },
  sums_correct: {
    ...optional(integer('Those of them that were judged correctly.')),
    value: ofProbes('arithmetic', (sums) => total(sums, (sum) => Number(sum.correct))),
  },
} satisfies ComputedColumns<VariationSource>;
