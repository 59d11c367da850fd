// Starting a session, or coming back to one. The browser's key decides which it is.
import { randomInt } from 'node:crypto';
import { Refusal } from '../../core/api/errors.ts';
import type { StartReply, StartRequest } from '../../core/api/participant.ts';
import { REENTRY_PARAM, type LinkParams } from '../../core/recruiters/link.ts';
import { keptParamNames } from '../../core/recruiters/recruiters.ts';
import type { Session } from '../../core/session.ts';
import { planSession } from '../../core/study/plan.ts';
import type { Study } from '../../core/study/study.ts';
import { hashSecret } from '../../db/secrets.ts';
import { requireStoredSession } from '../../db/session-reader.ts';
import {
  findSessionByKey,
  insertSession,
  redeemReentry,
  sessionsFormerlyOpenedBy,
} from '../../db/sessions.ts';
import type { StudyRow } from '../../db/studies.ts';
import type { Lab } from '../lab.ts';
import { assignNewcomer } from './assignment.ts';
import { contentOf } from './content.ts';
import { receiptFor, redeemReceipt } from './receipt.ts';
import { designOf, refuseIfErased, requirePlayableStudy } from './session.ts';

/** Consent to an earlier version counts, as long as the consent text has not changed since. */
function checkConsent(lab: Lab, row: StudyRow, consented: number | undefined): void {
  const { consent } = lab.design(row);
  const isVersion = consented !== undefined && consented <= (row.version ?? 0);
  if (consent === null || (isVersion && lab.design(row, consented).consent === consent)) return;
  throw new Refusal(
    'consent_required',
    `This study needs consent. Once the participant has agreed to its current text, send consented_version: ${row.version}.`,
  );
}

function keptParams({ recruiter }: Study, params: LinkParams): LinkParams {
  const kept = keptParamNames(recruiter);
  return Object.fromEntries(Object.entries(params).filter(([name]) => kept.includes(name)));
}

function createSession(
  lab: Lab,
  row: StudyRow,
  { key, params, consented_version }: StartRequest,
): Session {
  const study = lab.design(row);
  const { kind, recruiter_id, assignment } = assignNewcomer(lab.db, row, study, params);
  checkConsent(lab, row, consented_version);
  const seed = randomInt(2 ** 31);
  return insertSession(lab.db, {
    study: row.id,
    version: row.version,
    kind,
    status: 'playing',
    key_hash: hashSecret(key),
    recruiter_id,
    condition: assignment.condition.name,
    order_row: assignment.orderRow,
    seed,
    consented_at: study.consent === null ? null : Date.now(),
    params: kind === 'real' ? keptParams(study, params) : {},
    ...planSession(study, assignment, seed),
  });
}

/** The session that the key, its receipt or a re-entry link opens. Undefined means that a new one is due. */
function existingSession(
  { db }: Lab,
  study: string,
  { key, params, session, receipt }: StartRequest,
): Session | undefined {
  const keyHash = hashSecret(key);
  if (session !== undefined && receipt && !findSessionByKey(db, study, keyHash))
    redeemReceipt(db, { study, session, key, receipt });
  const own = findSessionByKey(db, study, keyHash);
  if (own) return own;
  const reentry = params[REENTRY_PARAM];
  if (reentry !== undefined) {
    if (redeemReentry(db, study, reentry, keyHash)) return findSessionByKey(db, study, keyHash);
    throw new Refusal('invalid_link', 'This re-entry link is not valid, or has been used.');
  }
  if (sessionsFormerlyOpenedBy(db, keyHash).length > 0)
    throw new Refusal('unauthorized', 'The session of this key has moved to another browser.');
  if (session !== undefined)
    throw new Refusal('session_gone', 'The server no longer has this session.');
  return undefined;
}

function startReply(lab: Lab, code: string, key: string): StartReply {
  const stored = requireStoredSession(lab.db, code);
  refuseIfErased(stored);
  const { participant, recruiter_id, condition, acked, blocks, trials, status } = stored;
  return {
    session: code,
    participant,
    recruiter_id,
    condition,
    acked,
    blocks,
    trials,
    status,
    withdrawn: stored.withdrawn_at !== null,
    preview: stored.kind === 'preview',
    content: contentOf(designOf(lab, stored), condition),
    receipt: receiptFor(lab.db, stored, key),
    events: stored.events.slice(0, acked),
  };
}

/** Null if the key has no session yet. It only reads, so it works while the disk is full. */
export async function resumeSession(
  lab: Lab,
  study: string,
  key: string,
): Promise<StartReply | null> {
  lab.health.checkFiles();
  const session = findSessionByKey(lab.db, study, hashSecret(key));
  return session ? lab.logReader.read(session, () => startReply(lab, session.code, key)) : null;
}

/** The same key gives the same session, whatever else has changed. */
export async function startSession(
  lab: Lab,
  study: string,
  request: StartRequest,
): Promise<StartReply> {
  const { code } = await lab.write(() => {
    const row = requirePlayableStudy(lab, study);
    return existingSession(lab, study, request) ?? createSession(lab, row, request);
  });
  return startReply(lab, code, request.key);
}
