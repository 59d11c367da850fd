// Parsing events and formatting rows keep a core busy, so a second thread takes every other part
// of a large export. Only lists of sessions and finished bytes pass between the two.
import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { TABLE_FORMATS } from '../../analysis/formats/formats.ts';
import type { Session } from '../../core/session.ts';
import type { Database } from '../../db/database.ts';
import { packageFile } from '../../lab/package-files.ts';
import type { Assignment } from './second-thread.ts';
import { studyTable } from './study-tables.ts';

const SESSIONS_A_PART = 20;
/** This many are done before a thread could start. */
export const SESSIONS_WRITTEN_ALONE = 200;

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
  assignment: Assignment,
  sessions: Iterator<Session>,
): AsyncGenerator<string | Uint8Array> {
  const { write, append } = TABLE_FORMATS[assignment.format];
  yield* write(studyTable(db, assignment, take(sessions, SESSIONS_WRITTEN_ALONE)));
  let theirs = take(sessions, SESSIONS_A_PART);
  if (theirs.length === 0) return;

  const thread = new Worker(packageFile('dist/lab/export/second-thread.js'), {
    workerData: assignment,
    execArgv: [],
    // Rows die young, and more room for them would only be more memory.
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
      yield* append(studyTable(db, assignment, ours));
    }
  } finally {
    // It is asked to stop, because terminating it inside a call to SQLite can crash the process.
    thread.postMessage(null);
    await exited;
  }
}
