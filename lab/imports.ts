// Storing outside logs and rescue files. A log may be imported again, as it was or with more
// trials, and none of its trials may then count twice.
import { counted } from '../analysis/wording.ts';
import type { UploadResult } from '../core/api/jobs.ts';
import type { RescueReply } from '../core/api/sessions.ts';
import { InputError } from '../core/errors.ts';
import {
  joinTrials,
  SESSION_KINDS,
  type SessionKind,
  type SessionLog,
  type TrialLog,
} from '../core/trial-log.ts';
import { sessionLogOf, type Session } from '../core/session.ts';
import { withDatabase, type Database } from '../db/database.ts';
import { hashSecret } from '../db/secrets.ts';
import { readSessions, requireStoredSession } from '../db/session-reader.ts';
import {
  findSession,
  findSessionByKey,
  insertSession,
  replaceLoggedTrials,
} from '../db/sessions.ts';
import { inShortWrites } from '../db/short-writes.ts';
import { ensureStudy } from '../db/studies.ts';
import { keepLoggedTasks } from '../db/task-rows.ts';
import { insertUpload, noteUploaded } from '../db/uploads.ts';
import { against, playIndex, repeats, type PlayIndex } from './copies.ts';
import { checkRescueFile, mergeRescue } from './participant/rescue.ts';

export type ImportKind = 'imported' | 'simulated';

interface Import {
  db: Database;
  study: string;
  kind: ImportKind;
  index: PlayIndex;
  /** The codes of the sessions that this import has added so far. */
  added: Set<string>;
}

/** A session that the study has. */
interface Earlier extends SessionLog {
  id: number;
  code: string;
  /** One that was played here cannot be added to. */
  isFromLog: boolean;
}

interface Change {
  /** The trials of a new session. Null if none is needed. */
  added: TrialLog[] | null;
  extended: { earlier: Earlier; trials: TrialLog[] }[];
  /** How many of the log's trials the study has under other labels. */
  relabelled: number;
}

const labelOf = (log: SessionLog): string | null => log.session_label ?? log.session;

/** A log that says it is simulated or a preview must not pass for people's data. */
function kindOf(log: SessionLog, kind: ImportKind): SessionKind {
  return log.kind === 'simulated' || log.kind === 'preview' ? log.kind : kind;
}

function identityOf(log: SessionLog, kind: ImportKind): Buffer {
  const { participant, condition, excluded = false, visit } = log;
  const identity = [kindOf(log, kind), participant, labelOf(log), condition, excluded];
  return hashSecret(JSON.stringify(visit ? [...identity, visit] : identity));
}

function readEarlier(db: Database, code: string): Earlier {
  const stored = requireStoredSession(db, code);
  return { ...sessionLogOf(stored), id: stored.id, code, isFromLog: Boolean(stored.logged) };
}

/** The session that has the same labels as the log. */
function namesakeOf({ db, study, kind }: Import, log: SessionLog): Earlier | undefined {
  // The study's own export names each session by its code.
  const exported = findSession(db, log.session ?? '');
  const session =
    exported?.study === study ? exported : findSessionByKey(db, study, identityOf(log, kind));
  return session && readEarlier(db, session.code);
}

/** The log may have been imported before, by a release that did not read its `visit` column. */
function isKnownWithoutVisit(into: Import, log: SessionLog): boolean {
  const earlier = log.visit ? namesakeOf(into, { ...log, visit: null }) : undefined;
  return earlier !== undefined && joinTrials(earlier.trials, log.trials).kind === 'known';
}

function contradiction({ study, kind }: Import, log: SessionLog, where: string): InputError {
  const fix =
    kindOf(log, kind) === 'simulated'
      ? 'Another --seed gives new players.'
      : 'If this is another session, name it in a session column or give --session-per-file. If it is a correction, first undo the earlier upload, or delete the session.';
  return new InputError(
    `The study "${study}" has ${log.participant} already, with other moves in their ${where}. Nothing was added. ${fix}`,
  );
}

/** What importing the log would do. Throws if it contradicts a session that the study has. */
function changeFrom(into: Import, log: SessionLog): Change {
  const namesake = namesakeOf(into, log);
  if (!namesake && isKnownWithoutVisit(into, log))
    return { added: null, extended: [], relabelled: 0 };
  const copies = into.index
    .candidatesFor(log)
    .map((code) => (code === namesake?.code ? namesake : readEarlier(into.db, code)))
    .filter((earlier) => repeats(log.trials, earlier.trials));

  const gains = new Map<Earlier, TrialLog[]>();
  let rest = log.trials;
  let relabelled = 0;
  for (const earlier of copies) {
    const { unknown, longer } = against(rest, earlier.trials);
    gains.set(earlier, longer);
    if (earlier !== namesake) relabelled += rest.length - unknown.length;
    rest = unknown;
  }

  // New trials go with the old ones, unless that would give them another condition or visit.
  const [copy, secondCopy] = copies;
  const onlyCopy = secondCopy ? undefined : copy;
  const isAtOdds = onlyCopy && joinTrials(onlyCopy.trials, rest).kind === 'conflict';
  const fits =
    onlyCopy?.condition === log.condition && (onlyCopy.visit ?? null) === (log.visit ?? null);
  // Logs of one import are not tried against each other first, so they must not be refused here.
  const joinsCopy = isAtOdds ? !into.added.has(onlyCopy.code) : fits;
  const home = namesake ?? (joinsCopy ? onlyCopy : undefined);
  if (home) gains.set(home, [...(gains.get(home) ?? []), ...rest]);

  const extended = [...gains].flatMap(([earlier, gained]) => {
    const joined = joinTrials(earlier.trials, gained);
    if (joined.kind === 'known') return [];
    if (joined.kind === 'conflict') throw contradiction(into, log, `trial ${joined.trial}`);
    if (!earlier.isFromLog) throw contradiction(into, log, 'trials');
    return { earlier, trials: joined.trials };
  });
  const isNew = !home && (rest.length > 0 || copies.length === 0);
  return { added: isNew ? rest : null, extended, relabelled };
}

