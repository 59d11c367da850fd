// What threatens the data of every study: a lost or damaged file, a full disk, a failed write.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { Refusal } from '../core/api/errors.ts';
import { messageOf } from '../core/errors.ts';
import { findDamage } from '../db/damage.ts';
import { emptyLog, freeBytes, isSmall, sizeOf, type Database } from '../db/database.ts';
import { guardFiles, type FileLoss } from '../db/file-guard.ts';
import { datedName, writeCopy } from './backup.ts';
import type { JobRunner } from './jobs/runner.ts';

const LOW_DISK_BYTES = 1e9;
const RECENT_FAILURE_MS = 10 * 60_000;
const LOG_INTERVAL_MS = 60_000;
/** The least time between two searches for damage, for each byte: an hour for 360 MB. */
const SEARCH_MS_PER_BYTE = 0.01;

export interface Health {
  /** Throws if the database's files are no longer the ones that were opened. */
  checkFiles: () => void;
  isLost: () => boolean;
  /** The disk or a lock has made a request fail. */
  noteFailure: (message: string) => void;
  /** Something failed that should not have, so the next `warnings` searches for damage. */
  suspectDamage: () => void;
  warnings: (jobs: JobRunner) => Promise<string[]>;
  /** Call after closing the database. */
  close: () => void;
}

/** Null while there is room. */
export function diskWarning(free: number): string | null {
  if (free >= LOW_DISK_BYTES) return null;
  return `Only ${Math.floor(free / 1e6)} MB are free on the database's disk. Make room, or pause your studies: on a full disk, participants cannot finish.`;
}

/** The server can still read a file that has lost its name. Says what became of its data. */
function saveWhatIsOpen(db: Database): string {
  const copy = datedName(db.file, 'recovered');
  try {
    // A log that stayed beside another file would be taken for that file's own.
    emptyLog(db);
    // Its folder may have gone with it.
    mkdirSync(dirname(copy), { recursive: true });
    writeCopy(db, copy);
    return `All that it held has been saved as ${copy}.`;
  } catch (error) {
    return `Its data could not be saved. ${messageOf(error)}`;
  }
}

function describeLoss(db: Database, loss: FileLoss): string {
  const what =
    loss === 'moved'
      ? `was deleted, moved or replaced while the server ran. ${saveWhatIsOpen(db)}`
      : 'was overwritten while the server ran, which may have damaged it.';
  return `Nothing can be saved: the database ${db.file} ${what} Stop the server, move its -wal and -shm files away, put the right database in its place, and start again. Participants' browsers keep their moves until then.`;
}

export function watchHealth(db: Database, log: (message: string) => void): Health {
  const guard = guardFiles(db);
  let lost: string | null = null;
  let damage: string | null = null;
  let searchedAt = -Infinity;
  let failure = { at: -Infinity, message: '' };
  let loggedAt = -Infinity;

  function isLost(): boolean {
    const loss = guard.loss();
    if (loss && lost === null) log((lost = describeLoss(db, loss)));
    return loss !== null;
  }

  function noteDamage(fault: string | null): void {
    if (fault === null || damage !== null) return;
    damage = `The database is damaged (${fault}), so exports and backups may fail. Pause your studies, stop the server, keep a copy of its files, and restore your latest backup.`;
    log(damage);
  }

  /** A small file is searched at once. For a large one, a later call has the answer. */
  async function searchForDamage(jobs: JobRunner): Promise<void> {
    const isDue = performance.now() - searchedAt > sizeOf(db) * SEARCH_MS_PER_BYTE;
    if (damage !== null || !isDue || jobs.countRunning('findDamage') > 0) return;
    searchedAt = performance.now();
    // On a connection of its own, as the server's has good copies of pages in its cache.
    const search = async (): Promise<string | null> =>
      isSmall(db) ? findDamage(db.file) : jobs.run('findDamage', null);
    const noted = search().then(noteDamage, () => null);
    if (isSmall(db)) await noted;
  }

  return {
    isLost,
    checkFiles() {
      if (!isLost()) return;
      throw new Refusal(
        'storage_unavailable',
        'The server has lost its database file. Try again later.',
      );
    },
    noteFailure(message) {
      failure = { at: performance.now(), message };
      if (lost !== null || failure.at - loggedAt < LOG_INTERVAL_MS) return;
      loggedAt = failure.at;
      log(`Cannot write to ${db.file}: ${message}. Browsers keep their events and try again.`);
    },
    suspectDamage: () => void (searchedAt = -Infinity),
    async warnings(jobs) {
      if (isLost()) return [lost ?? ''];
      await searchForDamage(jobs);
      const hasFailed = performance.now() - failure.at < RECENT_FAILURE_MS;
      return [
        damage,
        diskWarning(freeBytes(db)),
        hasFailed
          ? `A write to the database failed in the last ten minutes (${failure.message}). Participants' browsers keep their moves and try again.`
          : null,
      ].filter((warning) => warning !== null);
    },
    close: guard.close,
  };
}
