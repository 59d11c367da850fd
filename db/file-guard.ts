// SQLite holds its files open, so it goes on committing after they have been deleted or replaced,
// to files that nobody will ever read. This notices.
import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { checkpoint, formatOf, type Database } from './database.ts';
import { isStorageFailure } from './driver.ts';

/** Where the file's header has its change counter. */
const COUNTER_OFFSET = 24;

/** `moved` covers deleting a file and putting another in its place. */
export type FileLoss = 'moved' | 'overwritten';

export interface FileGuard {
  /** Null while the files are those that were opened. A loss is final. */
  loss: () => FileLoss | null;
  /** Call after closing the database: closing any descriptor of a file drops SQLite's locks on it. */
  close: () => void;
}

function identityOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}

/** Rewriting the header raises its counter above that of every copy made so far. */
function raiseCounter(db: Database): void {
  try {
    db.connection.pragma(`user_version = ${formatOf(db.connection)}`);
    checkpoint(db);
  } catch (error) {
    // A server must start on a full disk too, so that the data can be downloaded.
    if (!isStorageFailure(error)) throw error;
  }
}

export function guardFiles(db: Database): FileGuard {
  raiseCounter(db);
  const files = [db.file, `${realpathSync(db.file)}-wal`];
  const identities = files.map(identityOf);
  const descriptor = openSync(db.file, 'r');
  const counter = Buffer.alloc(4);
  let highestCount = 0;

  /** Copying over a file keeps its identity. But SQLite never lowers the counter, and a copy does. */
  function isOverwritten(): boolean {
    const isWhole = readSync(descriptor, counter, 0, 4, COUNTER_OFFSET) === 4;
    if (!isWhole || counter.readUInt32BE() < highestCount) return true;
    highestCount = counter.readUInt32BE();
    return false;
  }

  function look(): FileLoss | null {
    if (isOverwritten()) return 'overwritten';
    return files.some((file, index) => identityOf(file) !== identities[index]) ? 'moved' : null;
  }

  let loss = look();
  return { loss: () => (loss ??= look()), close: () => closeSync(descriptor) };
}
