// The way from files to sessions: open a file, read its rows, find its format, make trials.
//
// A session's rows may be anywhere in any file, so every file is read before the first trial is
// made. The rows wait compressed, and are unpacked only until their session is whole.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { groups, merge } from 'd3-array';
import { InputError } from '../../core/errors.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { logSheet, type LogSheet } from './columns.ts';
import { checkColumnNames, formatOf, knownNameCounter, type LogReader } from './formats/formats.ts';
import { openFile, type LogSource } from './open.ts';
import type { LogOptions } from './options.ts';
import type { Sheet, SheetRow, Warn } from './rows.ts';
import { factorColumnsIn, sessionsOf, similarIds } from './sessions.ts';

export type { LogOptions, LogSource };

export interface ReadLogsOptions extends LogOptions {
  /** Hears of all that was skipped, assumed or odd, once the last session has been read. */
  onWarning?: (message: string) => void;
  /** Hears the names of the factors in all the files, before the first session is given. */
  onFactors?: (names: string[]) => void;
}

/** Enough to show a file's peg labels and decimal mark. A later row that does not fit is refused. */
const SURVEYED_ROWS = 10_000;

interface OpenLog {
  file: LogSheet;
  reader: LogReader;
}

/** Rows by the key of their session. */
type SessionRows = [string, SheetRow[]][];

interface Batch {
  log: OpenLog;
  keys: string[];
  packed: Uint8Array;
}

/**
 * The sessions in logs of any format, in the order of their first rows. A fault throws an
 * `InputError` that names its file and line, perhaps after earlier sessions have been given.
 */
export async function* readLogs(
  sources: Iterable<LogSource>,
  { onWarning, onFactors, ...options }: ReadLogsOptions = {},
): AsyncGenerator<SessionLog> {
  checkColumnNames(options);
  const { warn, warnings } = collectWarnings();
  const context = { knownNames: knownNameCounter(options), warn, encoding: options.encoding };

  const batches: Batch[] = [];
  for (const source of sources) {
    for (const { rows, ...sheet } of await openFile(source, context)) {
      const file = logSheet(sheet, options, warn);
      for await (const batch of batchesOf(file, rows)) batches.push(batch);
    }
  }
  if (batches.length === 0) {
    throw new InputError(['There is nothing to score.', ...warnings()].join('\n'));
  }

  const files = [...new Set(batches.map(({ log }) => log.file))];
  onFactors?.([...new Set(files.flatMap((file) => [...factorColumnsIn(file).keys()]))]);
  yield* sessionsIn(batches);

  for (const message of warnings()) onWarning?.(message);
  for (const [one, other] of similarIds(new Set(batches.flatMap(({ keys }) => keys)))) {
    onWarning?.(`"${one}" and "${other}" are scored as two participants.`);
  }
}

async function* batchesOf(file: LogSheet, sheetRows: Sheet['rows']): AsyncGenerator<Batch> {
  const reader = formatOf(file).open(file);
  if (!reader) return;
  const log = { file, reader };
  let surveyed = 0;
  for await (const rows of sheetRows) {
    const bySession = groups(rows, reader.sessionKey).filter(
      ([key]) => key !== null,
    ) as SessionRows;
    if (bySession.length === 0) continue;
    if (surveyed < SURVEYED_ROWS) {
      const sample = bySession.flatMap(([, ofSession]) => ofSession);
      sample.forEach(reader.survey);
      surveyed += sample.length;
    }
    yield { log, keys: bySession.map(([key]) => key), packed: pack(bySession) };
  }
  if (surveyed === 0) file.warn(null, 'There is no Tower of Hanoi trial in it.');
}

const pack = (rows: SessionRows): Uint8Array =>
  // Copied, as zlib's result holds on to a larger buffer.
  new Uint8Array(deflateRawSync(JSON.stringify(rows), { level: 1 }));

const unpack = (packed: Uint8Array): SessionRows =>
  JSON.parse(inflateRawSync(packed).toString()) as SessionRows;

/** Gives each session once its last batch is unpacked, and those that began before it are given. */
function* sessionsIn(batches: readonly Batch[]): Generator<SessionLog> {
  const lastBatch = new Map(batches.flatMap(({ keys }, index) => keys.map((key) => [key, index])));
  const waiting = new Map<string, { log: OpenLog; rows: SheetRow[] }[]>();

  for (const [index, { log, packed }] of batches.entries()) {
    for (const [key, rows] of unpack(packed)) {
      const parts = waiting.get(key) ?? [];
      parts.push({ log, rows });
      waiting.set(key, parts);
    }
    for (const [key, parts] of waiting) {
      if ((lastBatch.get(key) ?? 0) > index) break;
      waiting.delete(key);
      const trials = groups(parts, (part) => part.log).flatMap(([{ file, reader }, ofFile]) =>
        reader.trialsOf(merge(ofFile.map(({ rows }) => rows))).map((trial) => ({ ...trial, file })),
      );
      yield* sessionsOf(trials);
    }
  }
}

interface Warning extends Pick<Sheet, 'name' | 'unit'> {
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
function collectWarnings(): { warn: Warn; warnings: () => string[] } {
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
