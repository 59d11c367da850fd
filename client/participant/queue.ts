// The upload queue: every event is stored, then sent until the server has it. It uses no DOM.
import type { ErrorReply } from '../../core/api/errors.ts';
import type { EventsReply } from '../../core/api/participant.ts';
import type { EventOf, SessionEvent, Without } from '../../core/events.ts';
import {
  bytesOf,
  createBackoff,
  cutToFit,
  send,
  type Connection,
  type Delays,
  type RequestResult,
} from './api.ts';

export type NewEvent = Without<SessionEvent, 'seq'>;

/** After the last three, nothing more is sent. */
export type QueueStatus =
  | 'saved'
  | 'sending'
  | 'retrying'
  | 'unauthorized'
  | 'withdrawn'
  | 'stopped';

/**
 * Keeps one session's events through a reload. It is synchronous, so an event is in it before the
 * page can go away, and it never throws.
 */
export interface EventStore {
  /** In order of `seq`. */
  load(): SessionEvent[];
  /** Replaces any event with the same `seq`. */
  put(event: SessionEvent): void;
  /** The server has the events up to `seq`, so a store that is short of room may drop them. */
  acknowledge?(seq: number): void;
  clear(): void;
}

export interface QueueOptions {
  connection: Connection;
  session: string;
  store: EventStore;
  /** The server's events, from the reply that started the session. Null if it was not reached. */
  serverEvents: readonly SessionEvent[] | null;
  /**
   * Starts the session again, which rebuilds one that a restore has lost, and gives the server's
   * events. Null if the server was not reached.
   */
  readLog: () => Promise<SessionEvent[] | 'refused' | null>;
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
  /** Sends the last event again, and then whatever the reply shows that the server has lost. */
  recheck(): void;
  /** Tries again at once, as when the network is back. */
  wake(): void;
  /** Sends without waiting for the request under way, as when the page is closing. */
  flush(): void;
  stop(): void;
}

/** The server has someone else's event under the number of our `event`. */
interface Conflict {
  event: SessionEvent;
  /** The last of our events that the server has kept aside. */
  offered: number;
}

const MAX_BATCH_EVENTS = 200;
/** Browsers let requests outlive a page only up to 64 kB in all. */
const MAX_BATCH_BYTES = 30_000;
/** A pick-up is nearly always followed by its move. Sending the two together halves the requests. */
export const PICKUP_WAIT_MS = 2000;

/** As many of the first events as fit, and always at least one. */
function firstBatch(events: readonly SessionEvent[], maxEvents: number): SessionEvent[] {
  const batch: SessionEvent[] = [];
  let bytes = 0;
  for (const event of events.slice(0, maxEvents)) {
    bytes += bytesOf(event) + 1;
    if (bytes > MAX_BATCH_BYTES && batch.length > 0) break;
    batch.push(event);
  }
  return batch;
}

/**
 * What takes a refused event's place, so that the log has no gap. A full session refuses that too,
 * and gets one without the original. Null if there is no smaller one.
 */
function standInFor(event: SessionEvent, reason: string): EventOf<'refused'> | null {
  if (event.type === 'refused') return event.original === '' ? null : { ...event, original: '' };
  return {
    seq: event.seq,
    type: 'refused',
    refused_type: cutToFit(event.type),
    reason: cutToFit(reason),
    original: cutToFit(JSON.stringify(event)),
  };
}

interface Log {
  /** Without gaps. It starts at 1 unless the server's part is unknown. */
  events: SessionEvent[];
  acked: number;
}

/** The stored events from `seq` up to the first gap. */
function runFrom(seq: number, stored: readonly SessionEvent[]): SessionEvent[] {
  const later = stored.filter((event) => event.seq >= seq);
  return later.filter((event, index) => event.seq === seq + index);
}

/** The stored events after the last gap. */
function lastRun(stored: readonly SessionEvent[]): SessionEvent[] {
  const lastSeq = stored.at(-1)?.seq ?? 0;
  return stored.filter((event, index) => event.seq === lastSeq - (stored.length - 1 - index));
}

/**
 * Joins the server's events, or null if they are unknown, with the stored ones. A stored event
 * that differs from the server's counts as unsent, so that the server is offered it too.
 */
export function mergeLogs(
  serverEvents: readonly SessionEvent[] | null,
  stored: readonly SessionEvent[],
): Log {
  if (serverEvents === null) {
    const events = lastRun(stored);
    return { events, acked: (events[0]?.seq ?? 1) - 1 };
  }
  const differing = stored.find(
    (event) =>
      event.seq <= serverEvents.length &&
      JSON.stringify(event) !== JSON.stringify(serverEvents[event.seq - 1]),
  );
  const acked = differing ? differing.seq - 1 : serverEvents.length;
  return { events: [...serverEvents.slice(0, acked), ...runFrom(acked + 1, stored)], acked };
}

