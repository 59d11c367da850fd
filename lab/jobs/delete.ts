import { SESSION_KINDS } from '../../core/trial-log.ts';
import { deleteSession, deleteStudy, logDeletions } from '../../db/deletion.ts';
import { forgetWithdrawnIds, removeIds } from '../../db/identifiers.ts';
import { listSessions } from '../../db/session-reader.ts';
import { inShortWrites } from '../../db/short-writes.ts';
import { undoUpload, type UploadName } from '../uploads.ts';
import type { Job } from './jobs.ts';

export interface Deletion {
  study: string;
  /** Only its simulated sessions, or the study with all that it holds. */
  what: 'simulation' | 'study';
}

export const deleteManyJob: Job<Deletion, string> = {
  mode: 'write',
  async run({ db, progress }, { study, what }) {
    const sessions = [
      ...listSessions(db, study, what === 'study' ? [...SESSION_KINDS] : ['simulated']),
    ];
    function* writes(): Generator<() => void> {
      for (const [done, session] of sessions.entries()) {
        progress({ stage: 'Deleting sessions', done, total: sessions.length });
        yield* logDeletions(db, session);
        yield () => deleteSession(db, session);
      }
    }
    await inShortWrites(db, writes(), (write) => write());
    if (what === 'study') db.transaction(() => deleteStudy(db, study));
    return JSON.stringify({ deleted: sessions.length });
  },
};

export const undoUploadJob: Job<UploadName, string> = {
  mode: 'write',
  async run({ db, progress }, name) {
    const show = (done: number, total: number): void =>
      progress({ stage: 'Undoing the upload', done, total });
    return JSON.stringify(await undoUpload(db, name, show));
  },
};

export const removeIdsJob: Job<string, string> = {
  mode: 'write',
  async run({ db, progress }, study) {
    const sessions = [...listSessions(db, study, ['real'])];
    await inShortWrites(
      db,
      sessions,
      (session) => removeIds(db, session),
      (done) => progress({ stage: 'Removing IDs', done, total: sessions.length }),
    );
    db.transaction(() => forgetWithdrawnIds(db, study));
    const removed = sessions.filter(({ recruiter_id }) => recruiter_id !== null).length;
    return JSON.stringify({ removed });
  },
};
