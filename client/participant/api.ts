// The page's requests to the server. The upload queue uses `send` and the back-off outside a
// browser too, so only the routes at the end touch the DOM.
import type { ErrorReply } from '../../core/api/errors.ts';
import type { StartReply, WithdrawalReply } from '../../core/api/participant.ts';
import type { SessionEvent } from '../../core/events.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Completion } from '../../core/recruiters/recruiters.ts';
import type { Enrolment } from './storage.ts';

export interface Connection {
  /** The address of the API, ending in a slash. */
  api: string;
  key: string;
  fetch: typeof fetch;
  timeoutMs?: number;
}

interface ApiRequest<Reply> {
  path: string;
  /** Sent by POST. Without one, the request is a GET. */
  body?: object;
  /** A field that only the real reply has: a captive portal also answers 200. */
  expects: keyof Reply & string;
  /** Lets a small request outlive the page. */
  keepalive?: boolean;
}

/** Every way a request can go. */
export type RequestResult<Reply> =
  | { kind: 'reply'; reply: Reply }
  | { kind: 'refusal'; error: ErrorReply }
  /** Worth sending again. `overloaded` says that a smaller request may fare better. */
  | { kind: 'failure'; overloaded: boolean };

export type FinalResult<Reply> = Exclude<RequestResult<Reply>, { kind: 'failure' }>;

const TIMEOUT_MS = 15_000;

function has(body: unknown, field: string): boolean {
  return typeof body === 'object' && body !== null && field in body;
}

async function resultOf<Reply>(response: Response, expects: string): Promise<RequestResult<Reply>> {
  const { ok, status } = response;
  const isJson = response.headers.get('content-type')?.includes('json') ?? false;
  const text = await response.text();
  const body: unknown = isJson ? JSON.parse(text) : null;
  if (ok && has(body, expects)) return { kind: 'reply', reply: body as Reply };

  const isFinal = status >= 400 && status < 500 && status !== 408 && status !== 429;
  if (isFinal && has(body, 'code')) return { kind: 'refusal', error: body as ErrorReply };
  return { kind: 'failure', overloaded: status === 413 };
}

/** Never throws, and never takes longer than the time-out. */
export async function send<Reply>(
  { api, key, fetch, timeoutMs = TIMEOUT_MS }: Connection,
  { path, body, expects, keepalive = false }: ApiRequest<Reply>,
): Promise<RequestResult<Reply>> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    const response = await fetch(api + path, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
      cache: 'no-store',
      keepalive,
      signal: timeout.signal,
    });
    return await resultOf<Reply>(response, expects);
  } catch {
    return { kind: 'failure', overloaded: timeout.signal.aborted };
  } finally {
    clearTimeout(timer);
  }
}

/** Cuts a text to the server's limit, and never through a surrogate pair. */
export function cutToFit(text: string): string {
  return text.slice(0, LIMITS.fieldLength).replace(/[\ud800-\udbff]$/, '');
}

/** Of its JSON. */
export function bytesOf(value: object): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}

export interface Delays {
  firstMs: number;
  longestMs: number;
}

interface Backoff {
  /** Each wait is about twice as long as the one before, up to the longest. */
  wait(): Promise<void>;
  /** Ends any wait, and makes the next one short again. */
  reset(): void;
}

export function createBackoff(delays: Delays = { firstMs: 400, longestMs: 8000 }): Backoff {
  let delayMs = delays.firstMs;
  let endWait: (() => void) | undefined;
  return {
    wait: () =>
      new Promise((resolve) => {
        // The jitter keeps a lecture hall from coming back all in the same instant.
        const timer = setTimeout(resolve, delayMs * (0.5 + Math.random() / 2));
        delayMs = Math.min(delayMs * 2, delays.longestMs);
        endWait = () => {
          clearTimeout(timer);
          resolve();
        };
      }),
    reset() {
      delayMs = delays.firstMs;
      endWait?.();
    },
  };
}

/** Asks again after every failure, however long that takes. Rejects once `signal` aborts. */
export async function untilAnswered<Reply>(
  ask: () => Promise<RequestResult<Reply>>,
  signal: AbortSignal,
): Promise<FinalResult<Reply>> {
  const backoff = createBackoff();
  addEventListener('online', () => backoff.reset(), { signal });
  for (;;) {
    signal.throwIfAborted();
    const result = await ask();
    signal.throwIfAborted();
    if (result.kind !== 'failure') return result;
    await backoff.wait();
  }
}

export function connectionOf({ request }: Enrolment): Connection {
  // Relative to the page, so that it works under any base path.
  const api = new URL('../api/', location.href).href;
  return { api, key: request.key, fetch: (...args) => fetch(...args) };
}

export function startSession(
  study: string,
  enrolment: Enrolment,
): Promise<RequestResult<StartReply>> {
  const path = `studies/${encodeURIComponent(study)}/sessions`;
  const body = { ...enrolment.request, session: enrolment.session, receipt: enrolment.receipt };
  return send<StartReply>(connectionOf(enrolment), { path, body, expects: 'trials' });
}

export async function readLog(
  study: string,
  enrolment: Enrolment,
): Promise<SessionEvent[] | 'refused' | null> {
  const result = await startSession(study, enrolment);
  if (result.kind === 'failure') return null;
  const isOurs = result.kind === 'reply' && result.reply.session === enrolment.session;
  return isOurs ? result.reply.events : 'refused';
}

export function readCompletion(enrolment: Enrolment): Promise<RequestResult<Completion>> {
  const path = `sessions/${enrolment.session}/completion`;
  return send<Completion>(connectionOf(enrolment), { path, expects: 'form' });
}

export function requestWithdrawal(enrolment: Enrolment): Promise<RequestResult<WithdrawalReply>> {
  const path = `sessions/${enrolment.session}/withdrawal`;
  return send<WithdrawalReply>(connectionOf(enrolment), { path, body: {}, expects: 'deleted' });
}
