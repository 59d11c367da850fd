// Study files: reading them, storing them as versions, and following their edits while serving.
import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { decodeText } from '../analysis/text.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { namedPaths } from '../core/study/file/named-files.ts';
import { parseStudy, StudyError } from '../core/study/parse.ts';
import type { Study } from '../core/study/study.ts';
import { openDatabase, withDatabase, type Database } from '../db/database.ts';
import { isStorageFailure } from '../db/driver.ts';
import { insertFile } from '../db/files.ts';
import { countSessionsByKind } from '../db/session-reader.ts';
import {
  clearDeletionNote,
  ensureStudy,
  findServedStudy,
  findStudy,
  readVersion,
  saveVersion,
  setStudyStatus,
  syncStudyFile,
  type StudyRow,
} from '../db/studies.ts';
import { parseWithFiles, stampOf, storeContents, type StudyOnDisk } from './files.ts';
import type { Lab } from './lab.ts';
import { applyEditedStatus } from './studies.ts';

export interface StudyFile extends StudyOnDisk {
  file: string;
  /** Set for a file that is served in spite of mistakes. */
  warning?: string;
}

// Polling also sees editors that save by replacing the file, and network drives.
const POLL_MS = 300;
/** How long a file must stay the same to count as saved. */
const SETTLE_MS = 1500;
const SETTLE_IF_CUT_MS = 10_000;

