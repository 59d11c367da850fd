// Keeps the jobs that the dashboard starts, so that it can ask after them and fetch their results.
import { randomUUID } from 'node:crypto';
import type { JobReply } from '../../core/api/jobs.ts';
import { Refusal } from '../../core/api/errors.ts';
import type { RunOptions } from './runner.ts';

const MAX_RUNNING = 6;
const MAX_FINISHED = 12;

/** Gives its result as JSON text, so that the server never has to parse a large one. */
type Work = (options: RunOptions) => Promise<string>;

/** What is worked out, and from which revision of the data. */
interface CacheKey {
  name: string;
  revision: string;
}

interface TrackedJob extends JobReply {
  study: string;
  key?: CacheKey;
  result: Promise<string>;
  cancel: AbortController;
}

export interface JobTracker {
  /**
   * Work with a `key` is shared, and its result reused, until the revision changes. Newer work
   * then replaces it under the same id, so whoever was asking after it gets the newer result.
   */
  start: (study: string, work: Work, key?: CacheKey) => JobReply;
  status: (job: string) => JobReply;
  studyOf: (job: string) => string;
  /** Waits for the job to end. */
  result: (job: string) => Promise<string>;
  /** Drops every cached result, as it may hold deleted data. */
  clearCache: () => void;
}

const replyOf = ({ job, state, progress }: TrackedJob): JobReply => ({ job, state, progress });

export function createJobTracker(): JobTracker {
  const jobs = new Map<string, TrackedJob>();
  const where = (test: (job: TrackedJob) => boolean): TrackedJob[] =>
    [...jobs.values()].filter(test);

  function drop({ job, cancel }: TrackedJob): void {
    cancel.abort();
    jobs.delete(job);
  }

  function begin(job: string, study: string, work: Work, key?: CacheKey): TrackedJob {
    const cancel = new AbortController();
    const tracked: TrackedJob = {
      job,
      study,
      key,
      cancel,
      state: 'running',
      progress: { stage: 'Starting', done: 0, total: null },
      result: work({ signal: cancel.signal, onProgress: (now) => (tracked.progress = now) }),
    };
    // A failure is not reused, so that asking again tries again.
    void tracked.result.catch(() => delete tracked.key).then(() => (tracked.state = 'done'));
    jobs.set(job, tracked);
    return tracked;
  }

  function start(study: string, work: Work, key?: CacheKey): JobReply {
    const earlier = key && where((one) => one.key?.name === key.name)[0];
    if (earlier && earlier.key?.revision === key.revision) return replyOf(earlier);
    if (earlier) drop(earlier);
    if (where(({ state }) => state === 'running').length >= MAX_RUNNING) {
      throw new Refusal(
        'rate_limited',
        `${MAX_RUNNING} long tasks are under way. Try again when one is done.`,
      );
    }
    const finished = where(({ state }) => state === 'done');
    finished.slice(0, -MAX_FINISHED).forEach(drop);
    return replyOf(begin(earlier?.job ?? randomUUID(), study, work, key));
  }

  function find(job: string): TrackedJob {
    const tracked = jobs.get(job);
    if (tracked) return tracked;
    throw new Refusal('not_found', 'The server no longer has this task. Start it again.');
  }

  return {
    start,
    status: (job) => replyOf(find(job)),
    studyOf: (job) => find(job).study,
    result: (job) => find(job).result,
    clearCache: () => where(({ key }) => key !== undefined).forEach(drop),
  };
}
