// Who is due for a visit, who is late, and who is done.
import { setImmediate as letOthersIn } from 'node:timers/promises';
import { sort } from 'd3-array';
import type { ScheduledPerson, VisitCounts, VisitsReply, VisitState } from '../core/api/visits.ts';
import { RETURN_PARAM } from '../core/recruiters/link.ts';
import type { Session } from '../core/session.ts';
import { visitIndex } from '../core/study/visits.ts';
import type { Database } from '../db/database.ts';
import { listSessions } from '../db/session-reader.ts';
import { requireStudy } from '../db/studies.ts';
import type { Lab } from './lab.ts';
import { personalToken, returnerFrom, type Returner } from './participant/visits.ts';

const MAX_PEOPLE_LISTED = 2000;
const SESSIONS_A_TURN = 1000;

/** Each person's sessions, in order. Participants' requests get a turn now and then. */
async function sessionsByPerson(db: Database, study: string): Promise<Session[][]> {
  const people = new Map<string, Session[]>();
  let read = 0;
  for (const session of listSessions(db, study, ['real'])) {
    people.set(session.participant, [...(people.get(session.participant) ?? []), session]);
    if (++read % SESSIONS_A_TURN === 0) await letOthersIn();
  }
  return Array.from(people.values(), (own) => sort(own, ({ started_at }) => started_at));
}

function describePerson({ last, schedule }: Returner, state: VisitState): ScheduledPerson {
  const { participant, recruiter_id, condition, code: session } = last;
  const coming = 'visit' in schedule ? schedule : null;
  return {
    participant,
    recruiter_id,
    condition,
    session,
    visit: coming?.visit.name ?? last.visit ?? '',
    state,
    opens_at: coming?.opens_at ?? null,
    closes_at: coming?.closes_at ?? null,
    link: null,
  };
}

/** Those who are excluded or have left are in no count. `state` chooses who is listed. */
export async function describeVisits(
  lab: Lab,
  id: string,
  state: VisitState,
): Promise<VisitsReply> {
  const row = requireStudy(lab.db, id);
  const study = lab.design(row);
  const none = { early: 0, due: 0, late: 0, unfinished: 0, done: 0 };
  const visits = study.visits.map(({ name }): VisitCounts => ({ visit: name, ...none }));
  const matching: ScheduledPerson[] = [];
  for (const sessions of visits.length > 0 ? await sessionsByPerson(lab.db, id) : []) {
    const last = sessions.at(-1);
    if (!last || last.excluded_reason !== null) continue;
    const returner = returnerFrom(lab, row, sessions, last);
    const { schedule } = returner;
    if (schedule.state === 'left') continue;
    sessions.forEach((session, turn) => {
      const counts = visits[visitIndex(study, session, turn)];
      if (counts) counts[session.status === 'finished' ? 'done' : 'unfinished']++;
    });
    const coming = 'visit' in schedule && visits[schedule.number - 1];
    if (coming) coming[schedule.state]++;
    if (schedule.state === state) matching.push(describePerson(returner, state));
  }

  const people = sort(matching, ({ closes_at, opens_at }) => closes_at ?? opens_at ?? 0).slice(
    0,
    MAX_PEOPLE_LISTED,
  );
  if (study.recruiter.id_param === null && state !== 'done') {
    for (const person of people) {
      const token = personalToken(lab.db, { study: id, participant: person.participant });
      person.link = `/s/${id}?${RETURN_PARAM}=${token}`;
    }
  }
  return { visits, people, total: matching.length };
}
