// Starting a session, or coming back to one, as admission.ts decides; and the reply to both.
import { randomInt } from 'node:crypto';
import type { StartReply, StartRequest } from '../../core/api/participant.ts';
import type { LinkParams } from '../../core/recruiters/link.ts';
import { keptParamNames } from '../../core/recruiters/recruiters.ts';
import type { Session, StoredSession } from '../../core/session.ts';
import { planSession } from '../../core/study/plan.ts';
import type { Study } from '../../core/study/study.ts';
import { DAY_MS } from '../../core/study/visits.ts';
import { isTrialEvent } from '../../core/trial/replay.ts';
import { hashSecret } from '../../db/secrets.ts';
import { requireStoredSession } from '../../db/session-reader.ts';
import { findSessionByKey, insertSession, type NewSession } from '../../db/sessions.ts';
import type { StudyRow } from '../../db/studies.ts';
import type { Lab } from '../lab.ts';
import { admit, type Entrant } from './admission.ts';
import { contentOf } from './content.ts';
import { receiptFor } from './receipt.ts';
import { designOf, refuseIfErased, requirePlayableStudy } from './session.ts';

function keptParams({ recruiter }: Study, params: LinkParams): LinkParams {
  const kept = keptParamNames(recruiter);
  return Object.fromEntries(Object.entries(params).filter(([name]) => kept.includes(name)));
}

/** What a later visit takes from the one before. Consent stands as long as its text does. */
function carriedOver(lab: Lab, earlier: Session, { consent }: Study): Partial<NewSession> {
  const { participant, excluded_reason, consented_at, ended_at } = earlier;
  const days = (Date.now() - (ended_at ?? earlier.last_seen_at)) / DAY_MS;
  return {
    participant,
    excluded_reason,
    days_since_last_visit: Number(days.toFixed(4)),
    ...(designOf(lab, earlier).consent === consent && { consented_at }),
  };
}

function createSession(
  lab: Lab,
  row: StudyRow,
  { key, params }: StartRequest,
  { kind, recruiter_id, assignment, version, visit, earlier }: Entrant,
): Session {
  const study = lab.design(row, version);
  const seed = earlier?.seed ?? randomInt(2 ** 31);
  return insertSession(lab.db, {
    study: row.id,
    version,
    kind,
    status: 'playing',
    key_hash: hashSecret(key),
    recruiter_id,
    condition: assignment.condition.name,
    order_row: assignment.orderRow,
    seed,
    visit,
    consented_at: study.consent === null ? null : Date.now(),
    params: kind === 'real' ? keptParams(study, params) : {},
    ...(earlier && carriedOver(lab, earlier, study)),
    ...planSession(study, assignment, seed, visit),
  });
}

/** An event was made before it arrived, so this holds whatever the device's clock says. */
function runningTrial({ events, last_seen_at }: StoredSession): StartReply['running'] {
  const latest = events.findLast(isTrialEvent);
  if (!latest || latest.type === 'trial_end') return undefined;
  return { trial: latest.trial, time_ms: latest.time_ms + Math.max(0, Date.now() - last_seen_at) };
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
    visit: stored.visit,
    acked,
    blocks,
    trials,
    status,
    withdrawn: stored.withdrawn_at !== null,
    preview: stored.kind === 'preview',
    content: contentOf(designOf(lab, stored), condition),
    receipt: receiptFor(lab.db, stored, key),
    running: runningTrial(stored),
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
    const admission = admit(lab, row, request);
    return 'resume' in admission
      ? admission.resume
      : createSession(lab, row, request, admission.start);
  });
  return startReply(lab, code, request.key);
}
