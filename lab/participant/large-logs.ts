// Reading a whole log holds up the thread that answers everyone: for a moment if it is an ordinary
// log, and for a tenth of a second or more at the limit. So large logs are read in turn, with rests
// between, and no browser can take the server for itself by asking again and again.
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../core/api/errors.ts';
import type { Session } from '../../core/session.ts';

/** About 4,000 moves. */
const LARGE_BYTES = 1_000_000;
/** The rest after a read is this many times as long as the read. */
const REST_FACTOR = 5;

type Log = Pick<Session, 'code' | 'bytes'>;

export const isLarge = ({ bytes }: Pick<Session, 'bytes'>): boolean => bytes > LARGE_BYTES;

export interface LogReader {
  /** Runs `read` at once, or in its turn. A session with a read waiting is told to ask again. */
  read: <Result>(log: Log, read: () => Result) => Promise<Result>;
  /** For work that gives no reply of its own: whoever asks while it is waiting shares it. */
  share: (log: Log, work: () => Promise<void>) => Promise<void>;
}

export function createLogReader(): LogReader {
  const reads = new Set<string>();
  const shared = new Map<string, Promise<void>>();
  let rested: Promise<unknown> = Promise.resolve();

  function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    let started = 0;
    const result = rested.then(() => {
      started = performance.now();
      return work();
    });
    const rest = (): Promise<void> => sleep((performance.now() - started) * REST_FACTOR);
    rested = result.then(rest, rest);
    return result;
  }

  return {
    async read(log, read) {
      if (!isLarge(log)) return read();
      if (reads.has(log.code))
        throw new Refusal('rate_limited', 'This session is being read. Try again in a moment.');
      reads.add(log.code);
      return inTurn(read).finally(() => reads.delete(log.code));
    },
    share({ code }, work) {
      const waiting = shared.get(code) ?? inTurn(() => (shared.delete(code), work()));
      shared.set(code, waiting);
      return waiting;
    },
  };
}
