// The entry of the thread that writes every other part of a large export.
import { on } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { parentPort, workerData } from 'node:worker_threads';
import { TABLE_FORMATS } from '../../analysis/formats/formats.ts';
import type { Session } from '../../core/session.ts';
import { withDatabase } from '../../db/database.ts';
import { studyTable, type TableRequest } from './study-tables.ts';

export interface Assignment extends TableRequest {
  file: string;
  format: 'csv' | 'jsonl';
}

const port = parentPort;
if (!port) throw new Error('This module runs only as a thread.');
const assignment = workerData as Assignment;

await withDatabase(assignment.file, { mode: 'read' }, async (db) => {
  for await (const [sessions] of on(port, 'message') as AsyncIterable<[Session[] | null]>) {
    if (sessions === null) return;
    port.postMessage(
      await buffer(TABLE_FORMATS[assignment.format].append(studyTable(db, assignment, sessions))),
    );
  }
});
