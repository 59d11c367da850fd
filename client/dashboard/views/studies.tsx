import type { VNode } from 'preact';
import { count, counted, MISSING } from '../../../analysis/wording.ts';
import type { StudiesReply, StudyListing } from '../../../core/api/studies.ts';
import { linkTo } from '../address.ts';
import { apiUrl } from '../api.ts';
import { Badge, momentText } from '../components/labels.tsx';
import { Empty, Page } from '../components/layout.tsx';
import { Loaded, Failure } from '../components/notices.tsx';
import { Table, type TableColumn } from '../components/table.tsx';
import { useHasRole } from '../contexts.ts';
import { LIVE_MS, useReply } from '../use-request.ts';

const COLUMNS: TableColumn<StudyListing>[] = [
  {
    heading: 'Study',
    look: 'prose',
    cell: ({ id, title }) => (
      <>
        <a href={linkTo(['studies', id])}>{title}</a>
        {title !== id && <div class="muted small">{id}</div>}
      </>
    ),
  },
  {
    heading: 'Status',
    cell: ({ status, version }) => <Badge name={version === null ? 'uploaded_log' : status} />,
  },
  {
    heading: 'Participants',
    look: 'numeric',
    cell: ({ sessions }) => count(sessions.real.count + sessions.imported.count),
  },
  {
    heading: 'Simulated',
    look: 'numeric',
    cell: ({ sessions }) => count(sessions.simulated.count),
  },
  {
    heading: 'Latest participant',
    cell: ({ sessions: { real } }) => (real.last_seen_at ? momentText(real.last_seen_at) : MISSING),
  },
];

function backupText(backups: StudiesReply['backups']): string {
  if (!backups) return 'The server keeps no backups. To have it do so, start it with --backup-dir.';
  if (backups.last_at === null) return `There is no backup in ${backups.folder} yet.`;
  const minutes = Math.max(1, Math.round((Date.now() - backups.last_at) / 60_000));
  const age =
    minutes < 120 ? counted(minutes, 'minute') : counted(Math.round(minutes / 60), 'hour');
  return `The last backup was made ${age} ago, in ${backups.folder}.`;
}

export function Studies(): VNode {
  const fetched = useReply<StudiesReply>(apiUrl(['studies']), LIVE_MS);
  const isOwner = useHasRole('owner');
  const isEditor = useHasRole('editor');
  const add = isEditor && (
    <a class="button primary" href={linkTo(['new'])}>
      New study
    </a>
  );
  return (
    <Page title="Studies" actions={add}>
      <Loaded from={fetched}>
        {({ studies, warnings, backups }) => (
          <>
            <Failure error={warnings.join('\n')} />
            {studies.length === 0 ? (
              <Empty title="No studies yet">
                {isEditor
                  ? 'Build a new study, or upload a log from another task.'
                  : 'An owner of the lab can give you studies to read.'}
              </Empty>
            ) : (
              <div class="card">
                <Table label="Studies" columns={COLUMNS} rows={studies} />
              </div>
            )}
            {isOwner && <p class="muted small">{backupText(backups)}</p>}
          </>
        )}
      </Loaded>
    </Page>
  );
}
