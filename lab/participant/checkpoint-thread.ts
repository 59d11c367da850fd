// The entry of the thread that copies a crowd's writes from the write-ahead log into the file.
// It makes one checkpoint for each message, and answers when it is ready for the next.
import { on } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { checkpoint, withDatabase } from '../../db/database.ts';

/** Lets a writer make the last, short checkpoint, after which the log starts afresh. */
const REST_MS = 10;

const port = parentPort;
if (!port) throw new Error('This module runs only as a thread.');

await withDatabase(workerData as string, { mode: 'write' }, async (db) => {
  for await (const [request] of on(port, 'message') as AsyncIterable<['checkpoint' | null]>) {
    if (request === null) break;
    checkpoint(db);
    await sleep(REST_MS);
    port.postMessage('done');
  }
});
