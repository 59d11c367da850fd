// Withdrawing is a fact beside finishing, and outlasts the data that it may delete.
import { comparableId } from '../core/recruiters/ids.ts';
import type { Session } from '../core/session.ts';
import type { Database } from './database.ts';
import { eraseSession } from './deletion.ts';
import { keyedHash } from './secrets.ts';
import { visitsOf } from './sessions.ts';

function hashOfId(db: Database, study: string, id: string): Buffer {
  return keyedHash(db, ['withdrawn ID', study, comparableId(id)]);
}

/** A finished session stays finished, with the time at which it was. */
function withdrawVisit(
  db: Database,
  { id, study, recruiter_id }: Session,
  deletesData: boolean,
): void {
  db.sql(
    `UPDATE sessions SET withdrawn_at = :now, ended_at = coalesce(ended_at, :now),
       status = iif(status = 'playing', 'withdrawn', status), reentry_hash = NULL
     WHERE id = :id AND withdrawn_at IS NULL`,
  ).run({ id, now: Date.now() });
  if (!deletesData) return;
  if (recruiter_id !== null) {
    const hash = hashOfId(db, study, recruiter_id);
    db.sql('INSERT OR IGNORE INTO withdrawn_ids VALUES (?, ?)').run(study, hash);
  }
  eraseSession(db, id);
}

/** Call inside a write. It covers all of the person's visits. */
export function recordWithdrawal(
  db: Database,
  session: Session,
  { deletesData }: { deletesData: boolean },
): void {
  for (const visit of visitsOf(db, session)) withdrawVisit(db, visit, deletesData);
}

/** Whether a withdrawal has deleted this ID from the study. */
export function isWithdrawnId(db: Database, study: string, id: string): boolean {
  const row = db
    .sql('SELECT 1 FROM withdrawn_ids WHERE study = ? AND id_hash = ?')
    .get(study, hashOfId(db, study, id));
  return row !== undefined;
}
