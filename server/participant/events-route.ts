import type { SessionEvent } from '../../core/events.ts';
import { eventsRequestSchema, type EventsReply } from '../../core/api/participant.ts';
import { Refusal } from '../../core/refusal.ts';
import { recordIncident } from '../../db/incidents.ts';
import { route, type Call, type Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { ownSession, refuseIfErased } from './session-key.ts';
import { takeEvents } from './take-events.ts';

interface Batch {
  events: SessionEvent[];
}

/** Names the event at fault by its `seq`, so that the browser can put it aside and go on. */
function blameEvent(refusal: Refusal, body: unknown): Refusal {
  const [field, index] = (refusal.details.path ?? []) as unknown[];
  if (field !== 'events' || typeof index !== 'number') return refusal;
  const seq = (body as { events: ({ seq?: unknown } | null)[] }).events[index]?.seq;
  return new Refusal('invalid_event', refusal.message, {
    ...refusal.details,
    ...(Number.isInteger(seq) && { seq }),
  });
}

async function storeBatch(lab: Lab, call: Call<unknown, Batch>): Promise<EventsReply> {
  await call.readBody();
  // As they were sent: the validated copy lacks any further fields.
  const { events } = call.request.body as Batch;
  const { acked, conflicts } = await lab.write(() => {
    // Only here, as the log may grow or change hands while this request waits for its turn.
    const head = ownSession(lab.db, call);
    refuseIfErased(head);
    return takeEvents(lab.db, head, events);
  });
  const [seq] = conflicts;
  if (seq === undefined) return { acked };
  throw new Refusal(
    'seq_conflict',
    `A different event has seq ${seq}. This batch is kept, apart from the log.`,
    { seq, acked },
  );
}

export function eventsRoute(lab: Lab): Route {
  return route({
    method: 'post',
    path: '/api/sessions/:session/events',
    summary: "Add events to a session's log. Sending an event again changes nothing.",
    access: 'session',
    body: eventsRequestSchema,
    returns: '`{ acked }`: every event up to that `seq` is on disk.',
    errors: ['invalid_event', 'seq_conflict', 'withdrawn'],
    async handle(call) {
      try {
        return await storeBatch(lab, call);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // A stranger is told only that the key is wrong, whatever else is.
        await lab.write(() => {
          const { id, erased_at } = ownSession(lab.db, call);
          if (erased_at === null) recordIncident(lab.db, id, 'refused_upload', error.message);
        });
        throw blameEvent(error, call.request.body);
      }
    },
  });
}
