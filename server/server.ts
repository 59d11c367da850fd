import type { Server } from 'node:http';
import { DEFAULT_HOST, DEFAULT_PORT, parseBasePath } from '../core/api/address.ts';
import type { StudyLinks } from '../core/study/study.ts';
import { createApp } from './app.ts';
import { drain, httpServerFor, listen } from './http/http-server.ts';
import { openLab } from '../lab/lab.ts';
import { keptSecret } from '../lab/sign-ins.ts';
import { studyLinks } from '../lab/studies.ts';
import { readStudyFiles, serveStudyFiles } from '../lab/study-files.ts';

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
  /** A folder in which to keep backups. It is created if it is missing. Default: none are made. */
  backupDir?: string;
  /** Hours between backups. Default: 6. */
  backupEvery?: number;
  /** How many to keep. Default: 28. */
  backupKeep?: number;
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

/** Hosts studies, their API and the dashboard, from one SQLite file. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, trustProxy, log = console.error } = options;
  const basePath = parseBasePath(options.basePath);
  const files = readStudyFiles(options.studies ?? [], options.db, log);
  const lab = openLab(options.db, log, options);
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
