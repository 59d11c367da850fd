// A study's first tab: how recruiting is going, its links, and what went wrong in browsers.
import { sum } from 'd3-array';
import type { VNode } from 'preact';
import { arrivalsChart, dropOutChart } from '../../../analysis/charts/recruiting-charts.ts';
import type { Headline } from '../../../analysis/report/description.ts';
import { conditionName, count, duration, percent, words } from '../../../analysis/wording.ts';
import { PREVIEW_CONDITION_PARAM, PREVIEW_VISIT_PARAM } from '../../../core/recruiters/link.ts';
import { STUDY_STATUSES, type StudyStatus } from '../../../core/study/study.ts';
import type { Incident, ProgressReply, Recruiting, StageCount } from '../../../core/api/studies.ts';
import { fullLink } from '../address.ts';
import { send } from '../api.ts';
import { Card, Stats } from '../components/layout.tsx';
import { CopyField, Segments } from '../components/fields.tsx';
import { Figure } from '../components/figure.tsx';
import { Loaded, Failure } from '../components/notices.tsx';
import { Table, type TableColumn } from '../components/table.tsx';
import { momentText } from '../components/labels.tsx';
import { useHasRole } from '../contexts.ts';
import { useAction, LIVE_MS, useReply } from '../use-request.ts';
import { Checklist, checklistOf, isOnThisComputer } from './design/checklist.tsx';
import { EndStudy } from './end-study.tsx';
import { NoSessions, type StudyView } from './study-view.tsx';
import { Uploads } from './upload-list.tsx';
import { Visits } from './visits.tsx';

/** A stage, or excluded. */
type CountedAs = StageCount['stage'];
type Condition = string | null;

interface ProgressProps {
  progress: ProgressReply;
  /** Null for sessions that were not played here. */
  recruiting: Recruiting | null;
}

const LIVE_STAGES: CountedAs[] = ['playing', 'finished', 'dropped_out', 'withdrawn', 'excluded'];

function total(counts: readonly StageCount[], ...stages: CountedAs[]): number {
  const matching = counts.filter(({ stage }) => stages.includes(stage));
  return sum(matching, ({ sessions }) => sessions);
}

/** The design's conditions, and any that only earlier versions had. */
function conditionsOf({ progress, recruiting }: ProgressProps): Condition[] {
  const met = progress.stages.map(({ condition }) => condition);
  return [...new Set([...(recruiting?.conditions ?? []), ...met])];
}

