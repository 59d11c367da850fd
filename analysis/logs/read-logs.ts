// The way from files to sessions: open a file, read its rows, find its format, make trials.
//
// A session's rows may be anywhere in any file, so the files are read twice. The survey learns how
// each writes things, and where each session's last row is. The second reading can then give a
// session as soon as that row is in, so that only sessions which overlap are in memory together.
import { group } from 'd3-array';
import { InputError } from '../../core/errors.ts';
import type { SessionLog, TaskRow } from '../../core/trial-log.ts';
import { counted } from '../wording.ts';
import { logSheet, type LogSheet } from './columns.ts';
import { BadRows, collectWarnings, faultList, NotALog, type Warn } from './faults.ts';
import { checkColumnNames, formatOf, knownNameCounter, type LogReader } from './formats/formats.ts';
import { openFile, type LogSource } from './open.ts';
import type { LogOptions } from './options.ts';
import type { SheetRow } from './rows.ts';
import { copyWatcher, factorColumnsIn, idIn, sessionsOf, similarIds } from './sessions.ts';

export type { LogOptions, LogSource };

export interface ReadLogsOptions extends LogOptions {
  /** Hears of all that was skipped, assumed or odd, once the last session has been read. */
  onWarning?: (message: string) => void;
  /** Hears the names of the factors in all the files, before the first session is given. */
  onFactors?: (names: string[]) => void;
  /** Gives each session the rows of other jsPsych plugins too. They are all held in memory. */
  withTaskRows?: boolean;
}

/** Enough to show a file's peg labels and decimal mark. A later row that does not fit is refused. */
const SURVEYED_ROWS = 10_000;

interface OpenLog {
  file: LogSheet;
  reader: LogReader;
}

interface SurveyedLog extends OpenLog {
  /** The line of each session's last row, by its key. */
  lastLines: Map<string, number>;
}

/** Gives null in place of what has bad rows, and notes them. */
type UnlessBad = <Value>(read: () => Value) => Value | null;

/**
 * The sessions in logs of any format, in the order of their first rows. Faults throw one
 * `InputError` that names the file and line of each, perhaps after some sessions have been given.
 */
export async function* readLogs(
  sources: Iterable<LogSource>,
  { onWarning, onFactors, withTaskRows, ...options }: ReadLogsOptions = {},
): AsyncGenerator<SessionLog> {
  checkColumnNames(options);
  const { warn, warnings } = collectWarnings();
  const { logs, skipped } = await surveyFiles(sources, options, warn);
  if (logs.length === 0) {
    throw new InputError(['There is nothing to score.', ...skipped, ...warnings()].join('\n'));
  }
  onFactors?.([...new Set(logs.flatMap(({ file }) => [...factorColumnsIn(file).keys()]))]);

  const faults = new Set<string>();
  const unlessBad: UnlessBad = (read) => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof BadRows)) throw error;
      for (const fault of error.faults) faults.add(fault);
      return null;
    }
  };

  const taskRows = withTaskRows ? await taskRowsBySession(logs) : null;
  const warnOfCopy = copyWatcher();
  const trials = { sound: 0, bad: 0 };
  for await (const [key, parts] of sessionRows(logs, unlessBad)) {
    const found = [...parts].flatMap(([{ file, reader }, rows]) =>
      (unlessBad(() => reader.trialsOf(rows)) ?? []).flatMap((read) => {
        const trial = unlessBad(read);
        trials[trial ? 'sound' : 'bad']++;
        return trial ? [{ file, ...trial }] : [];
      }),
    );
    warnOfCopy(found);
    if (faults.size > 0 && !options.skipBadTrials) continue;
    const sessions = sessionsOf(found);
    if (sessions[0] && taskRows?.has(key)) sessions[0].task_rows = taskRows.get(key);
    yield* sessions;
  }

  const advice = logs.flatMap(({ reader }) => reader.advice?.() ?? []);
  if (faults.size > 0 && (!options.skipBadTrials || trials.sound === 0)) {
    if (trials.sound > 0) advice.push(skipAdvice(trials.sound));
    throw new InputError([...faultList(faults), ...advice].join('\n'));
  }
  const leftOut = Array.from(faults, (fault) => `Left out: ${fault}`);
  if (trials.bad > 0) leftOut.push(`Left out ${counted(trials.bad, 'trial')} in all.`);
  const doubts = Array.from(
    similarIds(logs.flatMap(({ lastLines }) => [...lastLines.keys()])),
    ([one, other]) => `"${one}" and "${other}" are scored as two participants.`,
  );
  for (const message of [...skipped, ...warnings(), ...doubts, ...leftOut, ...advice])
    onWarning?.(message);
}

const skipAdvice = (sound: number): string =>
  `Mend the file, or give --skip-bad-trials to go on with the ${counted(sound, 'sound trial')}.`;

