// What each upload of logs changed, so that it can be undone.
import type { UploadSummary } from '../core/api/jobs.ts';
import type { TrialLog } from '../core/trial-log.ts';
import type { Database } from './database.ts';

const NAMED_PARTICIPANTS = 3;

export function insertUpload(db: Database, study: string): number {
  const insert = db.sql('INSERT INTO uploads (study, uploaded_at) VALUES (?, ?)');
  return Number(insert.run(study, Date.now()).lastInsertRowid);
}

/** `before` is what a session held that the upload added to. Only the first change is noted. */
export function noteUploaded(
  db: Database,
  upload: number,
  session: number,
  before?: readonly TrialLog[],
): void {
  db.sql('INSERT OR IGNORE INTO uploaded_sessions VALUES (?, ?, ?)').run(
    upload,
    session,
    before ? JSON.stringify(before) : null,
  );
}

export function forgetUploaded(db: Database, upload: number, session: number): void {
  db.sql('DELETE FROM uploaded_sessions WHERE upload = ? AND session = ?').run(upload, session);
}

/** The latest first. One that has no session left is not listed. */
export function listUploads(db: Database, study: string): UploadSummary[] {
  const uploads = db.sql<Omit<UploadSummary, 'participants'>>(
    `SELECT upload, study, uploaded_at, sum(logged_before IS NULL) AS added,
       count(logged_before) AS extended
     FROM uploads JOIN uploaded_sessions ON upload = id
     WHERE study = ? GROUP BY upload ORDER BY upload DESC`,
  );
  const participants = db.sql<string>(
    `SELECT DISTINCT participant FROM uploaded_sessions JOIN sessions ON id = session
     WHERE upload = ? LIMIT ${NAMED_PARTICIPANTS}`,
  );
  return uploads
    .all(study)
    .map((row) => ({ ...row, participants: participants.pluck().all(row.upload) }));
}

export interface UploadedSession {
  code: string;
  /** The JSON of its earlier trials. Null if the upload added it. */
  logged_before: string | null;
  /** The latest upload that has added to it since. */
  later_upload: number | null;
}

export function sessionsOfUpload(db: Database, study: string, upload: number): UploadedSession[] {
  return db
    .sql<UploadedSession>(
      `SELECT code, logged_before,
         (SELECT max(upload) FROM uploaded_sessions AS later
          WHERE later.session = own.session AND later.upload > own.upload) AS later_upload
       FROM uploaded_sessions AS own JOIN sessions ON id = session WHERE upload = ? AND study = ?`,
    )
    .all(upload, study);
}
