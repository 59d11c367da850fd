import { closeSync, existsSync, fsyncSync, openSync, renameSync } from 'node:fs';
import { InputError, messageOf } from '../core/errors.ts';
import { faultIn } from '../db/damage.ts';
import { copyInto, withDatabase, type Database } from '../db/database.ts';
import { draftOf } from './drafts.ts';

export function datedName(file: string, label?: string): string {
  const now = new Date().toISOString().replace(/:|\.\d+/g, '');
  return `${file.replace(/\.db$/, '')}-${label ? `${label}-` : ''}${now}.db`;
}

/** The moment that `datedName` put into `name`. NaN if it was not made from this file and label. */
export function dateInName(name: string, file: string, label: string): number {
  const start = `${file.replace(/\.db$/, '')}-${label}-`;
  const stamp = name.startsWith(start) ? name.slice(start.length) : '';
  const [, day, ...time] = /^([\d-]{10})T(\d\d)(\d\d)(\d\d)Z\.db$/.exec(stamp) ?? [];
  return day === undefined ? Number.NaN : Date.parse(`${day}T${time.join(':')}Z`);
}

/** The copy gets its name only when it is on disk and reads back whole. It never replaces a file. */
export function writeCopy(db: Database, copy: string): void {
  if (existsSync(copy)) throw new InputError(`${copy} exists already. Give the backup a new name.`);
  const { draft, discard } = draftOf(copy);
  try {
    copyInto(db, draft);
    const descriptor = openSync(draft, 'r+');
    fsyncSync(descriptor);
    closeSync(descriptor);
    const fault = faultIn(draft);
    if (fault !== null) throw new Error(`the copy is damaged (${fault})`);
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
