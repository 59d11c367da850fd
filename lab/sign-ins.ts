// A researcher proves who they are with the lab's secret, or with a sign-in made with it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { hashSecret, matchesHash, newSecret } from '../db/secrets.ts';

export const SIGN_IN_MS = 12 * 3600 * 1000;

export interface SignIns {
  isSecret: (given: string) => boolean;
  /** Returns a token that stands for the secret until it expires or is closed. */
  open: () => string;
  isOpen: (token: string) => boolean;
  close: (token: string) => void;
}

/** Beside the database and not in it, so that a backup or a shared copy gives nothing away. */
export function keptSecret(databaseFile: string): string {
  const file = `${databaseFile}.secret`;
  const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  if (kept !== '') return kept;
  const secret = newSecret();
  writeFileSync(file, `${secret}\n`, { mode: 0o600 });
  return secret;
}

/** They are kept in memory only: a restart, and so a change of the secret, signs everyone out. */
export function createSignIns(secret: string): SignIns {
  const secretHash = hashSecret(secret);
  const expiries = new Map<string, number>();
  const keyOf = (token: string): string => hashSecret(token).toString('hex');
  return {
    isSecret: (given) => matchesHash(given, secretHash),
    open() {
      const token = newSecret();
      expiries.set(keyOf(token), Date.now() + SIGN_IN_MS);
      return token;
    },
    isOpen: (token) => (expiries.get(keyOf(token)) ?? 0) > Date.now(),
    close: (token) => void expiries.delete(keyOf(token)),
  };
}
