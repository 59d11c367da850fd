import { boundedMemo } from '../core/memo.ts';
import type { Study } from '../core/study/study.ts';
import { createCommitter, type Committer } from '../db/committer.ts';
import { openDatabase, type Database } from '../db/database.ts';
import { readVersion, type StudyRow } from '../db/studies.ts';
import { createJobRunner, type JobRunner } from './jobs/runner.ts';
import { createScrubber } from './scrubber.ts';

/** What the routes of one running server share. */
export interface Lab {
  /** For short reads. Every write goes through `write`, and every long read through `jobs`. */
  db: Database;
  write: Committer['write'];
  jobs: JobRunner;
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
  const committer = createCommitter(db);
  const jobs = createJobRunner(db.file);
  const scrubber = createScrubber(db, jobs, log);
  const designs = boundedMemo<Study>(100);
  return {
    db,
    write: committer.write,
    jobs,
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
