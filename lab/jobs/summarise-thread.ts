// The entry of the thread that summarise.ts starts. It answers once, with what it kept of its sessions.
import { parentPort, workerData } from 'node:worker_threads';
import { withDatabase } from '../../db/database.ts';
import { readKept, type ThreadRequest } from './summarise.ts';

const { file, sessions } = workerData as ThreadRequest;
const kept = await withDatabase(file, { mode: 'read' }, (db) =>
  sessions.map((session) => readKept(db, session)),
);
parentPort?.postMessage(kept);
