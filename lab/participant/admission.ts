// The one decision at the start: whether a request resumes a session, is refused, or starts a new
// one. It runs inside the transaction that acts on it, so two requests cannot both take one ID.
import { Refusal } from '../../core/api/errors.ts';
import type { StartRequest } from '../../core/api/participant.ts';
import type { NextVisitReply } from '../../core/api/visits.ts';
import { LIMITS } from '../../core/limits.ts';
import {
  isUnacceptedTask,
  PREVIEW_PARAM,
  PREVIEW_VISIT_PARAM,
  recruiterIdIn,
  REENTRY_PARAM,
  type LinkParams,
} from '../../core/recruiters/link.ts';
import type { Session } from '../../core/session.ts';
import type { Assignment } from '../../core/study/plan.ts';
import type { Study, StudyStatus } from '../../core/study/study.ts';
import type { Database } from '../../db/database.ts';
import { hashSecret } from '../../db/secrets.ts';
import {
  findSessionByKey,
  findSessionByRecruiterId,
  redeemReentry,
  sessionsFormerlyOpenedBy,
} from '../../db/sessions.ts';
import type { StudyRow } from '../../db/studies.ts';
import { isWithdrawnId } from '../../db/withdrawals.ts';
import type { Lab } from '../lab.ts';
import { balancedAssignment, isFull, previewAssignment } from './assignment.ts';
import { redeemReceipt } from './receipt.ts';
import { dueVisit, findReturner, nextVisitOf, type Returner } from './visits.ts';

const TURNED_AWAY = {
  study_paused: 'This study is paused.',
  study_closed: 'This study is closed.',
  study_full: 'This study has all the participants that it needs.',
  id_taken: 'This ID has started the study in another browser. The researcher can grant re-entry.',
};

/** Someone who is let in: who they are, and what they get. */
export interface Entrant {
  kind: 'real' | 'preview';
  recruiter_id: string | null;
  assignment: Assignment;
  version: number | null;
  visit: string | null;
  /** Their visit before this one. */
  earlier?: Session;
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

function whyClosed(
  db: Database,
  study: Study,
  status: StudyStatus,
): keyof typeof TURNED_AWAY | null {
  if (status !== 'open') return status === 'paused' ? 'study_paused' : 'study_closed';
  return isFull(db, study) ? 'study_full' : null;
}

function isIdTaken(db: Database, study: string, id: string): boolean {
  return findSessionByRecruiterId(db, study, id) !== undefined || isWithdrawnId(db, study, id);
}

/**
 * Null if the study takes newcomers. Otherwise, an ID that has a session gets `id_taken`: the other
 * reasons would hand a participant the recruiter's code for those who did not take part.
 */
export function whyTurnedAway(
  db: Database,
  study: Study,
  status: StudyStatus,
  params: LinkParams,
): keyof typeof TURNED_AWAY | null {
  const reason = whyClosed(db, study, status);
  const id = reason && recruiterIdIn(params, study.recruiter.id_param);
  return id && isIdTaken(db, study.id, id) ? 'id_taken' : reason;
}

function unusedRecruiterId(
  db: Database,
  { id: study, recruiter }: Study,
  params: LinkParams,
): string | null {
  if (recruiter.id_param === null) return null;
  const id = recruiterIdIn(params, recruiter.id_param);
  if (id === null || (recruiter.type === 'mturk' && isUnacceptedTask(params))) {
    throw new Refusal(
      'id_required',
      `params.${recruiter.id_param} must hold the participant's ID.`,
    );
  }
  if (id.length > LIMITS.recruiterIdLength) {
    throw new Refusal(
      'id_required',
      `params.${recruiter.id_param} is longer than the limit of ${LIMITS.recruiterIdLength} characters.`,
    );
  }
  if (isIdTaken(db, study, id)) throw new Refusal('id_taken', TURNED_AWAY.id_taken);
  return id;
}

/** Consent to an earlier version counts, as long as the consent text has not changed since. */
function hasConsented(lab: Lab, row: StudyRow, consented: number | undefined): boolean {
  const { consent } = lab.design(row);
  const isVersion = consented !== undefined && consented <= (row.version ?? 0);
  return consent === null || (isVersion && lab.design(row, consented).consent === consent);
}

function checkConsent(lab: Lab, row: StudyRow, consented: number | undefined): void {
  if (hasConsented(lab, row, consented)) return;
  throw new Refusal(
    'consent_required',
    `This study needs consent. Once the participant has agreed to its current text, send consented_version: ${row.version}.`,
  );
}

function previewVisit({ visits }: Study, params: LinkParams): string | null {
  const wanted = params[PREVIEW_VISIT_PARAM];
  const visit = visits.find(({ name }) => wanted === undefined || name === wanted);
  if (visit || visits.length === 0) return visit?.name ?? null;
  throw new Refusal(
    'invalid_link',
    'The study does not have the visit that this preview link names.',
  );
}

function newcomerOf(lab: Lab, row: StudyRow, params: LinkParams): Entrant {
  const study = lab.design(row);
  const { version } = row;
  if (PREVIEW_PARAM in params) {
    const assignment = previewAssignment(study, row.preview_token, params);
    return {
      kind: 'preview',
      recruiter_id: null,
      assignment,
      version,
      visit: previewVisit(study, params),
    };
  }
  const reason = whyTurnedAway(lab.db, study, row.status, params);
  if (reason) throw new Refusal(reason, TURNED_AWAY[reason]);
  return {
    kind: 'real',
    recruiter_id: unusedRecruiterId(lab.db, study, params),
    assignment: balancedAssignment(lab.db, study, params),
    version,
    visit: study.visits[0]?.name ?? null,
  };
}

/** Someone who is back has a place already, so a pause or a cap does not turn them away. */
function returningEntrant({ status }: StudyRow, returner: Returner): Entrant {
  const { last, study, version } = returner;
  const { visit } = dueVisit(returner);
  const condition = study.conditions.find(({ name }) => name === last.condition);
  if (status === 'closed' || !condition)
    throw new Refusal('study_closed', TURNED_AWAY.study_closed);
  return {
    kind: 'real',
    recruiter_id: last.recruiter_id,
    assignment: { condition, orderRow: last.order_row ?? 0 },
    version,
    visit: visit.name,
    earlier: last,
  };
}

/** What a new key would meet with this link, so that the page shows only the screens that apply. */
export function nextVisitFor(lab: Lab, row: StudyRow, params: LinkParams): NextVisitReply {
  const returner = findReturner(lab, row, params);
  if (!returner) return { state: 'new' };
  const { study, schedule, last } = returner;
  if (!('visit' in schedule)) return schedule;
  return {
    ...nextVisitOf(study, schedule),
    needs_consent: !hasConsented(lab, row, last.version ?? undefined),
    study_closed: row.status === 'closed',
  };
}

/** Call inside a write. A refusal is thrown. */
export function admit(
  lab: Lab,
  row: StudyRow,
  request: StartRequest,
): { resume: Session } | { start: Entrant } {
  const session = existingSession(lab, row.id, request);
  if (session) return { resume: session };
  const { params, consented_version } = request;
  const returner = PREVIEW_PARAM in params ? null : findReturner(lab, row, params);
  const entrant = returner ? returningEntrant(row, returner) : newcomerOf(lab, row, params);
  if (!hasConsented(lab, row, returner?.last.version ?? undefined))
    checkConsent(lab, row, consented_version);
  return { start: entrant };
}
