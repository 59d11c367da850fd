// Storing a batch of events takes about as long as the HTTP around it. So while a crowd is playing,
// a second thread stores them, with the same code, and the two halves run side by side. A lab that
// never has a crowd never starts that thread.
import { Worker } from 'node:worker_threads';
import { Refusal } from '../../core/api/errors.ts';
import type { EventsReply } from '../../core/api/participant.ts';
import { messageOf } from '../../core/errors.ts';
import type { SessionEvent } from '../../core/events.ts';
import type { Lab } from '../lab.ts';
import { packageFile } from '../package-files.ts';
import { receiveEvents, type EventWriter } from './events.ts';
import type { Credentials } from './session.ts';

/** Requests a second: about 1,500 people. One thread answers these with time to spare. */
const CROWD = 1000;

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

function startThread({ db, health, log }: IntakeLab): Intake & { isReady: () => boolean } {
  const thread = new Worker(packageFile('dist/lab/participant/intake-thread.js'), {
    workerData: db.file,
    execArgv: [],
  });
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
    if (health.isLost()) failAll('The server has lost its database file. Try again later.');
    for (const outcome of outcomes) waiting.get(outcome.id)?.(outcome);
  });
  thread.on('error', (error) =>
    log(`Events are stored on one thread from now on: ${messageOf(error)}`),
  );
  const exited = new Promise((resolve) => thread.on('exit', resolve)).then(() =>
    failAll('The events may not have been stored. Send them again.'),
  );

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
    close() {
      // It is asked to stop, because terminating it inside a call to SQLite can crash the process.
      thread.postMessage(null);
      return exited;
    },
  };
}

export function createIntake(lab: IntakeLab, crowd = CROWD): Intake {
  let thread: ReturnType<typeof startThread> | undefined;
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
      if (isCrowded()) {
        if (!thread && !lab.health.isLost()) thread = startThread(lab);
        if (thread?.isReady()) return thread.receive(credentials, events);
      }
      return receiveEvents(lab, credentials, events);
    },
    close: async () => thread?.close(),
  };
}
