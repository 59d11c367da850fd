import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../core/errors.ts';
import type { Database } from '../db/database.ts';
import { needsScrub } from '../db/deletion.ts';
import type { JobRunner } from './jobs/runner.ts';

// A scrub rewrites the file and holds up writes meanwhile. Resting this many times as long as it
// took keeps a run of withdrawals from taking more than a twentieth of the server's time.
const REST_FACTOR = 20;
const RETRY_MS = 30_000;
const REPLY_PATIENCE_MS = 5000;

export interface Scrubber {
  request: () => Promise<void>;
  stop: () => Promise<void>;
}

/** Removes the traces of deleted data from the file, one scrub at a time, until none is due. */
export function createScrubber(
  db: Database,
  jobs: JobRunner,
  log: (message: string) => void,
): Scrubber {
  const stopping = new AbortController();
  let running: Promise<void> | null = null;
  let notBefore = 0;

  async function scrubOnce(): Promise<void> {
    const tookMs = await jobs.run('scrub', null).catch((error: unknown) => {
      log(`Deleted data could not be wiped from the file yet, and will be: ${messageOf(error)}`);
      return null;
    });
    notBefore = performance.now() + (tookMs === null ? RETRY_MS : tookMs * REST_FACTOR);
  }

  async function scrubWhileDue(): Promise<void> {
    do {
      // Stopping cuts the rest short, for one last try.
      await sleep(Math.max(0, notBefore - performance.now()), null, stopping).catch(() => null);
      await scrubOnce();
    } while (!stopping.signal.aborted && needsScrub(db));
    running = null;
  }

  function start(): void {
    if (!running && needsScrub(db)) running = scrubWhileDue();
  }

  start();
  return {
    async request() {
      start();
      await Promise.race([running, sleep(REPLY_PATIENCE_MS, null, { ref: false })]);
    },
    async stop() {
      stopping.abort();
      await running;
    },
  };
}
