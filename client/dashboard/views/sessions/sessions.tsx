// The list of a study's sessions, with its search and filters.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted, duration, MISSING, words } from '../../../../analysis/wording.ts';
import type {
  ListedSession,
  SessionFilter,
  SessionSort,
  SessionsReply,
} from '../../../../core/api/sessions.ts';
import { setQuery } from '../../address.ts';
import { Badge, Flags, momentText } from '../../components/labels.tsx';
import { Select } from '../../components/fields.tsx';
import { Loaded, Notice } from '../../components/notices.tsx';
import { pageIn, Pager, Table, type TableColumn } from '../../components/table.tsx';
import { LIVE_MS, useReply } from '../../use-request.ts';
import { NoSessions, type StudyView } from '../study-view.tsx';
import { SessionPage } from './session.tsx';

const TYPING_MS = 200;
const FILTERS: SessionFilter[] = [
  'playing',
  'finished',
  'dropped_out',
  'withdrawn',
  'screened_out',
  'flagged',
  'excluded',
];

type Column = TableColumn<ListedSession, SessionSort>;

function columnsOf({ kind, link }: StudyView, rows: readonly ListedSession[]): (Column | false)[] {
  const isLive = kind === 'real' || kind === 'preview';
  const score = (name: 'trials' | 'solved' | 'optimal', heading: string): Column => ({
    heading,
    sortKey: name,
    look: 'numeric',
    cell: (row) => row[name] ?? '…',
  });
  return [
    {
      heading: 'Participant',
      sortKey: 'participant',
      cell: (row) => <a href={link(['sessions', row.session])}>{row.participant}</a>,
    },
    rows.some((row) => row.visit !== null) && { heading: 'Visit', cell: (row) => row.visit },
    rows.some((row) => row.label !== null) && { heading: 'Session', cell: (row) => row.label },
    {
      heading: 'Status',
      sortKey: 'stage',
      cell: ({ stage, withdrawn_at, excluded_reason }) => (
        <span class="flags" title={excluded_reason ?? undefined}>
          <Badge name={stage} />
          {stage === 'finished' && withdrawn_at !== null && <Badge name="withdrawn" />}
          {excluded_reason !== null && <Badge name="excluded" />}
        </span>
      ),
    },
    rows.some((row) => row.condition !== null) && {
      heading: 'Condition',
      sortKey: 'condition',
      cell: (row) => row.condition,
    },
    rows.some((row) => row.recruiter_id !== null) && {
      heading: 'Recruiter ID',
      cell: (row) => <code class="clipped">{row.recruiter_id}</code>,
    },
    isLive && { heading: 'Started', sortKey: 'started', cell: (row) => momentText(row.started_at) },
    isLive && {
      heading: 'Duration',
      sortKey: 'duration',
      look: 'numeric',
      cell: (row) => duration(row.ended_at && row.ended_at - row.started_at),
    },
    score('trials', 'Test trials'),
    score('solved', 'Solved'),
    score('optimal', 'Optimal'),
    {
      heading: 'Quality flags',
      sortKey: 'flags',
      cell: ({ flags }) =>
        flags ? (
          <Flags flags={flags} />
        ) : (
          <span class="muted">{flags === null ? '…' : MISSING}</span>
        ),
    },
  ];
}

function Search({ value }: { value: string }): VNode {
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (typed === null) return undefined;
    if (typed === value) return setTyped(null);
    const timer = setTimeout(() => setQuery({ search: typed, page: null }), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed, value]);
  return (
    <input
      type="search"
      class="search"
      aria-label="Search sessions"
      placeholder="Search by code, ID or condition"
      value={typed ?? value}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
    />
  );
}

function SessionList(view: StudyView): VNode {
  const { kind, query, api } = view;
  const isLive = kind === 'real' || kind === 'preview';
  const { search = '', filter = '', sort = 'started' } = query;
  const order = query.order ?? (isLive ? 'descending' : 'ascending');
  const url = api(['sessions'], { kind, search, filter, sort, order, page: pageIn(query) });
  const fetched = useReply<SessionsReply>(url, LIVE_MS);
  const sorting = {
    by: sort as SessionSort,
    descending: order === 'descending',
    onSort(by: SessionSort): void {
      const isReversal = by === sort && order === 'ascending';
      setQuery({ sort: by, order: isReversal ? 'descending' : 'ascending', page: null });
    },
  };
  const filters = FILTERS.map((value) => ({ value, label: words(value) }));

  return (
    <div class="card">
      <div class="row">
        <Search value={search} />
        <Select<string>
          label="Show only"
          choices={[{ value: '', label: 'All sessions' }, ...filters]}
          value={filter}
          onChange={(value) => setQuery({ filter: value, page: null })}
        />
      </div>
      <Loaded from={fetched}>
        {({ sessions, total, page, page_size, unscored }) => (
          <>
            {unscored > 0 && (
              <Notice tone="info">
                Still scoring {counted(unscored, 'session')}. This list may change.
              </Notice>
            )}
            {total === 0 ? (
              <p class="empty muted" role="status">
                No session matches.
              </p>
            ) : (
              <>
                <Table
                  label="Sessions"
                  columns={columnsOf(view, sessions)}
                  rows={sessions}
                  sorting={sorting}
                />
                <Pager page={page} size={page_size} total={total} />
              </>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

export function Sessions(view: StudyView): VNode {
  const [code] = view.path;
  if (code) return <SessionPage key={code} code={code} view={view} />;
  return view.study.sessions[view.kind].count === 0 ? (
    <NoSessions {...view} />
  ) : (
    <SessionList {...view} />
  );
}
