// What the caller and the server's log are told when something fails.
import { Refusal } from '../core/api/errors.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { isDamage, isStorageFailure } from '../db/driver.ts';
import type { Lab } from './lab.ts';

/** What to tell the caller about any error. The text of an unexpected one stays on the server. */
export function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof InputError) return new Refusal('invalid_request', error.message);
  if (error instanceof URIError) return new Refusal('invalid_request', 'The address is not valid.');
  if (isStorageFailure(error)) {
    return new Refusal(
      'storage_unavailable',
      `Nothing was stored (${messageOf(error)}). Send it again in a moment.`,
    );
  }
  if (isDamage(error)) {
    return new Refusal(
      'storage_unavailable',
      `The database is damaged (${messageOf(error)}). Its owner must restore a backup.`,
    );
  }
  return new Refusal('internal_error', 'Something went wrong on the server. Try again.');
}

/** Like `refusalFor`, but also tells the researcher of any failure that is not the caller's fault. */
export function reportFailure({ health, log }: Lab, error: unknown, action: string): Refusal {
  const refusal = refusalFor(error);
  if (refusal.code === 'storage_unavailable') health.noteFailure(messageOf(error));
  else if (refusal.code === 'internal_error')
    log(`${action} failed: ${(error instanceof Error && error.stack) || messageOf(error)}`);
  else return refusal;
  health.suspectDamage();
  return refusal;
}
