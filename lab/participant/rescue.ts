// A rescue file holds the events of a browser that could not reach the server.
import { InputError } from '../../core/errors.ts';
import { validate } from '../../core/api/errors.ts';
import { rescueFileSchema, type RescueFile } from '../../core/api/participant.ts';
import type { Database } from '../../db/database.ts';
import { findLogState, type Appended } from '../../db/events.ts';
import { sessionsFormerlyOpenedBy } from '../../db/sessions.ts';
import { hashSecret } from '../../db/secrets.ts';
import { takeEvents } from './events.ts';

export function looksLikeRescueFile(opening: string): boolean {
  return /^\s*\{/.test(opening) && /"format"\s*:\s*"hanoi-lab-rescue"/.test(opening);
}

function parseRescueFile(text: string): RescueFile {
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch {
    throw new InputError(
      'This rescue file is cut short or was changed. Ask the participant to send it again.',
    );
  }
  validate(rescueFileSchema, content, 'file');
  // As they were written: the validated copy lacks the events' further fields.
  return content as RescueFile;
}

/** Call inside a write. Events that the log has already change nothing. */
export function mergeRescueFile(
  db: Database,
  text: string,
): Appended & { session: string; total: number } {
  const { session, key, events } = parseRescueFile(text);
  const log = findLogState(db, session);
  if (!log) throw new InputError(`The session ${session} is not in ${db.file}.`);
  const keyHash = hashSecret(key);
  if (
    !findLogState(db, session, keyHash) &&
    !sessionsFormerlyOpenedBy(db, keyHash).includes(session)
  ) {
    throw new InputError(`This file does not have the key of the session ${session}.`);
  }
  return { session, total: events.length, ...takeEvents(db, log, events) };
}
