import type { VNode } from 'preact';
import { count, MISSING } from '../../../analysis/wording.ts';
import type { StudiesReply, StudyListing } from '../../../core/api/studies.ts';
import { linkTo } from '../address.ts';
import { apiUrl } from '../api.ts';
import { Badge, momentText } from '../components/labels.tsx';
import { Empty, Page } from '../components/layout.tsx';
import { Loaded, Failure } from '../components/notices.tsx';
import { Table, type TableColumn } from '../components/table.tsx';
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
    heading: 'Latest participant',
    cell: ({ sessions: { real } }) => (real.last_seen_at ? momentText(real.last_seen_at) : MISSING),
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
];

export function Studies(): VNode {
  const fetched = useReply<StudiesReply>(apiUrl(['studies']), LIVE_MS);
  const add = (
    <a class="button primary" href={linkTo(['new'])}>
      New study
    </a>
  );
  return (
    <Page title="Studies" actions={add}>
      <Loaded from={fetched}>
        {({ studies, warnings }) => (
          <>
            <Failure error={warnings.join('\n')} />
            {studies.length === 0 ? (
              <Empty title="No studies yet">
                Write a new study, or upload a log from another task.
              </Empty>
            ) : (
              <div class="card">
                <Table label="Studies" columns={COLUMNS} rows={studies} />
              </div>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
