// One session: its replay, its trials, its strategy and its details.
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { scoreSession, type ScoredTrial } from '../../../../analysis/scoring/score.ts';
import { evidenceOf } from '../../../../analysis/strategies/evidence.ts';
import { latencyFitOf } from '../../../../analysis/strategies/latency.ts';
import { decisionsOf, verdictLabel } from '../../../../analysis/strategies/strategies.ts';
import { sessionRow } from '../../../../analysis/tables/sessions.ts';
import type { TrialRow } from '../../../../analysis/tables/trials.ts';
import { counted, decimal, duration, MISSING, words } from '../../../../analysis/wording.ts';
import { sessionLogOf } from '../../../../core/session.ts';
import type { SessionReply } from '../../../../core/api/sessions.ts';
import { linkTo, setQuery } from '../../address.ts';
import { apiUrl } from '../../api.ts';
import { Badge, flagLabel, flagMeaning, Flags, momentText } from '../../components/labels.tsx';
import { Card, Empty, Facts } from '../../components/layout.tsx';
import { Select } from '../../components/fields.tsx';
import { Loaded, Notice } from '../../components/notices.tsx';
import { ProblemPicture } from '../../components/pictures.tsx';
import { Table, type TableColumn } from '../../components/table.tsx';
import { LIVE_MS, useReply } from '../../use-request.ts';
import { Replay } from '../replay/replay.tsx';
import { ReportButton } from '../report-button.tsx';
import type { StudyView } from '../study-view.tsx';
import { Answers } from './answers.tsx';
import { useProfile } from './profile.tsx';
import { SessionActions } from './session-actions.tsx';
import { Tasks } from './tasks.tsx';

function About({
  session,
  design,
  other_visits,
  link,
}: SessionReply & Pick<StudyView, 'link'>): VNode {
  const row = useMemo(() => sessionRow(session, design), [session]);
  const facts = {
    Session: <code>{session.code}</code>,
    'Name in the log': session.label,
    Condition: session.condition,
    Visit: session.visit,
    'Other visits':
      other_visits.length === 0 ? null : (
        <span class="row">
          {other_visits.map((other) => (
            <a href={link(['sessions', other.session])}>{other.visit ?? other.session}</a>
          ))}
        </span>
      ),
    'Days since the visit before': row.days_since_last_visit?.toFixed(1) ?? null,
    'Order of blocks': session.blocks.length > 1 ? row.block_order : null,
    'Recruiter ID': session.recruiter_id,
    'Study version': session.version,
    [session.logged ? 'Added' : 'Started']: momentText(session.started_at),
    Duration: session.ended_at && duration(session.ended_at - session.started_at),
    Withdrew: session.withdrawn_at && momentText(session.withdrawn_at),
    Device: row.device && `${words(row.device)}, ${row.width_px} × ${row.height_px} px`,
    'Comprehension tries': row.comprehension_tries,
  };
  const flags = row.flags?.split(' ') ?? [];
  return (
    <Card title="About this session">
      <Facts facts={facts} />
      {flags.map((flag) => (
        <p>
          <span class="badge tone-warning">{flagLabel(flag)}</span> {flagMeaning(flag)}
        </p>
      ))}
    </Card>
  );
}

function Strategy({ trials }: { trials: readonly ScoredTrial[] }): VNode {
  const { evidence, latency } = useMemo(() => {
    const tests = trials.filter(({ row }) => !row.practice && row.pegs === 3);
    return { evidence: evidenceOf(tests.flatMap(decisionsOf)), latency: latencyFitOf(tests) };
  }, [trials]);
  return (
    <Card
      title={`Closest fixed rule: ${verdictLabel(evidence.best)}`}
      note={`${evidence.reason} ${latency.reason}`}
    >
      {evidence.fits.length > 0 && (
        <Table
          label="Strategy fits"
          rows={evidence.fits}
          columns={[
            {
              heading: 'Strategy',
              cell: ({ strategy }) =>
                evidence.best.includes(strategy) ? <b>{strategy}</b> : strategy,
            },
            { heading: 'Adherence', cell: (fit) => decimal(fit.adherence), look: 'numeric' },
            { heading: 'BIC', cell: (fit) => decimal(fit.bic, 1), look: 'numeric' },
            { heading: 'Weight', cell: (fit) => decimal(fit.weight), look: 'numeric' },
          ]}
        />
      )}
    </Card>
  );
}

