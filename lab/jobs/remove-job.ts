import { SESSION_KINDS } from '../../core/trial-log.ts';
import { deleteSession, deleteStudy } from '../../db/deletion.ts';
import { listSessions } from '../../db/session-reader.ts';
import type { Job } from './job.ts';
import { inShortWrites } from './pacing.ts';

export interface Removal {
  study: string;
  what: 'simulation' | 'study';
}

export const job: Job<Removal, string> = {
  mode: 'write',
  async run(context, { study, what }) {
    const { db } = context;
    const sessions = [
      ...listSessions(db, study, what === 'study' ? [...SESSION_KINDS] : ['simulated']),
    ];
    await inShortWrites(context, 'Deleting sessions', sessions, (some) => {
      for (const { id } of some) deleteSession(db, id);
    });
    if (what === 'study') db.transaction(() => deleteStudy(db, study));
    return JSON.stringify({ deleted: sessions.length });
  },
};
