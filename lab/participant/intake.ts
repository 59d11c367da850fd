// Storing a batch of events takes about as long as the HTTP around it. So while a crowd is playing,
// a second thread stores them, with the same code, and a third makes SQLite's checkpoints, each of
// which would hold up every write. A lab that never has a crowd starts neither.
import { Worker } from 'node:worker_threads';
import { Refusal } from '../../core/api/errors.ts';
import type { EventsReply } from '../../core/api/participant.ts';
import { messageOf } from '../../core/errors.ts';
import type { SessionEvent } from '../../core/events.ts';
import { limitLog } from '../../db/database.ts';
import type { Lab } from '../lab.ts';
import { packageFile } from '../package-files.ts';
import { receiveEvents, type EventWriter } from './events.ts';
import type { Credentials } from './session.ts';

/** Requests a second: about 1,500 people. One thread answers these with time to spare. */
const CROWD = 1000;
/** About 80 MB. By then the third thread has copied nearly all of it. */
export const CROWD_LOG_PAGES = 20_000;

export interface Upload {
  id: number;
  credentials: Credentials;
  events: readonly SessionEvent[];
}

export type Outcome = { id: number } & (
  | EventsReply
  | Pick<Refusal, 'code' | 'message' | 'details'>
);

export interface Intake {
  /** Settles once the events are on disk. */
  receive: (credentials: Credentials, events: readonly SessionEvent[]) => Promise<EventsReply>;
  close: () => Promise<void>;
}

type IntakeLab = EventWriter & Pick<Lab, 'health' | 'log'>;

/** Gathers the items of one turn of the event loop, as a message costs far more than an item. */
export function inOneMessage<Item>(post: (items: Item[]) => void): (item: Item) => void {
  const items: Item[] = [];
  return (item) => {
    if (items.push(item) === 1) setImmediate(() => post(items.splice(0)));
  };
}

interface Thread {
  thread: Worker;
  exited: Promise<unknown>;
  close: () => Promise<void>;
}

function startThread({ db, log }: IntakeLab, name: 'intake' | 'checkpoint'): Thread {
  const thread = new Worker(packageFile(`dist/lab/participant/${name}-thread.js`), {
    workerData: db.file,
    execArgv: [],
  });
  thread.on('error', (error) =>
    log(`The server goes on without its ${name} thread: ${messageOf(error)}`),
  );
  const exited = new Promise((resolve) => thread.on('exit', resolve));
  return {
    thread,
    exited,
    async close() {
      // It is asked to stop, because terminating it inside a call to SQLite can crash the process.
      thread.postMessage(null);
      await exited;
    },
  };
}

function startCheckpoints(lab: IntakeLab): Pick<Thread, 'close'> & { request: () => void } {
  const { thread, exited, close } = startThread(lab, 'checkpoint');
  let isBusy = false;
  thread.on('message', () => (isBusy = false));
  limitLog(lab.db, CROWD_LOG_PAGES);
  const restored = exited.then(() => limitLog(lab.db));
  return {
    request() {
      if (isBusy || lab.health.isLost()) return;
      isBusy = true;
      thread.postMessage('checkpoint');
    },
    close: () => close().then(() => restored),
  };
}

function startWriter(lab: IntakeLab): Intake & { isReady: () => boolean } {
  const { thread, exited, close } = startThread(lab, 'intake');
  const send = inOneMessage<Upload>((uploads) => thread.postMessage(uploads));
  const waiting = new Map<number, (outcome: Outcome) => void>();
  let isReady = false;
  let lastId = 0;

  function failAll(message: string): void {
    isReady = false;
    for (const [id, settle] of waiting)
      settle({ id, code: 'storage_unavailable', message, details: {} });
  }

  // Its first message, an empty one, says that it has opened the database.
  thread.on('message', (outcomes: Outcome[]) => {
    isReady = true;
    if (lab.health.isLost()) failAll('The server has lost its database file. Try again later.');
    for (const outcome of outcomes) waiting.get(outcome.id)?.(outcome);
  });
  void exited.then(() => failAll('The events may not have been stored. Send them again.'));

  return {
    isReady: () => isReady,
    receive: (credentials, events) =>
      new Promise((resolve, reject) => {
        const id = ++lastId;
        waiting.set(id, (outcome) => {
          waiting.delete(id);
          if ('acked' in outcome) resolve({ acked: outcome.acked });
          else reject(new Refusal(outcome.code, outcome.message, outcome.details));
        });
        send({ id, credentials, events });
      }),
    close,
  };
}

export function createIntake(lab: IntakeLab, crowd = CROWD): Intake {
  let writer: ReturnType<typeof startWriter> | undefined;
  let checkpoints: ReturnType<typeof startCheckpoints> | undefined;
  const counts = { second: 0, now: 0, before: 0 };

  function isCrowded(): boolean {
    const second = Math.floor(performance.now() / 1000);
    if (second !== counts.second)
      Object.assign(counts, {
        second,
        now: 0,
        before: second === counts.second + 1 ? counts.now : 0,
      });
    return Math.max(++counts.now, counts.before) > crowd;
  }

  return {
    receive(credentials, events) {
      checkpoints?.request();
      if (isCrowded()) {
        if (!writer && !lab.health.isLost()) {
          writer = startWriter(lab);
          checkpoints = startCheckpoints(lab);
        }
        if (writer?.isReady()) return writer.receive(credentials, events);
      }
      return receiveEvents(lab, credentials, events);
    },
    async close() {
      await Promise.all([writer?.close(), checkpoints?.close()]);
    },
  };
}
