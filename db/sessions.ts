// The sessions table: making, finding and changing one session, and moving it to a new key.
import type { Answer } from '../core/answers.ts';
import { Refusal } from '../core/api/errors.ts';
import { comparableId } from '../core/recruiters/ids.ts';
import type { LinkParams } from '../core/recruiters/link.ts';
import type { Session } from '../core/session.ts';
import type { PlannedBlock, PlannedTrial } from '../core/study/study.ts';
import type { TrialLog } from '../core/trial-log.ts';
import type { Database } from './database.ts';
import { hashSecret, newCode, newSecret } from './secrets.ts';

/** The columns of a `Session`. No hash is among them, so none can reach a reply or an export. */
export const SESSION_FIELDS = `id, code, study, version, kind, participant, label, recruiter_id,
  condition, visit, days_since_last_visit, order_row, seed, status, acked, bytes, last_trial,
  consented_at, started_at, last_seen_at, ended_at, withdrawn_at, excluded_reason, paid_at, erased_at`;

export interface NewSession
  extends
    Pick<Session, 'study' | 'version' | 'kind' | 'status' | 'condition'>,
    Partial<
      Pick<
        Session,
        | 'code'
        | 'started_at'
        | 'participant'
        | 'label'
        | 'recruiter_id'
        | 'visit'
        | 'days_since_last_visit'
        | 'order_row'
        | 'seed'
        | 'consented_at'
        | 'excluded_reason'
      >
    > {
  key_hash: Buffer;
  params: LinkParams;
  /** A session from a log has none. */
  blocks?: PlannedBlock[];
  trials: PlannedTrial[];
  logged?: TrialLog[];
  logged_answers?: Answer[];
}

function selectSession(db: Database, where: string, ...values: unknown[]): Session | undefined {
  return db.sql<Session>(`SELECT ${SESSION_FIELDS} FROM sessions WHERE ${where}`).get(...values);
}

export function findSession(db: Database, code: string): Session | undefined {
  return selectSession(db, 'code = ?', code);
}

export function requireSession(db: Database, code: string): Session {
  const session = findSession(db, code);
  if (!session) throw new Refusal('not_found', 'There is no such session.');
  return session;
}

export function findSessionByKey(
  db: Database,
  study: string,
  keyHash: Buffer,
): Session | undefined {
  return selectSession(db, 'study = ? AND key_hash = ?', study, keyHash);
}

/**
 * `P07` and `p07` are one person, and so are the other ways to write an ID that `comparableId`
 * knows. SQLite can compare only plain ASCII so. The rest have an index, with this same condition.
 */
export function findSessionByRecruiterId(
  db: Database,
  study: string,
  id: string,
): Session | undefined {
  const wanted = comparableId(id);
  return (
    selectSession(db, 'study = ? AND recruiter_id = ? COLLATE NOCASE', study, wanted) ??
    db
      .sql<Session>(
        `SELECT ${SESSION_FIELDS} FROM sessions WHERE study = ? AND recruiter_id GLOB '*[^!->@-~]*'`,
      )
      .all(study)
      .find(({ recruiter_id }) => comparableId(recruiter_id ?? '') === wanted)
  );
}

/** Any session of someone who took part here. */
export function findParticipant(db: Database, study: string, code: string): Session | undefined {
  return selectSession(db, `participant = ? AND +study = ? AND kind = 'real'`, code, study);
}

/** All of a person's visits, in order, this one included. A log's sessions count if it names visits. */
export function visitsOf(
  db: Database,
  { id, study, kind, participant, ...own }: Session,
): Session[] {
  const isVisit = Number(own.version !== null || own.visit !== null);
  return db
    .sql<Session>(
      `SELECT ${SESSION_FIELDS} FROM sessions
       WHERE participant = :participant AND +study = :study AND kind = :kind
         AND (id = :id OR (:isVisit AND coalesce(version, visit) IS NOT NULL))
       ORDER BY started_at, id`,
    )
    .all({ id, study, kind, participant, isVisit });
}

/** One digit a trial: enough to check an event. */
export function pegsOfTrials(trials: readonly PlannedTrial[]): string {
  return trials.map(({ pegs }) => pegs).join('');
}