/** Throws once, with the fault of every file that cannot be read at all. */
async function surveyFiles(
  sources: Iterable<LogSource>,
  options: LogOptions,
  warn: Warn,
): Promise<{ logs: SurveyedLog[]; skipped: string[] }> {
  const context = { knownNames: knownNameCounter(options), warn, encoding: options.encoding };
  const logs: SurveyedLog[] = [];
  const faults: string[] = [];
  const skipped: string[] = [];
  for (const source of sources) {
    try {
      for (const sheet of await openFile(source, context)) {
        const file = logSheet(sheet, options, warn);
        const reader = formatOf(file).open(file);
        if (!reader) continue;
        const log = await survey({ file, reader });
        if (log) logs.push(log);
        else file.warn(null, 'There is no Tower of Hanoi trial in it.');
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const isOther = error instanceof NotALog && source.mayBeOther;
      (isOther ? skipped : faults).push(error.message);
    }
  }
  if (faults.length > 0) throw new InputError(faultList(faults).join('\n'));
  // The first sentence says what the file is. The rest is advice on a file that was meant.
  return {
    logs,
    skipped: skipped.map((reason) => `Skipped: ${reason.split(/(?<=\.) (?=[A-Z])/)[0]}`),
  };
}

/** Null if no row is of a trial. */
async function survey({ file, reader }: OpenLog): Promise<SurveyedLog | null> {
  const lastLines = new Map<string, number>();
  let count = 0;
  for await (const rows of file.rows()) {
    for (const row of rows) {
      try {
        const key = reader.sessionKey(row);
        if (key === null) continue;
        lastLines.set(key, row.line);
        if (count < SURVEYED_ROWS) reader.survey(row);
      } catch (error) {
        // The second reading names them, in their order among the rest.
        if (!(error instanceof BadRows)) throw error;
      }
      count++;
    }
  }
  return count > 0 ? { file, reader, lastLines } : null;
}

/** In a file of one session, a row is that session's unless it names someone else. */
async function taskRowsBySession(logs: readonly SurveyedLog[]): Promise<Map<string, TaskRow[]>> {
  const bySession = new Map<string, TaskRow[]>();
  for (const { file, reader, lastLines } of logs) {
    if (!reader.taskRow) continue;
    const [onlyKey = null] = lastLines.size === 1 ? lastLines.keys() : [];
    for await (const rows of file.rows()) {
      for (const row of rows) {
        if (!isOfAnotherTask(reader, row)) continue;
        const { key: stated, data } = reader.taskRow(row);
        const fitsOnly = onlyKey !== null && idIn(stated ?? onlyKey) === idIn(onlyKey);
        const owner = fitsOnly ? onlyKey : stated;
        if (owner === null || !lastLines.has(owner))
          file.warn(row, "Another plugin's row is left out: it is of no session with a puzzle.");
        else if (bySession.has(owner)) bySession.get(owner)?.push(data);
        else bySession.set(owner, [data]);
      }
    }
  }
  return bySession;
}

function isOfAnotherTask(reader: LogReader, row: SheetRow): boolean {
  try {
    return reader.sessionKey(row) === null;
  } catch (error) {
    if (error instanceof BadRows) return false;
    throw error;
  }
}

/** Gives a session's rows, by file, once the last is read and all earlier sessions are given. */
async function* sessionRows(
  logs: readonly SurveyedLog[],
  unlessBad: UnlessBad,
): AsyncGenerator<[key: string, parts: Map<OpenLog, SheetRow[]>]> {
  const lastLogs = new Map<string, SurveyedLog>();
  for (const log of logs) for (const key of log.lastLines.keys()) lastLogs.set(key, log);
  const waiting = new Map<string, { parts: Map<OpenLog, SheetRow[]>; isWhole: boolean }>();

  for (const log of logs) {
    const keyOf = (row: SheetRow): string | null => unlessBad(() => log.reader.sessionKey(row));
    for await (const batch of log.file.rows()) {
      for (const [key, rows] of group(batch, keyOf)) {
        if (key === null) continue;
        const session = waiting.get(key) ?? {
          parts: new Map<OpenLog, SheetRow[]>(),
          isWhole: false,
        };
        const earlier = session.parts.get(log) ?? [];
        for (const row of rows) earlier.push(row);
        session.parts.set(log, earlier);
        session.isWhole = lastLogs.get(key) === log && rows.at(-1)?.line === log.lastLines.get(key);
        waiting.set(key, session);
      }
      for (const [key, { parts, isWhole }] of waiting) {
        if (!isWhole) break;
        waiting.delete(key);
        yield [key, parts];
      }
    }
  }
  if (waiting.size > 0) throw new InputError('A file changed while it was being read. Try again.');
}
