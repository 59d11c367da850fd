import { newCode } from '../db/secrets.ts';
import { temporary } from '../db/temporary.ts';

/** Where to write a file until it is whole. A failure, or Ctrl-C, leaves nothing of the draft. */
export function draftOf(file: string): { draft: string; discard: () => void } {
  const draft = `${file}.${newCode('', 8)}.partial`;
  return { draft, discard: temporary(draft) };
}
