// Storing outside logs and rescue files. A log may be imported again, as it was or with more
// trials, and none of its trials may then count twice.
import type { ImportCount } from '../core/api/jobs.ts';
import type { RescueReply } from '../core/api/sessions.ts';
import { InputError } from '../core/errors.ts';
import { joinTrials, type SessionKind, type SessionLog, type TrialLog } from '../core/trial-log.ts';
import { sessionLogOf, type Session } from '../core/session.ts';
import { withDatabase, type Database } from '../db/database.ts';
import { hashSecret } from '../db/secrets.ts';
import { requireStoredSession } from '../db/session-reader.ts';
import {
  findSession,
  findSessionByKey,
  insertSession,
  replaceLoggedTrials,
} from '../db/sessions.ts';
import { inShortWrites } from '../db/short-writes.ts';
import { ensureStudy } from '../db/studies.ts';
import { checkRescueFile, mergeRescue } from './participant/rescue.ts';

export type ImportKind = 'imported' | 'simulated';

type Change =
  | { kind: 'added' | 'duplicates' }
  | { kind: 'extended'; id: number; trials: TrialLog[] };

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

function earlierCopy(
  db: Database,
  study: string,
  log: SessionLog,
  kind: ImportKind,
): Session | undefined {
  // The study's own export names each session by its code.
  const exported = findSession(db, log.session ?? '');
  return exported?.study === study ? exported : findSessionByKey(db, study, identityOf(log, kind));
}

/** The log may have been imported before, by a release that did not read its `visit` column. */
function isKnownWithoutVisit(
  db: Database,
  study: string,
  log: SessionLog,
  kind: ImportKind,
): boolean {
  const earlier = log.visit && earlierCopy(db, study, { ...log, visit: null }, kind);
  if (!earlier) return false;
  const { trials } = sessionLogOf(requireStoredSession(db, earlier.code));
  return joinTrials(trials, log.trials).kind === 'known';
}

/** What importing the log would do. Throws if it contradicts a session that the study has. */
function changeFrom(db: Database, study: string, log: SessionLog, kind: ImportKind): Change {
  const earlier = earlierCopy(db, study, log, kind);
  if (!earlier) return { kind: isKnownWithoutVisit(db, study, log, kind) ? 'duplicates' : 'added' };
  const stored = requireStoredSession(db, earlier.code);
  const joined = joinTrials(sessionLogOf(stored).trials, log.trials);
  if (joined.kind === 'known') return { kind: 'duplicates' };
  if (joined.kind === 'grown' && stored.logged)
    return { kind: 'extended', id: stored.id, trials: joined.trials };

  const difference = joined.kind === 'conflict' ? `trial ${joined.trial}` : 'trials';
  const fix =
    kindOf(log, kind) === 'simulated'
      ? 'Another --seed gives new players.'
      : 'If this is another session, name it in a session column or give --session-per-file. If it is a correction, delete the earlier session first.';
  throw new InputError(
    `The study "${study}" has ${log.participant} already, with other moves in their ${difference}. Nothing was added. ${fix}`,
  );
}

function add(db: Database, study: string, log: SessionLog, kind: ImportKind): void {
  insertSession(db, {
    study,
    version: null,
    kind: kindOf(log, kind),
    status: 'finished',
    participant: log.participant,
    label: labelOf(log),
    condition: log.condition,
    visit: log.visit ?? null,
    key_hash: identityOf(log, kind),
    excluded_reason: log.excluded ? 'Excluded in the imported log' : null,
    params: {},
    trials: [],
    logged: log.trials,
  });
}

/** Only reads. Throws if one of the logs would be refused. */
function checkLogs(
  db: Database,
  study: string,
  logs: Iterable<SessionLog>,
  kind: ImportKind,
): void {
  for (const log of logs) changeFrom(db, study, log, kind);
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
): Promise<ImportCount> {
  checkLogs(db, study, logs, kind);
  db.transaction(() => ensureStudy(db, study));
  const count = { added: 0, extended: 0, duplicates: 0 };
  function store(log: SessionLog): void {
    const change = changeFrom(db, study, log, kind);
    if (change.kind === 'added') add(db, study, log, kind);
    if (change.kind === 'extended') replaceLoggedTrials(db, change.id, change.trials);
    count[change.kind]++;
  }
  await inShortWrites(db, logs, store, onProgress);
  return count;
}

export interface Importer {
  addLogs: (study: string, logs: Iterable<SessionLog>, kind: ImportKind) => Promise<ImportCount>;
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
