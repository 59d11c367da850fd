// Taking an upload of logs back as a whole.
import { max } from 'd3-array';
import { Refusal } from '../core/api/errors.ts';
import type { UndoResult, UploadSummary } from '../core/api/jobs.ts';
import type { TrialLog } from '../core/trial-log.ts';
import { withDatabase, type Database } from '../db/database.ts';
import { deleteSession, requestScrub } from '../db/deletion.ts';
import { findSession, replaceLoggedTrials } from '../db/sessions.ts';
import { inShortWrites } from '../db/short-writes.ts';
import { requireStudy } from '../db/studies.ts';
import { forgetUploaded, listUploads, sessionsOfUpload } from '../db/uploads.ts';

export interface UploadName {
  study: string;
  upload: number;
}

export function uploadsOf(db: Database, study: string): UploadSummary[] {
  requireStudy(db, study);
  return listUploads(db, study);
}

/** In short writes. If it is cut short, doing it again takes back the rest. */
export async function undoUpload(
  db: Database,
  { study, upload }: UploadName,
  onProgress?: (done: number, total: number) => void,
): Promise<UndoResult> {
  const sessions = sessionsOfUpload(db, study, upload);
  if (sessions.length === 0) {
    throw new Refusal('not_found', `The study "${study}" has no upload ${upload} to undo.`);
  }
  const later = max(sessions, ({ later_upload }) => later_upload ?? undefined);
  if (later !== undefined) {
    throw new Refusal(
      'invalid_request',
      `Upload ${later} has added to sessions of upload ${upload}. Undo that one first.`,
    );
  }

  const result = { deleted: 0, restored: 0 };
  await inShortWrites(
    db,
    sessions,
    ({ code, logged_before }) => {
      const session = findSession(db, code);
      if (!session) return;
      if (logged_before === null) {
        deleteSession(db, session);
        result.deleted++;
        return;
      }
      replaceLoggedTrials(db, session.id, JSON.parse(logged_before) as TrialLog[]);
      forgetUploaded(db, upload, session.id);
      requestScrub(db);
      result.restored++;
    },
    (done) => onProgress?.(done, sessions.length),
  );
  return result;
}

export function uploadsInFile(file: string, study: string): Promise<UploadSummary[]> {
  return withDatabase(file, { mode: 'read' }, (db) => uploadsOf(db, study));
}

/** In a database file on which a server may be running. */
export function undoUploadInFile(file: string, name: UploadName): Promise<UndoResult> {
  return withDatabase(file, { mode: 'write' }, (db) => undoUpload(db, name));
}
