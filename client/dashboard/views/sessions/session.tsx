import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { duration, counted, MISSING } from '../../../../analysis/wording.ts';
import { scoreSession } from '../../../../analysis/scoring/score.ts';
import type { TrialRow } from '../../../../analysis/tables/trials.ts';
import { sessionLogOf } from '../../../../core/session.ts';
import type { SessionReply } from '../../../../server/admin/sessions.ts';
import { linkTo, setQuery } from '../../address.ts';
import { apiUrl } from '../../api.ts';
import { Badge, Flags } from '../../components/badges.tsx';
import { Card } from '../../components/card.tsx';
import { Empty } from '../../components/empty.tsx';
import { Select } from '../../components/fields.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { ProblemPicture } from '../../components/pictures.tsx';
import { Table, type TableColumn } from '../../components/table.tsx';
import { LIVE_MS, useReply } from '../../use-reply.ts';
import { Player } from '../replay/player.tsx';
import type { StudyView } from '../study-view.ts';
import { SessionActions } from './session-actions.tsx';
import { About, Strategy } from './session-details.tsx';

const outcomeBadge = (row: TrialRow): VNode => (
  <Badge name={row.optimal ? 'optimal' : row.outcome} />
);
const trialName = (row: TrialRow): string =>
  `Trial ${row.trial}${row.practice ? ' (practice)' : ''}`;

const TRIAL_COLUMNS: TableColumn<TrialRow>[] = [
  { heading: 'Problem', cell: (row) => <ProblemPicture problem={row} scale={0.55} /> },
  { heading: 'Outcome', cell: outcomeBadge },
  { heading: 'Moves', cell: (row) => row.moves, look: 'numeric' },
  { heading: 'Minimum', cell: (row) => row.optimal_moves, look: 'numeric' },
  { heading: 'Sideways', cell: (row) => row.sideways_moves, look: 'numeric' },
  { heading: 'Away', cell: (row) => row.away_moves, look: 'numeric' },
  { heading: 'Illegal', cell: (row) => row.violations, look: 'numeric' },
  { heading: 'First move', cell: (row) => duration(row.first_move_ms), look: 'numeric' },
  { heading: 'Total', cell: (row) => duration(row.total_ms), look: 'numeric' },
  { heading: 'Flags', cell: ({ flags }) => (flags ? <Flags flags={flags} /> : MISSING) },
];

function Trials({ reply, view }: { reply: SessionReply; view: StudyView }): VNode {
  const { session } = reply;
  // Not at every refresh, which would take a replay that is playing back to its last move.
  const { trials } = useMemo(() => scoreSession(sessionLogOf(session)), [session.events.length]);
  const rows = trials.map(({ row }) => row);
  // By place, not by number, as an outside log may use a number twice.
  const place = Number(view.query.trial ?? rows.findIndex(({ practice }) => !practice) + 1);
  const trial = trials[place - 1] ?? trials[0];
  if (!trial) {
    return (
      <>
        <Empty title="No trials to replay">
          {session.erased_at
            ? 'The withdrawal deleted this data.'
            : 'This participant has not begun a trial.'}
        </Empty>
        <About {...reply} />
      </>
    );
  }
  const replayLink: TableColumn<TrialRow> = {
    heading: 'Replay',
    cell: (row) => (
      <a
        href={view.link(['sessions', session.code], { trial: rows.indexOf(row) + 1 })}
        onClick={() => scrollTo(0, 0)}
      >
        {trialName(row)}
      </a>
    ),
  };
  return (
    <>
      <div class="row">
        <Select
          label="Trial"
          choices={rows.map((row, index) => ({ value: index + 1, label: trialName(row) }))}
          value={trials.indexOf(trial) + 1}
          onChange={(value) => setQuery({ trial: value, move: null })}
        />
        {outcomeBadge(trial.row)}
        <span class="muted">
          {counted(trial.row.moves, 'move')}; the minimum is {trial.row.optimal_moves}
        </span>
      </div>
      <Player
        key={trials.indexOf(trial)}
        trial={trial}
        firstStep={Math.trunc(Number(view.query.move)) || 0}
      />
      <Card title="All trials">
        <Table label="Trials" rows={rows} columns={[replayLink, ...TRIAL_COLUMNS]} />
      </Card>
      <div class="columns uneven">
        <Strategy trials={trials} />
        <About {...reply} />
      </div>
    </>
  );
}

export function Session({ code, view }: { code: string; view: StudyView }): VNode {
  const [isLive, setLive] = useState(false);
  const fetched = useReply<SessionReply>(apiUrl(['sessions', code]), isLive ? LIVE_MS : undefined);
  useEffect(() => setLive(fetched.reply?.stage === 'playing'), [fetched.reply]);
  const { study = view.study.id, kind = view.kind } = fetched.reply?.session ?? {};
  const isMisplaced = study !== view.study.id || kind !== view.kind;

  // Whatever link led here, a simulated session must be shown as one.
  useEffect(() => {
    if (!isMisplaced) return;
    location.replace(linkTo(['studies', study, 'sessions', code], { ...view.query, data: kind }));
  }, [isMisplaced]);

  function leave(): void {
    view.reloadStudy();
    location.replace(view.link(['sessions']));
  }

  return (
    <Loaded from={fetched}>
      {(reply) => (
        <>
          <SessionActions
            session={reply.session}
            heading={
              <div class="row">
                <h2 class="session-name">{reply.session.participant}</h2>
                <Badge name={reply.stage} />
              </div>
            }
            onChanged={() => {
              fetched.reload();
              view.reloadStudy();
            }}
            onDeleted={leave}
          />
          <Trials reply={reply} view={view} />
        </>
      )}
    </Loaded>
  );
}
