// Makes whatever a task saved into a row that the server will take.
import { LIMITS } from '../../../core/limits.ts';
import type { TaskRow } from '../../../core/trial-log.ts';
import { bytesOf, cutToFit } from '../api.ts';

const NAME_LENGTH = 100;

/**
 * A list or an object becomes its JSON. Where the row is too large, its longest fields give way, so
 * that a large stimulus does not cost the response. `cut_fields` names them.
 */
export function fittedRow(saved: object): TaskRow {
  const cut = new Set<string>();
  const fields = Object.entries(saved).map(([name, value]: [string, TaskRow[string] | object]) => {
    const flat = typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
    const kept =
      typeof flat === 'string' && flat.length > LIMITS.fieldLength ? cutToFit(flat) : flat;
    const field = [name.slice(0, NAME_LENGTH), kept] as const;
    if (kept !== flat) cut.add(field[0]);
    return { field, bytes: bytesOf(field) };
  });

  let total = fields.reduce((sum, { bytes }) => sum + bytes, 0);
  const kept = new Set(fields);
  for (const longest of [...fields].sort((a, b) => b.bytes - a.bytes)) {
    if (total <= LIMITS.taskRowBytes) break;
    total -= longest.bytes;
    kept.delete(longest);
    cut.add(longest.field[0]);
  }
  return {
    ...Object.fromEntries(Array.from(kept, ({ field }) => field)),
    ...(cut.size > 0 && { cut_fields: cutToFit([...cut].join(' ')) }),
  };
}