function Totals({ progress: { stages, median_duration_ms }, recruiting }: ProgressProps): VNode {
  const stat = (stage: CountedAs, note?: string): Headline => ({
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
  const capNote = cap === null ? 'No cap' : `Of at most ${count(cap)}`;
  const idleMinutes = Math.round(recruiting.idle_after_s / 60);
  const started = total(stages, 'playing', 'finished', 'dropped_out', 'withdrawn');
  const dropped = percent(total(stages, 'dropped_out') / Math.max(1, started));
  const stats = [
    stat('playing', `Seen in the last ${idleMinutes > 0 ? `${idleMinutes} min` : 'minute'}`),
    stat('finished', recruiting.visits.length > 1 ? 'Each visit counts here' : capNote),
    stat('dropped_out', `${dropped} of those who started`),
    stat('withdrawn', 'By their own choice'),
    ...(total(stages, 'screened_out') > 0 ? [stat('screened_out', 'Not eligible')] : []),
    stat('excluded', 'Left out of results'),
    { label: 'Time to finish', value: duration(median_duration_ms), note: 'Median' },
  ];
  return <Stats stats={stats} />;
}

function RecruitingFigures(props: ProgressProps): VNode {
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

function ByCondition(props: ProgressProps): VNode | null {
  const conditions = conditionsOf(props);
  if (conditions.length < 2) return null;
  const screening: CountedAs[] =
    total(props.progress.stages, 'screened_out') > 0 ? ['screened_out'] : [];
  const stages: CountedAs[] = props.recruiting
    ? [...LIVE_STAGES, ...screening]
    : ['finished', 'excluded'];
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

const EFFECTS: Record<StudyStatus, string> = {
  open: 'Anyone with the link can start.',
  paused: 'Newcomers are asked to come back later. Those already playing can finish.',
  closed: 'Newcomers are told that the study is over. Those already playing can finish.',
};

const ON_VISITS: Record<StudyStatus, string> = {
  open: '',
  paused: 'Later visits go on.',
  closed: 'Nobody can start a later visit: to end only recruiting, pause the study.',
};

const FULL =
  'The study is full. Newcomers are turned away until a place is freed, or you raise “Most participants” under Design.';

function linkHint({ recruiter }: Recruiting): string {
  const reach = isOnThisComputer() ? ' This address works only on this computer.' : '';
  return `Recruiter: ${recruiter}.${reach}`;
}

/** A preview link for each condition, or for each visit. */
function Previews({
  link,
  param,
  names,
}: {
  link: string;
  param: string;
  names: string[];
}): VNode | null {
  if (names.length < 2) return null;
  return (
    <p class="row small muted">
      Preview one {param}:
      {names.map((name) => (
        <a href={`${link}&${param}=${encodeURIComponent(name)}`} target="_blank" rel="noreferrer">
          {name}
        </a>
      ))}
    </p>
  );
}

function RecruitingCard({ view, recruiting }: { view: StudyView; recruiting: Recruiting }): VNode {
  const { study, api, reloadStudy } = view;
  const action = useAction();
  const { group_links: ofGroups } = recruiting;
  const links = ofGroups.length > 0 ? ofGroups : [{ name: 'participants', link: recruiting.link }];
  const preview = fullLink(recruiting.preview);
  const conditions = recruiting.conditions.filter((name) => name !== null);
  const setStatus = (status: StudyStatus): void =>
    action.runNext(() => send('PUT', api(['status']), { status }).then(reloadStudy));
  const checklist = checklistOf(study.id, recruiting.readiness, study.sessions.preview.count);
  const isUnready = study.sessions.real.count === 0 && checklist.some(({ isDone }) => !isDone);

  return (
    <Card title="Recruiting">
      {isUnready && (
        <div class="stack tight">
          <h3>Before you recruit</h3>
          <Checklist items={checklist} builder={['studies', study.id, 'design']} />
        </div>
      )}
      <div class="row">
        <Segments
          label="Status"
          choices={STUDY_STATUSES.map((value) => ({ value, label: words(value) }))}
          value={study.status}
          onChange={setStatus}
        />
        <span class="muted small" role="status">
          {study.status === 'open' && recruiting.is_full ? FULL : EFFECTS[study.status]}
          {recruiting.visits.length > 1 && ` ${ON_VISITS[study.status]}`}
        </span>
      </div>
      <Failure error={action.error} />
      <div class="columns">
        <div class="stack tight">
          {links.map(({ name, link }) => (
            <CopyField
              key={name}
              label={`Link for ${name}`}
              text={fullLink(link)}
              hint={linkHint(recruiting)}
            />
          ))}
        </div>
        <div class="stack tight">
          <CopyField
            label="Preview link"
            text={preview}
            opens
            hint="Works at any status, and counts toward nothing."
          />
          <Previews link={preview} param={PREVIEW_CONDITION_PARAM} names={conditions} />
          <Previews link={preview} param={PREVIEW_VISIT_PARAM} names={recruiting.visits} />
        </div>
      </div>
    </Card>
  );
}

function Incidents({
  incidents,
  link,
}: { incidents: Incident[] } & Pick<StudyView, 'link'>): VNode {
  const title = 'Browser errors and refused uploads';
  if (incidents.length === 0) return <Card title={title} note="None so far." />;
  return (
    <Card title={title} note="The latest of each kind in a session, previews included.">
      <Table
        label={title}
        look="capped"
        rows={incidents}
        columns={[
          {
            heading: 'Participant',
            cell: (one) => <a href={link(['sessions', one.session])}>{one.participant}</a>,
          },
          { heading: 'Kind', cell: (one) => words(one.kind) },
          { heading: 'Message', cell: (one) => one.message, look: 'prose' },
          { heading: 'Latest', cell: (one) => momentText(one.last_at) },
          { heading: 'Times', cell: (one) => count(one.count), look: 'numeric' },
        ]}
      />
    </Card>
  );
}

export function Overview(view: StudyView): VNode {
  const { study, kind, api, link } = view;
  const fetched = useReply<ProgressReply>(api(['progress'], { kind }), LIVE_MS);
  const isEditor = useHasRole('editor');
  const recruiting = kind === 'real' || kind === 'preview' ? study.recruiting : null;
  return (
    <Loaded from={fetched}>
      {(progress) => {
        const props = { progress, recruiting };
        const isEmpty = progress.stages.length === 0;
        return (
          <>
            {!isEmpty && <Totals {...props} />}
            {isEditor && study.recruiting && (
              <RecruitingCard view={view} recruiting={study.recruiting} />
            )}
            {isEditor && kind === 'real' && !isEmpty && Boolean(recruiting?.visits.length) && (
              <Visits {...view} />
            )}
            {recruiting && progress.arrivals.length > 0 && <RecruitingFigures {...props} />}
            {isEmpty ? <NoSessions {...view} /> : <ByCondition {...props} />}
            {isEditor && recruiting && <Incidents incidents={progress.incidents} link={link} />}
            {isEditor && study.sessions.imported.count > 0 && (
              <Uploads study={study.id} onUndone={view.reloadStudy} />
            )}
            {isEditor && <EndStudy {...view} unpaid={progress.unpaid} />}
          </>
        );
      }}
    </Loaded>
  );
}
