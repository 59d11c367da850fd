// A session as its participant sees it: the key that opens it, its completion, and withdrawal.
import { Refusal } from '../../core/api/errors.ts';
import type { CompletionReply, WithdrawalReply } from '../../core/api/participant.ts';
import { normaliseId } from '../../core/recruiters/ids.ts';
import {
  completionFor,
  completionWithoutId,
  recruiterAtVisit,
  screenedOutFor,
  type RecruiterSettings,
} from '../../core/recruiters/recruiters.ts';
import type { Session } from '../../core/session.ts';
import type { Study, Visit } from '../../core/study/study.ts';
import { studyAtVisit } from '../../core/study/visits.ts';
import { findLogState, type LogState } from '../../db/events.ts';
import { hashSecret } from '../../db/secrets.ts';
import { readParams } from '../../db/session-reader.ts';
import { requireSession } from '../../db/sessions.ts';
import { findStudy, type StudyRow } from '../../db/studies.ts';
import { recordWithdrawal } from '../../db/withdrawals.ts';
import { removeForGood } from '../deletion.ts';
import type { Lab } from '../lab.ts';
import { visitAfter } from './visits.ts';

/** What a browser shows to act on a session. Neither has been checked yet. */
export interface Credentials {
  session: string;
  key: string | null;
}

/** A wrong key and an unknown session get the same answer, so that neither can be probed for. */
export function authenticate(lab: Pick<Lab, 'db'>, { session, key }: Credentials): LogState {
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

/** The version of the study that the session began with, as it is at the session's visit. */
export function designOf(lab: Lab, session: Session): Study {
  const study = lab.design(requirePlayableStudy(lab, session.study), session.version);
  return studyAtVisit(study, session.visit);
}

/** The latest codes and addresses for the session's own recruiter and visit, so that a correction reaches it. */
function latestRecruiter(lab: Lab, session: Session): RecruiterSettings {
  const row = requirePlayableStudy(lab, session.study);
  const own = lab.design(row, session.version);
  const visitIn = ({ visits }: Study): Visit | undefined =>
    session.visit === null ? visits[0] : visits.find(({ name }) => name === session.visit);
  for (let version = row.version ?? 0; version > (session.version ?? 0); version--) {
    const later = lab.design(row, version);
    const visit = visitIn(later);
    if (later.recruiter.type === own.recruiter.type && (visit || session.visit === null))
      return recruiterAtVisit(later.recruiter, visit);
  }
  return recruiterAtVisit(own.recruiter, visitIn(own));
}

/** A finisher keeps the code, whatever they do afterwards. */
export function completionOf(lab: Lab, credentials: Credentials): CompletionReply {
  const log = authenticate(lab, credentials);
  if (log.status !== 'finished' && log.status !== 'screened_out') {
    refuseIfErased(log);
    throw new Refusal('not_finished', 'The server does not have the whole, finished session.');
  }
  const session = requireSession(lab.db, log.code);
  if (session.kind === 'preview') return { code: null, url: null, form: null };
  const { recruiter_id, participant, erased_at } = session;
  const recruiter = latestRecruiter(lab, session);
  // The first release stored an ID as it was written.
  const id = recruiter_id && normaliseId(recruiter_id);
  const params = readParams(lab.db, session.id);
  if (log.status === 'screened_out') return screenedOutFor(recruiter, { id, params });
  if (erased_at !== null) return completionWithoutId(recruiter, participant);
  return {
    ...completionFor(recruiter, { id, participant, params }),
    ...visitAfter(lab, requirePlayableStudy(lab, session.study), session),
  };
}

export async function withdraw(lab: Lab, credentials: Credentials): Promise<WithdrawalReply> {
  const session = requireSession(lab.db, authenticate(lab, credentials).code);
  const deletesData = designOf(lab, session).withdrawal === 'delete-data';
  const record = (): void => recordWithdrawal(lab.db, session, { deletesData });
  if (session.withdrawn_at === null)
    await (deletesData ? removeForGood(lab, session, record) : lab.write(record));
  return { deleted: deletesData };
}
