import { scrub } from '../../db/deletion.ts';
import type { Job } from './job.ts';

/** Gives the milliseconds that it took, or null if it has to be done again. */
export const job: Job<null, number | null> = {
  mode: 'write',
  run({ db }) {
    const started = performance.now();
    return scrub(db) ? performance.now() - started : null;
  },
};
