// Pictures, sounds and tasks. Each content is stored once, and goes with the last study that used it.
import { Refusal } from '../core/api/errors.ts';
import type { StudyFiles } from '../core/study/files.ts';
import type { Database } from './database.ts';

/** How long an uploaded file waits for a study to be saved with it. */
const UNUSED_MS = 7 * 24 * 3600 * 1000;

export function insertFile(db: Database, hash: string, content: Uint8Array): void {
  const now = Date.now();
  db.sql('DELETE FROM files WHERE stored_at < ? AND hash NOT IN (SELECT hash FROM used_files)').run(
    now - UNUSED_MS,
  );
  db.sql('INSERT INTO files VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET stored_at = ?').run(
    hash,
    now,
    content,
    now,
  );
}

export function readFile(db: Database, hash: string): Buffer | undefined {
  return db.sql<Buffer>('SELECT content FROM files WHERE hash = ?').pluck().get(hash);
}

export function isFileUsed(db: Database, hash: string): boolean {
  return db.sql('SELECT 1 FROM used_files WHERE hash = ?').get(hash) !== undefined;
}

/** Call inside a write. Refuses a file that is not stored. */
export function useFiles(db: Database, study: string, files: StudyFiles): void {
  const sizeOf = db.sql<number>('SELECT length(content) FROM files WHERE hash = ?').pluck();
  for (const [path, { hash, bytes }] of Object.entries(files)) {
    if (sizeOf.get(hash) !== bytes)
      throw new Refusal('invalid_request', `The lab does not have "${path}". Upload it again.`);
    db.sql('INSERT OR IGNORE INTO used_files VALUES (?, ?)').run(hash, study);
  }
}
