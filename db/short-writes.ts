// SQLite has one writer at a time, so long work beside a running server must keep letting go.
import { setTimeout as sleep } from 'node:timers/promises';
import { LOCK_REST_MS } from './committer.ts';
import type { Database } from './database.ts';

const WRITE_MS = 25;

/** Each item is all or nothing. If one fails, those of earlier transactions stay. */
export async function inShortWrites<Item>(
  db: Database,
  items: Iterable<Item>,
  write: (item: Item) => void,
  onProgress?: (done: number) => void,
): Promise<void> {
  const iterator = items[Symbol.iterator]();
  let done = 0;

  function writeSome(): 'more' | 'done' {
    const deadline = performance.now() + WRITE_MS;
    do {
      const next = iterator.next();
      if (next.done) return 'done';
      write(next.value);
      done++;
    } while (performance.now() < deadline);
    return 'more';
  }

  while (db.transaction(writeSome) === 'more') {
    onProgress?.(done);
    await sleep(LOCK_REST_MS);
  }
}
