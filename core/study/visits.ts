// A study over several visits: what each visit holds, and when a person's next one is due.
import type { Session } from '../session.ts';
import type { Study, Visit } from './study.ts';

export const DAY_MS = 86_400_000;

/** Each condition with one visit's blocks. Only the last visit has a debrief. */
export function studyAtVisit(study: Study, name: string | null): Study {
  const index = study.visits.findIndex((visit) => visit.name === name);
  if (index < 0) return study;
  const isLast = index === study.visits.length - 1;
  return {
    ...study,
    debrief: isLast ? study.debrief : null,
    conditions: study.conditions.map((condition) => ({
      ...condition,
      debrief: isLast ? condition.debrief : null,
      blocks: condition.blocks_by_visit[index] ?? [],
    })),
  };
}

/** Without visits, every block is met. */
export function isBlockMet({ visits }: Study, block: string): boolean {
  return visits.length === 0 || visits.some(({ blocks }) => blocks.includes(block));
}

/** What the schedule needs to know of one of a person's sessions. */
export type PastVisit = Pick<Session, 'visit' | 'status' | 'ended_at' | 'withdrawn_at'>;

/** A visit that is still to be started. Moments are in ms since 1970. */
export interface ComingVisit {
  state: 'early' | 'due' | 'late';
  visit: Visit;
  /** From 1. */
  number: number;
  opens_at: number;
  closes_at: number | null;
}

/** Where a person stands. `left` is for someone who withdrew, or was screened out. */
export type Schedule = ComingVisit | { state: 'unfinished' | 'done' | 'left' };

/** From 0. A session from before the study had visits, or had this name, goes by its turn. */
export function visitIndex({ visits }: Study, { visit }: PastVisit, turn: number): number {
  const index = visits.findIndex(({ name }) => name === visit);
  return index < 0 ? turn : index;
}

/** `past` has the person's sessions, in order. The wait runs from the end of the last. */
export function scheduleOf(study: Study, past: readonly PastVisit[], now: number): Schedule {
  const last = past.at(-1);
  if (past.some(({ status, withdrawn_at }) => withdrawn_at !== null || status === 'screened_out'))
    return { state: 'left' };
  if (last?.status !== 'finished' || last.ended_at === null) return { state: 'unfinished' };
  const index = Math.max(...past.map((each, turn) => visitIndex(study, each, turn))) + 1;
  const visit = study.visits[index];
  if (!visit) return { state: 'done' };
  const opens_at = last.ended_at + Math.round(visit.after_days * DAY_MS);
  const closes_at =
    visit.within_days === null ? null : opens_at + Math.round(visit.within_days * DAY_MS);
  const isLate = closes_at !== null && now > closes_at;
  const state = now < opens_at ? 'early' : isLate ? 'late' : 'due';
  return { state, visit, number: index + 1, opens_at, closes_at };
}
