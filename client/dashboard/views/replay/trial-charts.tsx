import type { VNode } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import type { Canvas } from '../../../../analysis/charts/chart.ts';
import { pathChart } from '../../../../analysis/charts/problem-space-chart.ts';
import { isDrawable, MAX_DRAWN_DISKS } from '../../../../analysis/charts/sierpinski.ts';
import {
  comparableLatencies,
  distanceChart,
  isTimed,
  latencyChart,
  type DistanceOptions,
} from '../../../../analysis/charts/trial-charts.ts';
import type { ScoredTrial } from '../../../../analysis/scoring/score.ts';
import { distance } from '../../../../core/puzzle/distance.ts';
import { Card } from '../../components/layout.tsx';
import { Segments } from '../../components/fields.tsx';
import { Figure, SpaceFigure } from '../../components/figure.tsx';

interface Props {
  trial: ScoredTrial;
  /** How many moves the replay has reached. */
  played: number;
}

function subjectOf({ participant, visit, trial }: ScoredTrial['row']): string {
  return [participant, visit, `trial ${trial}`].filter(Boolean).join(', ');
}

export function DistanceFigure({ trial, played }: Props): VNode {
  const [against, setAgainst] = useState<DistanceOptions['against']>('time');
  const draw = useCallback(
    (canvas: Canvas) => distanceChart(trial, { against, current: played }, canvas),
    [trial, against, played],
  );
  const axes = isTimed(trial.moves) && (
    <Segments
      label="Horizontal axis"
      choices={[
        { value: 'time', label: 'Time' },
        { value: 'moves', label: 'Moves' },
      ]}
      value={against}
      onChange={setAgainst}
    />
  );
  const note = 'Optimal: every move closer, at the same pace.';
  return (
    <Figure
      title="Distance to the goal"
      subject={subjectOf(trial.row)}
      note={note}
      draw={draw}
      controls={axes}
    />
  );
}

export function LatencyFigure({ trial, played }: Props): VNode {
  const title = 'Latency and subgoal depth';
  const draw = useCallback(
    (canvas: Canvas) => latencyChart(trial.moves, { current: played }, canvas),
    [trial, played],
  );
  if (comparableLatencies(trial.moves).length === 0) {
    return <Card title={title} note="This needs three pegs, and timed moves after the first." />;
  }
  const note = 'Legal moves after the first, except any that span a reload.';
  return <Figure title={title} subject={subjectOf(trial.row)} note={note} draw={draw} />;
}

export function PathFigure({ trial: { row, moves }, played }: Props): VNode {
  const title = 'Path through the problem space';
  const draw = useCallback(
    (canvas: Canvas) => pathChart(row, moves.slice(0, played), canvas),
    [row, moves, played],
  );
  if (!isDrawable(row)) {
    return (
      <Card
        title={title}
        note={`This is drawn for three pegs and up to ${MAX_DRAWN_DISKS} disks.`}
      />
    );
  }
  return (
    <SpaceFigure
      title={title}
      subject={subjectOf(row)}
      maxWidth={470}
      note="Each corner is a state and each line a legal move."
      draw={draw}
      describe={(state) => `${distance(state, row.goal)} from the goal`}
    />
  );
}
