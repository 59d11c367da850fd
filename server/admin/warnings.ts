import { statfs } from 'node:fs/promises';
import type { Lab } from '../../lab/lab.ts';

const LOW_BYTES = 1e9;
const RECENT_FAILURE_MS = 10 * 60_000;

/** Null while there is room. */
export function diskWarning(freeBytes: number): string | null {
  if (freeBytes >= LOW_BYTES) return null;
  return `Only ${Math.floor(freeBytes / 1e6)} MB are free on the database's disk. Make room, or pause your studies: on a full disk, participants cannot finish.`;
}

/** What threatens the data of every study on this server. */
export async function serverWarnings({ db, storageFailure }: Lab): Promise<string[]> {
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
