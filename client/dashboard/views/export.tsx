import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AnalysisProgress } from '../../../analysis/measures/sample.ts';
import type { ExportRequest } from '../../../lab/export/request.ts';
import { request } from '../api.ts';
import { Card } from '../components/card.tsx';
import { Radios, Tick, type Choice } from '../components/fields.tsx';
import { Failure } from '../components/notice.tsx';
import { runJob } from '../jobs.ts';
import { saveFile } from '../save-file.ts';
import { useAction } from '../use-action.ts';
import { NoSessions } from './simulation.tsx';
import type { StudyView } from './study-view.ts';

const TABLES: Choice<ExportRequest['table']>[] = [
  { value: 'moves', label: 'Moves', note: 'One row a move, scored against the shortest solution.' },
  { value: 'trials', label: 'Trials', note: 'Outcome, excess moves, errors and times.' },
  {
    value: 'participants',
    label: 'Participants',
    note: "Each person's scores over their test trials.",
  },
  {
    value: 'sessions',
    label: 'Sessions',
    note: 'Status, consent, device, answers and quality flags.',
  },
  { value: 'events', label: 'Events', note: 'The raw record, as browsers sent it.' },
];

const FORMATS: Choice<ExportRequest['format']>[] = [
  { value: 'csv', label: 'CSV', note: 'For R, Python, SPSS, jamovi or JASP.' },
  { value: 'xlsx', label: 'Excel', note: 'With typed cells, up to about a million rows.' },
  { value: 'jsonl', label: 'JSON Lines', note: 'One object a row.' },
  {
    value: 'psych-ds',
    label: 'Psych-DS zip',
    note: 'Every table, a codebook, the study versions, and R and Python scripts.',
  },
];

function Data({ api, kind, study }: StudyView): VNode {
  const [table, setTable] = useState<ExportRequest['table']>('trials');
  const [format, setFormat] = useState<ExportRequest['format']>('csv');
  const [wantsIds, setWantsIds] = useState(false);
  const action = useAction();
  const mayHaveIds = kind === 'real' && (table === 'sessions' || format === 'psych-ds');

  // Fetched, not linked to, so that a refusal is shown here and not as a failed download.
  async function download(): Promise<void> {
    const url = api(['export'], { kind, table, format, recruiter_ids: mayHaveIds && wantsIds });
    const response = await request('GET', url);
    const name = /filename="?([^";]+)/.exec(response.headers.get('Content-Disposition') ?? '')?.[1];
    saveFile(name ?? study.id, await response.blob());
  }

  return (
    <Card title="Data" note="Excluded sessions and practice trials are in the tables, and marked.">
      <div class="columns">
        <Radios label="Format" choices={FORMATS} value={format} onChange={setFormat} />
        {format !== 'psych-ds' && (
          <Radios label="Table" choices={TABLES} value={table} onChange={setTable} />
        )}
      </div>
      {mayHaveIds && (
        <Tick
          type="checkbox"
          label="Include recruiter IDs"
          note="They can identify people. Leave them out of anything that you share."
          checked={wantsIds}
          onChange={({ currentTarget }) => setWantsIds(currentTarget.checked)}
        />
      )}
      <Failure error={action.error} />
      <div>
        <button
          class="button primary"
          aria-disabled={action.busy}
          onClick={() => action.run(download)}
        >
          {action.busy ? 'Exporting…' : 'Download data'}
        </button>
      </div>
    </Card>
  );
}

function Report({ api, kind, study }: StudyView): VNode {
  const [progress, setProgress] = useState<AnalysisProgress | null>(null);
  const action = useAction();

  async function download(): Promise<void> {
    const url = api(['analyses'], { name: 'report', kind });
    const html = await runJob<string>(url, { onProgress: setProgress });
    saveFile(`${study.id}-${kind}-report.html`, new Blob([html], { type: 'text/html' }));
  }

  return (
    <Card
      title="Report"
      note="One HTML file with the study's tables and figures. It opens offline, and prints well."
    >
      <Failure error={action.error} />
      <div class="row">
        <button class="button" aria-disabled={action.busy} onClick={() => action.run(download)}>
          Download report
        </button>
        <span class="muted small" role="status">
          {action.busy && `${progress?.stage ?? 'Starting'}…`}
        </span>
        {action.busy && progress?.total ? (
          <progress aria-label={progress.stage} value={progress.done} max={progress.total} />
        ) : null}
      </div>
    </Card>
  );
}

export function Export(view: StudyView): VNode {
  if (view.study.sessions[view.kind].count === 0) return <NoSessions {...view} />;
  return (
    <div class="columns uneven">
      <Data {...view} />
      {view.kind !== 'preview' && <Report {...view} />}
    </div>
  );
}
