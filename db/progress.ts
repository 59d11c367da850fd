// Counts of a study's sessions: how many there are, and how far they have got.
import type { DropOut, SessionCount, StageCount } from '../core/api/studies.ts';
import { SESSION_KINDS, type SessionKind } from '../core/trial-log.ts';
import type { Database } from './database.ts';

/** A study's sessions of one kind, as the dashboard shows them. */
export interface SessionScope {
  study: string;
  kind: SessionKind;
  /** Someone last seen before this moment has dropped out. */
  activeSince: number;
}

/** Both take their parameters from a `SessionScope`. */
export const IN_SCOPE = 'study = :study AND kind = :kind';
export const STAGE = `CASE WHEN status = 'playing' AND last_seen_at < :activeSince
  THEN 'dropped_out' ELSE status END`;

export function countSessions(db: Database, study: string): Record<SessionKind, SessionCount> {
  // The last sum is a checksum of which sessions are excluded. A withdrawal sends no event.
  const count = db.sql<SessionCount>(
    `SELECT count(*) AS count, max(last_seen_at) AS last_seen_at,
       concat_ws('-', count(*), max(id), max(last_seen_at), sum(acked), sum(highest_seq),
         sum(status = 'finished'), count(withdrawn_at),
         sum(iif(excluded_reason IS NULL, 0, id * id * id % 1000000007))) AS revision
     FROM sessions WHERE ${IN_SCOPE}`,
  );
  const entries = SESSION_KINDS.map((kind) => [kind, count.get({ study, kind })]);
  return Object.fromEntries(entries) as Record<SessionKind, SessionCount>;
}

/** The conditions come in the order first met, as in an analysis. */
export function countStages(db: Database, scope: SessionScope): StageCount[] {
  return db
    .sql<StageCount>(
      `SELECT condition, iif(excluded_reason IS NULL, ${STAGE}, 'excluded') AS stage,
         count(*) AS sessions
       FROM sessions WHERE ${IN_SCOPE} GROUP BY condition, stage
       ORDER BY min(min(id)) OVER (PARTITION BY condition), stage`,
    )
    .all(scope);
}

export function countDropOuts(db: Database, scope: SessionScope): DropOut[] {
  return db
    .sql<DropOut>(
      `SELECT condition, last_trial AS trial, count(*) AS sessions FROM sessions
       WHERE ${IN_SCOPE} AND excluded_reason IS NULL AND ${STAGE} = 'dropped_out'
       GROUP BY condition, last_trial ORDER BY last_trial, condition`,
    )
    .all(scope);
}

export function countUnpaid(db: Database, scope: SessionScope): number {
  const unpaid = db.sql<number>(
    `SELECT count(*) FROM sessions WHERE ${IN_SCOPE} AND status = 'finished' AND paid_at IS NULL`,
  );
  return unpaid.pluck().get(scope) ?? 0;
}

export type StartAndFinish = [start: number, finish: number | null];

/** When each session that is not excluded started, and when it finished if it has. */
export function startsAndFinishes(db: Database, scope: SessionScope): StartAndFinish[] {
  return db
    .sql<StartAndFinish>(
      `SELECT started_at, iif(status = 'finished', ended_at, NULL) FROM sessions
       WHERE ${IN_SCOPE} AND excluded_reason IS NULL`,
    )
    .raw()
    .all(scope);
}

/** When anyone who has not finished was last heard from, in any study. */
export function latestPlay(db: Database): number {
  const latest = db.sql<number | null>(
    `SELECT max(last_seen_at) FROM sessions WHERE status = 'playing'`,
  );
  return latest.pluck().get() ?? 0;
}