export function openQueue(options: QueueOptions): UploadQueue {
  const { connection, session, store } = options;
  const backoff = createBackoff(options.delays);
  let { events, acked } = mergeLogs(options.serverEvents, store.load());
  let status: QueueStatus = 'saved';
  let sending: Promise<void> = Promise.resolve();
  let batchSize = MAX_BATCH_EVENTS;
  let conflict: Conflict | null = null;
  /** Resolves when the latest event, if it is a pick-up, has waited long enough for its move. */
  let pickupWait: Promise<void> | undefined;
  let endPickupWait: (() => void) | undefined;

  const firstSeq = (): number => events[0]?.seq ?? 1;
  const eventsAfter = (seq: number): SessionEvent[] => events.slice(seq + 1 - firstSeq());
  const isBusy = (): boolean => status === 'sending' || status === 'retrying';

  function setStatus(next: QueueStatus): void {
    if (next === status || !(isBusy() || status === 'saved')) return;
    status = next;
    options.onStatus?.(status);
  }

  function post(batch: SessionEvent[]): Promise<RequestResult<EventsReply>> {
    const body = { events: batch };
    const keepalive = bytesOf(batch) <= MAX_BATCH_BYTES;
    const path = `sessions/${session}/events`;
    return send<EventsReply>(connection, { path, body, expects: 'acked', keepalive });
  }

  // The functions from here to `sendNext` return whether they made progress. If not, the queue waits.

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
    const standIn = standInFor(event, message);
    if (!standIn) return false;
    events[event.seq - firstSeq()] = standIn;
    store.put(standIn);
    return true;
  }

  function noteConflict(batch: SessionEvent[], { seq }: ErrorReply): boolean {
    const event = conflict?.event ?? batch.find((each) => each.seq === seq) ?? batch[0];
    if (event) conflict = { event, offered: batch.at(-1)?.seq ?? event.seq };
    return true;
  }

  /** The key opens nothing: either for good, or until the session has been rebuilt. */
  async function startAgain(): Promise<boolean> {
    const serverEvents = await options.readLog();
    if (serverEvents === 'refused') setStatus('unauthorized');
    // Even after a rebuilding the queue waits, so that no server can send it round in circles.
    return !isBusy();
  }

  function handleRefusal(batch: SessionEvent[], error: ErrorReply): boolean | Promise<boolean> {
    switch (error.code) {
      case 'invalid_event':
      case 'too_large':
        return replaceRefused(batch, error);
      case 'seq_conflict':
        return noteConflict(batch, error);
      case 'unauthorized':
        return startAgain();
      case 'withdrawn':
        setStatus(error.code);
        return true;
      default:
        return false;
    }
  }

  async function adoptServerLog(offered: number): Promise<boolean> {
    const serverEvents = await options.readLog();
    if (serverEvents === 'refused') setStatus('unauthorized');
    if (!Array.isArray(serverEvents) || !isBusy()) return false;
    if (eventsAfter(offered).length > 0) return true;
    store.clear();
    ({ events, acked } = mergeLogs(serverEvents, []));
    conflict = null;
    options.onLogReplaced?.();
    return true;
  }

  async function sendNext(): Promise<boolean> {
    const unsent = firstBatch(eventsAfter(conflict?.offered ?? acked), batchSize);
    if (conflict && unsent.length === 0) return adoptServerLog(conflict.offered);

    // The server sets aside a batch that starts with a conflict, so ours cannot mix with the other's.
    const result = await post(conflict ? [conflict.event, ...unsent] : unsent);
    if (!isBusy()) return true;
    if (result.kind === 'reply') return acknowledge(result.reply, unsent);
    if (result.kind === 'refusal') return handleRefusal(unsent, result.error);
    return result.overloaded && split(unsent);
  }

  async function sendAll(): Promise<void> {
    // Events of one instant, such as a last move and the trial's end, go in one request.
    await Promise.resolve();
    while (isBusy() && eventsAfter(acked).length > 0) {
      if (eventsAfter(acked).length === 1) await pickupWait;
      if (isBusy() && (await sendNext())) {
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

  function waitForMove(): Promise<void> {
    return new Promise((resolve) => {
      endPickupWait = resolve;
      setTimeout(resolve, PICKUP_WAIT_MS);
    });
  }

  startSending();
  return {
    add(fields) {
      const event = { seq: firstSeq() + events.length, ...fields };
      store.put(event);
      events.push(event);
      endPickupWait?.();
      if (event.type === 'pickup') pickupWait = waitForMove();
      startSending();
    },
    events: () => events,
    status: () => status,
    async settled() {
      endPickupWait?.();
      while (isBusy()) await sending;
      return status;
    },
    recheck() {
      if (status !== 'saved' || events.length === 0) return;
      acked--;
      startSending();
    },
    wake: () => backoff.reset(),
    flush() {
      if (isBusy() && !conflict) void post(firstBatch(eventsAfter(acked), batchSize));
    },
    stop() {
      setStatus('stopped');
      endPickupWait?.();
      backoff.reset();
    },
  };
}
