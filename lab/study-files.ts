import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { decodeText } from '../analysis/text.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { parseStudy } from '../core/study/parse.ts';
import { findStudy, readVersion, syncStudyFile, type StudyText } from '../db/studies.ts';
import type { Lab } from './lab.ts';

export interface StudyFile extends StudyText {
  file: string;
}

// Polling also sees editors that save by replacing the file, and network drives.
const POLL_MS = 300;

/** `log` hears how the file was read, if not as UTF-8. */
function readSource(path: string, log: Lab['log']): string {
  try {
    return decodeText(readFileSync(path), (note) => log(`warning: ${path}: ${note}`));
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

export function readStudyFile(path: string, log: Lab['log']): StudyFile {
  const source = readSource(path, log);
  return { file: resolve(path), source, study: parseStudy(source, path) };
}

/** Reads them all before anything is stored, so that one bad file changes nothing. */
export function readStudyFiles(paths: readonly string[], log: Lab['log']): StudyFile[] {
  const files = paths.map((path) => readStudyFile(path, log));
  for (const { file, study } of files) {
    const twin = files.find((other) => other.study.id === study.id && other.file !== file);
    if (twin)
      throw new InputError(`${file} and ${twin.file} both have the id "${study.id}". Change one.`);
  }
  return files;
}

async function takeIn(lab: Lab, text: StudyFile): Promise<void> {
  const { id } = text.study;
  const number = findStudy(lab.db, id)?.version ?? null;
  const before = number === null ? null : readVersion(lab.db, id, number);
  const now = await lab.write(() => syncStudyFile(lab.db, text));
  lab.fileMistakes.delete(id);
  if (before && now.version !== before.version) {
    const replaced =
      before.origin === 'dashboard'
        ? ` It replaces the dashboard's version ${before.version}, which stays in the history.`
        : '';
    lab.log(
      `${text.file} has changed: newcomers to "${id}" get version ${now.version}.${replaced}`,
    );
  } else if (now.source !== text.source) {
    lab.log(
      `"${id}" runs version ${now.version}, edited in the dashboard, until ${text.file} changes.`,
    );
  }
}

async function takeInEdit(lab: Lab, { file, study }: StudyFile): Promise<void> {
  try {
    const edited = await lab.jobs.run('parse', { source: readSource(file, lab.log), name: file });
    if (edited.study.id !== study.id)
      throw new InputError(`${file} has a new id. Restart the server to serve it as a new study.`);
    await takeIn(lab, { file, ...edited });
  } catch (error) {
    lab.fileMistakes.set(study.id, messageOf(error));
    lab.log(`"${study.id}" goes on as it was. ${messageOf(error)}`);
  }
}

/** An edit counts once two looks in a row agree, so that a half-saved file makes no version. */
function watch(lab: Lab, text: StudyFile): NodeJS.Timeout {
  let settled: string | null = text.source;
  let latest: string | null = text.source;
  // One at a time, so that an edit which is slow to check cannot overtake a later one.
  let edits = Promise.resolve();
  async function look(): Promise<void> {
    const before = latest;
    latest = await readFile(text.file).then(decodeText, () => null);
    if (latest !== before || latest === settled) return;
    settled = latest;
    edits = edits.then(() => takeInEdit(lab, text));
  }
  return setInterval(() => void look(), POLL_MS);
}

/** Stores the studies, and each later edit as a new version. Returns how to stop watching. */
export async function serveStudyFiles(lab: Lab, files: readonly StudyFile[]): Promise<() => void> {
  for (const text of files) await takeIn(lab, text);
  const timers = files.map((text) => watch(lab, text));
  return () => timers.forEach(clearInterval);
}
