// Opens a file as sheets. A file is known by its content, never by its extension.
import { buffer } from 'node:stream/consumers';
import { unzipSync, type Unzipped } from 'fflate';
import { InputError, messageOf } from '../../core/errors.ts';
import { decodeStream, encodingNote, streamEncoding } from '../text.ts';
import {
  csvSheet,
  findHeader,
  isJson,
  jsonSheet,
  NAMES_OF_A_LOG,
  rowsBelow,
  warnOfTitles,
  type SheetRow,
  type FileContext,
  type Sheet,
  type TextFile,
} from './rows.ts';

export interface LogSource {
  /** Names the file in messages. */
  name: string;
  /** The content, or a function that streams it from the start. A file is read more than once. */
  bytes: Uint8Array | (() => AsyncIterable<Uint8Array>);
  /** It was found in a folder, so it is skipped with a warning if it is no log. */
  mayBeOther?: boolean;
}

const CHUNK_BYTES = 65_536;
const ZIP_SIGNATURE = 'PK\x03\x04';
const WORKBOOK = 'xl/workbook.xml';
const PSYCH_DS_MOVES = /(^|\/)data\/[^/.]*table-moves_data\.csv$/;

export async function openFile(source: LogSource, context: FileContext): Promise<Sheet[]> {
  const start = await firstBytes(source);
  if (start.indexOf(ZIP_SIGNATURE) === 0) return openZip(source, context);
  const file = await openText(source, start, context);
  return [isJson(file) ? await jsonSheet(file) : csvSheet(file, context)];
}

async function* chunksOf({ bytes }: LogSource): AsyncGenerator<Uint8Array> {
  if (typeof bytes === 'function') {
    yield* bytes();
    return;
  }
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}

async function firstBytes(source: LogSource): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of chunksOf(source)) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length >= CHUNK_BYTES) break;
  }
  return bytes;
}

async function openText(source: LogSource, start: Buffer, context: FileContext): Promise<TextFile> {
  const { name } = source;
  const encoding = await streamEncoding(() => chunksOf(source), context.encoding);
  const opening = new TextDecoder(encoding).decode(start, { stream: true });
  if (opening.includes('\0')) {
    throw new InputError(`${name} is not a log that can be read. Save it as CSV or xlsx.`);
  }
  if (encoding !== 'utf-8') {
    const isGuess = context.encoding === undefined && encoding === 'windows-1252';
    const advice = isGuess ? ' --encoding names another.' : '';
    context.warn({ name, unit: 'line' }, null, encodingNote(encoding) + advice);
  }
  return { name, opening, chunks: () => decodeStream(name, chunksOf(source), encoding) };
}

async function openZip(source: LogSource, context: FileContext): Promise<Sheet[]> {
  const bytes = await buffer(chunksOf(source));
  const entries = knownEntries(source.name, bytes);
  if (WORKBOOK in entries) return openWorkbook(source.name, bytes, context);

  const tables = Object.entries(entries).map(([path, content]) =>
    openFile({ name: `${source.name}, ${path}`, bytes: content }, context),
  );
  if (tables.length > 0) return (await Promise.all(tables)).flat();
  throw new InputError(
    `${source.name} is neither an xlsx workbook nor a Psych-DS export with a moves table. Unzip it, or save it as CSV or xlsx.`,
  );
}

function knownEntries(name: string, bytes: Uint8Array): Unzipped {
  try {
    return unzipSync(bytes, {
      filter: (entry) => entry.name === WORKBOOK || PSYCH_DS_MOVES.test(entry.name),
    });
  } catch (error) {
    throw new InputError(`${name} is a damaged or incomplete zip file (${messageOf(error)}).`);
  }
}

async function readWorkbook(name: string, bytes: Buffer): Promise<Map<string, SheetRow[]>> {
  // Loaded on demand, as most logs are text.
  const { default: readXlsxFile } = await import('read-excel-file/node');
  const sheets = await readXlsxFile(bytes, { parseNumber: String }).catch((error: unknown) => {
    throw new InputError(`${name} cannot be read as a workbook (${messageOf(error)}).`);
  });
  const textOf = (cell: unknown): string =>
    cell instanceof Date ? cell.toISOString() : String(cell as string | boolean).trim();
  return new Map(
    sheets.map(({ sheet, data }) => [
      sheets.length > 1 ? `${name}, sheet "${sheet}"` : name,
      data.map((cells, index) => ({
        line: index + 1,
        cells: cells.map((cell) => textOf(cell ?? '')),
      })),
    ]),
  );
}

/** Every sheet of an xlsx file that looks like a log. */
async function openWorkbook(
  fileName: string,
  bytes: Buffer,
  context: FileContext,
): Promise<Sheet[]> {
  const tables = [...(await readWorkbook(fileName, bytes))].flatMap(([name, rows]) => {
    const header = findHeader(rows, context);
    return header ? [{ name, rows, header, known: context.knownNames(header.cells) }] : [];
  });
  if (tables.length === 0) throw new InputError(`${fileName} is empty.`);
  const needed = Math.min(NAMES_OF_A_LOG, Math.max(...tables.map(({ known }) => known)));

  return tables.flatMap(({ name, rows, header, known }) => {
    const sheet: Sheet = {
      name,
      unit: 'row',
      header: header.cells,
      rows: () => [rowsBelow(header, rows)],
    };
    if (known < needed) {
      context.warn(sheet, null, 'Skipped, as it has no header of a log.');
      return [];
    }
    warnOfTitles(sheet, rows, header, context);
    return [sheet];
  });
}
