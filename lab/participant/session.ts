// A session as its participant sees it: the key that opens it, its completion, and withdrawal.
import { Refusal } from '../../core/api/errors.ts';
import type { WithdrawalReply } from '../../core/api/participant.ts';
import { type Completion, completionFor } from '../../core/recruiters/recruiters.ts';
import type { Session } from '../../core/session.ts';
import type { Study } from '../../core/study/study.ts';
import { eraseSession } from '../../db/deletion.ts';
import { findLogState, type LogState } from '../../db/events.ts';
import { hashSecret } from '../../db/secrets.ts';
import { readParams } from '../../db/session-reader.ts';
import { endSession, requireSession } from '../../db/sessions.ts';
import { findStudy, type StudyRow } from '../../db/studies.ts';
import { removeForGood } from '../deletion.ts';
import type { Lab } from '../lab.ts';

/** What a browser shows to act on a session. Neither has been checked yet. */
export interface Credentials {
  session: string;
  key: string | null;
}

/** A wrong key and an unknown session get the same answer, so that neither can be probed for. */
export function authenticate(lab: Lab, { session, key }: Credentials): LogState {
  const log = key !== null && findLogState(lab.db, session, hashSecret(key));
  if (log) return log;
  throw new Refusal(
    'unauthorized',
    'This needs the header "Authorization: Bearer KEY", with the key of an existing session.',
  );
}

export function refuseIfErased({ erased_at }: Pick<Session, 'erased_at'>): void {
  if (erased_at !== null)
    throw new Refusal('withdrawn', 'The participant withdrew, and the data was deleted.');
}

/** Unlike a researcher's error, this one does not name the other studies. */
export function requirePlayableStudy(lab: Lab, id: string): StudyRow {
  const row = findStudy(lab.db, id);
  if (!row || row.version === null)
    throw new Refusal('not_found', 'There is no such study. Check the link.');
  return row;
}

/** The version of the study that the session began with. */
export function designOf(lab: Lab, session: Session): Study {
  return lab.design(requirePlayableStudy(lab, session.study), session.version);
}

export function completionOf(lab: Lab, credentials: Credentials): Completion {
  const log = authenticate(lab, credentials);
  refuseIfErased(log);
  if (log.status !== 'finished')
    throw new Refusal('not_finished', 'The server does not have the whole, finished session.');
  const session = requireSession(lab.db, log.code);
  if (session.kind === 'preview') return { code: null, url: null, form: null };
  const { recruiter_id: id, participant } = session;
  const params = readParams(lab.db, session.id);
  return completionFor(designOf(lab, session).recruiter, { id, participant, params });
}

export async function withdraw(lab: Lab, credentials: Credentials): Promise<WithdrawalReply> {
  const session = requireSession(lab.db, authenticate(lab, credentials).code);
  const deleted = designOf(lab, session).withdrawal === 'delete-data';
  if (session.status === 'withdrawn') return { deleted };
  function record(): void {
    endSession(lab.db, session.id, 'withdrawn');
    if (deleted) eraseSession(lab.db, session.id);
  }
  await (deleted ? removeForGood(lab, session, record) : lab.write(record));
  return { deleted };
}
