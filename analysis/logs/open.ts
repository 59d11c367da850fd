// Opens a file as sheets. A file is known by its content, never by its extension.
import { buffer } from 'node:stream/consumers';
import { sum } from 'd3-array';
import type { Entry, ZipFile } from 'yauzl';
import { InputError, messageOf } from '../../core/errors.ts';
import { decodeStream, encodingNote, streamEncoding } from '../text.ts';
import { NotALog } from './faults.ts';
import {
  csvSheet,
  isJson,
  jsonSheet,
  type FileContext,
  type Sheet,
  type TextFile,
} from './rows.ts';
import { openWorkbook } from './workbook.ts';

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
const JATOS_DATA = /(^|\/)comp[_-]result_\d+\/data\.txt$/;
const WORKBOOK_PART = /\.(xml|rels)$/;
/** A workbook is read whole. This is about 100,000 rows of an exported moves table. */
const MAX_WORKBOOK_BYTES = 200_000_000;
/** Text is streamed. This is several million moves. */
const MAX_ZIPPED_TEXT_BYTES = 2_000_000_000;

export async function openFile(source: LogSource, context: FileContext): Promise<Sheet[]> {
  const start = await firstBytes(source);
  if (start.indexOf(ZIP_SIGNATURE) === 0) return openZip(source, context);
  return [await openTextSheet(source, start, context)];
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

async function openTextSheet(
  source: LogSource,
  start: Buffer,
  context: FileContext,
): Promise<Sheet> {
  const { name } = source;
  const encoding = await streamEncoding(() => chunksOf(source), context.encoding);
  const opening = new TextDecoder(encoding).decode(start, { stream: true });
  if (opening.includes('\0')) {
    throw new NotALog(`${name} is not a log that can be read. Save it as CSV or xlsx.`);
  }
  if (encoding !== 'utf-8') {
    const isGuess = context.encoding === undefined && encoding === 'windows-1252';
    const advice = isGuess ? ' --encoding names another.' : '';
    context.warn({ name, unit: 'line' }, null, encodingNote(encoding) + advice);
  }
  const file: TextFile = {
    name,
    opening,
    chunks: () => decodeStream(name, chunksOf(source), encoding),
  };
  return isJson(file) ? jsonSheet(file) : csvSheet(file, context);
}

async function openZip(source: LogSource, context: FileContext): Promise<Sheet[]> {
  const { name } = source;
  const { zip, entries } = await listZip(name, await buffer(chunksOf(source)));
  const named = (pattern: RegExp): Entry[] =>
    entries.filter(({ fileName }) => pattern.test(fileName));

  if (entries.some(({ fileName }) => fileName === WORKBOOK)) {
    const parts: Record<string, Buffer> = {};
    for (const entry of withinLimit(name, named(WORKBOOK_PART), MAX_WORKBOOK_BYTES)) {
      parts[entry.fileName] = await buffer(unpacked(name, zip, entry));
    }
    return openWorkbook(name, parts, context);
  }

  const logs = [...named(PSYCH_DS_MOVES), ...named(JATOS_DATA)].filter(
    ({ uncompressedSize }) => uncompressedSize > 0,
  );
  const sheets: Sheet[] = [];
  for (const entry of withinLimit(name, logs, MAX_ZIPPED_TEXT_BYTES)) {
    const inner = { name: `${name}, ${entry.fileName}`, bytes: () => unpacked(name, zip, entry) };
    sheets.push(await openTextSheet(inner, await firstBytes(inner), context));
  }
  if (sheets.length > 0) return sheets;
  throw new NotALog(
    `${name} is neither an xlsx workbook nor a Psych-DS export with a moves table, nor JATOS's results. Unzip it, or save it as CSV or xlsx.`,
  );
}

const damagedZip = (name: string, error: unknown): InputError =>
  new InputError(`${name} is a damaged or incomplete zip file (${messageOf(error)}).`);

async function listZip(name: string, bytes: Buffer): Promise<{ zip: ZipFile; entries: Entry[] }> {
  // Loaded on demand, as most logs are text.
  const { fromBufferPromise } = await import('yauzl');
  try {
    const zip = await fromBufferPromise(bytes);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    return { zip, entries };
  } catch (error) {
    throw damagedZip(name, error);
  }
}

/** The stated sizes can be trusted, as unpacking fails where an entry outgrows its own. */
function withinLimit(name: string, entries: Entry[], limit: number): Entry[] {
  const size = sum(entries, ({ uncompressedSize }) => uncompressedSize);
  if (size <= limit) return entries;
  throw new InputError(
    `${name} unpacks to ${Math.ceil(size / 1e6)} MB, and the limit is ${limit / 1e6} MB. Give the logs in it as CSV files, which may be of any size.`,
  );
}

async function* unpacked(name: string, zip: ZipFile, entry: Entry): AsyncGenerator<Uint8Array> {
  try {
    yield* await zip.openReadStreamPromise(entry);
  } catch (error) {
    throw damagedZip(name, error);
  }
}
