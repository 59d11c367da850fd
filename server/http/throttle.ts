import type { Request, Response } from 'express';
import { ipKeyGenerator, MemoryStore, type Options } from 'express-rate-limit';
import { Refusal } from '../../core/api/errors.ts';

const MINUTE_MS = 60_000;

export interface Throttle {
  /** Refuses if this address has used up its minute's allowance. */
  check: (request: Request, response: Response) => Promise<void>;
  count: (request: Request) => Promise<void>;
}

/**
 * Counts by address, in memory only. Checking and counting are apart, unlike in the library's
 * middleware, so that only wrong guesses or new sessions count, and never requests in flight.
 */
export function createThrottle(perMinute: number, what: string): Throttle {
  const store = new MemoryStore();
  store.init({ windowMs: MINUTE_MS } as Options);
  const keyOf = (request: Request): string => ipKeyGenerator(request.ip ?? '');
  return {
    async check(request, response) {
      const used = await store.get(keyOf(request));
      const waitS = Math.ceil(((used?.resetTime?.getTime() ?? 0) - Date.now()) / 1000);
      if (!used || used.totalHits < perMinute || waitS <= 0) return;
      response.setHeader('Retry-After', String(waitS));
      throw new Refusal(
        'rate_limited',
        `Over the limit of ${perMinute} ${what} a minute. Try again in ${waitS} s.`,
      );
    },
    async count(request) {
      await store.increment(keyOf(request));
    },
  };
}
