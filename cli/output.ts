// What a command writes: results to a file or standard output, the rest to standard error.
import { createReadStream, createWriteStream, openSync } from 'node:fs';
import { rename, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { AnalysisProgress } from '../core/api/jobs.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { draftOf } from '../lab/drafts.ts';

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const CHUNK_LENGTH = 16_384;
/** Lets the next chunks be made while earlier ones are being written. */
const WRITE_AHEAD_BYTES = 4 * 1024 * 1024;
const SQLITE_HEADER = 'SQLite format 3';
/** What the names of a database's other files add to its own. */
const BESIDE_DATABASE = /(-wal|-shm|\.secret)$/;
const CLEAR_LINE = '\r\x1B[K';
const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 2000;

/** A message for the user, apart from the results. */
export function tell(message: string): void {
  process.stderr.write(`${message}\n`);
}

/**
 * Runs an analysis and shows its progress on standard error: on a terminal as one line that
 * disappears at the end, and elsewhere as a line for each stage and one every few seconds.
 */
export function withProgress<Result>(
  work: (onProgress: (progress: AnalysisProgress) => void) => Result,
): Result {
  const { stderr } = process;
  const interval = stderr.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  let shown = { stage: '', at: 0 };

  function show({ stage, done, total }: AnalysisProgress): void {
    const at = performance.now();
    if (stage === shown.stage && at - shown.at < interval) return;
    const amount = total === null ? String(done) : `${Math.floor((100 * done) / (total || 1))}%`;
    const line = stage === shown.stage ? `${stage}: ${amount}` : `${stage}...`;
    stderr.write(stderr.isTTY ? CLEAR_LINE + line : `${line}\n`);
    shown = { stage, at };
  }

  try {
    return work(show);
  } finally {
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
  }
}

/** Joins lines into chunks, as one write a line is slow. */
export function* linesToChunks(lines: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}

/** A file's device and inode, which a link or another letter case shares. Null if it is no file. */
async function identityOf(path: string): Promise<string | null> {
  const status = await stat(path, { bigint: true }).catch(() => null);
  return status?.isFile() ? `${status.dev} ${status.ino}` : null;
}

export async function refuseToReplaceInput(inputs: readonly string[], out?: string): Promise<void> {
  const target = out === undefined ? null : await identityOf(out);
  if (target !== null && (await Promise.all(inputs.map(identityOf))).includes(target))
    throw new InputError(`${out} is a file that this command reads. Give --out another name.`);
}

async function isDatabase(file: string): Promise<boolean> {
  if ((await identityOf(file)) === null) return false;
  return (await text(createReadStream(file, { end: SQLITE_HEADER.length - 1 }))) === SQLITE_HEADER;
}

async function refuseToReplaceDatabase(file: string): Promise<void> {
  for (const database of new Set([file, file.replace(BESIDE_DATABASE, '')])) {
    if (!(await isDatabase(database))) continue;
    const what = database === file ? 'a database' : `part of the database ${database}`;
    throw new InputError(`${file} is ${what}. Give the output another name.`);
  }
}

/** A file appears only when it is whole, so a failure leaves an earlier one as it was. */
async function writeFile(source: Readable, file: string): Promise<void> {
  const existing = await stat(file).catch(() => null);
  // A device or a pipe cannot be replaced by renaming.
  if (existing && !existing.isFile()) return pipeline(source, createWriteStream(file));
  await refuseToReplaceDatabase(file);
  const { draft, discard } = draftOf(file);
  try {
    // Opened at once, so that it cannot appear after it has been discarded.
    const fd = openSync(draft, 'w');
    await pipeline(source, createWriteStream(draft, { fd, highWaterMark: WRITE_AHEAD_BYTES }));
    await rename(draft, file);
  } catch (error) {
    const message = messageOf(error);
    if (!message.includes(draft)) throw error;
    throw new InputError(`Cannot write ${file}: ${message.replaceAll(draft, file)}`);
  } finally {
    discard();
  }
}

/** Writes results to `--out`, or to standard output. */
export async function writeOutput(chunks: Chunks | string, out?: string): Promise<void> {
  const source = Readable.from(chunks);
  await (out === undefined
    ? pipeline(source, process.stdout, { end: false })
    : writeFile(source, out));
}
