// Whose a trial is, and the sessions that one participant's trials make, from any of the files.
import { createHash } from 'node:crypto';
import { group, sum } from 'd3-array';
import {
  SESSION_KINDS,
  VERDICTS,
  type Factors,
  type SessionLog,
  type TrialLog,
} from '../../core/trial-log.ts';
import type { SessionIdentity } from '../scoring/score.ts';
import { FACTOR_PREFIX } from '../tables/factors.ts';
import {
  optionalCell,
  parseFlag,
  parseOneOf,
  parseWholeNumber,
  type LogSheet,
  type ReadCell,
} from './columns.ts';
import type { SheetRow } from './rows.ts';

export interface FoundTrial {
  who: SessionIdentity;
  log: TrialLog;
  /** Its first row. */
  row: SheetRow;
}

export const SESSION_COLUMNS = [
  'session',
  'condition',
  'visit',
  'session_label',
  'kind',
  'study_version',
  'excluded',
];
export const DESIGN_COLUMNS = [
  'block',
  'practice',
  'attempt',
  'round',
  'level_reached',
  'problem_verdict',
];

interface SessionCells {
  sessionKey: ReadCell<string>;
  who: ReadCell<SessionIdentity>;
  design: ReadCell<
    Pick<
      TrialLog,
      'block' | 'practice' | 'attempt' | 'factors' | 'round' | 'level_reached' | 'problem_verdict'
    >
  >;
}

const NOT_ASCII = /[^ -~]/;

/** An accent or a space can be typed in ways that nobody can tell apart. */
function keyOf(participant: string, session: string | null, visit: string | null): string {
  const key = JSON.stringify([participant, session, visit]);
  return NOT_ASCII.test(key) ? key.normalize().replaceAll('\u00A0', ' ') : key;
}

/** The participant of a session's key. */
export const idIn = (key: string): string => (JSON.parse(key) as [string])[0];

/** An ID without what a spreadsheet or a typist may change: its case, width and spare zeros. */
export const foldedId = (id: string): string =>
  id
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^(\d+)\.0$/, '$1')
    .replace(/(?<!\d)0+(?=\d)/g, '');

/** Pairs of IDs that differ only in those ways, and so may be one person. */
export function* similarIds(sessionKeys: Iterable<string>): Generator<[string, string]> {
  const spellings = new Map<string, string>();
  for (const key of sessionKeys) {
    const id = idIn(key);
    const folded = foldedId(id);
    const other = spellings.get(folded) ?? id;
    if (other !== id) yield [other, id];
    spellings.set(folded, id);
  }
}

/** A sheet's factors: each one's column, by its name. */
export function factorColumnsIn({ header, options }: LogSheet): Map<string, string> {
  const columns = [...Object.keys(options.columns ?? {}), ...header].filter(
    (column) =>
      column.toLowerCase().startsWith(FACTOR_PREFIX) &&
      column.length > FACTOR_PREFIX.length &&
      options.columns?.[column] !== '',
  );
  return new Map(columns.map((column) => [column.slice(FACTOR_PREFIX.length), column]));
}

/** R writes an empty cell back as NA. But `none` is a common name for a level. */
function levelCell(log: LogSheet, column: string): ReadCell<string | null> {
  const read = log.label(column);
  return (row) => {
    const level = read(row);
    return level === 'NA' ? null : level;
  };
}

function factorsCell(log: LogSheet): ReadCell<Factors | undefined> {
  const cells = Array.from(factorColumnsIn(log), ([name, column]) => ({
    name,
    read: levelCell(log, column),
  }));
  return (row) => {
    const levels = cells
      .map(({ name, read }) => [name, read(row)])
      .filter(([, level]) => level !== null);
    return levels.length > 0 ? (Object.fromEntries(levels) as Factors) : undefined;
  };
}

