// Deleting rows, and noting that their traces are still to be scrubbed from the file.
import type { Session } from '../core/session.ts';
import type { Database } from './database.ts';
import { findStudy, noteDeletion } from './studies.ts';
import { hashSecret } from './secrets.ts';

/** Deleting this much takes a few milliseconds. */
const PART_BYTES = 500_000;

export function requestScrub(db: Database): void {
  db.sql('INSERT INTO pending_scrubs DEFAULT VALUES').run();
}

/**
 * Writes that delete most of a large log, from its end, each of them short. An ordinary log needs
 * none. The session itself is then quick to delete or erase.
 */
export function* logDeletions(db: Database, { id, bytes }: Session): Generator<() => void> {
  const parts = Math.ceil(bytes / PART_BYTES);
  for (let left = parts; left > 1; left--) {
    yield () => {
      for (const table of ['events', 'set_aside_events']) {
        const rows = `FROM ${table} WHERE session = :id`;
        db.sql(
          `DELETE ${rows} AND seq IN (SELECT seq ${rows} ORDER BY seq DESC
             LIMIT (SELECT count(*) ${rows}) / CAST(:left AS INTEGER))`,
        ).run({ id, left });
      }
      requestScrub(db);
    };
  }
}

export function deleteSession(db: Database, { id, code, version }: Session): void {
  db.sql('DELETE FROM sessions WHERE id = ?').run(id);
  // Only a session that was played here has a browser that could bring it back.
  if (version !== null)
    db.sql('INSERT OR IGNORE INTO deleted_sessions VALUES (?)').run(hashSecret(code));
  requestScrub(db);
}

export function wasDeleted(db: Database, code: string): boolean {
  const row = db.sql('SELECT 1 FROM deleted_sessions WHERE code_hash = ?').get(hashSecret(code));
  return row !== undefined;
}

/** Deletes the study with all its versions and sessions. */
export function deleteStudy(db: Database, id: string): void {
  db.sql('DELETE FROM sessions WHERE study = ?').run(id);
  if (findStudy(db, id)?.file) noteDeletion(db, id);
  db.sql('DELETE FROM studies WHERE id = ?').run(id);
  requestScrub(db);
}

/**
 * Deletes all that the participant gave. The session's row stays, so that withdrawals can be
 * counted and an upload still on its way cannot bring the data back.
 */
export function eraseSession(db: Database, id: number): void {
  for (const table of ['events', 'set_aside_events', 'incidents']) {
    db.sql(`DELETE FROM ${table} WHERE session = ?`).run(id);
  }
  db.sql(`UPDATE session_plans SET params = '{}' WHERE session = ?`).run(id);
  db.sql(
    `UPDATE sessions SET recruiter_id = NULL, reentry_hash = NULL, acked = 0, highest_seq = 0,
       bytes = 0, last_trial = 0, erased_at = ? WHERE id = ?`,
  ).run(Date.now(), id);
  requestScrub(db);
}

/**
 * Null if no deletion has left traces. `secure_delete` is not enough: the write-ahead log holds old
 * pages, and rebalancing leaves stray copies of rows in the unused parts of live pages.
 */
export function latestScrubRequest(db: Database): number | null {
  return db.sql<number | null>('SELECT max(id) FROM pending_scrubs').pluck().get() ?? null;
}

export function closeScrubRequests(db: Database, upTo: number): void {
  db.sql('DELETE FROM pending_scrubs WHERE id <= ?').run(upTo);
}
