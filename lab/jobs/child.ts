// The entry of a job's process. It takes a request from runner.ts and runs the job. Then it exits,
// unless it was asked to stay for another.
import { on } from 'node:events';
import { constants, setPriority } from 'node:os';
import { pipeline } from 'node:stream/promises';
import type { AnalysisProgress } from '../../core/api/jobs.ts';
import { messageOf } from '../../core/errors.ts';
import { withDatabase, type Database } from '../../db/database.ts';
import { refusalFor } from '../failures.ts';
import { JOBS, type Job, type JobContext } from './jobs.ts';
import type { JobMessage, JobRequest } from './runner.ts';

const PROGRESS_INTERVAL_MS = 150;

function send(message: JobMessage, then?: () => void): void {
  process.send?.(message, undefined, undefined, then);
}

function contextFor(db: Database): JobContext {
  let reportedAt = -Infinity;

  function progress(update: AnalysisProgress): void {
    if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = performance.now();
    send({ type: 'progress', progress: update });
  }

  return {
    db,
    progress,
    sendPart: (part) => send({ type: 'part', part }),
    output: (chunks) => pipeline(chunks, process.stdout),
  };
}

function lowerPriority(inBackground = false): void {
  const { PRIORITY_LOW, PRIORITY_BELOW_NORMAL } = constants.priority;
  try {
    setPriority(inBackground ? PRIORITY_LOW : PRIORITY_BELOW_NORMAL);
  } catch {
    // Some sandboxes forbid it, and the job runs all the same.
  }
}

async function outcomeOf({ file, name, input }: JobRequest): Promise<JobMessage> {
  try {
    const { mode, inBackground, run } = (await JOBS[name]()) as Job<unknown, unknown>;
    // A job that writes holds the lock that participants wait for, so it must not be slowed.
    if (mode === 'read') lowerPriority(inBackground);
    const result = await withDatabase(file, { mode }, (db) => run(contextFor(db), input));
    return { type: 'result', result };
  } catch (error) {
    const { code, message } = refusalFor(error);
    // The server logs an unexpected error's own text, and does not pass it on.
    return {
      type: 'failure',
      code,
      message: code === 'internal_error' ? messageOf(error) : message,
    };
  }
}

// A server that was killed leaves no job behind.
process.on('disconnect', () => process.exit());
for await (const [request] of on(process, 'message') as AsyncIterable<[JobRequest]>) {
  send(await outcomeOf(request), () => request.stay || process.disconnect());
}
