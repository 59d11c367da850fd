// Text becomes a sheet: a header, and rows of cells that know the line they came from.
import { Readable } from 'node:stream';
import { text as wholeText } from 'node:stream/consumers';
import { greatest } from 'd3-array';
import Papa from 'papaparse';
import { InputError, messageOf } from '../../core/errors.ts';
import { NotALog, type Lines, type Warn } from './faults.ts';

export interface SheetRow {
  line: number;
  /** Without the spaces around them. */
  cells: string[];
}

export interface Sheet extends Lines {
  /** Between the cells of a text file. */
  delimiter?: string;
  header: string[];
  /** The rows below the header, in batches. Each call starts again from the first. */
  rows: () => AsyncIterable<SheetRow[]> | Iterable<SheetRow[]>;
}

export interface TextFile {
  name: string;
  /** The start of the text: enough to tell what it is. */
  opening: string;
  chunks: () => AsyncIterable<string>;
}

export interface FileContext {
  /** How many of a row's cells are names of columns that a log has. */
  knownNames: (cells: readonly string[]) => number;
  warn: Warn;
  encoding?: string;
}

// The header

const ROWS_SEARCHED = 100;
/** With fewer known names than this, a table beside a log is taken for notes or a summary. */
export const NAMES_OF_A_LOG = 4;

const isBlank = (cell: string): boolean => cell === '';

/** The row that looks most like a header, or failing that the first that has anything in it. */
export function findHeader(rows: readonly SheetRow[], context: FileContext): SheetRow | undefined {
  return rows
    .filter((row) => !row.cells.every(isBlank))
    .slice(0, ROWS_SEARCHED)
    .toSorted((a, b) => context.knownNames(b.cells) - context.knownNames(a.cells))[0];
}

export function warnOfTitles(
  sheet: Sheet,
  rows: readonly SheetRow[],
  header: SheetRow,
  { warn }: FileContext,
): void {
  for (const { line, cells } of rows) {
    if (line >= header.line) return;
    if (!cells.every(isBlank)) warn(sheet, line, 'Skipped, as it is above the header.');
  }
}

/** Leaves out empty rows, and the header's repeats in files that were joined end to end. */
export function rowsBelow(header: SheetRow, rows: readonly SheetRow[]): SheetRow[] {
  const isHeader = ({ cells }: SheetRow): boolean =>
    header.cells.every((name, index) => name === (cells[index] ?? ''));
  return rows.filter(
    (row) => row.line > header.line && !row.cells.every(isBlank) && !isHeader(row),
  );
}

// CSV, with any of the usual separators

const DELIMITERS = [',', ';', '\t', '|', ' '];
const OPENING_LINES = 200;
/** Far beyond any real row. An unclosed quote would otherwise gather the rest of the file. */
const MAX_ROW_LENGTH = 2 ** 24;

interface Dialect {
  delimiter: string;
  /** The CR of a CRLF goes with the other spaces around a cell. */
  newline: '\n' | '\r';
}

export function csvSheet(file: TextFile, context: FileContext): Sheet {
  // Outside quotes, as a cell may hold another kind of line end.
  const lineEnd = /\r*\n|\r/.exec(file.opening.replace(/"[^"]*"/g, ''));
  const newline = lineEnd?.[0] === '\r' ? '\r' : '\n';
  const opening = file.opening.split(newline, OPENING_LINES).join(newline);

  const candidates = DELIMITERS.filter((each) => each === ',' || opening.includes(each));
  const readings = candidates.flatMap((delimiter) => {
    const dialect: Dialect = { delimiter, newline };
    const rows = Papa.parse<string[]>(opening, dialect).data.map(lineCounter(dialect).rowOf);
    const header = findHeader(rows, context);
    if (!header) return [];
    // Where no name is known, the most cells make the best message.
    const fit = context.knownNames(header.cells) + Number(header.cells.length > 1) / 2;
    return [{ dialect, rows, header, fit }];
  });
  const best = greatest(readings, ({ fit }) => fit);
  if (!best) throw new NotALog(`${file.name} is empty.`);

  const { dialect, header } = best;
  // An unclosed quotation mark has made the whole text one cell.
  if (/^"[^"]*$/.test(opening)) throw unclosedQuote(file, 1);
  const sheet: Sheet = {
    name: file.name,
    unit: 'line',
    delimiter: dialect.delimiter,
    header: header.cells,
    async *rows() {
      for await (const batch of csvRows(file, dialect)) yield rowsBelow(header, batch);
    },
  };
  warnOfTitles(sheet, best.rows, header, context);
  return sheet;
}

/** Papa calls back with each chunk's rows. As a stream, they are parsed no faster than they are used. */
function parsedChunks(text: Readable, dialect: Dialect): AsyncIterable<Papa.ParseResult<string[]>> {
  const results = new Readable({ objectMode: true, highWaterMark: 1, read: () => text.resume() });
  Papa.parse<string[]>(text, {
    ...dialect,
    chunk(result) {
      if (!results.push(result)) text.pause();
    },
    complete: () => results.push(null),
    error: (error) => results.destroy(error),
  });
  return results.on('close', () => text.destroy());
}

