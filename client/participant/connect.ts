// From a ticket to a session.
import type { SessionEvent } from '../../core/events.ts';
import type { StudyEntry, StartReply } from '../../core/api/participant.ts';
import type { ErrorCode } from '../../core/api/errors.ts';
import { REENTRY_PARAM } from '../../core/recruiters/link.ts';
import { insist, startSession, type FinalAnswer } from './api.ts';
import type { Answer } from './queue/request.ts';
import { rescueOffer } from './screens/rescue.ts';
import { paragraph, showWhile } from './screens/screen.ts';
import type { Scene } from './stage.ts';
import { storedEvents } from './storage/stored-events.ts';
import {
  savedSession,
  saveSession,
  saveTicket,
  slotOfId,
  type Session,
  type Ticket,
} from './storage/tickets.ts';
import { wait } from './wait.ts';

export interface Connected {
  session: Session;
  /** The server's events, or null if it could not be reached. */
  known: SessionEvent[] | null;
}

/** A trial's clock may be running, so a browser that has the session waits no longer for the server. */
const OWN_COPY_AFTER_MS = 1500;

/** The browser's own copy of the session, if it is whole. */
function ownCopy({ session: id }: Ticket, events: readonly SessionEvent[]): Connected | null {
  if (id === undefined) return null;
  const session = savedSession(id);
  return session && events.at(-1)?.seq === events.length ? { session, known: null } : null;
}

function accept(ticket: Ticket, answer: FinalAnswer<StartReply>): Connected | ErrorCode {
  if (answer.kind === 'refusal') return answer.error.code;
  const { events, acked: _, ...session } = answer.reply;
  ticket.session = session.session;
  if (REENTRY_PARAM in ticket.request.params) ticket.alias = slotOfId(session.recruiter_id);
  saveTicket(ticket);
  saveSession(session);
  return { session, known: events };
}

export function connect(
  scene: Scene,
  { id: study, texts }: StudyEntry,
  ticket: Ticket,
): Promise<Connected | ErrorCode> {
  const stored = ticket.session === undefined ? [] : storedEvents(ticket.session).load();

  async function ask(): Promise<Connected | ErrorCode> {
    const own = ownCopy(ticket, stored);
    const start = (): Promise<Answer<StartReply>> => startSession(study, ticket);
    if (!own) return accept(ticket, await insist(start, scene.signal));
    const answer = await Promise.race([start(), wait(OWN_COPY_AFTER_MS)]);
    return answer && answer.kind !== 'failure' ? accept(ticket, answer) : own;
  }

  const title = texts.connecting_title;
  return showWhile(scene, ask(), {
    waiting: { title, body: [] },
    stalled: {
      title,
      body: [paragraph(texts.connecting_body), ...rescueOffer(study, ticket, stored, texts)],
    },
  });
}
