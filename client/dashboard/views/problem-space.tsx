import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { MAX_DRAWN_DISKS } from '../../../analysis/charts/sierpinski.ts';
import { trafficLabel, type Traffic } from '../../../analysis/charts/traffic.ts';
import { count, counted, percent } from '../../../analysis/wording.ts';
import {
  shortestPathsExhibit,
  trafficExhibit,
} from '../../../analysis/report/describe-problem-space.ts';
import { positionOf } from '../../../core/puzzle/position.ts';
import type { State } from '../../../core/puzzle/state.ts';
import { setQuery } from '../address.ts';
import { Card, Empty } from '../components/layout.tsx';
import { Segments, Select } from '../components/fields.tsx';
import { BoardPicture, ProblemPicture } from '../components/pictures.tsx';
import { ExhibitCard } from '../components/result.tsx';
import { Table } from '../components/table.tsx';
import { Analysed } from './results.tsx';
import type { StudyView } from './study-view.tsx';

const WORST_STATES = 8;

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
  view,
}: {
  all: Traffic[];
  traffic: Traffic;
  view: StudyView;
}): VNode {
  const { show = 'traffic' } = view.query;
  const exhibit = useMemo(
    () =>
      traffic.problem && show === 'shortest'
        ? shortestPathsExhibit(traffic.problem)
        : trafficExhibit(traffic),
    [traffic, show],
  );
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
        <ExhibitCard exhibit={exhibit} view={view} describe={(state) => describe(traffic, state)} />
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
        if (traffic) return <Space all={all} traffic={traffic} view={view} />;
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
