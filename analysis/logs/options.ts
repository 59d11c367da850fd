// What the user can say about a log, on the command line, in an upload or to the library.
import { InputError } from '../../core/errors.ts';
import { MAX_PEGS, MIN_PEGS } from '../../core/puzzle/problem.ts';

/** What a folder is searched for. A file that is named is known by its content alone. */
export const LOG_EXTENSIONS = [
  'csv',
  'tsv',
  'txt',
  'dat',
  'json',
  'jsonl',
  'ndjson',
  'xlsx',
  'zip',
  'jrzip',
];

export const DISK_ORDERS = ['largest-first', 'smallest-first'] as const;
export const NOTATIONS = ['peg-per-disk', 'peg-lists'] as const;
export const ROW_ORDERS = ['file', 'time'] as const;
export const CLOCKS = ['trial', 'session'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** What a log cannot always say about itself. An error asks for the one that is needed. */
export interface LogOptions {
  /**
   * The file's own name for a column, by our name. An empty name has the column ignored, and
   * `d1+d2+d3` joins several.
   */
  columns?: Readonly<Record<string, string>>;
  /** The file's names for the pegs, in the order of A, B, C. */
  labels?: readonly string[];
  /** Whether a state gives the peg of each disk, as `CAA`, or lists each peg's disks, as `12--3`. */
  notation?: (typeof NOTATIONS)[number];
  diskOrder?: (typeof DISK_ORDERS)[number];
  /** The problem of every trial, for a file without these columns. */
  start?: string;
  goal?: string;
  /** In a log of states, the step of the row that shows a trial's goal. */
  goalRow?: string;
  pegs?: number;
  /** What puts a trial's rows in order, where the rows and their times disagree. */
  order?: (typeof ROW_ORDERS)[number];
  /** Whether the times start again at each trial's onset, or run on through the session. */
  clock?: (typeof CLOCKS)[number];
  decimal?: DecimalMark;
  /** A label of the WHATWG Encoding Standard, such as `shift_jis`. */
  encoding?: string;
  /** Each file is a session of its own, as in a retest. */
  sessionPerFile?: boolean;
  /** Leaves out the trials that have impossible rows, with a warning for each, and reads the rest. */
  skipBadTrials?: boolean;
}

export function parseColumnPairs(text: string): Record<string, string> {
  // A comma ends a pair only where another follows, as a file's own name may have commas.
  const pairs = text.split(/,(?=\s*\w+\s*=)/).map((pair) => {
    const [, ours, theirs] = /^\s*(\w+)\s*=(.*)$/.exec(pair) ?? [];
    if (ours !== undefined && theirs !== undefined) return [ours.toLowerCase(), theirs.trim()];
    throw new InputError('Write the columns as in participant=subject,from=source.');
  });
  return Object.fromEntries(pairs) as Record<string, string>;
}

export function parsePegLabels(text: string): string[] {
  const labels = text.split(/[,/]/).map((label) => label.trim());
  const distinct = new Set(labels.filter(Boolean).map((label) => label.toUpperCase())).size;
  if (distinct === labels.length && distinct >= MIN_PEGS && distinct <= MAX_PEGS) return labels;
  throw new InputError('The labels must be 3 to 5 different names, as in 0,1,2 or S,A,D.');
}

export function parseEncoding(text: string): string {
  try {
    return new TextDecoder(text).encoding;
  } catch {
    throw new InputError('The encoding must be a name such as utf-8, macintosh or shift_jis.');
  }
}
