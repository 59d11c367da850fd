// The append-only log. Batches may come twice, overlap or overtake each other, and end as one log.
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../core/api/errors.ts';
import type { SessionEvent } from '../core/events.ts';
import { LIMITS } from '../core/limits.ts';
import { isTrialEvent } from '../core/trial/replay.ts';
import type { ReceivedEvent, Session } from '../core/session.ts';
import type { Database } from './database.ts';

export const MAX_SESSION_BYTES = LIMITS.bytesPerSession + LIMITS.spareBytes;

/** What taking in events needs to know of a session. */
export interface LogState extends Pick<
  Session,
  'id' | 'code' | 'status' | 'acked' | 'bytes' | 'last_trial' | 'erased_at'
> {
  highest_seq: number;
  /** The number of pegs of each trial, as one digit each. */
  trial_pegs: string;
}

export interface Appended {
  acked: number;
  /** The highest trial that the log now has an event of. */
  lastTrial: number;
  /** The events that the log did not have. */
  added: SessionEvent[];
  /** Each `seq` under which the log, or the batch itself, has a different event. */
  conflicts: number[];
}

type LogRow = [number, Session['status'], number, number, number, number | null, number, string];

/** With a `keyHash`, only if that is the session's key. */
export function findLogState(db: Database, code: string, keyHash?: Buffer): LogState | undefined {
  // Every upload comes through here, and the driver is slow to build an object.
  const row = db
    .sql<LogRow>(
      `SELECT id, status, acked, bytes, last_trial, erased_at, highest_seq, trial_pegs
       FROM sessions WHERE code = ? AND key_hash = coalesce(?, key_hash)`,
    )
    .raw()
    .get(code, keyHash ?? null);
  if (!row) return undefined;
  const [id, status, acked, bytes, last_trial, erased_at, highest_seq, trial_pegs] = row;
  return { id, code, status, acked, bytes, last_trial, erased_at, highest_seq, trial_pegs };
}

function storedBody(db: Database, log: LogState, seq: number): string | undefined {
  if (seq > log.highest_seq) return undefined;
  return db
    .sql<string>('SELECT body FROM events WHERE session = ? AND seq = ?')
    .pluck()
    .get(log.id, seq);
}

/** The order of an event's fields does not make it another event. */
function isSame(body: string, other: string): boolean {
  return body === other || isDeepStrictEqual(JSON.parse(body), JSON.parse(other));
}

/** The session's size with one more event. Throws if there is no room for it. */
function sizeWith(bytes: number, seq: number, body: string): number {
  const size = Buffer.byteLength(body);
  const limit = size > LIMITS.smallEventBytes ? LIMITS.bytesPerSession : MAX_SESSION_BYTES;
  if (bytes + size <= limit) return bytes + size;
  throw new Refusal(
    'too_large',
    `Event ${seq} is over the limit of ${LIMITS.bytesPerSession / 1e6} MB a session.`,
    { seq },
  );
}

function setAside(db: Database, log: LogState, events: SessionEvent[]): void {
  const kept =
    db.sql<number>('SELECT count(*) FROM set_aside_events WHERE session = ?').pluck().get(log.id) ??
    0;
  const insert = db.sql(
    'INSERT OR IGNORE INTO set_aside_events (session, seq, body, received_at) VALUES (?, ?, ?, ?)',
  );
  let { bytes } = log;
  for (const event of events.slice(0, Math.max(0, LIMITS.eventsPerSession - kept))) {
    const body = JSON.stringify(event);
    const isNew = insert.run(log.id, event.seq, body, Date.now()).changes > 0;
    if (isNew) bytes = sizeWith(bytes, event.seq, body);
  }
  db.sql('UPDATE sessions SET bytes = ? WHERE id = ?').run(bytes, log.id);
}

/**
 * A conflict means that the browser played on from another position than the log has. Its moves
 * would be scored on the wrong board, so everything new in its batch is set aside.
 */
export function appendEvents(
  db: Database,
  log: LogState,
  events: readonly SessionEvent[],
): Appended {
  const bodies = new Map<number, string>();
  const added: SessionEvent[] = [];
  const conflicting: SessionEvent[] = [];
  for (const event of events) {
    const body = JSON.stringify(event);
    const earlier = bodies.get(event.seq) ?? storedBody(db, log, event.seq);
    if (earlier === undefined) {
      bodies.set(event.seq, body);
      added.push(event);
    } else if (!isSame(body, earlier)) conflicting.push(event);
  }
  if (conflicting.length > 0) setAside(db, log, [...conflicting, ...added]);
  if (conflicting.length > 0 || added.length === 0) {
    const conflicts = conflicting.map(({ seq }) => seq);
    return { acked: log.acked, lastTrial: log.last_trial, added: [], conflicts };
  }

  const now = Date.now();
  let { highest_seq: highestSeq, bytes } = log;
  for (const [seq, body] of bodies) {
    bytes = sizeWith(bytes, seq, body);
    db.sql('INSERT INTO events (session, seq, received_at, body) VALUES (?, ?, ?, ?)').run(
      log.id,
      seq,
      now,
      body,
    );
    highestSeq = Math.max(highestSeq, seq);
  }
  let acked = log.acked;
  while (bodies.has(acked + 1) || storedBody(db, log, acked + 1) !== undefined) acked++;
  const lastTrial = added.reduce(
    (last, event) => Math.max(last, isTrialEvent(event) ? event.trial : 0),
    log.last_trial,
  );
  db.sql(
    `UPDATE sessions SET acked = ?, highest_seq = ?, bytes = ?, last_trial = ?, last_seen_at = ?
     WHERE id = ?`,
  ).run(acked, highestSeq, bytes, lastTrial, now, log.id);
  return { acked, lastTrial, added, conflicts: [] };
}

/** A session from before the size limit may hold more than fits in one string. */
function readOneByOne(db: Database, session: number, maxBytes: number): SessionEvent[] {
  const bodies = db.sql<string>('SELECT body FROM events WHERE session = ? ORDER BY seq').pluck();
  const events: SessionEvent[] = [];
  let bytes = 0;
  for (const body of bodies.iterate(session)) {
    bytes += Buffer.byteLength(body);
    if (bytes > maxBytes) break;
    events.push(JSON.parse(body) as SessionEvent);
  }
  return events;
}

/** In order of `seq`. Joining them in SQL saves a row and a parse for each event. */
export function readEvents(
  db: Database,
  { id, bytes }: Pick<Session, 'id' | 'bytes'>,
  maxBytes = Infinity,
): SessionEvent[] {
  if (bytes > MAX_SESSION_BYTES) return readOneByOne(db, id, maxBytes);
  const bodies = db
    .sql<string | null>('SELECT group_concat(body) FROM events WHERE session = ?')
    .pluck()
    .get(id);
  return (JSON.parse(`[${bodies ?? ''}]`) as SessionEvent[]).sort((a, b) => a.seq - b.seq);
}

/** Everything that was received, the log first. */
export function readReceivedEvents(db: Database, session: number): ReceivedEvent[] {
  return db
    .sql<ReceivedEvent>(
      `SELECT 0 AS set_aside, seq, received_at, body FROM events WHERE session = :session
       UNION ALL
       SELECT 1, seq, received_at, body FROM set_aside_events WHERE session = :session
       ORDER BY set_aside, seq`,
    )
    .all({ session });
}