async function* csvRows(file: TextFile, dialect: Dialect): AsyncGenerator<SheetRow[]> {
  const text = Readable.from(file.chunks(), { highWaterMark: 1 });
  const seen = { length: 0, hasQuotes: false };
  text.on('data', (chunk: string) => {
    seen.length += chunk.length;
    seen.hasQuotes ||= chunk.includes('"');
  });
  const lines = lineCounter(dialect, () => seen.hasQuotes);

  for await (const { data, errors, meta } of parsedChunks(text, dialect)) {
    const rows = data.map(lines.rowOf);
    // An error in a row that the chunk cuts short is no error yet.
    const badRow = rows[errors[0]?.row ?? rows.length];
    if (badRow) throw unclosedQuote(file, badRow.line);
    if (seen.length - meta.cursor > MAX_ROW_LENGTH) throw unclosedQuote(file, lines.next);
    yield rows;
  }
}

/** A row takes up more than one line if a quoted cell has line ends. */
function lineCounter(
  { newline }: Dialect,
  hasQuotes = (): boolean => true,
): { next: number; rowOf: (cells: string[]) => SheetRow } {
  const counter = {
    next: 1,
    rowOf: (cells: string[]): SheetRow => {
      const line = counter.next++;
      for (let index = 0; index < cells.length; index++) {
        const cell = cells[index] ?? '';
        if (hasQuotes() && cell.includes(newline)) counter.next += cell.split(newline).length - 1;
        cells[index] = cell.trim();
      }
      return { line, cells };
    },
  };
  return counter;
}

function unclosedQuote(file: TextFile, line: number): InputError {
  return new InputError(
    `${file.name}, line ${line}: A cell opens with a quotation mark but does not end with one.`,
  );
}

// JSON: a list of records, JSON Lines, or one list a line as JATOS joins its results

interface JsonRecord {
  line: number;
  fields: Record<string, unknown>;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function isJson({ opening }: TextFile): boolean {
  return /^\s*(\{\s*["}]|\[\s*[{\]])/.test(opening);
}

async function* linesOf(file: TextFile): AsyncGenerator<string[]> {
  let rest = '';
  for await (const chunk of file.chunks()) {
    const [first = '', ...others] = chunk.split('\n');
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? '';
    yield lines;
  }
  yield [rest];
}

/** The value on the first line, or undefined if one value is spread over the lines. */
async function firstValue(file: TextFile): Promise<unknown> {
  for await (const lines of linesOf(file)) {
    const first = lines.find((line) => line.trim() !== '');
    if (first === undefined) continue;
    try {
      return JSON.parse(first);
    } catch {
      // A faulty first record of JSON Lines is named by its line when it is read.
      return /^\s*\{.*\}\s*$/.test(first) ? {} : undefined;
    }
  }
  return undefined;
}

/** jsPsych's own collection keeps its list under `trials`. */
function listIn(value: unknown): unknown[] | null {
  const list = isRecord(value) ? value.trials : value;
  return Array.isArray(list) ? list : null;
}

function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${where}: This is not valid JSON (${messageOf(error)}).`);
  }
}

async function* recordsOf(
  file: TextFile,
  byLine: boolean,
  unit: Sheet['unit'],
): AsyncGenerator<JsonRecord[]> {
  let line = 0;
  let count = 0;
  const recordsIn = (text: string): JsonRecord[] => {
    line++;
    if (text.trim() === '') return [];
    const value = parseJson(text, byLine ? `${file.name}, line ${line}` : file.name);
    return (listIn(value) ?? [value]).map((fields) => {
      const number = unit === 'line' ? line : ++count;
      if (isRecord(fields)) return { line: number, fields };
      throw new InputError(`${file.name}, ${unit} ${number}: This is not an object with fields.`);
    });
  };
  const batches = byLine ? linesOf(file) : [[await wholeText(file.chunks())]];
  for await (const texts of batches) yield texts.flatMap(recordsIn);
}

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'string' ? value.trim() : JSON.stringify(value);
}

export async function jsonSheet(file: TextFile): Promise<Sheet> {
  const first = await firstValue(file);
  const byLine = first !== undefined;
  const unit = byLine && listIn(first) === null ? 'line' : 'record';

  const names = new Set<string>();
  for await (const records of recordsOf(file, byLine, unit)) {
    for (const { fields } of records) for (const name in fields) names.add(name);
  }
  const header = [...names];
  const rowOf = ({ line, fields }: JsonRecord): SheetRow => ({
    line,
    cells: header.map((name) => cellOf(fields[name])),
  });
  async function* batches(): AsyncGenerator<SheetRow[]> {
    for await (const records of recordsOf(file, byLine, unit)) yield records.map(rowOf);
  }
  return { name: file.name, unit, header: header.map((name) => name.trim()), rows: batches };
}
