import { SESSION_KINDS } from '../../core/trial-log.ts';
import { deleteSession, deleteStudy, scrub } from '../../db/deletion.ts';
import { listSessions } from '../../db/session-reader.ts';
import type { Job } from './jobs.ts';

export interface Deletion {
  study: string;
  /** Only its simulated sessions, or the study with all that it holds. */
  what: 'simulation' | 'study';
}

export const deleteManyJob: Job<Deletion, string> = {
  mode: 'write',
  async run({ db, inShortWrites }, { study, what }) {
    const sessions = [
      ...listSessions(db, study, what === 'study' ? [...SESSION_KINDS] : ['simulated']),
    ];
    await inShortWrites('Deleting sessions', sessions, (some) => {
      for (const { id } of some) deleteSession(db, id);
    });
    if (what === 'study') db.transaction(() => deleteStudy(db, study));
    return JSON.stringify({ deleted: sessions.length });
  },
};

/** Gives the milliseconds that it took, or null if it has to be done again. */
export const scrubJob: Job<null, number | null> = {
  mode: 'write',
  run({ db }) {
    const started = performance.now();
    return scrub(db) ? performance.now() - started : null;
  },
};