export function insertSession(
  db: Database,
  { params, blocks, trials, logged, logged_answers, ...fields }: NewSession,
): Session {
  const session = db
    .sql<Session>(
      `INSERT INTO sessions (code, study, version, kind, participant, label, key_hash, recruiter_id,
         condition, order_row, seed, trial_pegs, status, last_trial, consented_at, started_at,
         last_seen_at, excluded_reason, visit, days_since_last_visit)
       VALUES (:code, :study, :version, :kind, :participant, :label, :key_hash, :recruiter_id,
         :condition, :order_row, :seed, :trial_pegs, :status, :last_trial, :consented_at, :started_at,
         :now, :excluded_reason, :visit, :days_since_last_visit)
       RETURNING ${SESSION_FIELDS}`,
    )
    .get({
      code: newCode('s', 14),
      participant: newCode('p', 9),
      label: null,
      recruiter_id: null,
      visit: null,
      days_since_last_visit: null,
      order_row: null,
      seed: null,
      consented_at: null,
      excluded_reason: null,
      trial_pegs: pegsOfTrials(trials),
      last_trial: logged?.at(-1)?.trial ?? 0,
      started_at: Date.now(),
      now: Date.now(),
      ...fields,
    });
  if (!session) throw new Error('The new session was not returned.');
  db.sql(
    `INSERT INTO session_plans (session, params, blocks, trials, logged, logged_answers)
     VALUES (?, ?, ?, ?, ?, ?)`,
  ).run(
    session.id,
    JSON.stringify(params),
    blocks ? JSON.stringify(blocks) : null,
    JSON.stringify(trials),
    logged ? JSON.stringify(logged) : null,
    logged_answers ? JSON.stringify(logged_answers) : null,
  );
  return session;
}

/** For a session from a log that has grown. */
export function replaceLoggedTrials(db: Database, id: number, logged: TrialLog[]): void {
  db.sql('UPDATE session_plans SET logged = ? WHERE session = ?').run(JSON.stringify(logged), id);
  db.sql('UPDATE sessions SET last_trial = ?, last_seen_at = ? WHERE id = ?').run(
    logged.at(-1)?.trial ?? 0,
    Date.now(),
    id,
  );
}

export function endSession(db: Database, id: number, status: Session['status']): void {
  db.sql('UPDATE sessions SET status = ?, ended_at = ? WHERE id = ?').run(status, Date.now(), id);
}

/** A null reason includes the session again. */
export function setExclusion(db: Database, id: number, reason: string | null): void {
  db.sql('UPDATE sessions SET excluded_reason = ? WHERE id = ?').run(reason, id);
}

/** Returns a token that lets one other browser take the session over, once. */
export function grantReentry(db: Database, session: number): string {
  const token = newSecret();
  db.sql('UPDATE sessions SET reentry_hash = ? WHERE id = ?').run(hashSecret(token), session);
  return token;
}

export function replaceKey(db: Database, id: number, keyHash: Buffer): void {
  db.sql('INSERT OR IGNORE INTO former_keys SELECT key_hash, id FROM sessions WHERE id = ?').run(
    id,
  );
  db.sql('UPDATE sessions SET key_hash = ?, reentry_hash = NULL WHERE id = ?').run(keyHash, id);
}

/** Gives the session that the token opens to a new key. Returns false if it opens none. */
export function redeemReentry(
  db: Database,
  study: string,
  token: string,
  keyHash: Buffer,
): boolean {
  const session = selectSession(db, 'study = ? AND reentry_hash = ?', study, hashSecret(token));
  if (session) replaceKey(db, session.id, keyHash);
  return session !== undefined;
}

/** The codes of the sessions that this key opened before a re-entry. */
export function sessionsFormerlyOpenedBy(db: Database, keyHash: Buffer): string[] {
  return db
    .sql<string>(
      'SELECT code FROM former_keys JOIN sessions ON id = session WHERE former_keys.key_hash = ?',
    )
    .pluck()
    .all(keyHash);
}

export interface GroupSize {
  condition: string | null;
  order_row: number;
  people: number;
}

/** Counts finishers whose data is in use, and those who are playing and were seen since `activeSince`. */
export function groupSizes(db: Database, study: string, activeSince: number): GroupSize[] {
  return db
    .sql<GroupSize>(
      `SELECT condition, order_row, count(DISTINCT participant) AS people FROM sessions
       WHERE study = ? AND kind = 'real' AND excluded_reason IS NULL AND erased_at IS NULL
         AND (status = 'finished' OR (status = 'playing' AND last_seen_at >= ?))
       GROUP BY condition, order_row`,
    )
    .all(study, activeSince);
}
