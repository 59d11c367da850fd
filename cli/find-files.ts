// An argument that names files may be a pattern or a folder. Windows leaves patterns to the program.
import { statSync } from 'node:fs';
import { join, normalize, sep } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { LOG_EXTENSIONS } from '../analysis/logs/options.ts';
import { InputError } from '../core/errors.ts';
import { refuseToReplaceInput } from './output.ts';

export interface FoundFile {
  path: string;
  /** Nobody named it, so it may be of another kind than its extension suggests. */
  isFromFolder: boolean;
}

/** What a folder is searched for. */
const FILE_KINDS = {
  logs: LOG_EXTENSIONS,
  studies: ['yaml', 'yml'],
};

type FileKind = keyof typeof FILE_KINDS;

/** What Office, macOS and npm leave beside people's own files. Hidden files are never found. */
const IGNORED = ['**/~$*', '**/__MACOSX/**', '**/node_modules/**'];

/** On Windows and macOS, `*.csv` means P1.CSV too. */
const SEARCH = { ignore: IGNORED, caseSensitiveMatch: false };

/** The same on every computer, with p2 before p10. */
const inNameOrder = new Intl.Collator('en', { numeric: true }).compare;

async function inFolder(folder: string, kind: FileKind): Promise<FoundFile[]> {
  const extensions = FILE_KINDS[kind];
  const options = { ...SEARCH, cwd: folder };
  const paths = await glob(`**/*.{${extensions.join(',')}}`, options);
  return paths.sort(inNameOrder).map((path) => ({ path: join(folder, path), isFromFolder: true }));
}

/** Undefined if there is nothing of that name. */
function isFolder(path: string): boolean | undefined {
  try {
    return statSync(path).isDirectory();
  } catch {
    return undefined;
  }
}

async function matching(argument: string, kind: FileKind): Promise<FoundFile[]> {
  // The search starts at the last real folder, whose name may have brackets of its own.
  const parts = normalize(argument).split(sep);
  const depth = parts.findIndex((_, index) => !isFolder(parts.slice(0, index + 1).join(sep) + sep));
  const base = depth > 0 ? parts.slice(0, depth).join(sep) + sep : '.';
  const pattern = parts.slice(depth).join('/');
  const options = { ...SEARCH, cwd: base, expandDirectories: false };
  // As `**` gives the files in every folder, the folders themselves are not wanted too.
  const paths = await glob(pattern, { ...options, onlyFiles: pattern.endsWith('**') });
  const found = paths
    .sort(inNameOrder)
    .map((path) => join(base, path))
    .map(async (path) => (isFolder(path) ? inFolder(path, kind) : [{ path, isFromFolder: false }]));
  return (await Promise.all(found)).flat();
}

async function filesOf(argument: string, kind: FileKind): Promise<FoundFile[]> {
  const folder = isFolder(argument);
  const isPattern = folder === undefined && isDynamicPattern(argument.replaceAll(sep, '/'));
  // Whoever reads a missing file says that it is missing.
  if (!folder && !isPattern) return [{ path: argument, isFromFolder: false }];
  const found = await (folder ? inFolder : matching)(argument, kind);
  if (found.length > 0) return found;
  throw new InputError(
    folder
      ? `The folder ${argument} has no ${kind}: no file in it or below it ends in .${FILE_KINDS[kind].join(', .')}.`
      : `Cannot read ${argument}: there is no such file, and none matches it as a pattern.`,
  );
}

export async function findFiles(args: readonly string[], kind: FileKind): Promise<FoundFile[]> {
  return (await Promise.all(args.map((argument) => filesOf(argument, kind)))).flat();
}

/** For a command that takes one study. */
export async function findStudyFile(argument: string, out?: string): Promise<string> {
  const paths = (await filesOf(argument, 'studies')).map(({ path }) => path);
  await refuseToReplaceInput(paths, out);
  if (paths.length === 1) return paths[0] ?? argument;
  throw new InputError(`This command takes one study, but ${argument} is ${paths.join(', ')}.`);
}
