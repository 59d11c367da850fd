import type { Incident, IncidentKind } from '../core/api/studies.ts';
import type { Database } from './database.ts';

export function recordIncident(
  db: Database,
  session: number,
  kind: IncidentKind,
  message: string,
): void {
  db.sql(
    `INSERT INTO incidents (session, kind, message, count, last_at) VALUES (?, ?, ?, 1, ?)
     ON CONFLICT DO UPDATE SET message = excluded.message, count = count + 1, last_at = excluded.last_at`,
  ).run(session, kind, message, Date.now());
}

export function recentIncidents(db: Database, study: string, limit: number): Incident[] {
  return db
    .sql<Incident>(
      `SELECT code AS session, participant, incidents.kind, message, count, last_at
       FROM incidents JOIN sessions ON sessions.id = incidents.session
       WHERE study = ? ORDER BY last_at DESC LIMIT ?`,
    )
    .all(study, limit);
}
