// The list of log formats. A new one is a file beside this, and a line in FORMATS.
import { InputError } from '../../../core/errors.ts';
import type { TaskRow } from '../../../core/trial-log.ts';
import { FACTOR_PREFIX } from '../../tables/factors.ts';
import { plainName, type LogSheet } from '../columns.ts';
import { NotALog } from '../faults.ts';
import type { LogOptions } from '../options.ts';
import { NAMES_OF_A_LOG, type SheetRow } from '../rows.ts';
import type { FoundTrial } from '../sessions.ts';
import { JSPSYCH, OTHER_JSPSYCH } from './jspsych.ts';
import { MOVE_LOG } from './move-log.ts';
import { PEBL, PEBL_SUMMARY } from './pebl.ts';
import { STATE_LOG } from './state-log.ts';

/** Reads one sheet. */
export interface LogReader {
  /** Is shown the first rows before any trial is asked for, to learn how the file writes things. */
  survey: (row: SheetRow) => void;
  /**
   * The same for all rows of one session, in any file. Null for a row that is of no trial. It is
   * asked of every row before any trial is.
   */
  sessionKey: (row: SheetRow) => string | null;
  /**
   * Takes all of the sheet's rows that have one key, in the file's order. It gives a function for
   * each trial, so that one can throw without the others being lost.
   */
  trialsOf: (rows: SheetRow[]) => (() => FoundTrial)[];
  /** For a row of another task: what it saved, and its session's key, if it says. */
  taskRow?: (row: SheetRow) => { key: string | null; data: TaskRow };
  /** After the last trial: what the bad ones have in common, if that suggests an option. */
  advice?: () => string | null;
}

export interface LogFormat {
  /** As in "a move log". */
  name: string;
  /** The columns by which the format is recognised. */
  required: readonly string[];
  optional: readonly string[];
  /** Null if the sheet has nothing to score, after a warning that says why. */
  open: (log: LogSheet) => LogReader | null;
}

/** A sheet is of the first format whose required columns it has. */
const FORMATS: readonly LogFormat[] = [
  JSPSYCH,
  MOVE_LOG,
  STATE_LOG,
  PEBL,
  PEBL_SUMMARY,
  OTHER_JSPSYCH,
];

const columnsOf = (format: LogFormat): string[] => [...format.required, ...format.optional];

/** The columns that `LogOptions.columns` can rename. */
export const LOG_COLUMNS = [...new Set([MOVE_LOG, STATE_LOG].flatMap(columnsOf))];

export function checkColumnNames({ columns = {} }: LogOptions): void {
  const unknown = Object.keys(columns).find(
    (name) => !LOG_COLUMNS.includes(name) && !name.startsWith(FACTOR_PREFIX),
  );
  if (unknown === undefined) return;
  throw new InputError(
    `--columns takes our name and then the file's, as in participant=subject, but "${unknown}" is not one of ours: ${LOG_COLUMNS.join(', ')}, or ${FACTOR_PREFIX}NAME.`,
  );
}

/** Counts the cells of a row that name a column of some format. */
export function knownNameCounter({
  columns = {},
}: LogOptions): (cells: readonly string[]) => number {
  const known = new Set([...FORMATS.flatMap(columnsOf), ...Object.values(columns)].map(plainName));
  known.delete('');
  return (cells) => new Set(cells.map(plainName).filter((name) => known.has(name))).size;
}

export function formatOf(log: LogSheet): LogFormat {
  const { options } = log;
  const found = `Its columns are: ${log.header.join(', ').slice(0, 500)}.`;
  const isUnlikeALog = knownNameCounter(options)(log.header) < NAMES_OF_A_LOG;
  for (const [ours, theirs] of Object.entries(options.columns ?? {})) {
    if (theirs === '' || log.has(ours)) continue;
    const lacks = `There is no column "${theirs}", which --columns names. ${found}`;
    throw isUnlikeALog ? new NotALog(`${log.name}: ${lacks}`) : log.error(null, lacks);
  }

  const inOptions: Record<string, string | undefined> = {
    start: options.start,
    goal: options.goal ?? options.goalRow,
  };
  const given = (column: string): boolean => log.has(column) || inOptions[column] !== undefined;
  const missing = (format: LogFormat): string[] => format.required.filter((name) => !given(name));
  const format = FORMATS.find((candidate) => missing(candidate).length === 0);
  if (format) return format;

  const shared = (candidate: LogFormat): number => candidate.required.filter(given).length;
  // A common name, such as step, is no reason to suggest a format that cannot be adapted.
  const nearest = FORMATS.filter(
    (each) => each === STATE_LOG || shared(each) > each.required.length / 2,
  ).reduce((a, b) => (shared(b) > shared(a) ? b : a), MOVE_LOG);
  const lacking = missing(nearest);
  const fixes = [`If the file has other names, give them as in --columns ${lacking[0]}=NAME.`];
  if (lacking.includes('start') || lacking.includes('goal')) {
    fixes.push(
      'If every trial has the same problem, --start and --goal can give it. If the goal has a row of its own, see --goal-row.',
    );
  }
  if (lacking.includes('state') || lacking.includes('from')) {
    fixes.push('If each disk has a column, join them as in --columns state=d1+d2+d3.');
  }
  const needs = `To be ${nearest.name}, this needs the column${lacking.length > 1 ? 's' : ''} ${lacking.join(', ')}. ${found} ${fixes.join(' ')}`;
  throw isUnlikeALog ? new NotALog(`${log.name}: ${needs}`) : log.error(null, needs);
}
