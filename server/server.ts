import { once } from 'node:events';
import type { Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { InputError, messageOf } from '../core/errors.ts';
import type { StudyLinks } from '../core/study/study.ts';
import { keptSecret } from './admin/secret.ts';
import { createApp } from './app.ts';
import { httpServerFor } from './http/http-server.ts';
import { openLab } from '../lab/lab.ts';
import { readStudyFiles, serveStudyFiles } from '../lab/study-files.ts';
import { studyLinks } from './study-links.ts';

export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 3000;
const DRAIN_MS = 5000;
const CONNECTION_BACKLOG = 4096;

export interface ServerOptions {
  /** The database file. It is created if it is missing. */
  db: string;
  /** Study files to serve and watch. Studies already in the database are served too. */
  studies?: string[];
  /** Default: loopback. */
  host?: string;
  /** Default: 3000. 0 takes a free port. */
  port?: number;
  /** Serves everything under a path such as `/hanoi`. */
  basePath?: string;
  /** Which proxies to believe about a caller's address: a count, `loopback`, or addresses. */
  trustProxy?: string;
  /** The researcher's secret. By default one is generated, and kept beside the database. */
  token?: string;
  /** Takes warnings and notices. Default: standard error. */
  log?: (message: string) => void;
}

export interface RunningServer {
  /** With the base path, and without a final slash. */
  url: string;
  token: string;
  studies: StudyLinks[];
  /** Finishes the requests under way, then closes the database. */
  close: () => Promise<void>;
}

function normalBasePath(given = ''): string {
  const steps = given.split('/').filter((step) => step !== '');
  if (steps.every((step) => /^[\w~-][\w.~-]*$/.test(step)))
    return steps.map((step) => `/${step}`).join('');
  throw new InputError(`The base path "${given}" must be a plain path, such as /hanoi.`);
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen({ host, port, backlog: CONNECTION_BACKLOG }), 'listening');
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new InputError(
      taken
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${host}:${port}: ${messageOf(error)}`,
    );
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

async function drain(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  // A connection falls idle after its last reply, and would then be kept alive.
  const sweep = setInterval(() => server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}

/** Hosts studies, their API and the dashboard, from one SQLite file. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, trustProxy, log = console.error } = options;
  const basePath = normalBasePath(options.basePath);
  const files = readStudyFiles(options.studies ?? []);
  const lab = openLab(options.db, log);
  let server: Server | undefined;
  let stopWatching: (() => void) | undefined;
  let closing: Promise<void> | undefined;

  function close(): Promise<void> {
    stopWatching?.();
    return (closing ??= server ? drain(server).then(lab.close) : lab.close());
  }

  try {
    const token = options.token?.trim() || keptSecret(lab.db.file);
    server = httpServerFor(createApp(lab, { secret: token, basePath, trustProxy }));
    stopWatching = await serveStudyFiles(lab, files);
    const url = (await listen(server, host, port)) + basePath;
    return { url, token, studies: studyLinks(lab, url), close };
  } catch (error) {
    await close();
    throw error;
  }
}
