// Commits the writes of many requests together, so that they share one sync to disk. Each write's
// promise settles only after that sync: success is never reported for anything less.
import type { Database } from './database.ts';
import { sqliteCodeOf } from './driver.ts';

const LOCK_PATIENCE_MS = 2000;
const LOCK_RETRY_MS = 4;
/** A writer that rests this long lets in any other that found the database locked. */
export const LOCK_REST_MS = 3 * LOCK_RETRY_MS;

export interface Committer {
  /** `work` is all or nothing, and its failure does not affect the others. */
  write: <Result>(work: () => Result) => Promise<Result>;
  /** Tells `listener` whenever a write finds the database locked. Returns how to stop that. */
  onLocked: (listener: () => void) => () => void;
  /** Settles when no write is waiting. */
  drained: () => Promise<void>;
}

interface Write {
  queuedAt: number;
  /** Does the work, and returns how to tell the caller once it is on disk. */
  run: () => () => void;
  reject: (error: unknown) => void;
}

export interface CommitterOptions {
  /** Runs before and after each commit. If it throws, none of the writes counts as done. */
  confirm?: () => void;
  /** How long the first write of a batch waits for others. By default, to the end of this turn. */
  waitMs?: number;
}

export function createCommitter(
  db: Database,
  { confirm, waitMs }: CommitterOptions = {},
): Committer {
  // SQLite's own waiting would block the thread, and with it every other request.
  db.connection.pragma('busy_timeout = 0');
  const lockListeners = new Set<() => void>();
  let queue: Write[] = [];
  let latest: Promise<unknown> = Promise.resolve();

  function runAlone({ run, reject }: Write): () => void {
    try {
      return db.transaction(run);
    } catch (error) {
      // A full disk can make SQLite roll back the whole batch.
      if (!db.connection.inTransaction) throw error;
      return () => reject(error);
    }
  }

  function commit(): void {
    const batch = queue;
    queue = [];
    try {
      confirm?.();
      const outcomes = db.transaction(() => batch.map(runAlone));
      confirm?.();
      for (const settle of outcomes) settle();
    } catch (error) {
      const isLocked = sqliteCodeOf(error)?.startsWith('SQLITE_BUSY') ?? false;
      if (isLocked) for (const listener of lockListeners) listener();
      for (const failed of batch) {
        if (isLocked && performance.now() - failed.queuedAt < LOCK_PATIENCE_MS) queue.push(failed);
        else failed.reject(error);
      }
      if (queue.length > 0) setTimeout(commit, LOCK_RETRY_MS);
    }
  }

  function write<Result>(work: () => Result): Promise<Result> {
    const written = new Promise<Result>((resolve, reject) => {
      const run = (): (() => void) => {
        const result = work();
        return () => resolve(result);
      };
      if (queue.push({ queuedAt: performance.now(), run, reject }) > 1) return;
      if (waitMs) setTimeout(commit, waitMs);
      else setImmediate(commit);
    });
    latest = written;
    return written;
  }

  async function drained(): Promise<void> {
    await Promise.allSettled([latest]);
  }

  function onLocked(listener: () => void): () => void {
    lockListeners.add(listener);
    return () => lockListeners.delete(listener);
  }

  return { write, onLocked, drained };
}
