import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { StoredSession } from '../../../../core/session.ts';
import { fullLink } from '../../address.ts';
import { apiUrl, send } from '../../api.ts';
import { Confirm, CopyField, Field } from '../../components/fields.tsx';
import { Failure, Notice } from '../../components/notices.tsx';
import { useHasRole } from '../../contexts.ts';
import { useAction } from '../../use-request.ts';

interface Props {
  session: StoredSession;
  otherVisits: number;
  heading: VNode;
  onChanged: () => void;
  onDeleted: () => void;
}

/** The session's heading, with all that can be done to the session. */
export function SessionActions({
  session,
  otherVisits,
  heading,
  onChanged,
  onDeleted,
}: Props): VNode {
  const { code, participant, excluded_reason, logged, withdrawn_at } = session;
  const names = [session.recruiter_id, session.label].filter((name) => name !== null);
  // A request to be deleted or excluded names the ID, so the question does too.
  const who = [participant, ...names.map((name) => `(${name})`)].join(' ');
  const covers = otherVisits > 0 && (
    <p>
      <b>This covers all {otherVisits + 1} of this person's visits.</b>
    </p>
  );
  const [asking, setAsking] = useState<'exclude' | 'delete' | null>(null);
  const [reentry, setReentry] = useState<string | null>(null);
  const action = useAction();
  const isEditor = useHasRole('editor');
  const close = (): void => setAsking(null);

  const exclude = (reason: unknown): Promise<void> =>
    send('PUT', apiUrl(['sessions', code, 'exclusion']), { reason }).then(onChanged);
  const remove = (): Promise<void> => send('DELETE', apiUrl(['sessions', code])).then(onDeleted);
  async function grantReentry(): Promise<void> {
    const { link } = await send<{ link: string }>('POST', apiUrl(['sessions', code, 'reentry']));
    setReentry(fullLink(link));
  }

  return (
    <>
      <div class="row spread">
        {heading}
        {isEditor && (
          <div class="row">
            {!logged && withdrawn_at === null && (
              <button class="button" onClick={() => action.run(grantReentry)}>
                Grant re-entry
              </button>
            )}
            <button
              class="button"
              onClick={() =>
                excluded_reason === null ? setAsking('exclude') : action.run(() => exclude(null))
              }
            >
              {excluded_reason === null ? 'Exclude…' : 'Include again'}
            </button>
            <button class="button danger" onClick={() => setAsking('delete')}>
              Delete…
            </button>
          </div>
        )}
      </div>
      <Failure error={action.error} />
      {excluded_reason !== null && (
        <Notice tone="warning">
          <b>Excluded:</b> {excluded_reason}
        </Notice>
      )}
      {reentry !== null && (
        <div class="card" role="status">
          <CopyField
            label="Re-entry link"
            text={reentry}
            hint="Send it to this participant only. It continues their session in another browser, once, and replaces any earlier re-entry link."
          />
        </div>
      )}
      {asking === 'exclude' && (
        <Confirm
          title={`Exclude ${who}?`}
          verb="Exclude"
          onConfirm={(form) => exclude(form.get('reason'))}
          onClose={close}
        >
          <p>
            Summaries leave the session out, exports keep it and mark it, and its place is freed.
            You can undo this at any time.
          </p>
          {covers}
          <Field label="Reason">
            {(labelling) => (
              <input {...labelling} name="reason" required pattern=".*\S.*" maxLength={500} />
            )}
          </Field>
        </Confirm>
      )}
      {asking === 'delete' && (
        <Confirm
          title={`Delete ${who}?`}
          verb="Delete for good"
          dangerous
          onConfirm={remove}
          onClose={close}
        >
          <p>
            Every move and answer is wiped from the database. This cannot be undone. To keep the
            data but leave it out of the results, exclude the session instead.
          </p>
          {covers}
        </Confirm>
      )}
    </>
  );
}
