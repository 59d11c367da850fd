// One request to our server, with every way it can go sorted into three kinds.
import type { ErrorReply } from '../../../core/api/errors.ts';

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
  proof: keyof Reply & string;
  /** Lets a small request outlive the page. */
  keepalive?: boolean;
}

export type Answer<Reply> =
  | { kind: 'reply'; reply: Reply }
  | { kind: 'refusal'; error: ErrorReply }
  /** Worth sending again. `overloaded` says that a smaller request may fare better. */
  | { kind: 'failure'; overloaded: boolean };

const TIMEOUT_MS = 15_000;

function has(body: unknown, field: string): boolean {
  return typeof body === 'object' && body !== null && field in body;
}

async function answerOf<Reply>(response: Response, proof: string): Promise<Answer<Reply>> {
  const { ok, status } = response;
  const isJson = response.headers.get('content-type')?.includes('json') ?? false;
  const text = await response.text();
  const body: unknown = isJson ? JSON.parse(text) : null;
  if (ok && has(body, proof)) return { kind: 'reply', reply: body as Reply };

  const isFinal = status >= 400 && status < 500 && status !== 408 && status !== 429;
  if (isFinal && has(body, 'code')) return { kind: 'refusal', error: body as ErrorReply };
  return { kind: 'failure', overloaded: status === 413 };
}

/** Never throws, and never takes longer than the time-out. */
export async function send<Reply>(
  { api, key, fetch, timeoutMs = TIMEOUT_MS }: Connection,
  { path, body, proof, keepalive = false }: ApiRequest<Reply>,
): Promise<Answer<Reply>> {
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
    return await answerOf<Reply>(response, proof);
  } catch {
    return { kind: 'failure', overloaded: timeout.signal.aborted };
  } finally {
    clearTimeout(timer);
  }
}
