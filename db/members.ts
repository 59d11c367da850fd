// The lab's members, the studies given to them, and the log of what researchers did.
import type { Activity, Member, Researcher } from '../core/api/members.ts';
import type { Database } from './database.ts';
import { hashSecret, newCode } from './secrets.ts';

export type MemberDetails = Pick<Member, 'name' | 'role' | 'studies'>;

const RESEARCHERS = 'SELECT code AS member, name, role FROM members';

export function findMember(db: Database, member: string): Researcher | undefined {
  return db.sql<Researcher>(`${RESEARCHERS} WHERE code = ?`).get(member);
}

export function findMemberBySecret(db: Database, secret: string): Researcher | undefined {
  return db.sql<Researcher>(`${RESEARCHERS} WHERE secret_hash = ?`).get(hashSecret(secret));
}

export function studiesGivenTo(db: Database, member: string | null): string[] {
  return db
    .sql<string>('SELECT study FROM given_studies WHERE member = ? ORDER BY study')
    .pluck()
    .all(member);
}

export function listMembers(db: Database): Member[] {
  return db
    .sql<Omit<Member, 'studies'>>(
      'SELECT code AS member, name, role, added_at FROM members ORDER BY rowid',
    )
    .all()
    .map((row) => ({ ...row, studies: studiesGivenTo(db, row.member) }));
}

/** Does nothing for the lab's own secret, or for a member who has just been removed. */
export function giveStudy(db: Database, member: string | null, study: string): void {
  db.sql('INSERT OR IGNORE INTO given_studies SELECT code, ? FROM members WHERE code = ?').run(
    study,
    member,
  );
}

export function updateMember(db: Database, member: string, details: MemberDetails): void {
  db.sql('UPDATE members SET name = ?, role = ? WHERE code = ?').run(
    details.name,
    details.role,
    member,
  );
  db.sql('DELETE FROM given_studies WHERE member = ?').run(member);
  for (const study of details.studies) giveStudy(db, member, study);
}

/** Returns the new member's code. */
export function insertMember(db: Database, details: MemberDetails, secret: string): string {
  const member = newCode('m', 10);
  db.sql(
    'INSERT INTO members (code, name, role, secret_hash, added_at) VALUES (?, ?, ?, ?, ?)',
  ).run(member, details.name, details.role, hashSecret(secret), Date.now());
  for (const study of details.studies) giveStudy(db, member, study);
  return member;
}

export function deleteMember(db: Database, member: string): void {
  db.sql('DELETE FROM members WHERE code = ?').run(member);
}

export function insertActivity(db: Database, entry: Omit<Activity, 'at' | 'participant'>): void {
  db.sql(
    `INSERT INTO activity (at, member, name, action, study, session)
     VALUES (:at, :member, :name, :action, :study, (SELECT id FROM sessions WHERE code = :session))`,
  ).run({ ...entry, at: Date.now() });
}

export function countActivity(db: Database): number {
  return db.sql<number>('SELECT count(*) FROM activity').pluck().get() ?? 0;
}

export function pageOfActivity(db: Database, page: { limit: number; offset: number }): Activity[] {
  return db
    .sql<Activity>(
      `SELECT at, member, name, action, activity.study, code AS session, participant
       FROM activity LEFT JOIN sessions ON sessions.id = activity.session
       ORDER BY activity.id DESC LIMIT :limit OFFSET :offset`,
    )
    .all(page);
}
