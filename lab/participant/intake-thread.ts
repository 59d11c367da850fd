// The entry of the thread that intake.ts starts. It stores each upload, and answers with its outcome.
import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../core/errors.ts';
import { createCommitter } from '../../db/committer.ts';
import { limitCache, limitLog, withDatabase } from '../../db/database.ts';
import { refusalFor } from '../failures.ts';
import { receiveEvents, type EventWriter } from './events.ts';
import { CROWD_LOG_PAGES, inOneMessage, type Outcome, type Upload } from './intake.ts';
import { createLogReader } from './large-logs.ts';

const port = parentPort;
if (!port) throw new Error('This module runs only as a thread.');
const answer = inOneMessage<Outcome>((outcomes) => port.postMessage(outcomes));

async function store(writer: EventWriter, { id, credentials, events }: Upload): Promise<void> {
  try {
    answer({ id, ...(await receiveEvents(writer, credentials, events)) });
  } catch (error) {
    const { code, message, details } = refusalFor(error);
    answer({ id, code, details, message: code === 'internal_error' ? messageOf(error) : message });
  }
}

await withDatabase(workerData as string, { mode: 'write' }, async (db) => {
  // Each player's latest page, for a crowd of 10,000.
  limitCache(db, 64_000);
  limitLog(db, CROWD_LOG_PAGES);
  // Without a wait it would never let go of the database, and nobody else could start or withdraw.
  const { write, drained } = createCommitter(db, { waitMs: 1 });
  const writer = { db, write, logReader: createLogReader() };
  port.postMessage([]);
  for await (const [uploads] of on(port, 'message') as AsyncIterable<[Upload[] | null]>) {
    if (uploads === null) break;
    for (const upload of uploads) void store(writer, upload);
  }
  await drained();
});
