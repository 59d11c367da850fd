// The upload queue: every event is stored, then sent until the server has it. It uses no DOM.
import type { SessionEvent, Without } from '../../../core/events.ts';
import type { ErrorReply } from '../../../core/api/errors.ts';
import type { EventsReply } from '../../../core/api/participant.ts';
import { createBackoff, type Delays } from './backoff.ts';
import { bytesOf, firstBatch, MAX_BATCH_BYTES, MAX_BATCH_EVENTS, standInFor } from './batches.ts';
import type { EventStore } from './event-store.ts';
import { mergeLogs } from './merge.ts';
import { send, type Answer, type Connection } from './request.ts';

export type NewEvent = Without<SessionEvent, 'seq'>;

/** After the last three, nothing more is sent. */
export type QueueStatus =
  | 'saved'
  | 'sending'
  | 'retrying'
  | 'unauthorized'
  | 'withdrawn'
  | 'stopped';

export interface QueueOptions {
  connection: Connection;
  session: string;
  store: EventStore;
  /** The server's events, from the reply that started the session. Null if it was not reached. */
  known: readonly SessionEvent[] | null;
  /** Asks the server for its events again, after a conflict. Null if that fails. */
  readLog: () => Promise<SessionEvent[] | null>;
  /** Someone else wrote to the session, and `events()` is now the server's log. */
  onLogReplaced?: () => void;
  onStatus?: (status: QueueStatus) => void;
  delays?: Delays;
}

export interface UploadQueue {
  /** Numbers the event, stores it, and sees that it is sent. */
  add(event: NewEvent): void;
  /** The session's log, sent or not. */
  events(): readonly SessionEvent[];
  status(): QueueStatus;
  /** Resolves once the server has every event, or nothing more will be sent. */
  settled(): Promise<QueueStatus>;
  /** Tries again at once, as when the network is back. */
  wake(): void;
  /** Sends without waiting for the request under way, as when the page is closing. */
  flush(): void;
  stop(): void;
}

/** Another event is stored under our `event`'s number. */
interface Conflict {
  event: SessionEvent;
  /** The last of our events that the server has kept aside. */
  offered: number;
}

export function openQueue(options: QueueOptions): UploadQueue {
  const { connection, session, store } = options;
  const backoff = createBackoff(options.delays);
  let { events, acked } = mergeLogs(options.known, store.load());
  let status: QueueStatus = 'saved';
  let sending: Promise<void> = Promise.resolve();
  let batchSize = MAX_BATCH_EVENTS;
  let conflict: Conflict | null = null;

  const firstSeq = (): number => events[0]?.seq ?? 1;
  const eventsAfter = (seq: number): SessionEvent[] => events.slice(seq + 1 - firstSeq());
  const isBusy = (): boolean => status === 'sending' || status === 'retrying';

  function setStatus(next: QueueStatus): void {
    if (next === status || !(isBusy() || status === 'saved')) return;
    status = next;
    options.onStatus?.(status);
  }

  function post(batch: SessionEvent[]): Promise<Answer<EventsReply>> {
    const body = { events: batch };
    const keepalive = bytesOf(batch) <= MAX_BATCH_BYTES;
    const path = `sessions/${session}/events`;
    return send<EventsReply>(connection, { path, body, proof: 'acked', keepalive });
  }

  // Each step below says whether it got anywhere. If not, the queue waits before the next.

  function acknowledge(reply: EventsReply, batch: SessionEvent[]): boolean {
    if (!Number.isInteger(reply.acked)) return false;
    const before = acked;
    // Events beyond the batch are someone else's. A number that falls means that the server was
    // restored from a backup, and the rest is sent again.
    acked = Math.max(firstSeq() - 1, Math.min(reply.acked, batch.at(-1)?.seq ?? 0));
    conflict = null;
    batchSize = Math.min(batchSize * 2, MAX_BATCH_EVENTS);
    store.acknowledge?.(acked);
    return acked > before;
  }

  function split(batch: SessionEvent[]): boolean {
    batchSize = Math.ceil(batch.length / 2);
    return batch.length > 1;
  }

  function replaceRefused(batch: SessionEvent[], { seq, message }: ErrorReply): boolean {
    const event = batch.length === 1 ? batch[0] : batch.find((each) => each.seq === seq);
    if (!event) return split(batch);
    if (event.type === 'refused') return false;
    const standIn = standInFor(event, message);
    events[event.seq - firstSeq()] = standIn;
    store.put(standIn);
    return true;
  }

  function noteConflict(batch: SessionEvent[], { seq }: ErrorReply): boolean {
    const event = conflict?.event ?? batch.find((each) => each.seq === seq) ?? batch[0];
    if (event) conflict = { event, offered: batch.at(-1)?.seq ?? event.seq };
    return true;
  }

  function handleRefusal(batch: SessionEvent[], error: ErrorReply): boolean {
    switch (error.code) {
      case 'invalid_event':
      case 'too_large':
        return replaceRefused(batch, error);
      case 'seq_conflict':
        return noteConflict(batch, error);
      case 'unauthorized':
      case 'withdrawn':
        setStatus(error.code);
        return true;
      default:
        return false;
    }
  }

  async function adoptServerLog(offered: number): Promise<boolean> {
    const known = await options.readLog();
    if (!known || !isBusy()) return false;
    if (eventsAfter(offered).length > 0) return true;
    store.clear();
    ({ events, acked } = mergeLogs(known, []));
    conflict = null;
    options.onLogReplaced?.();
    return true;
  }

  async function step(): Promise<boolean> {
    const unsent = firstBatch(eventsAfter(conflict?.offered ?? acked), batchSize);
    if (conflict && unsent.length === 0) return adoptServerLog(conflict.offered);

    // Led by the event in conflict, a batch is kept aside, and cannot land in the other's log.
    const answer = await post(conflict ? [conflict.event, ...unsent] : unsent);
    if (!isBusy()) return true;
    if (answer.kind === 'reply') return acknowledge(answer.reply, unsent);
    if (answer.kind === 'refusal') return handleRefusal(unsent, answer.error);
    return answer.overloaded && split(unsent);
  }

  async function sendAll(): Promise<void> {
    // Events of one instant, such as a last move and the trial's end, go in one request.
    await Promise.resolve();
    while (isBusy() && eventsAfter(acked).length > 0) {
      if (await step()) {
        backoff.reset();
        setStatus('sending');
      } else if (isBusy()) {
        setStatus('retrying');
        await backoff.wait();
      }
    }
    setStatus('saved');
  }

  function startSending(): void {
    if (status !== 'saved' || eventsAfter(acked).length === 0) return;
    status = 'sending';
    sending = sendAll();
  }

  startSending();
  return {
    add(fields) {
      const event = { seq: firstSeq() + events.length, ...fields };
      store.put(event);
      events.push(event);
      startSending();
    },
    events: () => events,
    status: () => status,
    async settled() {
      while (isBusy()) await sending;
      return status;
    },
    wake: () => backoff.reset(),
    flush() {
      if (isBusy() && !conflict) void post(firstBatch(eventsAfter(acked), batchSize));
    },
    stop() {
      setStatus('stopped');
      backoff.reset();
    },
  };
}
