// Reading a study's sessions from a database file. A server may be running on it.
// The library exports from here, so no signature names a type of the database.
import { sessionLogOf } from '../core/session.ts';
import type { SessionKind, SessionLog } from '../core/trial-log.ts';
import { openDatabase, withDatabase } from '../db/database.ts';
import {
  countSessionsByKind,
  defaultKinds,
  listSessions,
  readSessions,
} from '../db/session-reader.ts';
import { requireStudy, titleOf } from '../db/studies.ts';

export interface SessionSelection {
  study: string;
  /** The kinds of session that are read. */
  kinds: SessionKind[];
  /** Of all the study's sessions, read or not. */
  counts: Partial<Record<SessionKind, number>>;
}

/** Which sessions `readStoredLogs` gives for the same arguments. */
export function selectStoredLogs(file: string, id?: string, kind?: SessionKind): SessionSelection {
  const db = openDatabase(file, { mode: 'read' });
  try {
    const study = requireStudy(db, id).id;
    const kinds = kind ? [kind] : defaultKinds(db, study);
    return { study, kinds, counts: countSessionsByKind(db, study) };
  } finally {
    db.close();
  }
}

/**
 * A study's sessions from a database file, one at a time; a server may be running on it.
 * Without a `study`, the only one is meant. Without a `kind`, people's sessions are.
 */
export function* readStoredLogs(
  file: string,
  study?: string,
  kind?: SessionKind,
): Generator<SessionLog> {
  const db = openDatabase(file, { mode: 'read' });
  try {
    for (const stored of readSessions(db, requireStudy(db, study).id, kind && [kind]))
      yield sessionLogOf(stored);
  } finally {
    db.close();
  }
}

/** The participant who goes by this ID: their own, a session's code, or the recruiter's for them. */
export function findStoredParticipant(
  file: string,
  id: string,
  study?: string,
  kind?: SessionKind,
): Promise<string | undefined> {
  return withDatabase(file, { mode: 'read' }, (db) => {
    const sessions = [...listSessions(db, requireStudy(db, study).id, kind && [kind])];
    const found =
      sessions.find(({ participant }) => participant === id) ??
      sessions.findLast(({ code, recruiter_id }) => code === id || recruiter_id === id);
    return found?.participant;
  });
}

export function readStoredTitle(file: string, study?: string): Promise<string> {
  return withDatabase(file, { mode: 'read' }, (db) => titleOf(db, requireStudy(db, study).id));
}
