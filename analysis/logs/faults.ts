// What is wrong with a log, or odd about it. One run names it all, and not just the first.
import { InputError } from '../../core/errors.ts';
import { counted } from '../wording.ts';

export interface Lines {
  /** Of the file, and of the sheet where it has several. */
  name: string;
  /** What a row's `line` counts. */
  unit: 'line' | 'row' | 'record';
}

export type Warn = (sheet: Lines, line: number | null, message: string) => void;

/** Impossible rows. They spoil their own trial, and leave the file's other trials sound. */
export class BadRows extends InputError {
  readonly faults: readonly string[];

  constructor(faults: readonly string[]) {
    super(faults.join('\n'));
    this.faults = faults;
  }
}

/** A file that is something else. One that was merely found in a folder is passed over. */
export class NotALog extends InputError {}

/** Like `map`, but it goes on after a bad row, and then throws them all as one. */
export function mapRows<Item, Value>(
  items: readonly Item[],
  read: (item: Item, index: number) => Value,
): Value[] {
  const values: Value[] = [];
  const messages: string[] = [];
  items.forEach((item, index) => {
    try {
      values.push(read(item, index));
    } catch (error) {
      if (!(error instanceof BadRows)) throw error;
      messages.push(...error.faults);
    }
  });
  if (messages.length > 0) throw new BadRows(messages);
  return values;
}

/** More than anyone would mend by hand. So many mostly have one cause, such as a wrong option. */
const LISTED_FAULTS = 200;

export function faultList(faults: Iterable<string>): string[] {
  const all = [...faults];
  const unlisted = all.splice(LISTED_FAULTS).length;
  return unlisted > 0 ? [...all, `And ${counted(unlisted, 'more fault')}.`] : all;
}

interface Warning extends Lines {
  message: string;
  lines: number[];
  unlisted: number;
}

const LISTED_LINES = 10;

function wording({ name, unit, message, lines, unlisted }: Warning): string {
  if (lines.length === 0) return `${name}: ${message}`;
  const listed = `${unit}${lines.length > 1 ? 's' : ''} ${lines.toSorted((a, b) => a - b).join(', ')}`;
  return `${name}, ${listed}${unlisted > 0 ? ` and ${unlisted} more` : ''}: ${message}`;
}

/** Says each thing once a file, with the lines that it is true of. */
export function collectWarnings(): { warn: Warn; warnings: () => string[] } {
  const warnings = new Map<string, Warning>();
  return {
    warn({ name, unit }, line, message) {
      const key = `${name}\n${message}`;
      const warning = warnings.get(key) ?? { name, unit, message, lines: [], unlisted: 0 };
      warnings.set(key, warning);
      if (line === null) return;
      if (warning.lines.length < LISTED_LINES) warning.lines.push(line);
      else warning.unlisted++;
    },
    warnings: () => Array.from(warnings.values(), wording),
  };
}
