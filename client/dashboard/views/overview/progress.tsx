import type { VNode } from 'preact';
import { arrivalsChart, dropOutChart } from '../../../../analysis/charts/recruiting-charts.ts';
import type { Headline } from '../../../../analysis/report/description.ts';
import { count, duration, words, conditionName, percent } from '../../../../analysis/wording.ts';
import type { StageCount } from '../../../../db/admin/progress.ts';
import type { ProgressReply } from '../../../../server/admin/progress.ts';
import type { Recruiting } from '../../../../server/admin/studies.ts';
import { Card } from '../../components/card.tsx';
import { Figure } from '../../components/figure.tsx';
import { Stats } from '../../components/stats.tsx';
import { Table, type TableColumn } from '../../components/table.tsx';

type Stage = StageCount['stage'];
type Condition = string | null;

interface Props {
  progress: ProgressReply;
  /** Null for sessions that were not played here. */
  recruiting: Recruiting | null;
}

const LIVE_STAGES: Stage[] = ['playing', 'finished', 'dropped_out', 'withdrawn', 'excluded'];

function total(counts: readonly StageCount[], ...stages: Stage[]): number {
  const matching = counts.filter(({ stage }) => stages.includes(stage));
  return matching.reduce((sum, { sessions }) => sum + sessions, 0);
}

/** The design's, and any that only earlier versions had. */
function conditionsOf({ progress, recruiting }: Props): Condition[] {
  const met = progress.stages.map(({ condition }) => condition);
  return [...new Set([...(recruiting?.conditions ?? []), ...met])];
}

export function Totals({ progress: { stages, median_duration_ms }, recruiting }: Props): VNode {
  const stat = (stage: Stage, note?: string): Headline => ({
    label: words(stage),
    value: count(total(stages, stage)),
    note,
  });
  if (!recruiting) {
    return (
      <Stats stats={[{ ...stat('finished'), label: 'Sessions that count' }, stat('excluded')]} />
    );
  }
  const cap = recruiting.max_participants;
  const idleMinutes = Math.round(recruiting.idle_after_s / 60);
  const started = total(stages, 'playing', 'finished', 'dropped_out', 'withdrawn');
  const dropped = percent(total(stages, 'dropped_out') / Math.max(1, started));
  const stats = [
    stat('playing', `Seen in the last ${idleMinutes > 0 ? `${idleMinutes} min` : 'minute'}`),
    stat('finished', cap === null ? 'No cap' : `Of at most ${count(cap)}`),
    stat('dropped_out', `${dropped} of those who started`),
    stat('withdrawn', 'By their own choice'),
    stat('excluded', 'Left out of results'),
    { label: 'Time to finish', value: duration(median_duration_ms), note: 'Median' },
  ];
  return <Stats stats={stats} />;
}

export function RecruitingFigures(props: Props): VNode {
  const { arrivals, drop_outs } = props.progress;
  const title = 'Where people dropped out';
  return (
    <div class="columns">
      <Figure title="Participants over time" draw={(canvas) => arrivalsChart(arrivals, canvas)} />
      {drop_outs.length === 0 ? (
        <Card title={title} note="Nobody has dropped out." />
      ) : (
        <Figure
          title={title}
          draw={(canvas) => dropOutChart(drop_outs, conditionsOf(props), canvas)}
        />
      )}
    </div>
  );
}

export function ByCondition(props: Props): VNode | null {
  const conditions = conditionsOf(props);
  if (conditions.length < 2) return null;
  const stages: Stage[] = props.recruiting ? LIVE_STAGES : ['finished', 'excluded'];
  const countsOf = (condition: Condition): StageCount[] =>
    props.progress.stages.filter((one) => one.condition === condition);
  const columns = stages.map((stage): TableColumn<Condition> => ({
    heading: words(stage),
    look: 'numeric',
    cell: (condition) => count(total(countsOf(condition), stage)),
  }));
  return (
    <Card title="By condition">
      <Table
        label="Sessions by condition"
        rows={conditions}
        columns={[{ heading: 'Condition', cell: conditionName }, ...columns]}
      />
    </Card>
  );
}
