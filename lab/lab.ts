import { boundedMemo } from '../core/memo.ts';
import type { Study } from '../core/study/study.ts';
import { createCommitter, type Committer } from '../db/committer.ts';
import { openDatabase, type Database } from '../db/database.ts';
import { prepareSessionList } from '../db/session-list.ts';
import { readVersion, type StudyRow } from '../db/studies.ts';
import { watchHealth, type Health } from './health.ts';
import { createJobRunner, type JobRunner } from './jobs/runner.ts';
import { createJobTracker, type JobTracker } from './jobs/tracker.ts';
import { createIntake, type Intake } from './participant/intake.ts';
import { createLogReader, type LogReader } from './participant/large-logs.ts';
import { keepBackups, type BackupOptions, type Backups } from './rotating-backups.ts';
import { createScrubber, type Scrubber } from './scrubber.ts';

/** An open database, with all that works on it while a server runs. */
export interface Lab {
  /** For short reads. Every write goes through `write`, and every long read through `jobs`. */
  db: Database;
  write: Committer['write'];
  jobs: JobRunner;
  /** For the jobs whose caller does not wait, but asks after them. */
  tracker: JobTracker;
  /** For reading a participant's whole log. */
  logReader: LogReader;
  /** Takes participants' events. */
  intake: Intake;
  /** A version of a study; by default its current one. */
  design: (study: StudyRow, version?: number | null) => Study;
  health: Health;
  scrubber: Scrubber;
  backups: Backups;
  /** By study: what is wrong with its file, or why the latest edit is not in use. */
  fileWarnings: Map<string, string>;
  log: (message: string) => void;
  close: () => Promise<void>;
}

export function openLab(file: string, log: Lab['log'], options: BackupOptions = {}): Lab {
  const db = openDatabase(file, { mode: 'create' });
  prepareSessionList(db);
  const health = watchHealth(db, log);
  const committer = createCommitter(db, { confirm: health.checkFiles });
  const jobs = createJobRunner(db.file, health.checkFiles);
  const scrubber = createScrubber({ db, committer, jobs, isLost: health.isLost, log });
  const backups = keepBackups(db.file, options, jobs, log);
  const logReader = createLogReader();
  const intake = createIntake({ db, write: committer.write, logReader, health, log });
  const designs = boundedMemo<Study>(100);
  return {
    db,
    write: committer.write,
    jobs,
    tracker: createJobTracker(),
    logReader,
    intake,
    // The token tells a study from a deleted one that had the same id.
    design: ({ id, preview_token, version: current }, version = current) =>
      designs(`${preview_token}/${version}`, () => readVersion(db, id, version).study),
    health,
    scrubber,
    backups,
    fileWarnings: new Map(),
    log,
    async close() {
      backups.stop();
      await intake.close();
      await committer.drained();
      await scrubber.stop();
      await jobs.stop();
      // A loss that nobody has noticed yet can be made good only while the database is open.
      health.isLost();
      db.close();
      health.close();
    },
  };
}

/** What the dashboard says above every study. */
export async function storageWarnings({ health, jobs, scrubber, backups }: Lab): Promise<string[]> {
  return [...(await health.warnings(jobs)), scrubber.warning(), backups.warning()].filter(
    (text) => text !== null,
  );
}
