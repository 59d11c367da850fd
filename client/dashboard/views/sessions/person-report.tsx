import type { VNode } from 'preact';
import { runJob, saveFile } from '../../api.ts';
import { Failure } from '../../components/notices.tsx';
import { useAction } from '../../use-request.ts';
import type { StudyView } from '../study-view.tsx';

export function PersonReport({
  participant,
  view,
}: {
  participant: string;
  view: StudyView;
}): VNode {
  const action = useAction();

  async function download(): Promise<void> {
    const url = view.api(['analyses'], { name: 'report', kind: view.kind, participant });
    const html = await runJob<string>(url);
    saveFile(`${view.study.id}-${participant}.html`, new Blob([html], { type: 'text/html' }));
  }

  return (
    <>
      <div class="row">
        <button class="button" aria-disabled={action.busy} onClick={() => action.run(download)}>
          {action.busy ? 'Writing the report…' : "Download this person's report"}
        </button>
        <span class="muted small">One printed page, with their place in this study's sample.</span>
      </div>
      <Failure error={action.error} />
    </>
  );
}
