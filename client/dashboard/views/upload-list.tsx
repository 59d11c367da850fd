// A study's uploads of logs, each of which can be undone as a whole.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../analysis/wording.ts';
import type { UploadSummary } from '../../../core/api/jobs.ts';
import { apiUrl, runJob } from '../api.ts';
import { Confirm } from '../components/fields.tsx';
import { momentText } from '../components/labels.tsx';
import { Card } from '../components/layout.tsx';
import { Failure } from '../components/notices.tsx';
import { Table, type TableColumn } from '../components/table.tsx';
import { useReply } from '../use-request.ts';

interface UndoProps extends Omit<UploadSummary, 'uploaded_at' | 'participants'> {
  onUndone: () => void;
}

export function UndoButton({ study, upload, added, extended, onUndone }: UndoProps): VNode {
  const [isAsking, setAsking] = useState(false);
  const undo = (): Promise<void> =>
    runJob(apiUrl(['studies', study, 'uploads', upload]), { method: 'DELETE' }).then(onUndone);
  return (
    <>
      <button class="button" aria-label={`Undo upload ${upload}`} onClick={() => setAsking(true)}>
        Undo
      </button>
      {isAsking && (
        <Confirm
          title={`Undo upload ${upload}?`}
          verb="Undo the upload"
          dangerous
          onConfirm={undo}
          onClose={() => setAsking(false)}
        >
          <p>
            {added > 0 && `This deletes the ${counted(added, 'session')} that it added. `}
            {extended > 0 && `It takes its trials out of ${counted(extended, 'earlier session')}. `}
            Your own files are not touched.
          </p>
        </Confirm>
      )}
    </>
  );
}

function participantsText({ participants, added, extended }: UploadSummary): string {
  return participants.join(', ') + (added + extended > participants.length ? ', …' : '');
}

/** Shows nothing for a study without uploads. */
export function Uploads({ study, onUndone }: { study: string; onUndone: () => void }): VNode {
  const { reply, error, reload } = useReply<{ uploads: UploadSummary[] }>(
    apiUrl(['studies', study, 'uploads']),
  );
  function refresh(): void {
    reload();
    onUndone();
  }
  const columns: TableColumn<UploadSummary>[] = [
    { heading: 'Upload', cell: ({ upload }) => upload },
    { heading: 'Time', cell: ({ uploaded_at }) => momentText(uploaded_at) },
    {
      heading: 'Take back',
      cell: (row) => <UndoButton key={row.upload} {...row} onUndone={refresh} />,
    },
    { heading: 'Sessions added', look: 'numeric', cell: ({ added }) => added },
    { heading: 'Added to', look: 'numeric', cell: ({ extended }) => extended },
    { heading: 'Participants', cell: participantsText },
  ];
  if (!reply?.uploads.length) return <Failure error={error ?? null} />;
  return (
    <Card title="Uploads" wide>
      <Table label="Uploads" columns={columns} rows={reply.uploads} look="capped" />
    </Card>
  );
}
