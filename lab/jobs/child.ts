// The entry of a job's process.
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '../../core/errors.ts';
import { withDatabase } from '../../db/database.ts';
import { refusalFor } from '../failures.ts';
import type { Job, JobContext, JobMessage, JobRequest } from './job.ts';
import { JOBS, type JobName } from './jobs.ts';

function send(message: JobMessage, then?: () => void): void {
  process.send?.(message, undefined, undefined, then);
}

function yieldToParticipants(): void {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // Some sandboxes forbid it, and the job runs all the same.
  }
}

async function outcomeOf({ file, name, input }: JobRequest): Promise<JobMessage> {
  try {
    const { job } = (await JOBS[name as JobName]()) as { job: Job<unknown, unknown> };
    // A job that writes holds the lock that participants wait for, so it must not be slowed.
    if (job.mode === 'read') yieldToParticipants();
    const context: Omit<JobContext, 'db'> = {
      progress: (update) => send({ type: 'progress', update }),
      output: (chunks) => pipeline(chunks, process.stdout),
    };
    const result = await withDatabase(file, job, (db) => job.run({ db, ...context }, input));
    return { type: 'result', result };
  } catch (error) {
    return { type: 'failure', code: refusalFor(error).code, message: messageOf(error) };
  }
}

// A server that was killed leaves no job behind.
process.on('disconnect', () => process.exit());
const [request] = (await once(process, 'message')) as [JobRequest];
send(await outcomeOf(request), () => process.disconnect());
