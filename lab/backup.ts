import { closeSync, existsSync, fsyncSync, openSync, renameSync } from 'node:fs';
import { InputError, messageOf } from '../core/errors.ts';
import { copyInto, withDatabase, type Database } from '../db/database.ts';
import { draftOf } from './drafts.ts';

export function datedName(file: string, label?: string): string {
  const now = new Date().toISOString().replace(/:|\.\d+/g, '');
  return `${file.replace(/\.db$/, '')}-${label ? `${label}-` : ''}${now}.db`;
}

/** The copy gets its name only when it is whole and on disk. It never replaces a file. */
export function writeCopy(db: Database, copy: string): void {
  if (existsSync(copy)) throw new InputError(`${copy} exists already. Give the backup a new name.`);
  const { draft, discard } = draftOf(copy);
  try {
    copyInto(db, draft);
    const descriptor = openSync(draft, 'r+');
    fsyncSync(descriptor);
    closeSync(descriptor);
    renameSync(draft, copy);
  } catch (error) {
    throw new InputError(`Cannot write ${copy}: ${messageOf(error).replace(draft, copy)}.`);
  } finally {
    discard();
  }
}

/** Copies a database file, on which a server may be running. Returns the copy's name. */
export async function backUp(file: string, copy = datedName(file)): Promise<string> {
  await withDatabase(file, { mode: 'write' }, (db) => writeCopy(db, copy));
  return copy;
}
