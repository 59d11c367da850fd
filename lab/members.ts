// Members of the lab: adding and removing them, which studies they may open, and what they did.
import { invalidField, Refusal } from '../core/api/errors.ts';
import type { Activity, ActivityReply, Member, Researcher } from '../core/api/members.ts';
import { messageOf } from '../core/errors.ts';
import type { Database } from '../db/database.ts';
import {
  countActivity,
  deleteMember,
  findMember,
  insertActivity,
  insertMember,
  listMembers,
  pageOfActivity,
  studiesGivenTo,
  updateMember,
  type MemberDetails,
} from '../db/members.ts';
import { newSecret } from '../db/secrets.ts';
import { findSession } from '../db/sessions.ts';
import { findStudy, listStudies } from '../db/studies.ts';
import type { Lab } from './lab.ts';
import { pageOf } from './sessions.ts';

function checkStudies(db: Database, { studies }: MemberDetails): void {
  const at = studies.findIndex((study) => !findStudy(db, study));
  if (at >= 0) throw invalidField('body', ['studies', at], 'there is no such study');
}

function requireMember(db: Database, member: string): Researcher {
  const found = findMember(db, member);
  if (!found) throw new Refusal('not_found', 'There is no such member.');
  return found;
}

export const describeMembers = ({ db }: Lab): Member[] => listMembers(db);

/** Only a hash of the secret is kept, so this is the one time that it can be shown. */
export function addMember(
  { db, write }: Lab,
  details: MemberDetails,
): Promise<{ member: string; secret: string }> {
  const secret = newSecret();
  return write(() => {
    checkStudies(db, details);
    return { member: insertMember(db, details, secret), secret };
  });
}

export function changeMember(
  { db, write }: Lab,
  member: string,
  details: MemberDetails,
): Promise<void> {
  return write(() => {
    requireMember(db, member);
    checkStudies(db, details);
    updateMember(db, member, details);
  });
}

/** Returns who it was. */
export function removeMember({ db, write }: Lab, member: string): Promise<Researcher> {
  return write(() => {
    const removed = requireMember(db, member);
    deleteMember(db, member);
    return removed;
  });
}

/** The ids of the studies that the researcher may open. */
export function studiesOf({ db }: Lab, { member, role }: Researcher): string[] {
  return role === 'owner' ? listStudies(db).map(({ id }) => id) : studiesGivenTo(db, member);
}

export function studyOfSession({ db }: Lab, session: string): string | null {
  return findSession(db, session)?.study ?? null;
}

/** `mayBeNew` lets through a study that does not exist yet, or no longer does. */
export function checkStudyIsGiven(
  lab: Lab,
  researcher: Researcher,
  study: string,
  { mayBeNew = false } = {},
): void {
  if (researcher.role === 'owner' || studiesOf(lab, researcher).includes(study)) return;
  if (mayBeNew && !findStudy(lab.db, study)) return;
  throw new Refusal('forbidden', 'This is not one of your studies. An owner can give it to you.');
}

/** Never fails: a full disk must not keep a researcher from taking the data to safety. */
export async function logActivity(
  { db, write, log }: Lab,
  { member, name }: Researcher,
  done: Pick<Activity, 'action' | 'study' | 'session'>,
): Promise<void> {
  await write(() => insertActivity(db, { member, name, ...done })).catch((error: unknown) =>
    log(`${name} ${done.action}, which could not be logged: ${messageOf(error)}`),
  );
}

export function describeActivity({ db }: Lab, wanted: number): ActivityReply {
  const total = countActivity(db);
  const { page, rows } = pageOf(total, wanted);
  return { activity: pageOfActivity(db, rows), total, page, page_size: rows.limit };
}
