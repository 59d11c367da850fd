// A study's pictures, sounds and tasks: reading those beside a study file, and storing them.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, posix, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError, messageOf } from '../core/errors.ts';
import { missingFile, type FindFiles } from '../core/study/file/named-files.ts';
import {
  faultOfFile,
  faultOfTotal,
  mediaTypeOf,
  plainPath,
  type StoredFile,
} from '../core/study/files.ts';
import { parseStudy } from '../core/study/parse.ts';
import { insertFile, isFileUsed, readFile } from '../db/files.ts';
import type { StudyText } from '../db/studies.ts';
import type { Lab } from './lab.ts';

/** A study, with what its files held when it was read. */
export interface StudyOnDisk extends StudyText {
  /** By hash. */
  contents: Map<string, Uint8Array>;
}

function storedAs(content: Uint8Array): StoredFile {
  return { hash: createHash('sha256').update(content).digest('hex'), bytes: content.length };
}

/** The path itself, or the paths in that folder of every kind of file that a study can have. */
function pathsAt(folder: string, path: string, pattern = '**'): string[] {
  const cwd = join(folder, path);
  if (!existsSync(cwd)) return [];
  if (!statSync(cwd).isDirectory()) return [path];
  const names = globSync(pattern, { cwd }).filter(mediaTypeOf);
  return names.map((name) => posix.join(path, name)).sort();
}

/** Refuses a file before reading any, so that a huge folder costs nothing. */
function checkFiles(folder: string, paths: readonly string[]): void {
  const sizes = paths.map((path) => {
    const real = realpathSync(join(folder, path));
    if (!real.startsWith(join(realpathSync(folder), sep)))
      throw new InputError(`"${path}" links to outside the study file's folder. Copy it in.`);
    const { size } = statSync(real);
    const fault = faultOfFile(path, size);
    if (fault) throw new InputError(fault);
    return size;
  });
  const fault = faultOfTotal(sizes);
  if (fault) throw new InputError(fault);
}

/** Parses the text of the study file at `file`, and reads the files that it names. */
export function parseWithFiles(source: string, file: string, needsPictures = true): StudyOnDisk {
  const folder = dirname(file);
  const contents: StudyOnDisk['contents'] = new Map();

  function read(path: string): [string, StoredFile] {
    const content = readFileSync(join(folder, path));
    const stored = storedAs(content);
    contents.set(stored.hash, content);
    return [plainPath(path), stored];
  }

  const find: FindFiles = (path) => {
    try {
      const paths = pathsAt(folder, path);
      checkFiles(folder, paths);
      if (paths.length > 0) return Object.fromEntries(paths.map(read));
      const others = pathsAt(folder, posix.dirname(path), '*');
      throw missingFile(path, others, `Put it at ${join(folder, path)}, or correct its name.`);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`Cannot read "${path}": ${messageOf(error)}`);
    }
  };
  return { source, study: parseStudy(source, file, find, needsPictures), contents };
}

/** Changes whenever a file at one of these paths beside the study `file` does. */
export function stampOf(file: string, paths: readonly string[]): string {
  const folder = dirname(file);
  function stamp(path: string): unknown {
    const { size, mtimeMs, ctimeMs } = statSync(join(folder, path));
    return [path, size, mtimeMs, ctimeMs];
  }
  try {
    return JSON.stringify(paths.flatMap((path) => pathsAt(folder, path)).map(stamp));
  } catch (error) {
    return messageOf(error);
  }
}

/** One write a file, so that participants' writes get through between them. */
export async function storeContents({ db, write }: Lab, { contents }: StudyOnDisk): Promise<void> {
  for (const [hash, content] of contents) {
    if (!isFileUsed(db, hash)) await write(() => insertFile(db, hash, content));
  }
}

/** Keeps a file until a study is saved with it. */
export async function uploadFile(
  { db, write }: Lab,
  name: string,
  content: Uint8Array,
): Promise<StoredFile> {
  const fault = faultOfFile(name, content.length);
  if (fault) throw new InputError(fault);
  const stored = storedAs(content);
  await write(() => insertFile(db, stored.hash, content));
  return stored;
}

/** `name` is a hash and an extension. Null if the lab has no such file. */
export function publishedFile({ db }: Lab, name: string): { type: string; content: Buffer } | null {
  const type = mediaTypeOf(name);
  const content = type && readFile(db, posix.parse(name).name);
  return type && content ? { type, content } : null;
}
