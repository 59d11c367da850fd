// Someone who comes back to a study with visits: who they are, and what their next visit gives them.
import { Refusal } from '../../core/api/errors.ts';
import type { CompletionReply } from '../../core/api/participant.ts';
import type { NextVisit } from '../../core/api/visits.ts';
import { recruiterIdIn, RETURN_PARAM, type LinkParams } from '../../core/recruiters/link.ts';
import type { Session } from '../../core/session.ts';
import type { Study } from '../../core/study/study.ts';
import { scheduleOf, type ComingVisit, type Schedule } from '../../core/study/visits.ts';
import type { Database } from '../../db/database.ts';
import { hashSecret, keyedHash, matchesHash } from '../../db/secrets.ts';
import { findParticipant, findSessionByRecruiterId, visitsOf } from '../../db/sessions.ts';
import type { StudyRow } from '../../db/studies.ts';
import type { Lab } from '../lab.ts';

export interface Returner {
  /** In order. */
  sessions: Session[];
  last: Session;
  /** The version of the study that their next visit runs. */
  version: number | null;
  study: Study;
  schedule: Schedule;
}

/** It stands for an ID in a study without any. A participant's code alone, as in exports, opens nothing. */
export function personalToken(
  db: Database,
  { study, participant }: Pick<Session, 'study' | 'participant'>,
): string {
  const proof = keyedHash(db, ['personal link', study, participant]).toString('hex', 0, 12);
  return `${participant}-${proof}`;
}

function sessionNamedBy(db: Database, study: Study, params: LinkParams): Session | undefined {
  const id = recruiterIdIn(params, study.recruiter.id_param);
  if (id !== null) return findSessionByRecruiterId(db, study.id, id);
  const token = params[RETURN_PARAM];
  if (study.recruiter.id_param !== null || token === undefined) return undefined;
  const session = findParticipant(db, study.id, token.split('-')[0] ?? '');
  if (session && matchesHash(token, hashSecret(personalToken(db, session)))) return session;
  throw new Refusal('invalid_link', 'This personal link is not valid. Check that it is whole.');
}

/** They go on with the current version, unless it has dropped their condition. */
export function returnerFrom(
  lab: Lab,
  row: StudyRow,
  sessions: Session[],
  last: Session,
): Returner {
  const keepsCondition = lab.design(row).conditions.some(({ name }) => name === last.condition);
  const version = keepsCondition ? row.version : last.version;
  const study = lab.design(row, version);
  return { sessions, last, version, study, schedule: scheduleOf(study, sessions, Date.now()) };
}

function returnerWith(lab: Lab, row: StudyRow, session: Session): Returner {
  const sessions = visitsOf(lab.db, session);
  return returnerFrom(lab, row, sessions, sessions.at(-1) ?? session);
}

/** Null for a newcomer, and in a study without visits. */
export function findReturner(lab: Lab, row: StudyRow, params: LinkParams): Returner | null {
  const study = lab.design(row);
  const session = study.visits.length > 0 && sessionNamedBy(lab.db, study, params);
  return session ? returnerWith(lab, row, session) : null;
}

export function nextVisitOf(study: Study, { visit: _visit, ...times }: ComingVisit): NextVisit {
  return { ...times, total: study.visits.length };
}

/** What the last screen of a finished visit says of the next. */
export function visitAfter(
  lab: Lab,
  row: StudyRow,
  session: Session,
): Pick<CompletionReply, 'next_visit' | 'return_token'> {
  if (lab.design(row).visits.length === 0) return {};
  const { study, schedule } = returnerWith(lab, row, session);
  return {
    next_visit: 'visit' in schedule ? nextVisitOf(study, schedule) : null,
    ...(study.recruiter.id_param === null && { return_token: personalToken(lab.db, session) }),
  };
}

/** Throws unless their next visit can be started now. */
export function dueVisit({ study, schedule }: Returner): ComingVisit {
  if (!('visit' in schedule)) {
    const cause = {
      unfinished: 'has started a visit in another browser. The researcher can grant re-entry',
      done: 'has done every visit',
      left: 'has left the study',
    }[schedule.state];
    throw new Refusal('id_taken', `This participant ${cause}.`);
  }
  const { state, number, opens_at, closes_at } = schedule;
  if (state === 'due') return schedule;
  const moment = new Date((state === 'early' ? opens_at : closes_at) ?? 0).toISOString();
  const { state: _state, ...details } = nextVisitOf(study, schedule);
  throw state === 'early'
    ? new Refusal('visit_too_early', `Visit ${number} opens at ${moment}. Come back then.`, details)
    : new Refusal('visit_too_late', `Visit ${number} could be started until ${moment}.`, details);
}
