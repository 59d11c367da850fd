import { createHmac, hash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import type { Database } from './database.ts';

// Without vowels a code spells no word, and without 0, 1 and l it can be read aloud.
const CODE_LETTERS = 'bcdfghjkmnpqrstvwxz23456789';

/** Secrets here are long and random, so a fast hash protects them as well as a slow one. */
export function hashSecret(secret: string): Buffer {
  return hash('sha256', secret, 'buffer');
}

/** A hash that only this database and its backups can make. Start `parts` with what it is for. */
export function keyedHash(db: Database, parts: readonly unknown[]): Buffer {
  const key = db.sql<Buffer>('SELECT key FROM lab_key').pluck().get();
  if (!key) throw new Error('The database has lost its key.');
  return createHmac('sha256', key).update(JSON.stringify(parts)).digest();
}

/** In constant time. */
export function matchesHash(secret: string, expected: Buffer): boolean {
  return timingSafeEqual(hashSecret(secret), expected);
}

export function newSecret(): string {
  return randomBytes(24).toString('hex');
}

/** Starts with a letter, so that no spreadsheet takes it for a number. */
export function newCode(letter: string, length: number): string {
  return (
    letter +
    Array.from({ length }, () => CODE_LETTERS.charAt(randomInt(CODE_LETTERS.length))).join('')
  );
}
