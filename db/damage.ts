import { messageOf } from '../core/errors.ts';
import { openDatabase, type Database } from './database.ts';
import { isDamage } from './driver.ts';

/** SQLite checks a page's structure, but not the text in it. */
const GARBLED = `SELECT 1 FROM events WHERE NOT json_valid(body)
  UNION ALL SELECT 1 FROM session_plans
    WHERE NOT (json_valid(trials) AND json_valid(params) AND json_valid(coalesce(logged, '0')))
  UNION ALL SELECT 1 FROM study_versions WHERE NOT json_valid(definition)`;

function firstFault(db: Database): string | null {
  const verdict = String(db.connection.pragma('quick_check(1)', { simple: true }));
  if (verdict !== 'ok') return verdict.split('\n').at(-1) ?? verdict;
  return db.sql(GARBLED).get() ? 'a stored text is garbled' : null;
}

/** Reads the whole file, and throws if it cannot be opened. */
export function faultIn(file: string): string | null {
  const db = openDatabase(file, { mode: 'read' });
  try {
    return firstFault(db);
  } finally {
    db.close();
  }
}

/** Reads the whole file. Gives the first fault, or null if there is none. */
export function findDamage(file: string): string | null {
  try {
    return faultIn(file);
  } catch (error) {
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    if (isDamage(cause)) return messageOf(cause);
    throw error;
  }
}
