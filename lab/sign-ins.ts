// A researcher proves who they are with the lab's secret or a member's, or a sign-in made with one.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Researcher } from '../core/api/members.ts';
import { findMember, findMemberBySecret } from '../db/members.ts';
import { hashSecret, matchesHash, newSecret } from '../db/secrets.ts';
import type { Lab } from './lab.ts';

export const SIGN_IN_MS = 12 * 3600 * 1000;

const LAB_OWNER: Researcher = { member: null, name: "The lab's secret", role: 'owner' };

export interface SignIns {
  bySecret: (given: string) => Researcher | undefined;
  byToken: (token: string) => Researcher | undefined;
  /** Returns a token that stands for the secret until it expires or is closed. */
  open: (researcher: Researcher) => string;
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

/**
 * They are kept in memory only: a restart, and so a change of the secret, signs everyone out. A
 * member is looked up at every request, so removing one ends their sign-ins too.
 */
export function createSignIns({ db }: Lab, labSecret: string): SignIns {
  const labSecretHash = hashSecret(labSecret);
  const open = new Map<string, { member: string | null; expiresAt: number }>();
  const keyOf = (token: string): string => hashSecret(token).toString('hex');
  return {
    bySecret: (given) =>
      matchesHash(given, labSecretHash) ? LAB_OWNER : findMemberBySecret(db, given),
    byToken(token) {
      const signIn = open.get(keyOf(token));
      if (!signIn || signIn.expiresAt <= Date.now()) return undefined;
      return signIn.member === null ? LAB_OWNER : findMember(db, signIn.member);
    },
    open({ member }) {
      const token = newSecret();
      open.set(keyOf(token), { member, expiresAt: Date.now() + SIGN_IN_MS });
      return token;
    },
    close: (token) => void open.delete(keyOf(token)),
  };
}
