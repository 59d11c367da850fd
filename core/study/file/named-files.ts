// Finds where a study file names other files, and checks that each is there and fit for its use.
import { InputError } from '../../errors.ts';
import {
  faultOfFile,
  faultOfTotal,
  filesAt,
  isScript,
  mediaTypeOf,
  pathInAddress,
  plainPath,
  type StudyFiles,
} from '../files.ts';
import { likelyMeant, type Path, type Report } from './mistakes.ts';
import { readYaml } from './yaml.ts';

/** Gives the file at a path, or those in the folder there. Its `InputError` says why there is none. */
export type FindFiles = (path: string) => StudyFiles;

interface NamedFile {
  path: string;
  use: 'task' | 'files' | 'markdown';
  /** The key that names it, and how it is spelt there. */
  at: Path;
  written: string;
}

const MARKDOWN_KEYS = ['consent', 'instructions', 'debrief'];
/** The researcher chooses the keys within these. */
const FREE_KEYS = ['factors', 'texts'];
const CODE = /(`+)[^]*?\1/g;
const PICTURE =
  /(?<!\\)!\[([^\]\n]*)\](?:\(\s*(?:<([^>\n]*)>|((?:[^\s()]|\([^\s()]*\))*))(?=\s*[)"'])|\[([^\]\n]*)\])?/g;
const DEFINITION = /^ {0,3}\[([^\]\n]+)\]:\s*(?:<([^>\n]*)>|(\S+))/gm;

function pictureAddresses(markdown: string): string[] {
  const prose = markdown.replace(CODE, '');
  const defined = new Map(
    Array.from(prose.matchAll(DEFINITION), ([, label = '', angled, bare]) => [
      label.toLowerCase(),
      angled ?? bare,
    ]),
  );
  return [...prose.matchAll(PICTURE)].flatMap(
    ([, alt = '', angled, bare, label]) =>
      angled ?? bare ?? defined.get((label || alt).toLowerCase()) ?? [],
  );
}

function namedInText(text: string, at: Path): NamedFile[] {
  const ofKey = typeof at.at(-1) === 'number' ? at.slice(0, -1) : at;
  const key = String(ofKey.at(-1));
  if ((key === 'task' || key === 'files') && ofKey.at(-3) === 'blocks')
    return [{ path: plainPath(text), use: key, at, written: text }];
  if (!MARKDOWN_KEYS.includes(key) || FREE_KEYS.includes(String(ofKey.at(-2)))) return [];
  return pictureAddresses(text).flatMap((written) => {
    const path = pathInAddress(written);
    return path === null ? [] : { path, use: 'markdown', at, written };
  });
}

/** Takes a study file's values, whether or not their shape has been checked. */
function namedIn(value: unknown, at: Path = []): NamedFile[] {
  if (typeof value === 'string') return namedInText(value.trim(), at);
  if (Array.isArray(value)) return value.flatMap((entry, index) => namedIn(entry, [...at, index]));
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, entry]) => namedIn(entry, [...at, key]));
}

function staysInFolder(path: string): boolean {
  return !/^[a-z]:/i.test(path) && path.split('/').every((part) => /^[^.]/.test(part));
}

/** The paths of the files and folders that a text names, even if it has mistakes. */
export function namedPaths(source: string): string[] {
  const { yaml, syntaxMistakes } = readYaml(source);
  const named = syntaxMistakes.length > 0 ? [] : namedIn(yaml.toJS());
  return [...new Set(named.map(({ path }) => path))].filter(staysInFolder);
}

export function missingFile(path: string, others: readonly string[], fix: string): InputError {
  const meant = likelyMeant(path, others);
  return new InputError(
    `There is no file "${path}". ${meant === null ? fix : `Did you mean "${meant}"?`}`,
  );
}

/** Finds files among those that have been uploaded. */
export function filesAmong(files: StudyFiles): FindFiles {
  return (path) => {
    const found = filesAt(files, path);
    if (Object.keys(found).length > 0) return found;
    throw missingFile(path, Object.keys(files), 'Upload it, or correct its name.');
  };
}

function faultOfName({ path, use }: NamedFile): string | null {
  if (!staysInFolder(path))
    return `"${path}" must be in the study file's folder, or one below it, and not hidden. Move it there, and write its path from there.`;
  if (use === 'task' && !isScript(path))
    return `A task is a JavaScript file, such as tasks/stroop.js, and "${path}" is not.`;
  if (use === 'markdown' && !/^(image|audio)/.test(mediaTypeOf(path) ?? ''))
    return `"${path}" cannot be shown. Use a picture (png, jpg, gif, webp, svg) or a sound (mp3, m4a, ogg, wav).`;
  return null;
}

/**
 * Without `find`, only the names are checked, and the study has no files. Without `needsPictures`,
 * a picture that cannot be shown is left out, as it was by the first release.
 */
export function resolveFiles(
  file: object,
  { find, needsPictures }: { find: FindFiles | undefined; needsPictures: boolean },
  report: Report,
): StudyFiles {
  const files = new Map<string, StudyFiles[string]>();

  /** Returns what is wrong, if anything. */
  function add(path: string): string | null {
    try {
      const found = Object.entries(find?.(path) ?? {});
      const sizes = new Map([...files, ...found].map(([name, { bytes }]) => [name, bytes]));
      const faults = found.flatMap(([name, { bytes }]) => faultOfFile(name, bytes) ?? []);
      const fault = faults[0] ?? faultOfTotal([...sizes.values()]);
      if (!fault) for (const [name, stored] of found) files.set(name, stored);
      return fault;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }

  for (const named of namedIn(file)) {
    const fault = faultOfName(named) ?? add(named.path);
    if (fault && (needsPictures || named.use !== 'markdown'))
      report(named.at, fault, named.written);
  }
  return Object.fromEntries([...files].sort(([a], [b]) => (a < b ? -1 : 1)));
}
