// Removing the traces of deleted data, in two steps. Emptying the write-ahead log is quick, and is
// done at once. Rewriting the file, for the odd stray copy of a row, locks it for about a second
// in every 100 MB: that waits until nobody is playing, and gives way to anyone who comes.
import { messageOf } from '../core/errors.ts';
import type { Committer } from '../db/committer.ts';
import { emptyLog, freeBytes, isSmall, rewrite, sizeOf, type Database } from '../db/database.ts';
import { closeScrubRequests, latestScrubRequest } from '../db/deletion.ts';
import { latestPlay } from '../db/progress.ts';
import type { JobRunner } from './jobs/runner.ts';

const QUIET_MS = 30_000;
const RETRY_MS = 1000;
/** The rest after a rewrite is this many times as long as it took, or as it ran before it failed. */
const REST_FACTOR = 20;
/** A rewrite makes two copies of the file: a temporary one, and one in the log. */
const ROOM_FACTOR = 2.2;

export interface Scrubber {
  /** Call after a deletion. Settles when all that can be done at once has been. */
  request: () => Promise<void>;
  /** For the dashboard. Null if no trace is left. */
  warning: () => string | null;
  /** Ends every job, and makes a last try, whoever was playing. */
  stop: () => Promise<void>;
}

export interface ScrubberParts {
  db: Database;
  committer: Committer;
  jobs: JobRunner;
  isLost: () => boolean;
  log: (message: string) => void;
}

export function createScrubber({ db, committer, jobs, isLost, log }: ScrubberParts): Scrubber {
  /** The latest requests that each step has dealt with. */
  const done = { emptied: 0, rewritten: 0 };
  let restUntil = 0;
  let lastFailure = '';
  let isStopping = false;
  let running: Promise<void> | null = null;

  const roomNeeded = (): number => sizeOf(db) * ROOM_FACTOR;

  function mayRewrite(): boolean {
    if (freeBytes(db) < roomNeeded()) return false;
    if (isStopping) return true;
    return (
      performance.now() >= restUntil && (isSmall(db) || Date.now() - latestPlay(db) > QUIET_MS)
    );
  }

  async function rewriteUpTo(request: number): Promise<void> {
    const started = performance.now();
    const wanted = new AbortController();
    const stopListening = committer.onLocked(() => wanted.abort());
    try {
      if (isSmall(db)) rewrite(db);
      else await jobs.run('rewrite', null, { signal: wanted.signal });
      done.rewritten = request;
    } catch (error) {
      if (!wanted.signal.aborted) noteFailure(error);
    } finally {
      stopListening();
      restUntil = performance.now() + (performance.now() - started) * REST_FACTOR;
      // Even a rewrite that was cut short leaves a copy in the log.
      done.emptied = 0;
    }
  }

  async function advance(): Promise<void> {
    const request = latestScrubRequest(db);
    if (request === null || isLost()) return;
    // While a download keeps the log from being emptied, each rewrite would add a whole copy to it.
    if (done.rewritten < request && mayRewrite() && emptyLog(db)) await rewriteUpTo(request);
    if (done.emptied < request && emptyLog(db)) done.emptied = request;
    if (Math.min(done.emptied, done.rewritten) >= request)
      await committer.write(() => closeScrubRequests(db, request));
  }

  function noteFailure(error: unknown): void {
    const message = `Deleted data could not be wiped from the file yet, and will be: ${messageOf(error)}`;
    if (message !== lastFailure) log(message);
    lastFailure = message;
  }

  function run(): Promise<void> {
    return (running ??= advance()
      .catch(noteFailure)
      .finally(() => (running = null)));
  }

  const timer = setInterval(() => void run(), RETRY_MS).unref();
  return {
    async request() {
      if (!isSmall(db)) return void run();
      await running;
      await run();
    },
    warning() {
      if (isLost() || latestScrubRequest(db) === null) return null;
      const due =
        'Deleted data is gone from every table, but a rewrite of the database file is due, to remove any stray copies.';
      return freeBytes(db) < roomNeeded()
        ? `${due} It needs ${Math.ceil(roomNeeded() / 1e6)} MB free on the disk.`
        : `${due} It runs once nobody is playing or downloading, or when the server is stopped.`;
    },
    async stop() {
      clearInterval(timer);
      await running;
      // A job that still reads, such as a search for damage, would keep the log from being emptied.
      await jobs.stop();
      await running;
      isStopping = true;
      await run();
    },
  };
}