function add({ db, study, kind }: Import, log: SessionLog): Session {
  return insertSession(db, {
    study,
    version: null,
    kind: kindOf(log, kind),
    status: 'finished',
    participant: log.participant,
    label: labelOf(log),
    condition: log.condition,
    visit: log.visit ?? null,
    days_since_last_visit: log.days_since_last_visit ?? null,
    key_hash: identityOf(log, kind),
    excluded_reason: log.excluded ? 'Excluded in the imported log' : null,
    params: {},
    trials: [],
    logged: log.trials,
    logged_answers: log.answers,
  });
}

/** Simulated players are known again by their names, so the study need not be read for them. */
function indexOfStudy(db: Database, study: string, kind: ImportKind): PlayIndex {
  const index = playIndex();
  if (kind === 'simulated') return index;
  for (const stored of readSessions(db, study, [...SESSION_KINDS])) {
    index.add(stored.code, sessionLogOf(stored));
  }
  return index;
}

const LISTED_LIKENESSES = 5;

function warningsOf(relabelled: number, likenesses: readonly string[]): string[] {
  const warnings = [];
  if (relabelled > 0) {
    warnings.push(
      `Skipped ${counted(relabelled, 'trial')} that the study has under another session, condition or number. The earlier labels stand: to change them, undo the earlier upload first.`,
    );
  }
  if (likenesses.length > 0) {
    warnings.push(
      `${counted(likenesses.length, 'new session')} may count twice: ${likenesses.slice(0, LISTED_LIKENESSES).join('; ')}. If they are copies, undo this upload.`,
    );
  }
  return warnings;
}

/**
 * Goes through `logs` twice: first to try each, so that a refusal changes nothing, then to store
 * them in short writes. If that is cut short, doing it again adds just the rest. Makes the study,
 * without a design, if there is none of that id.
 */
export async function importSessionLogs(
  db: Database,
  study: string,
  logs: Iterable<SessionLog>,
  kind: ImportKind,
  onProgress?: (done: number) => void,
): Promise<UploadResult> {
  const into = { db, study, kind, index: indexOfStudy(db, study, kind), added: new Set<string>() };
  for (const log of logs) changeFrom(into, log);
  db.transaction(() => ensureStudy(db, study));

  const count = { added: 0, extended: 0, duplicates: 0 };
  const likenesses: string[] = [];
  let relabelled = 0;
  let upload: number | null = null;

  function note(session: Pick<Session, 'id' | 'code'>, log: SessionLog, before?: TrialLog[]): void {
    if (kind === 'simulated') return;
    upload ??= insertUpload(db, study);
    noteUploaded(db, upload, session.id, before);
    into.index.add(session.code, log);
  }

  function store(log: SessionLog): void {
    const { added, extended, ...change } = changeFrom(into, log);
    for (const { earlier, trials } of extended) {
      replaceLoggedTrials(db, earlier.id, trials);
      note(earlier, { ...earlier, trials }, earlier.trials);
    }
    if (added) {
      const fresh = { ...log, trials: added };
      const likeness = into.index.likenessOf(fresh);
      if (likeness) likenesses.push(likeness);
      const session = add(into, fresh);
      into.added.add(session.code);
      note(session, fresh);
    }
    const home = log.task_rows && namesakeOf(into, log);
    if (home?.isFromLog) keepLoggedTasks(db, home.id, log.task_rows ?? []);
    relabelled += change.relabelled;
    if (added) count.added++;
    else count[extended.length > 0 ? 'extended' : 'duplicates']++;
  }

  await inShortWrites(db, logs, store, onProgress);
  return { ...count, upload, warnings: warningsOf(relabelled, likenesses) };
}

export interface Importer {
  addLogs: (study: string, logs: Iterable<SessionLog>, kind: ImportKind) => Promise<UploadResult>;
  /** Throws if the file would be refused. Otherwise it returns how to merge it. */
  checkRescueFile: (bytes: Uint8Array) => () => Promise<RescueReply>;
}

/** Into a database file on which a server may be running. */
export function importIntoFile<Result>(
  file: string,
  mode: 'create' | 'write',
  work: (importer: Importer) => Promise<Result>,
): Promise<Result> {
  return withDatabase(file, { mode }, (db) =>
    work({
      addLogs: (study, logs, kind) => importSessionLogs(db, study, logs, kind),
      checkRescueFile(bytes) {
        const rescue = checkRescueFile(db, bytes);
        return () => mergeRescue(db, rescue);
      },
    }),
  );
}
