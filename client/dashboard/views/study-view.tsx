// What a study's tabs share: their props, and the offer of simulated participants.
import type { VNode } from 'preact';
import type { SessionKind } from '../../../core/trial-log.ts';
import type { StudyDetail } from '../../../core/api/studies.ts';
import type { Query } from '../address.ts';
import { Empty } from '../components/layout.tsx';
import { Failure, Notice } from '../components/notices.tsx';
import { runJob } from '../api.ts';
import { useHasRole } from '../contexts.ts';
import { useAction } from '../use-request.ts';

type Path = readonly (string | number)[];

/** What each of a study's views is given. */
export interface StudyView {
  study: StudyDetail;
  /** Whose data is shown. No view mixes two kinds. */
  kind: SessionKind;
  /** The address, after the view's own name. */
  path: string[];
  query: Record<string, string>;
  /** The address of another view of the same study and kind. */
  link: (path: Path, query?: Query) => string;
  /** The URL of one of the study's routes. */
  api: (path: Path, query?: Query) => string;
  reloadStudy: () => void;
}

export const KIND_NAMES: Record<SessionKind, string> = {
  real: 'Participants',
  preview: 'Previews',
  simulated: 'Simulated',
  imported: 'Uploaded',
};

export function SimulationNotice({ api, reloadStudy }: StudyView): VNode {
  const action = useAction();
  const remove = (): Promise<void> =>
    runJob(api(['simulation']), { method: 'DELETE' }).then(reloadStudy);
  const button = useHasRole('editor') && (
    <button class="button" aria-disabled={action.busy} onClick={() => action.run(remove)}>
      {action.busy ? 'Removing…' : 'Remove them'}
    </button>
  );
  return (
    <>
      <Notice tone="simulated" actions={button}>
        <b>Simulated participants.</b> They are kept apart from real results, and take no places.
      </Notice>
      <Failure error={action.error} />
    </>
  );
}

/** Stands in for any view of data while nobody has taken part. */
export function NoSessions({ study, api, link, reloadStudy }: StudyView): VNode {
  const action = useAction();
  const hasSimulation = study.sessions.simulated.count > 0;

  async function showSimulation(): Promise<void> {
    if (!hasSimulation) await runJob(api(['simulation']));
    reloadStudy();
    location.assign(link(['performance'], { data: 'simulated' }));
  }

  const label = `${hasSimulation ? 'Show' : 'Load'} simulated participants`;
  const mayLoad = useHasRole('editor') && study.recruiting !== null;
  const button = (mayLoad || hasSimulation) && (
    <button
      class="button primary"
      aria-disabled={action.busy}
      onClick={() => action.run(showSimulation)}
    >
      {action.busy ? 'Simulating…' : label}
    </button>
  );
  return (
    <>
      <Failure error={action.error} />
      <Empty title="No participants yet" actions={button}>
        People appear here as soon as they start. Meanwhile, simulated participants show what every
        view will look like.
      </Empty>
    </>
  );
}
