// Which sessions have been marked as paid.
import type { Database } from './database.ts';

/** The moment names the payment, so it is later than that of any other in the study. */
export function markPaid(
  db: Database,
  study: string,
  sessions: readonly number[],
  now: number,
): number {
  const latest = db
    .sql<number | null>('SELECT max(paid_at) FROM sessions WHERE study = ?')
    .pluck()
    .get(study);
  const paid_at = Math.max(now, (latest ?? 0) + 1);
  db.sql('UPDATE sessions SET paid_at = ? WHERE id IN (SELECT value FROM json_each(?))').run(
    paid_at,
    JSON.stringify(sessions),
  );
  return paid_at;
}

/** Returns how many sessions the payment had. */
export function unmarkPaid(db: Database, study: string, paid_at: number): number {
  return db
    .sql('UPDATE sessions SET paid_at = NULL WHERE study = ? AND paid_at = ?')
    .run(study, paid_at).changes;
}
