// Requests to the server's admin routes, its jobs, and keeping things on this computer.
import type { AnalysisProgress, JobReply } from '../../core/api/jobs.ts';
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

const POLL_MS = 200;
/** Most jobs are done by then, so they are asked after more often. */
const QUICK_JOB_MS = 1000;

export interface JobOptions {
  method?: 'POST' | 'DELETE';
  body?: FormData;
  onProgress?: (progress: AnalysisProgress) => void;
  signal?: AbortSignal;
}

/** Long work runs on the server as a job, which is polled until it is done. */
export async function runJob<Result>(url: string, options: JobOptions = {}): Promise<Result> {
  const { method = 'POST', body, onProgress, signal } = options;
  let job = await send<JobReply>(method, url, body);
  const started = performance.now();
  while (job.state === 'running') {
    onProgress?.(job.progress);
    const wait = performance.now() - started < QUICK_JOB_MS ? POLL_MS / 4 : POLL_MS;
    await new Promise((resolve) => setTimeout(resolve, wait));
    signal?.throwIfAborted();
    job = await send<JobReply>('GET', apiUrl(['jobs', job.job]));
  }
  return send<Result>('GET', apiUrl(['jobs', job.job, 'result']));
}

const RELEASE_MS = 60_000;

export function saveFile(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_MS);
}

/** Null where the browser blocks its storage, or that is full. */
export function tryStorage<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch {
    return null;
  }
}
