// What can be removed for good once a study is over: its recruiter IDs, or all of it.
import { sum } from 'd3-array';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../analysis/wording.ts';
import { linkTo } from '../address.ts';
import { runJob } from '../api.ts';
import { Confirm, Field } from '../components/fields.tsx';
import { Notice } from '../components/notices.tsx';
import { forgetPreviewed } from './design/checklist.tsx';
import { forgetDrafts } from './design/drafts.tsx';
import type { StudyView } from './study-view.tsx';

export function EndStudy({ study, api, link, unpaid }: StudyView & { unpaid: number }): VNode {
  const [asking, setAsking] = useState<'ids' | 'study' | null>(null);
  const [removedIds, setRemovedIds] = useState<number | null>(null);
  const sessions = sum(Object.values(study.sessions), (kind) => kind.count);
  const close = (): void => setAsking(null);
  const remove = <Result,>(path: string[], form: FormData): Promise<Result> =>
    runJob<Result>(api(path, { confirm: form.get('id') as string }), { method: 'DELETE' });

  async function removeIds(form: FormData): Promise<void> {
    setRemovedIds((await remove<{ removed: number }>(['recruiter-ids'], form)).removed);
  }

  async function removeStudy(form: FormData): Promise<void> {
    await remove([], form);
    forgetDrafts(study.id);
    forgetPreviewed(study.id);
    location.assign(linkTo(['studies']));
  }

  const confirmation = (
    <Field label={`To confirm, type ${study.id}`}>
      {(labelling) => <input {...labelling} name="id" required autoComplete="off" />}
    </Field>
  );

  const unpaidNotice = unpaid > 0 && (
    <Notice tone="warning">
      Not marked as paid: {counted(unpaid, 'finished session')}. See{' '}
      <a href={link(['payments'])}>Payments</a> first.
    </Notice>
  );

  return (
    <>
      {removedIds !== null && (
        <Notice tone="good">Removed {counted(removedIds, 'recruiter ID')}. The data stays.</Notice>
      )}
      <div class="row">
        {study.sessions.real.count > 0 && (
          <button class="button quiet danger" onClick={() => setAsking('ids')}>
            Remove recruiter IDs…
          </button>
        )}
        <button class="button quiet danger" onClick={() => setAsking('study')}>
          Delete this study…
        </button>
      </div>
      {asking === 'ids' && (
        <Confirm
          title="Remove this study's recruiter IDs?"
          verb="Remove for good"
          dangerous
          onConfirm={removeIds}
          onClose={close}
        >
          <p>
            The moves and answers stay, but nothing ties them to a person any more. Close the study
            and pay everyone first: afterwards you cannot pay anyone, find their data, or bring them
            back for a visit. Backups and earlier exports are not touched.
          </p>
          {unpaidNotice}
          {confirmation}
        </Confirm>
      )}
      {asking === 'study' && (
        <Confirm
          title="Delete this study?"
          verb="Delete for good"
          dangerous
          onConfirm={removeStudy}
          onClose={close}
        >
          <p>
            This deletes the study and its {counted(sessions, 'session')} from the database, and
            cannot be undone. Study files, backups and earlier exports are not touched. If its file
            is served again, the study comes back empty and closed.
          </p>
          {unpaidNotice}
          {confirmation}
        </Confirm>
      )}
    </>
  );
}
