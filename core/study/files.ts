// The pictures, sounds and tasks that a study names, each by its path from the study file.

export interface StoredFile {
  /** The SHA-256 of its content, in hex. */
  hash: string;
  bytes: number;
}

/** By path, such as `tasks/stroop.js`. */
export type StudyFiles = Record<string, StoredFile>;

/** Participants fetch all of a study's files before they start, often on a phone. */
export const FILE_LIMITS = { bytes: 5_000_000, bytesInAll: 25_000_000, count: 500 } as const;

/** Code is served as plain text, so that no page of the lab's can be made to run it. */
const MEDIA_TYPES = new Map(
  Object.entries({
    png: 'image/png',
    jpg: 'image/jpeg',
    jpeg: 'image/jpeg',
    gif: 'image/gif',
    webp: 'image/webp',
    svg: 'image/svg+xml',
    mp3: 'audio/mpeg',
    m4a: 'audio/mp4',
    ogg: 'audio/ogg',
    wav: 'audio/wav',
    js: 'text/plain',
    mjs: 'text/plain',
    css: 'text/css',
    csv: 'text/plain',
    json: 'text/plain',
    txt: 'text/plain',
  }),
);

export const FILE_EXTENSIONS = [...MEDIA_TYPES.keys()];

const extensionOf = (path: string): string => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

/** Undefined for a kind of file that a study cannot have. */
export const mediaTypeOf = (path: string): string | undefined => MEDIA_TYPES.get(extensionOf(path));

export const isScript = (path: string): boolean => ['js', 'mjs'].includes(extensionOf(path));

/** One spelling for each path, whichever system it was typed on. */
export function plainPath(written: string): string {
  return written
    .normalize()
    .replaceAll('\\', '/')
    .replace(/^(\.\/)+|\/+$/g, '');
}

/** The path in a Markdown picture's address. Null if that leads to a site, or holds the picture itself. */
export function pathInAddress(address: string): string | null {
  if (/^(\/|[a-z][a-z\d+.-]+:|$)/i.test(address)) return null;
  try {
    return plainPath(decodeURIComponent(address));
  } catch {
    return plainPath(address);
  }
}

/** The file at `path`, or all those in the folder of that name. */
export function filesAt(files: StudyFiles, path: string): StudyFiles {
  return Object.fromEntries(
    Object.entries(files).filter(([name]) => name === path || name.startsWith(`${path}/`)),
  );
}

/** Relative to the participant's page. The hash makes it unguessable, and lets it be cached for good. */
export function addressOf(path: string, { hash }: StoredFile): string {
  return `../files/${hash}.${extensionOf(path)}`;
}

/** What is wrong with a single file, if anything. */
export function faultOfFile(path: string, bytes: number): string | null {
  if (!mediaTypeOf(path))
    return `"${path}" is not a kind of file that a study can have. Use one of: ${FILE_EXTENSIONS.join(', ')}.`;
  if (bytes === 0) return `"${path}" is empty. Save it again.`;
  if (bytes <= FILE_LIMITS.bytes) return null;
  return `"${path}" is over the limit of ${FILE_LIMITS.bytes / 1e6} MB for a file. Make it smaller.`;
}

/** What is wrong with having files of all these sizes, if anything. */
export function faultOfTotal(sizes: readonly number[]): string | null {
  const fix = 'Use fewer or smaller ones.';
  if (sizes.length > FILE_LIMITS.count)
    return `The study has more files than the limit of ${FILE_LIMITS.count}. ${fix}`;
  if (sizes.reduce((total, bytes) => total + bytes, 0) <= FILE_LIMITS.bytesInAll) return null;
  return `The study's files are over the limit of ${FILE_LIMITS.bytesInAll / 1e6} MB in all. ${fix}`;
}
