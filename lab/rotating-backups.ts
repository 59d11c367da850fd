// Backups that the server makes by itself, at intervals, keeping only the latest few.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { BackupStatus } from '../core/api/studies.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { datedName, dateInName } from './backup.ts';
import type { JobRunner } from './jobs/runner.ts';

export const DEFAULT_BACKUP_HOURS = 6;
export const DEFAULT_BACKUPS_KEPT = 28;

const HOUR_MS = 3_600_000;
const MAX_WAIT_MS = 60_000;
/** Tells these backups from ones made by hand, which are never deleted. */
const LABEL = 'auto';

export interface BackupOptions {
  backupDir?: string;
  /** In hours. */
  backupEvery?: number;
  backupKeep?: number;
}

export interface Backups {
  /** Null if none were asked for. */
  status: () => BackupStatus | null;
  /** Null unless the latest try failed. */
  warning: () => string | null;
  stop: () => void;
}

export function keepBackups(
  file: string,
  {
    backupDir,
    backupEvery = DEFAULT_BACKUP_HOURS,
    backupKeep = DEFAULT_BACKUPS_KEPT,
  }: BackupOptions,
  jobs: Pick<JobRunner, 'run'>,
  log: (message: string) => void,
): Backups {
  if (backupDir === undefined) return { status: () => null, warning: () => null, stop() {} };
  if (!(backupEvery > 0 && backupKeep >= 1))
    throw new InputError('Backups need an interval above 0, and at least 1 to keep.');
  const folder = resolve(backupDir);
  const stem = join(folder, basename(file));
  const everyMs = backupEvery * HOUR_MS;
  const stopping = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let failure: string | null = null;
  let lastAt: number | null = null;

  /** Oldest first. */
  function listBackups(): { path: string; at: number }[] {
    mkdirSync(folder, { recursive: true });
    return readdirSync(folder)
      .map((name) => join(folder, name))
      .map((path) => ({ path, at: dateInName(path, stem, LABEL) }))
      .filter(({ at }) => !Number.isNaN(at))
      .sort((one, other) => one.at - other.at);
  }

  /** Reads the folder each time, so that a restart keeps the interval and a lost backup is seen. */
  async function backUpIfDue(): Promise<void> {
    const earlier = listBackups();
    lastAt = earlier.at(-1)?.at ?? null;
    if (lastAt !== null && Math.abs(Date.now() - lastAt) < everyMs) return;
    const startedAt = Date.now();
    await jobs.run('backUp', datedName(stem, LABEL), { signal: stopping.signal });
    lastAt = startedAt;
    // Only a verified backup displaces an older one.
    const surplus = Math.max(0, earlier.length + 1 - backupKeep);
    for (const { path } of earlier.slice(0, surplus)) rmSync(path, { force: true });
  }

  async function check(): Promise<void> {
    const before = failure;
    failure = await backUpIfDue().then(
      () => null,
      (error: unknown) => `No backup could be made in ${folder}: ${messageOf(error)}`,
    );
    if (stopping.signal.aborted) return;
    if (failure !== null && before === null) log(failure);
    timer = setTimeout(() => void check(), Math.min(everyMs, MAX_WAIT_MS)).unref();
  }

  void check();
  return {
    status: () => ({ folder, last_at: lastAt, every_hours: backupEvery }),
    warning: () => failure,
    stop() {
      stopping.abort();
      clearTimeout(timer);
    },
  };
}
