import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Canvas } from '../../../analysis/charts/chart.ts';
import { shortestPathsChart } from '../../../analysis/charts/problem-space-chart.ts';
import { MAX_DRAWN_DISKS } from '../../../analysis/charts/sierpinski.ts';
import { trafficLabel, type Traffic } from '../../../analysis/charts/traffic.ts';
import { count, counted, percent } from '../../../analysis/wording.ts';
import { trafficExhibit } from '../../../analysis/report/traffic-exhibit.ts';
import { positionOf } from '../../../core/puzzle/position.ts';
import type { State } from '../../../core/puzzle/state.ts';
import { structureOf } from '../../../core/puzzle/structure.ts';
import { setQuery } from '../address.ts';
import { Card } from '../components/card.tsx';
import { Empty } from '../components/empty.tsx';
import { Segments, Select } from '../components/fields.tsx';
import { BoardPicture, ProblemPicture } from '../components/pictures.tsx';
import { SpaceFigure } from '../components/space-figure.tsx';
import { Table } from '../components/table.tsx';
import { Analysed } from './analysed.tsx';
import type { StudyView } from './study-view.ts';

const WORST_STATES = 8;

function figureOf(traffic: Traffic, show: string): ReturnType<typeof trafficExhibit> {
  const { problem } = traffic;
  if (!problem || show !== 'shortest') return trafficExhibit(traffic);
  const { optimal_moves, shortest_paths } = structureOf(problem);
  return {
    title: `${trafficLabel(traffic)}: shortest paths`,
    note: `${counted(shortest_paths, 'path')} of ${counted(optimal_moves, 'move')}. Each corner is a state and each line a legal move.`,
    draw: (canvas: Canvas) => shortestPathsChart(problem, canvas),
  };
}

function describe({ states, problem }: Traffic, state: State): string {
  const { moves = 0, errors = 0 } = states.find((one) => one.state === state) ?? {};
  const played = `${counted(errors, 'error')} in ${counted(moves, 'move')}`;
  return problem ? `${positionOf(state, problem.goal).distance} from the goal\n${played}` : played;
}

function WorstStates({ states, problem }: Traffic): VNode {
  const worst = states.filter(({ errors }) => errors > 0).slice(0, WORST_STATES);
  const note = worst.length > 0 ? 'The states with the most errors.' : 'Nobody made an error.';
  return (
    <Card title="Where people go wrong" note={note}>
      {worst.length > 0 && (
        <Table
          label="States with the most errors"
          rows={worst}
          columns={[
            { heading: 'Board', cell: ({ state }) => <BoardPicture state={state} pegs={3} /> },
            {
              heading: 'State',
              cell: ({ state }) => (
                <>
                  <code>{state}</code>
                  {problem && positionOf(state, problem.goal).conflict && (
                    <div class="muted small">conflict</div>
                  )}
                </>
              ),
            },
            { heading: 'Errors', cell: ({ errors }) => count(errors), look: 'numeric' },
            {
              heading: 'Of moves',
              cell: (row) => percent(row.errors / row.moves),
              look: 'numeric',
            },
          ]}
        />
      )}
    </Card>
  );
}

function Space({
  all,
  traffic,
  show = 'traffic',
}: {
  all: Traffic[];
  traffic: Traffic;
  show?: string;
}): VNode {
  const figure = useMemo(() => figureOf(traffic, show), [traffic, show]);
  const problems = all.map((one) => ({
    value: trafficLabel(one),
    label: `${trafficLabel(one)} (${counted(one.trials, 'trial')})`,
  }));
  return (
    <>
      <div class="row spread">
        <div class="row">
          <Select
            label="Problem"
            choices={problems}
            value={trafficLabel(traffic)}
            onChange={(problem) => setQuery({ problem })}
          />
          {traffic.problem && (
            <Segments
              label="Show"
              choices={[
                { value: 'traffic', label: "Everyone's moves" },
                { value: 'shortest', label: 'Shortest paths' },
              ]}
              value={show}
              onChange={(value) => setQuery({ show: value })}
            />
          )}
        </div>
        {traffic.problem && <ProblemPicture problem={traffic.problem} />}
      </div>
      <div class="columns uneven">
        <SpaceFigure {...figure} describe={(state) => describe(traffic, state)} />
        <WorstStates {...traffic} />
      </div>
    </>
  );
}

export function ProblemSpace(view: StudyView): VNode {
  return (
    <Analysed view={view} name="traffic">
      {(all) => {
        const traffic = all.find((one) => trafficLabel(one) === view.query.problem) ?? all[0];
        if (traffic) return <Space all={all} traffic={traffic} show={view.query.show} />;
        return (
          <Empty title="Nothing to draw yet">
            The problem space is drawn for test trials with three pegs and up to {MAX_DRAWN_DISKS}{' '}
            disks.
          </Empty>
        );
      }}
    </Analysed>
  );
}
