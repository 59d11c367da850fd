import { InputError, messageOf } from '../core/errors.ts';
import { Refusal } from '../core/refusal.ts';
import { isStorageFailure } from '../db/committer.ts';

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
