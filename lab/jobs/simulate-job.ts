import { simulateSessions } from '../../analysis/simulation/simulate.ts';
import type { Study } from '../../core/study/study.ts';
import type { Job } from './job.ts';
import { storeLogs } from './pacing.ts';

/** Divides evenly among six strategies in one, two or three conditions. */
const PARTICIPANTS = 36;

export const job: Job<Study, string> = {
  mode: 'write',
  async run(context, study) {
    const logs = [...simulateSessions(study, { participants: PARTICIPANTS })];
    return JSON.stringify(await storeLogs(context, study.id, logs, 'simulated'));
  },
};
