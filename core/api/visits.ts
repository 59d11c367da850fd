// What the routes say about a study's visits. Moments are in ms since 1970.
import type { Session } from '../session.ts';
import type { ComingVisit } from '../study/visits.ts';

/** A visit that is still to be started, as its participant may know it. */
export interface NextVisit extends Omit<ComingVisit, 'visit'> {
  /** How many visits the study has. */
  total: number;
}

/** The reply to `POST /api/studies/:study/next-visit`. `new` is for someone who has had none. */
export type NextVisitReply =
  | (NextVisit & { needs_consent: boolean; study_closed: boolean })
  | { state: 'new' | 'unfinished' | 'done' | 'left' };

/** How many people stand where with one visit. Excluded people are not counted. */
export interface VisitCounts {
  visit: string;
  early: number;
  due: number;
  late: number;
  unfinished: number;
  done: number;
}

export const VISIT_STATES = ['due', 'early', 'late', 'unfinished', 'done'] as const;
export type VisitState = (typeof VISIT_STATES)[number];

export interface ScheduledPerson extends Pick<
  Session,
  'participant' | 'recruiter_id' | 'condition'
> {
  /** The code of their latest session. */
  session: string;
  /** The visit that `state` is about. */
  visit: string;
  state: VisitState;
  opens_at: number | null;
  closes_at: number | null;
  /** In a study without IDs: their personal link, as a path under the server's address. */
  link: string | null;
}

export interface VisitsReply {
  visits: VisitCounts[];
  /** Those in the state that was asked for, the most urgent first. */
  people: ScheduledPerson[];
  /** How many are in that state, if `people` is cut short. */
  total: number;
}
