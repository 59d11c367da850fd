// Parsing events and formatting rows keep a core busy, so a second thread writes every other part
// of a large export. Only lists of sessions and finished bytes pass between the two.
import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { TABLE_FORMATS, type AppendableFormat } from '../../analysis/formats/formats.ts';
import type { Table } from '../../analysis/tables/columns.ts';
import {
  tableOfStudy,
  type SessionReader,
  type TableName,
  type TableOptions,
} from '../../analysis/tables/tables.ts';
import type { Session } from '../../core/session.ts';
import type { Database } from '../../db/database.ts';
import { readReceivedEvents } from '../../db/events.ts';
import { idMask, maskEvent, withoutIds } from '../../core/masking.ts';
import { readParams, readSession } from '../../db/session-reader.ts';
import { packageFile } from '../package-files.ts';

const SESSIONS_A_PART = 20;
/** This many are done before a thread could start. */
export const SESSIONS_WRITTEN_ALONE = 200;

export interface TableRequest extends TableOptions {
  table: TableName;
  /** Also takes a recruiter ID out of the answers and messages that quote it. */
  masked?: boolean;
}

export interface ThreadRequest extends TableRequest {
  /** The database. */
  file: string;
  format: AppendableFormat;
}

function maskedReader(db: Database): SessionReader {
  return {
    stored(session) {
      const stored = readSession(db, session);
      return stored && withoutIds(stored);
    },
    received(session) {
      const mask = idMask({ ...session, params: readParams(db, session.id) });
      const events = readReceivedEvents(db, session.id);
      return events.map((event) => ({ ...event, body: maskEvent(event.body, mask) }));
    },
  };
}

export function readTable(db: Database, request: TableRequest, sessions: Iterable<Session>): Table {
  if (request.masked) return tableOfStudy(request.table, request, sessions, maskedReader(db));
  return tableOfStudy(request.table, request, sessions, {
    stored: (session) => readSession(db, session),
    received: (session) => readReceivedEvents(db, session.id),
  });
}

function take(sessions: Iterator<Session>, count: number): Session[] {
  const taken: Session[] = [];
  while (taken.length < count) {
    const next = sessions.next();
    if (next.done) break;
    taken.push(next.value);
  }
  return taken;
}

export async function* writeOnTwoThreads(
  db: Database,
  request: ThreadRequest,
  sessions: Iterator<Session>,
): AsyncGenerator<string | Uint8Array> {
  const { write, append } = TABLE_FORMATS[request.format];
  yield* write(readTable(db, request, take(sessions, SESSIONS_WRITTEN_ALONE)));
  let theirs = take(sessions, SESSIONS_A_PART);
  if (theirs.length === 0) return;

  const thread = new Worker(packageFile('dist/lab/export/second-thread.js'), {
    workerData: request,
    execArgv: [],
    // Rows are short-lived, so a larger heap for them would only take more memory.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  const exited = new Promise((resolve) => thread.on('exit', resolve));
  const parts = on(thread, 'message') as AsyncIterator<Uint8Array[], never>;
  try {
    thread.postMessage(theirs);
    while (theirs.length > 0) {
      // The thread is always a part ahead, so that neither waits for the other.
      const ours = take(sessions, SESSIONS_A_PART);
      theirs = take(sessions, SESSIONS_A_PART);
      thread.postMessage(theirs);
      yield* (await parts.next()).value;
      yield* append(readTable(db, request, ours));
    }
  } finally {
    // It is asked to stop, because terminating it inside a call to SQLite can crash the process.
    thread.postMessage(null);
    await exited;
  }
}
