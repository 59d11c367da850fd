import type { ErrorCode, ErrorReply } from '../../core/api/errors.ts';
import { pathWithQuery, type Query } from './address.ts';

/** Sent on `window` when the server no longer accepts the sign-in. */
export const SIGNED_OUT = 'hanoi-lab:signed-out';

export class ApiError extends Error {
  readonly code: ErrorCode | 'unreachable';

  constructor(code: ApiError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

/** Relative to the page, so that a base path works. */
export const apiUrl = (path: readonly (string | number)[], query?: Query): string =>
  `api/admin/${pathWithQuery(path, query)}`;

async function errorOf(response: Response): Promise<ApiError> {
  // A proxy's error page is not JSON.
  const reply = (await response.json().catch(() => null)) as ErrorReply | null;
  if (reply?.code) return new ApiError(reply.code, reply.message);
  return new ApiError('unreachable', `The server answered with status ${response.status}.`);
}

/** Sends a form or a file as it is, and anything else as JSON. */
export async function request(method: string, url: string, body?: unknown): Promise<Response> {
  const isRaw = body instanceof FormData || body instanceof Blob;
  const headers = new Headers({ 'X-Requested-With': 'hanoi-lab' });
  if (body !== undefined && !isRaw) headers.set('Content-Type', 'application/json');
  const init = { method, headers, body: isRaw ? body : JSON.stringify(body) };
  const response = await fetch(url, init).catch(() => {
    throw new ApiError('unreachable', 'The server cannot be reached. Is it still running?');
  });
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event(SIGNED_OUT));
  throw await errorOf(response);
}

export async function send<Reply = void>(
  method: string,
  url: string,
  body?: unknown,
): Promise<Reply> {
  const response = await request(method, url, body);
  return (await response.json()) as Reply;
}
