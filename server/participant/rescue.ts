// A rescue file holds the events of a browser that could not reach the server.
import { InputError } from '../../core/errors.ts';
import { rescueFileSchema, type RescueFile } from '../../core/api/participant.ts';
import type { Database } from '../../db/database.ts';
import { findLogHead, type Appended } from '../../db/events.ts';
import { sessionsFormerlyOpenedBy } from '../../db/reentry.ts';
import { hashSecret } from '../../db/secrets.ts';
import { matchesHash } from '../http/bearer.ts';
import { validate } from '../http/validate.ts';
import { refuseIfErased } from './session-key.ts';
import { takeEvents } from './take-events.ts';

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
  const head = findLogHead(db, session);
  if (!head) throw new InputError(`The session ${session} is not in ${db.file}.`);
  if (
    !matchesHash(key, head.key_hash) &&
    !sessionsFormerlyOpenedBy(db, hashSecret(key)).includes(session)
  ) {
    throw new InputError(`This file does not have the key of the session ${session}.`);
  }
  refuseIfErased(head);
  return { session, total: events.length, ...takeEvents(db, head, events) };
}