/** `log` hears how the file was read, if not as UTF-8. */
function readSource(path: string, log: Lab['log']): string {
  const notes: string[] = [];
  try {
    const source = decodeText(readFileSync(path), (note) => notes.push(note));
    // A guess at the encoding is plain to see in the first line that it bears on.
    const sample = /^.*\P{ASCII}.*$/mu
      .exec(notes.length > 0 ? source : '')?.[0]
      .trim()
      .slice(0, 60);
    const advice = sample ? ` If "${sample}" looks wrong, save the file as UTF-8.` : '';
    for (const note of notes) log(`warning: ${path}: ${note}${advice}`);
    return source;
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

export function readStudyFile(path: string, log: Lab['log']): StudyFile {
  return { file: resolve(path), ...parseWithFiles(readSource(path, log), path) };
}

/** For a command that needs the design, and not the pictures or tasks. */
export function readDesign(path: string, log: Lab['log']): Study {
  return parseStudy(readSource(path, log), path);
}

function storedStudy(database: string, source: string): Study | undefined {
  if (!existsSync(database)) return undefined;
  const db = openDatabase(database, { mode: 'read' });
  try {
    return findServedStudy(db, source);
  } finally {
    db.close();
  }
}

/**
 * A study that is running from this very text goes on running, whatever is now found in it. Nor does
 * a missing picture stop one, since the first release served such files.
 */
function readServedFile(path: string, database: string, log: Lab['log']): StudyFile {
  const text = { file: resolve(path), source: readSource(path, log) };
  try {
    return { ...text, ...parseWithFiles(text.source, path) };
  } catch (error) {
    if (!(error instanceof StudyError)) throw error;
    const study = storedStudy(database, text.source);
    if (study) {
      const warning = `"${study.id}" runs as it was stored, but ${error.message}`;
      return { ...text, study, contents: new Map(), warning };
    }
    const rest = parseWithFiles(text.source, path, false);
    const warning = `"${rest.study.id}" runs without some of its pictures, as ${error.message}`;
    return { ...text, ...rest, warning };
  }
}

/** Reads them all before anything is stored, so that one bad file changes nothing. */
export function readStudyFiles(
  paths: readonly string[],
  database: string,
  log: Lab['log'],
): StudyFile[] {
  const files = paths.map((path) => readServedFile(path, database, log));
  for (const { file, study } of files) {
    const twin = files.find((other) => other.study.id === study.id && other.file !== file);
    if (twin)
      throw new InputError(`${file} and ${twin.file} both have the id "${study.id}". Change one.`);
  }
  return files;
}

/** The study has only ever been simulated: not served, built in the dashboard, or imported into. */
function isRehearsal(db: Database, { id, file, version }: StudyRow): boolean {
  if (file !== null || (version && readVersion(db, id, version).origin !== 'file')) return false;
  const { real, imported } = countSessionsByKind(db, id);
  return !real && !imported;
}

/**
 * Gives simulated sessions the design that they played, for their analysis. The study stays closed
 * until it is served, and one that is more than a rehearsal keeps the design that it has.
 */
export async function storeRehearsedDesign(
  database: string,
  path: string,
  log: Lab['log'],
): Promise<void> {
  let text: StudyOnDisk;
  try {
    text = parseWithFiles(decodeText(readFileSync(path)), path, false);
  } catch (error) {
    if (!(error instanceof StudyError)) throw error;
    return log(`warning: the design is not stored, so analyse with --design. ${error.message}`);
  }
  await withDatabase(database, { mode: 'write' }, (db) =>
    db.transaction(() => {
      const row = ensureStudy(db, text.study.id);
      if (!isRehearsal(db, row)) return;
      for (const [hash, content] of text.contents) insertFile(db, hash, content);
      saveVersion(db, text, 'file');
      setStudyStatus(db, row.id, row.status);
    }),
  );
}

/** Returns what there is to tell the researcher. */
function store(db: Database, text: StudyFile): string | null {
  const { id } = text.study;
  const row = findStudy(db, id);
  const before = row?.version && !isRehearsal(db, row) ? readVersion(db, id, row.version) : null;
  const now = syncStudyFile(db, text);
  const wasDeleted = clearDeletionNote(db, id);
  if (!row || !before) {
    setStudyStatus(db, id, wasDeleted ? 'closed' : text.study.status);
    if (!wasDeleted) return null;
    return `"${id}" was deleted, and is back from ${text.file}, empty and closed. Open it in the dashboard, or stop serving that file.`;
  }
  const status = applyEditedStatus(db, row.file_source ?? before.source, text);
  if (now.version === before.version) {
    return now.source === text.source
      ? null
      : `"${id}" runs version ${now.version}, edited in the dashboard, until ${text.file} changes.`;
  }
  return [
    `${now.source === before.source ? 'A file named in ' : ''}${text.file} has changed: newcomers to "${id}" get version ${now.version}.`,
    before.origin === 'dashboard' &&
      `It replaces the dashboard's version ${before.version}, which stays in the history.`,
    status !== row.status && `The study is now ${status}.`,
    status !== text.study.status && `The study stays ${status}: change that in the dashboard.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Tells the dashboard, and the log once. */
function warn(lab: Lab, id: string, warning: string): void {
  if (lab.fileWarnings.get(id) !== warning) lab.log(warning);
  lab.fileWarnings.set(id, warning);
}

async function takeIn(lab: Lab, text: StudyFile): Promise<void> {
  await storeContents(lab, text);
  const news = await lab.write(() => store(lab.db, text));
  lab.fileWarnings.delete(text.study.id);
  if (news) lab.log(news);
  if (text.warning) warn(lab, text.study.id, text.warning);
}

/** Whether a text stops short of where the earlier one ended, as a half-written file does. */
export function looksCut(earlier: string, text: string): boolean {
  const linesOf = (whole: string): string[] => whole.trimEnd().split(/\s*\n/);
  const [before, now] = [linesOf(earlier), linesOf(text)];
  const endsIn = (lines: string[]): number => lines.filter((line) => line === before.at(-1)).length;
  if (endsIn(now) >= endsIn(before)) return false;
  return now.length < before.length || before.some((line) => line.startsWith(now.at(-1) ?? ''));
}

/** Until `signal` aborts. One edit at a time, so that a slow one cannot overtake a later one. */
async function watch(lab: Lab, served: StudyFile, signal: AbortSignal): Promise<void> {
  const { file, study } = served;
  const goesOn = (why: string): void =>
    warn(lab, study.id, `"${study.id}" goes on as it was before its file's latest edit. ${why}`);
  let running = served.source;
  // A text is null while the file cannot be read.
  let source: string | null = running;
  let paths = namedPaths(running);
  let stamp = stampOf(file, paths);
  let changedAt = 0;
  let isHandled = true;

  async function takeInEdit(seen: string | null): Promise<void> {
    const text = readSource(file, lab.log);
    if (text !== seen) return;
    const edited = await lab.jobs.run('parseFile', { source: text, file });
    if (edited.study.id !== study.id)
      throw new InputError(`${file} has a new id. Restart the server to serve it as a new study.`);
    await takeIn(lab, { file, ...edited });
    running = text;
    isHandled = true;
  }

  while (await delay(POLL_MS, true, { signal }).catch(() => false)) {
    const text = await readFile(file).then(decodeText, () => null);
    if (text !== source) paths = namedPaths(text ?? '');
    const latestStamp = stampOf(file, paths);
    if (text !== source || latestStamp !== stamp) {
      [source, stamp, changedAt] = [text, latestStamp, performance.now()];
      isHandled = false;
    }
    const unchangedMs = performance.now() - changedAt;
    if (isHandled || unchangedMs < SETTLE_MS) continue;
    if (source !== null && unchangedMs < SETTLE_IF_CUT_MS && looksCut(running, source)) {
      goesOn(
        `${file} has lost its last lines, so it may be half-written. It counts once it has stayed the same for ${SETTLE_IF_CUT_MS / 1000} s.`,
      );
      continue;
    }
    await takeInEdit(source).catch((error: unknown) => {
      if (signal.aborted) return;
      isHandled = !isStorageFailure(error);
      const retry = isHandled ? '' : '. The edit is tried again until it is stored.';
      goesOn(messageOf(error) + retry);
    });
  }
}

/** Stores the studies, and each later edit as a new version. Returns how to stop watching. */
export async function serveStudyFiles(lab: Lab, files: readonly StudyFile[]): Promise<() => void> {
  for (const text of files) await takeIn(lab, text);
  const watching = new AbortController();
  for (const text of files) void watch(lab, text, watching.signal);
  return () => watching.abort();
}
