// Removing what ties a session to a person, and keeping the rest.
import { idMask, maskEvent } from '../core/masking.ts';
import type { Session } from '../core/session.ts';
import type { Database } from './database.ts';
import { requestScrub } from './deletion.ts';
import { readParams } from './session-reader.ts';

/** Call inside a write. */
export function removeIds(db: Database, { id, recruiter_id, excluded_reason }: Session): void {
  const mask = idMask({ recruiter_id, params: readParams(db, id) });
  for (const table of ['events', 'set_aside_events']) {
    const bodies = db.sql<string>(`SELECT body FROM ${table} WHERE session = ?`).pluck().all(id);
    for (const body of bodies) {
      const masked = maskEvent(body, mask);
      if (masked === body) continue;
      db.sql(`UPDATE OR REPLACE ${table} SET body = ? WHERE session = ? AND body = ?`).run(
        masked,
        id,
        body,
      );
    }
  }
  // An error's message may quote the link. The events keep it, masked.
  db.sql('DELETE FROM incidents WHERE session = ?').run(id);
  db.sql(`UPDATE session_plans SET params = '{}' WHERE session = ?`).run(id);
  db.sql(
    'UPDATE sessions SET recruiter_id = NULL, reentry_hash = NULL, excluded_reason = ? WHERE id = ?',
  ).run(excluded_reason && mask(excluded_reason), id);
  requestScrub(db);
}

/** With these hashes, whoever holds the database could test whether an ID had withdrawn. */
export function forgetWithdrawnIds(db: Database, study: string): void {
  db.sql('DELETE FROM withdrawn_ids WHERE study = ?').run(study);
  requestScrub(db);
}
