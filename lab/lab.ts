import { statfs } from 'node:fs/promises';
import { boundedMemo } from '../core/memo.ts';
import type { Study } from '../core/study/study.ts';
import { createCommitter, type Committer } from '../db/committer.ts';
import { openDatabase, type Database } from '../db/database.ts';
import { createScoreCache } from '../db/session-list.ts';
import { readVersion, type StudyRow } from '../db/studies.ts';
import { createJobRunner, type JobRunner } from './jobs/runner.ts';
import { createJobTracker, type JobTracker } from './jobs/tracker.ts';
import { createScrubber } from './scrubber.ts';

const LOW_DISK_BYTES = 1e9;
const RECENT_FAILURE_MS = 10 * 60_000;

/** An open database, with all that works on it while a server runs. */
export interface Lab {
  /** For short reads. Every write goes through `write`, and every long read through `jobs`. */
  db: Database;
  write: Committer['write'];
  jobs: JobRunner;
  /** For the jobs whose caller does not wait, but asks after them. */
  tracker: JobTracker;
  /** A version of a study; by default its current one. */
  design: (study: StudyRow, version?: number | null) => Study;
  /** Call after a deletion. Settles when its traces are gone, or after a short wait. */
  scrub: () => Promise<void>;
  /** By study: why the latest edit of its file was not taken in. */
  fileMistakes: Map<string, string>;
  /** The latest time that the disk or a lock made a write fail. */
  storageFailure: { at: number; message: string } | null;
  log: (message: string) => void;
  close: () => Promise<void>;
}

export function openLab(file: string, log: Lab['log']): Lab {
  const db = openDatabase(file, { mode: 'create' });
  createScoreCache(db);
  const committer = createCommitter(db);
  const jobs = createJobRunner(db.file);
  const scrubber = createScrubber(db, jobs, log);
  const designs = boundedMemo<Study>(100);
  return {
    db,
    write: committer.write,
    jobs,
    tracker: createJobTracker(),
    // The token tells a study from a deleted one that had the same id.
    design: ({ id, preview_token, version: current }, version = current) =>
      designs(`${preview_token}/${version}`, () => readVersion(db, id, version).study),
    scrub: scrubber.request,
    fileMistakes: new Map(),
    storageFailure: null,
    log,
    async close() {
      await committer.drained();
      await scrubber.stop();
      await jobs.stop();
      db.close();
    },
  };
}

/** Null while there is room. */
export function diskWarning(freeBytes: number): string | null {
  if (freeBytes >= LOW_DISK_BYTES) return null;
  return `Only ${Math.floor(freeBytes / 1e6)} MB are free on the database's disk. Make room, or pause your studies: on a full disk, participants cannot finish.`;
}

/** What threatens the data of every study. */
export async function storageWarnings({ db, storageFailure }: Lab): Promise<string[]> {
  // Some network drives cannot tell.
  const disk = await statfs(db.file).catch(() => null);
  const warnings = [disk && diskWarning(disk.bavail * disk.bsize)];
  if (storageFailure && Date.now() - storageFailure.at < RECENT_FAILURE_MS) {
    warnings.push(
      `A write to the database failed in the last ten minutes (${storageFailure.message}). Participants' browsers keep their moves and try again.`,
    );
  }
  return warnings.filter((warning) => warning !== null);
}