export function sessionCells(log: LogSheet, participant: ReadCell<string>): SessionCells {
  const stated = log.label('session');
  const session: ReadCell<string | null> = log.options.sessionPerFile
    ? (row) => stated(row) ?? log.name
    : stated;
  const condition = log.label('condition');
  const visit = levelCell(log, 'visit');
  const factors = factorsCell(log);
  const label = log.label('session_label');
  const kind = optionalCell(log, 'kind', parseOneOf(SESSION_KINDS));
  const version = optionalCell(log, 'study_version', parseWholeNumber);
  const excluded = optionalCell(log, 'excluded', parseFlag);
  const block = log.label('block');
  const practice = optionalCell(log, 'practice', parseFlag);
  const attempt = optionalCell(log, 'attempt', parseWholeNumber);
  const round = optionalCell(log, 'round', parseWholeNumber);
  const level = optionalCell(log, 'level_reached', parseWholeNumber);
  const verdict = optionalCell(log, 'problem_verdict', parseOneOf(VERDICTS));

  // Most rows are of the same session as the row before.
  let last = { id: '', code: null as string | null, name: null as string | null, key: '' };
  function sessionKey(row: SheetRow): string {
    const id = participant(row);
    const code = session(row);
    const name = visit(row);
    if (id !== last.id || code !== last.code || name !== last.name)
      last = { id, code, name, key: keyOf(id, code, name) };
    return last.key;
  }

  return {
    sessionKey,
    who: (row) => ({
      session: session(row),
      participant: participant(row),
      condition: condition(row),
      visit: visit(row),
      session_label: label(row),
      kind: kind(row),
      study_version: version(row),
      excluded: excluded(row) ?? false,
    }),
    design: (row) => ({
      block: block(row),
      practice: practice(row) ?? false,
      attempt: attempt(row),
      factors: factors(row),
      round: round(row),
      level_reached: level(row),
      problem_verdict: verdict(row),
    }),
  };
}

interface TrialInFile extends FoundTrial {
  file: LogSheet;
}

function checkNoneTwice(trials: readonly TrialInFile[]): void {
  const seen = new Map<number | string, TrialInFile>();
  for (const trial of trials) {
    const { who, log, file, row } = trial;
    const key = who.session === null ? log.trial : `${log.trial} ${who.session}`;
    const other = seen.get(key);
    if (other) {
      throw file.error(
        row,
        `Trial ${log.trial} of ${who.participant} is also in ${other.file.where(other.row)}. If these are two sessions, give --session-per-file; if one trial is split, join its rows in one file.`,
      );
    }
    seen.set(key, trial);
  }
}

/** Warns when a participant's session has the very times of an earlier one. */
export function copyWatcher(): (trials: readonly TrialInFile[]) => void {
  const firsts = new Map<string, string>();
  return (trials) => {
    const [first] = trials;
    if (!first?.who.session) return;
    const times = trials.flatMap(({ log }) =>
      log.moves.map(({ time_ms }) => Math.round(time_ms ?? 0)),
    );
    if (sum(times) === 0) return;
    const key = JSON.stringify([first.who.participant, times]);
    const digest = createHash('sha256').update(key).digest('base64');
    const earlier = firsts.get(digest);
    if (earlier === undefined) firsts.set(digest, first.file.name);
    else
      first.file.warn(
        first.row,
        `A session repeats the times of the same participant's session in ${earlier}. It may be a copy.`,
      );
  };
}

/** A trial keeps its position in the order played, whichever of a person's conditions it is in. */
function keepPositions(parts: readonly SessionLog[]): void {
  const tests = parts.flatMap(({ trials }) => trials).filter(({ practice }) => !practice);
  tests.sort((a, b) => a.trial - b.trial).forEach((log, index) => (log.position = index + 1));
}

/** A session has one condition, so someone who played under several has one session for each. */
export function sessionsOf(trials: readonly TrialInFile[]): SessionLog[] {
  checkNoneTwice(trials);
  const sessions: SessionLog[] = [];
  for (const { who, log, file, row } of trials.toSorted((a, b) => a.log.trial - b.log.trial)) {
    const sameSession = sessions.filter(({ session }) => session === who.session);
    const same = sameSession.find(
      ({ condition, excluded }) => condition === who.condition && excluded === who.excluded,
    );
    if (same) {
      same.trials.push(log);
      continue;
    }
    if (sameSession.length > 0) {
      file.warn(
        row,
        "A participant's condition or exclusion changes, so each part is summarised apart.",
      );
    }
    sessions.push({ ...who, trials: [log] });
  }
  for (const parts of group(sessions, ({ session }) => session).values()) {
    if (parts.length > 1) keepPositions(parts);
  }
  return sessions;
}
