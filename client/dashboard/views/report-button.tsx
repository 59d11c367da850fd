import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AnalysisProgress } from '../../../core/api/jobs.ts';
import { runJob, saveFile } from '../api.ts';
import { Failure } from '../components/notices.tsx';
import { useAction } from '../use-request.ts';
import type { StudyView } from './study-view.tsx';

interface Props {
  view: StudyView;
  /** For one person's report, in place of the study's. */
  participant?: string;
  note?: string;
}

export function ReportButton({ view: { api, kind, study }, participant, note }: Props): VNode {
  const [progress, setProgress] = useState<AnalysisProgress | null>(null);
  const action = useAction();

  async function download(): Promise<void> {
    const url = api(['analyses'], { name: 'report', kind, participant });
    const html = await runJob<string>(url, { onProgress: setProgress });
    const name = `${study.id}-${participant ?? `${kind}-report`}.html`;
    saveFile(name, new Blob([html], { type: 'text/html' }));
  }

  return (
    <>
      <div class="row">
        <button class="button" aria-disabled={action.busy} onClick={() => action.run(download)}>
          {participant ? "Download this person's report" : 'Download report'}
        </button>
        <span class="muted small" role="status">
          {action.busy ? `${progress?.stage ?? 'Starting'}…` : note}
        </span>
        {action.busy && progress?.total ? (
          <progress aria-label={progress.stage} value={progress.done} max={progress.total} />
        ) : null}
      </div>
      <Failure error={action.error} />
    </>
  );
}
