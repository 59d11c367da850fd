// What the caller and the server's log are told when something fails.
import { Refusal } from '../core/api/errors.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { isStorageFailure } from '../db/committer.ts';
import type { Lab } from './lab.ts';

const WARNING_INTERVAL_MS = 60_000;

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
  return new Refusal('internal_error', 'Something went wrong on the server. Try again.');
}

/** Like `refusalFor`, but also tells the researcher of any failure that is not the caller's fault. */
export function createFailureReporter(lab: Lab): (error: unknown, action: string) => Refusal {
  let lastWarningAt = 0;

  function reportStorageFailure(message: string): void {
    lab.storageFailure = { at: Date.now(), message };
    if (Date.now() - lastWarningAt < WARNING_INTERVAL_MS) return;
    lastWarningAt = Date.now();
    lab.log(
      `Cannot write to ${lab.db.file}: ${message}. Browsers keep their events and try again.`,
    );
  }

  return (error, action) => {
    const refusal = refusalFor(error);
    if (refusal.code === 'storage_unavailable') reportStorageFailure(messageOf(error));
    if (refusal.code === 'internal_error')
      lab.log(`${action} failed: ${(error instanceof Error && error.stack) || messageOf(error)}`);
    return refusal;
  };
}
