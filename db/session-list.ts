// Searching and sorting a study's sessions. The list shows a few scores of each, which are cached
// in a table in memory and never in the file: the events stay the only record.
import type { ListedSession, SessionFilter, SessionSort } from '../core/api/sessions.ts';
import type { Session } from '../core/session.ts';
import type { Database } from './database.ts';
import { IN_SCOPE, STAGE, type SessionScope } from './progress.ts';

/** `acked` and `last_seen_at` say which events the scores were made from. */
export type ListScores = Pick<Session, 'id' | 'acked' | 'last_seen_at'> &
  Pick<ListedSession, 'trials' | 'solved' | 'optimal' | 'flags'>;

export interface SessionSearch {
  search: string;
  filter: SessionFilter | null;
  sort: SessionSort;
  descending: boolean;
  /** Leaves recruiter IDs out of the search, and the reasons for exclusion that may quote them. */
  masked: boolean;
}

const WITH_SCORES = 'sessions LEFT JOIN temp.list_scores ON scored_id = id';
const IS_STALE = '(scored_acked IS NOT acked OR scored_seen_at IS NOT last_seen_at)';

/** SQLite's own `lower` and `NOCASE` know only ASCII. This drops accents too. */
const folded = (text: string | null): string | null =>
  text &&
  text
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .replace(/[\u0300-\u036F]/g, '');

/** Gives the connection the cache, and the function that the list's queries use. */
export function prepareSessionList(db: Database): void {
  db.connection.function('folded', { deterministic: true }, folded);
  db.connection.pragma('temp_store = MEMORY');
  db.connection.exec(
    `CREATE TEMP TABLE IF NOT EXISTS list_scores (
       scored_id INTEGER PRIMARY KEY, scored_acked, scored_seen_at, trials, solved, optimal, flags)`,
  );
}

/** Does nothing once the database is closed, as a job may still be sending scores then. */
export function cacheScores(db: Database, batch: readonly ListScores[]): void {
  if (!db.connection.open) return;
  const insert = db.sql(
    `INSERT OR REPLACE INTO temp.list_scores
     VALUES (:id, :acked, :last_seen_at, :trials, :solved, :optimal, :flags)`,
  );
  for (const scores of batch) insert.run(scores);
}

/** The codes of the sessions with events that their cached scores do not count, newest first. */
export function staleSessions(db: Database, scope: SessionScope): string[] {
  return db
    .sql<string>(
      `SELECT code FROM ${WITH_SCORES} WHERE ${IN_SCOPE} AND ${IS_STALE} ORDER BY id DESC`,
    )
    .pluck()
    .all(scope);
}

const ORDERS: Record<SessionSort, string> = {
  started: 'id',
  participant: 'folded(participant)',
  condition: 'folded(condition)',
  stage: 'stage',
  duration: 'ended_at - started_at',
  trials: 'trials',
  solved: 'solved',
  optimal: 'optimal',
  flags: `nullif(flags, '')`,
};

const SCORED_SORTS: SessionSort[] = ['trials', 'solved', 'optimal', 'flags'];

/** Whether every session's scores are needed to tell which sessions are on a page. */
export const dependsOnScores = ({ sort, filter }: SessionSearch): boolean =>
  filter === 'flagged' || SCORED_SORTS.includes(sort);

// instr, not LIKE, so that % and _ in a search mean themselves. As in the Overview's counts, an
// excluded session is at no stage.
const MATCHING = `FROM ${WITH_SCORES} WHERE ${IN_SCOPE}
  AND (:search = '' OR instr(
    folded(concat_ws(char(10), code, participant, label, condition, visit,
      iif(:masked, NULL, concat_ws(char(10), recruiter_id, excluded_reason)))),
    folded(trim(:search))))
  AND CASE coalesce(:filter, '')
    WHEN '' THEN 1
    WHEN 'flagged' THEN flags <> ''
    WHEN 'withdrawn' THEN withdrawn_at IS NOT NULL
    WHEN 'excluded' THEN excluded_reason IS NOT NULL
    ELSE excluded_reason IS NULL AND ${STAGE} = :filter END`;

/** SQLite takes no booleans. */
const parametersOf = (search: SessionScope & SessionSearch): object => ({
  ...search,
  masked: Number(search.masked),
});

export function countMatches(db: Database, search: SessionScope & SessionSearch): number {
  return db.sql<number>(`SELECT count(*) ${MATCHING}`).pluck().get(parametersOf(search)) ?? 0;
}

export function pageOfSessions(
  db: Database,
  search: SessionScope & SessionSearch,
  page: { limit: number; offset: number },
): ListedSession[] {
  const direction = search.descending ? 'DESC' : 'ASC';
  return db
    .sql<ListedSession>(
      `SELECT code AS session, participant, label, recruiter_id, condition, visit, started_at, ended_at,
         withdrawn_at, excluded_reason, ${STAGE} AS stage, trials, solved, optimal, flags, ${IS_STALE} AS stale
       ${MATCHING}
       ORDER BY ${ORDERS[search.sort]} ${direction} NULLS LAST, id LIMIT :limit OFFSET :offset`,
    )
    .all({ ...parametersOf(search), ...page });
}
