// A sheet whose columns go by our names, and readers for its cells that say where a fault is.
import { InputError } from '../../core/errors.ts';
import { unguardFormula } from '../formats/csv.ts';
import { BadRows, type Warn } from './faults.ts';
import type { DecimalMark, LogOptions } from './options.ts';
import type { Sheet, SheetRow } from './rows.ts';

export type ReadCell<Value> = (row: SheetRow) => Value;

export interface LogSheet extends Sheet {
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
  /** With a row, it spoils that row's trial. Without, the whole file. */
  error: (row: SheetRow | null, message: string) => InputError;
  /** The row shows that the whole file cannot be read until an option says how. */
  needsOption: (row: SheetRow, message: string) => InputError;
  /** A stray separator puts every value after it in the wrong column. */
  isTooWide: (row: SheetRow) => boolean;
  warn: (row: SheetRow | null, message: string) => void;
  /** Runs a check that knows nothing of files, and adds the file and the line to its error. */
  at: <Value>(row: SheetRow, check: () => Value) => Value;
}

/** `Time (ms)`, `timeMs` and `time_ms` are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export function logSheet(sheet: Sheet, options: LogOptions, warn: Warn): LogSheet {
  const names = sheet.header.map(plainName);
  const where = (row: SheetRow): string => `${sheet.name}, ${sheet.unit} ${row.line}`;
  const error = (row: SheetRow | null, message: string): InputError =>
    row ? new BadRows([`${where(row)}: ${message}`]) : new InputError(`${sheet.name}: ${message}`);

  const nameOf = (column: string): string => options.columns?.[column] ?? column;

  function indexesOf(name: string): number[] {
    if (name === '') return [];
    const alike = [...names.keys()].filter((index) => names[index] === plainName(name));
    const exact = alike.filter((index) => sheet.header[index] === name);
    return exact.length > 0 ? exact : alike;
  }

  /** The file's columns that make up one of ours: mostly one, and none if any is missing. */
  function partsOf(column: string): string[] {
    const name = nameOf(column);
    const parts = indexesOf(name).length > 0 ? [name] : name.split('+').map((part) => part.trim());
    return parts.every((part) => indexesOf(part).length > 0) ? parts : [];
  }

  const has = (column: string): boolean => partsOf(column).length > 0;

  function text(column: string): ReadCell<string> {
    const indexes = partsOf(column).map((name) => {
      const [index = 0, second] = indexesOf(name);
      if (second === undefined) return index;
      throw error(null, `Columns ${index + 1} and ${second + 1} are both "${column}". Rename one.`);
    });
    const [index, second] = indexes;
    if (index === undefined) return () => '';
    if (second === undefined) return (row) => row.cells[index] ?? '';
    // A trial with fewer disks leaves some disks' columns empty. An empty peg is part of a state.
    const keepsEmpty = options.notation === 'peg-lists';
    return ({ cells }) =>
      indexes
        .map((each) => cells[each] ?? '')
        .filter((cell) => keepsEmpty || !isMissing(cell))
        .map((cell) => (isMissing(cell) ? '' : cell.replace(/\.0$/, '')))
        .join('|');
  }

  function label(column: string): ReadCell<string | null> {
    const read = text(column);
    if (!has(column)) return () => null;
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
    has,
    nameOf,
    text,
    label,
    where,
    error,
    needsOption: (row, message) => new InputError(`${where(row)}: ${message}`),
    isTooWide: ({ cells }) =>
      sheet.delimiter !== undefined &&
      cells.length > names.length &&
      cells.slice(names.length).some(Boolean),
    warn: (row, message) => warn(sheet, row?.line ?? null, message),
  };
}

export function checkWidth(log: LogSheet, row: SheetRow): void {
  if (!log.isTooWide(row)) return;
  throw log.error(
    row,
    `The row has ${row.cells.length} cells but the header has ${log.header.length}. Put quotation marks around any value that holds the separator.`,
  );
}

/** How R, pandas, SPSS, JavaScript and spreadsheets write that there is no value. */
const MISSING = /^(|#?n\/?a|<na>|nan|null|none|undefined|[-.\u2013\u2014])$/i;
const WHOLE_NUMBER = /^\+?(\d{1,15})(?:[.,]0{1,2})?$/;
/** As a spreadsheet's scientific format or numpy writes any number. */
const SCIENTIFIC = /^\+?\d([.,]\d+)?e\+?\d+$/i;
// Spreadsheets save booleans in their own language.
const TRUE = /^(true|t|yes|y|wahr|vrai|verdadero)$/i;
const FALSE = /^(false|f|no|n|falsch|faux|falso)$/i;

export const isMissing = (text: string): boolean => MISSING.test(text);

/** Returns undefined for text that is not of its type. */
type Parse<Value> = (text: string) => Value | undefined;

export const parseWholeNumber: Parse<number> = (text) => {
  const digits = WHOLE_NUMBER.exec(text)?.[1];
  if (digits !== undefined) return Number(digits);
  const value = SCIENTIFIC.test(text) ? Number(text.replace(',', '.')) : undefined;
  return Number.isSafeInteger(value) ? value : undefined;
};

export const parseFlag: Parse<boolean> = (text) => {
  const number = parseWholeNumber(text);
  if (number === 0 || FALSE.test(text)) return false;
  return number === 1 || TRUE.test(text) ? true : undefined;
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
