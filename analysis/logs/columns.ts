// A sheet whose columns go by our names, and readers for its cells that say where a fault is.
import { InputError } from '../../core/errors.ts';
import { unguardFormula } from '../formats/csv.ts';
import type { DecimalMark, LogOptions } from './options.ts';
import type { Sheet, SheetRow, Warn } from './rows.ts';

export type ReadCell<Value> = (row: SheetRow) => Value;

export interface LogSheet extends Omit<Sheet, 'rows'> {
  options: LogOptions;
  withOptions: (options: LogOptions) => LogSheet;
  /** Those that its times have shown beyond doubt, in any column. */
  decimalMarks: Set<DecimalMark>;
  has: (column: string) => boolean;
  /** The file's name for a column, for messages. */
  nameOf: (column: string) => string;
  /** Reads a column's cells. A missing column is all empty. */
  text: (column: string) => ReadCell<string>;
  /** The same for a name or an ID, which an export may have guarded. Null if empty. */
  label: (column: string) => ReadCell<string | null>;
  /** The file and the line, for messages. */
  where: (row: SheetRow) => string;
  error: (row: SheetRow | null, message: string) => InputError;
  warn: (row: SheetRow | null, message: string) => void;
  /** Runs a check that knows nothing of files, and adds the file and the line to its error. */
  at: <Value>(row: SheetRow, check: () => Value) => Value;
}

/** `Time (ms)`, `timeMs` and `time_ms` are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export function logSheet(sheet: Omit<Sheet, 'rows'>, options: LogOptions, warn: Warn): LogSheet {
  const names = sheet.header.map(plainName);
  const where = (row: SheetRow): string => `${sheet.name}, ${sheet.unit} ${row.line}`;
  const error = (row: SheetRow | null, message: string): InputError =>
    new InputError(`${row ? where(row) : sheet.name}: ${message}`);

  const nameOf = (column: string): string => options.columns?.[column] ?? column;

  function indexesOf(column: string): number[] {
    const name = nameOf(column);
    if (name === '') return [];
    const alike = [...names.keys()].filter((index) => names[index] === plainName(name));
    const exact = alike.filter((index) => sheet.header[index] === name);
    return exact.length > 0 ? exact : alike;
  }

  function text(column: string): ReadCell<string> {
    const [index, second] = indexesOf(column);
    if (index === undefined) return () => '';
    if (second === undefined) return (row) => row.cells[index] ?? '';
    throw error(null, `Columns ${index + 1} and ${second + 1} are both "${column}". Rename one.`);
  }

  function label(column: string): ReadCell<string | null> {
    const read = text(column);
    if (indexesOf(column).length === 0) return () => null;
    if (sheet.delimiter === undefined) return (row) => read(row) || null;
    return (row) => unguardFormula(read(row)) || null;
  }

  function at<Value>(row: SheetRow, check: () => Value): Value {
    try {
      return check();
    } catch (cause) {
      throw cause instanceof InputError ? error(row, cause.message) : cause;
    }
  }

  return {
    ...sheet,
    at,
    options,
    withOptions: (others) => logSheet(sheet, others, warn),
    decimalMarks: new Set(),
    has: (column) => indexesOf(column).length > 0,
    nameOf,
    text,
    label,
    where,
    error,
    warn: (row, message) => warn(sheet, row?.line ?? null, message),
  };
}

/** How R, pandas, SPSS, JavaScript and spreadsheets write that there is no value. */
const MISSING = /^(|#?n\/?a|<na>|nan|null|none|undefined|[-.\u2013\u2014])$/i;
const WHOLE_NUMBER = /^\+?(\d{1,15})(?:[.,]0{1,2})?$/;
// Spreadsheets save booleans in their own language.
const TRUE = /^(true|t|yes|y|1|1\.0|wahr|vrai|verdadero)$/i;
const FALSE = /^(false|f|no|n|0|0\.0|falsch|faux|falso)$/i;

export const isMissing = (text: string): boolean => MISSING.test(text);

/** Returns undefined for text that is not of its type. */
type Parse<Value> = (text: string) => Value | undefined;

export const parseWholeNumber: Parse<number> = (text) => {
  const digits = WHOLE_NUMBER.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
};

export const parseFlag: Parse<boolean> = (text) => {
  if (FALSE.test(text)) return false;
  return TRUE.test(text) ? true : undefined;
};

export function parseOneOf<Name extends string>(names: readonly Name[]): Parse<Name> {
  return (text) => names.find((name) => name === text.toLowerCase());
}

/** Most cells are the same as the one above. */
function rememberingLast<Value>(parse: Parse<Value>): Parse<Value> {
  let lastText = '';
  let lastValue = parse(lastText);
  return (text) => {
    if (text !== lastText) [lastText, lastValue] = [text, parse(text)];
    return lastValue;
  };
}

export function wholeNumberCell(log: LogSheet, column: string): ReadCell<number> {
  const read = log.text(column);
  const parse = rememberingLast(parseWholeNumber);
  return (row) => {
    const value = parse(read(row));
    if (value !== undefined) return value;
    throw log.error(row, `The ${log.nameOf(column)} must be a whole number, not "${read(row)}".`);
  };
}

export function requiredLabelCell(log: LogSheet, column: string): ReadCell<string> {
  const read = log.label(column);
  return (row) => {
    const label = read(row);
    if (label === null) throw log.error(row, `The ${log.nameOf(column)} is empty.`);
    return label;
  };
}

/** For a column of our own export, whose name another log may use for something else. */
export function optionalCell<Value>(
  log: LogSheet,
  column: string,
  parse: Parse<Value>,
): ReadCell<Value | null> {
  if (!log.has(column)) return () => null;
  const read = log.text(column);
  const parseOnce = rememberingLast(parse);
  return (row) => {
    const text = read(row);
    const value = parseOnce(text);
    if (value === undefined && !isMissing(text)) {
      log.warn(
        row,
        `The ${log.nameOf(column)} is not a value that Hanoi Lab writes there, and is ignored.`,
      );
    }
    return value ?? null;
  };
}
