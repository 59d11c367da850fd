import { setImmediate as letMessagesOut } from 'node:timers/promises';
import type { Digest } from '../../db/admin/digests.ts';
import { readSession } from '../../db/session-reader.ts';
import { findSession } from '../../db/sessions.ts';
import type { Job } from './job.ts';
import { digestOf } from '../digest.ts';

const BATCH = 200;

/** Sends the digests as progress, a batch at a time, and the last of them as its result. */
export const job: Job<readonly string[], Digest[]> = {
  mode: 'read',
  async run({ db, progress }, codes) {
    const digests: Digest[] = [];
    for (const code of codes) {
      const session = findSession(db, code);
      const stored = session && readSession(db, session);
      if (stored) digests.push(digestOf(stored));
      if (digests.length < BATCH) continue;
      progress(digests.splice(0));
      await letMessagesOut();
    }
    return digests;
  },
};