const outcomeBadge = (row: TrialRow): VNode => (
  <Badge name={row.optimal ? 'optimal' : row.outcome} />
);
const trialName = (row: TrialRow): string =>
  `Trial ${row.trial}${row.practice ? ' (practice)' : ''}`;

function blockText({ block, round, level_reached }: TrialRow): string {
  const parts = [
    block ?? MISSING,
    round !== null && `round ${round}`,
    level_reached !== null && `to level ${level_reached}`,
  ];
  return parts.filter((part) => part !== false).join(', ');
}

const TRIAL_COLUMNS: TableColumn<TrialRow>[] = [
  { heading: 'Block', cell: blockText },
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

function helpColumns(rows: readonly TrialRow[]): (TableColumn<TrialRow> | false)[] {
  return [
    rows.some(({ hints }) => hints > 0) && {
      heading: 'Hints',
      cell: (row) => row.hints,
      look: 'numeric',
    },
    rows.some(({ points }) => points !== null) && {
      heading: 'Points',
      cell: (row) => row.points,
      look: 'numeric',
    },
  ];
}

function Trials({ reply, view }: { reply: SessionReply; view: StudyView }): VNode {
  const { session } = reply;
  // Scored again only when events arrive: a new `trials` would make a playing replay jump back.
  const scored = useMemo(() => scoreSession(sessionLogOf(session)), [session.events.length]);
  const profile = useProfile(scored, view);
  const { trials } = scored;
  const rows = trials.map(({ row }) => row);
  // A trial is found by its position in the list, as an outside log may use a number twice.
  const firstTest = Math.max(
    rows.findIndex(({ practice }) => !practice),
    0,
  );
  const trial = trials[view.query.trial ? Number(view.query.trial) - 1 : firstTest];
  if (trials.length === 0) {
    return (
      <>
        <Empty title="No trials to replay">
          {session.erased_at
            ? 'The withdrawal deleted this data.'
            : 'This participant has not begun a trial.'}
        </Empty>
        <Answers answers={scored.answers} />
        <About {...reply} link={view.link} />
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
      {trial ? (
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
          <Replay
            key={trials.indexOf(trial)}
            trial={trial}
            planned={profile?.planned[trials.indexOf(trial)]}
            startAt={Math.trunc(Number(view.query.move)) || 0}
          />
        </>
      ) : (
        <Notice tone="warning">
          The address asks for trial {view.query.trial}, but this session has{' '}
          {counted(trials.length, 'trial')}. Choose one below.
        </Notice>
      )}
      {profile?.card}
      {view.kind !== 'preview' && rows.some(({ practice }) => !practice) && (
        <ReportButton
          view={view}
          participant={session.participant}
          note="One printed page, with their place in this study's sample."
        />
      )}
      <Card title="All trials">
        <Table
          label="Trials"
          rows={rows}
          columns={[replayLink, ...TRIAL_COLUMNS, ...helpColumns(rows)]}
        />
      </Card>
      <Answers answers={scored.answers} />
      <div class="columns uneven">
        <Strategy trials={trials} />
        <About {...reply} link={view.link} />
      </div>
    </>
  );
}

function subtitleOf({ condition, visit, recruiter_id }: SessionReply['session']): string {
  return [condition, visit, recruiter_id].filter(Boolean).join(' · ');
}

export function SessionPage({ code, view }: { code: string; view: StudyView }): VNode {
  const [isLive, setLive] = useState(false);
  const fetched = useReply<SessionReply>(apiUrl(['sessions', code]), isLive ? LIVE_MS : undefined);
  // By its status, not its stage: someone who dropped out may come back.
  useEffect(() => setLive(fetched.reply?.session.status === 'playing'), [fetched.reply]);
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
            otherVisits={reply.other_visits.length}
            heading={
              <div class="row session-name">
                <h2>{reply.session.participant}</h2>
                <Badge name={reply.stage} />
                <span class="muted">{subtitleOf(reply.session)}</span>
              </div>
            }
            onChanged={() => {
              fetched.reload();
              view.reloadStudy();
            }}
            onDeleted={leave}
          />
          <Trials reply={reply} view={view} />
          <Tasks session={reply.session} />
        </>
      )}
    </Loaded>
  );
}
