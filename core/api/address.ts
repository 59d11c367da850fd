// Where a server is found. Commands that only print a link need this too.
import { InputError } from '../errors.ts';

export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 3000;

/** Empty, or with a slash at the start and none at the end. */
export function parseBasePath(given = ''): string {
  const segments = given.split('/').filter((segment) => segment !== '');
  if (segments.every((segment) => /^[\w~-][\w.~-]*$/.test(segment)))
    return segments.map((segment) => `/${segment}`).join('');
  throw new InputError(`The base path "${given}" must be a plain path, such as /hanoi.`);
}
