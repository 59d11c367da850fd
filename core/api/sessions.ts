// What the researcher's routes say about sessions.
import type { Session, StoredSession } from '../session.ts';
import type { Study } from '../study/study.ts';

export const STAGES = ['playing', 'finished', 'dropped_out', 'withdrawn', 'screened_out'] as const;

/** A session's status, except that one silent for too long has dropped out. It may yet resume. */
export type Stage = (typeof STAGES)[number];

export const SESSION_FILTERS = [...STAGES, 'flagged', 'excluded'] as const;
export type SessionFilter = (typeof SESSION_FILTERS)[number];

export const SESSION_SORTS = [
  'started',
  'participant',
  'condition',
  'stage',
  'duration',
  'trials',
  'solved',
  'optimal',
  'flags',
] as const;
export type SessionSort = (typeof SESSION_SORTS)[number];

type ListedField =
  | 'participant'
  | 'label'
  | 'recruiter_id'
  | 'condition'
  | 'visit'
  | 'started_at'
  | 'ended_at'
  | 'withdrawn_at'
  | 'excluded_reason';

export interface ListedSession extends Pick<Session, ListedField> {
  /** The session's code. */
  session: string;
  stage: Stage;
  /** Test trials begun. This and the next three are null until the session has been scored. */
  trials: number | null;
  solved: number | null;
  optimal: number | null;
  /** With spaces between them. */
  flags: string | null;
  /** 1 if the session has events that these scores do not count yet. */
  stale: 0 | 1;
}

export interface SessionsReply {
  sessions: ListedSession[];
  total: number;
  page: number;
  page_size: number;
  /** Sessions that are still being scored, and may change the page. Ask again until there are none. */
  unscored: number;
}

/** The record itself. The dashboard scores it with the one scorer, which spares the server. */
export interface SessionReply {
  session: StoredSession;
  stage: Stage;
  /** The person's other visits, which exclusion and deletion cover too. */
  other_visits: { session: string; visit: string | null }[];
  /** The version that the session ran. Null for a session from a log. */
  design: Study | null;
}

export interface RescueReply {
  session: string;
  /** In the file. */
  events: number;
  added: number;
  conflicts: number;
  /** The `seq` from which the file differs from the log. */
  first_conflict: number | null;
  /** Set if the database lacked the session: under which version of the study it is kept now. */
  rebuilt: 'own_version' | 'current_version' | null;
  /** Set if the file says that its participant withdrew: what that did to the data. */
  withdrawal: Study['withdrawal'] | null;
}
