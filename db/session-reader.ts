// Reading whole sessions, with their plans and events, one at a time.
import type { Answer } from '../core/answers.ts';
import type { LinkParams } from '../core/recruiters/link.ts';
import { Refusal } from '../core/api/errors.ts';
import type { Session, StoredSession } from '../core/session.ts';
import { analysisPlanOf } from '../core/study/analysis-plan.ts';
import { planWithDefaults, type SparsePlan } from '../core/study/defaults.ts';
import type { FrozenPlan } from '../core/study/study.ts';
import type { SessionKind, TaskRow, TrialLog } from '../core/trial-log.ts';
import type { Database } from './database.ts';
import { MAX_SESSION_BYTES, readEvents } from './events.ts';
import { requireSession, SESSION_FIELDS } from './sessions.ts';
import { findStudy, lastAnalysisChange, readQuestions, readVersion } from './studies.ts';

interface PlanRow {
  params: string;
  blocks: string | null;
  trials: string;
  logged: string | null;
  logged_answers: string | null;
  logged_tasks: string | null;
}

const PAGE = 200;

function parsePlan({ blocks, trials }: Pick<PlanRow, 'blocks' | 'trials'>): FrozenPlan {
  return planWithDefaults({
    blocks: JSON.parse(blocks ?? 'null') as SparsePlan['blocks'],
    trials: JSON.parse(trials) as SparsePlan['trials'],
  });
}

/** Null if the session has been deleted since it was listed. */
export function readSession(
  db: Database,
  session: Session,
  maxBytes?: number,
): StoredSession | null {
  const plan = db
    .sql<PlanRow>(
      'SELECT params, blocks, trials, logged, logged_answers, logged_tasks FROM session_plans WHERE session = ?',
    )
    .get(session.id);
  if (!plan) return null;
  const events = readEvents(db, session, maxBytes);
  const hasAnswers = events.some(({ type }) => type === 'answers');
  return {
    params: JSON.parse(plan.params) as LinkParams,
    ...session,
    ...parsePlan(plan),
    from_first_release: plan.blocks === null,
    events,
    ...(hasAnswers && { content: readQuestions(db, session.study, session.version) }),
    ...(plan.logged_answers && { logged_answers: JSON.parse(plan.logged_answers) as Answer[] }),
    logged: plan.logged === null ? null : (JSON.parse(plan.logged) as TrialLog[]),
    ...(plan.logged_tasks && { logged_tasks: JSON.parse(plan.logged_tasks) as TaskRow[] }),
  };
}

export function readParams(db: Database, session: number): LinkParams {
  const params = db.sql<string>('SELECT params FROM session_plans WHERE session = ?').pluck();
  return JSON.parse(params.get(session) ?? '{}') as LinkParams;
}

/** The blocks and the last trial only, which is far quicker than the whole plan. */
export function readPlanEnd(db: Database, session: number): FrozenPlan {
  const row = db
    .sql<Pick<PlanRow, 'blocks' | 'trials'>>(
      `SELECT blocks, '[' || coalesce(trials -> '$[#-1]', '') || ']' AS trials
       FROM session_plans WHERE session = ?`,
    )
    .get(session);
  return parsePlan(row ?? { blocks: null, trials: '[]' });
}

/** The names of the factors in a study's imported and simulated sessions. */
export function listLoggedFactors(db: Database, study: string): string[] {
  return db
    .sql<string>(
      `SELECT DISTINCT factor.key
       FROM sessions JOIN session_plans ON session = sessions.id,
         json_each(CASE WHEN instr(logged, '"factors"') THEN logged END) AS trial,
         json_each(trial.value, '$.factors') AS factor
       WHERE study = ? AND version IS NULL`,
    )
    .pluck()
    .all(study);
}

export function countSessionsByKind(
  db: Database,
  study: string,
): Partial<Record<SessionKind, number>> {
  const counts = db
    .sql<[SessionKind, number]>('SELECT kind, count(*) FROM sessions WHERE study = ? GROUP BY kind')
    .raw();
  return Object.fromEntries(counts.all(study));
}

/** People's sessions. Simulated ones stand in only while there are none, so the two never mix. */
export function defaultKinds(db: Database, study: string): SessionKind[] {
  const { real, imported, simulated } = countSessionsByKind(db, study);
  return simulated && !real && !imported ? ['simulated'] : ['real', 'imported'];
}

/** In order of arrival, a page at a time, so that neither memory nor a lock is held for long. */
export function* listSessions(
  db: Database,
  study: string,
  kinds = defaultKinds(db, study),
  firstId = 1,
): Generator<Session> {
  const version = findStudy(db, study)?.version;
  const analysis_plan = version
    ? {
        ...analysisPlanOf(readVersion(db, study, version).study),
        version,
        unchanged_since: lastAnalysisChange(db, study),
      }
    : undefined;
  // The plus keeps SQLite walking by id, rather than sorting the whole study for each page.
  const page = db.sql<Session>(
    `SELECT ${SESSION_FIELDS} FROM sessions
     WHERE id > ? AND +study = ? AND kind IN (SELECT value FROM json_each(?)) ORDER BY id LIMIT ${PAGE}`,
  );
  for (let after: number | undefined = firstId - 1; after !== undefined;) {
    const sessions = page.all(after, study, JSON.stringify(kinds));
    for (const session of sessions) {
      // Whoever took part before the study had visits has had the first.
      if (session.version !== null) session.visit ??= analysis_plan?.levels.visit?.[0] ?? null;
      yield Object.assign(session, { analysis_plan });
    }
    after = sessions.at(-1)?.id;
  }
}

/** Each session's id, and its row as text, which changes with every event, ending and exclusion. */
export function listStamps(db: Database, study: string, kind: SessionKind): [number, string][] {
  return db
    .sql<[number, string]>(
      `SELECT id, json_array(${SESSION_FIELDS}) FROM sessions WHERE +study = ? AND kind = ? ORDER BY id`,
    )
    .raw()
    .all(study, kind);
}

export function* readSessions(
  db: Database,
  study: string,
  kinds?: SessionKind[],
): Generator<StoredSession> {
  for (const session of listSessions(db, study, kinds)) {
    const stored = readSession(db, session);
    if (stored) yield stored;
  }
}

/** For the server's own thread: of a session from before the size limit, it reads only the start. */
export function requireStoredSession(db: Database, code: string): StoredSession {
  const stored = readSession(db, requireSession(db, code), MAX_SESSION_BYTES);
  if (!stored) throw new Refusal('not_found', 'There is no such session.');
  return stored;
}
