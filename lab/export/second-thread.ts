// The entry of the thread that two-threads.ts starts. It answers each list of sessions with their rows.
import { on } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { parentPort, workerData } from 'node:worker_threads';
import { TABLE_FORMATS } from '../../analysis/formats/formats.ts';
import type { Session } from '../../core/session.ts';
import { withDatabase } from '../../db/database.ts';
import { readTable, type ThreadRequest } from './two-threads.ts';

const port = parentPort;
if (!port) throw new Error('This module runs only as a thread.');
const request = workerData as ThreadRequest;
const { append } = TABLE_FORMATS[request.format];

await withDatabase(request.file, { mode: 'read' }, async (db) => {
  for await (const [sessions] of on(port, 'message') as AsyncIterable<[Session[] | null]>) {
    if (sessions === null) return;
    port.postMessage(await buffer(append(readTable(db, request, sessions))));
  }
});
