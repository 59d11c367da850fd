// Taking events into a session's log, from a browser or a rescue file, and seeing when it is finished.
import { invalidField, Refusal } from '../../core/api/errors.ts';
import type { EventsReply } from '../../core/api/participant.ts';
import type { SessionEvent } from '../../core/events.ts';
import { pegNames } from '../../core/puzzle/state.ts';
import { isTrialEvent } from '../../core/trial/replay.ts';
import {
  isFinished,
  mayFinishSession,
  trialAlwaysReached,
} from '../../core/procedure/procedure.ts';
import type { Database } from '../../db/database.ts';
import { appendEvents, type Appended, type LogState } from '../../db/events.ts';
import { recordIncident } from '../../db/incidents.ts';
import { readLastPlannedTrial, requireStoredSession } from '../../db/session-reader.ts';
import { endSession } from '../../db/sessions.ts';
import { readVersion } from '../../db/studies.ts';
import type { Lab } from '../lab.ts';
import { authenticate, refuseIfErased, type Credentials } from './session.ts';

function checkAgainstPlan({ trial_pegs }: LogState, event: SessionEvent, index: number): void {
  if (!isTrialEvent(event)) return;
  if (event.trial > trial_pegs.length) {
    throw invalidField(
      'body',
      ['events', index, 'trial'],
      `this session's trials are 1 to ${trial_pegs.length}`,
    );
  }
  const pegs = pegNames(Number(trial_pegs[event.trial - 1]));
  const refuse = (field: string): Refusal =>
    invalidField(
      'body',
      ['events', index, field],
      `the pegs of trial ${event.trial} are ${pegs.join(', ')}`,
    );
  if ('from' in event && !pegs.includes(event.from)) throw refuse('from');
  if (event.type === 'move' && !pegs.includes(event.to)) throw refuse('to');
}

/** By the server's own replay of a log without a gap; the browser is not asked. */
function hasFinished(db: Database, { id, code }: LogState, lastTrial: number): boolean {
  const lastPlanned = readLastPlannedTrial(db, id);
  if (lastPlanned && lastTrial < trialAlwaysReached(lastPlanned)) return false;
  const { study, version, trials, events, acked } = requireStoredSession(db, code);
  if (events.length > acked) return false;
  return isFinished({ trials, content: readVersion(db, study, version).study }, events);
}

/** Call inside a write. Throws, having stored nothing, if an event does not fit the session's plan. */
export function takeEvents(db: Database, log: LogState, events: readonly SessionEvent[]): Appended {
  refuseIfErased(log);
  events.forEach((event, index) => checkAgainstPlan(log, event, index));
  const appended = appendEvents(db, log, events);
  const { added, acked, lastTrial } = appended;
  for (const event of added) {
    if (event.type === 'browser_error') recordIncident(db, log.id, 'browser_error', event.message);
  }

  const closedGap = log.highest_seq > log.acked && acked >= log.highest_seq;
  const mayFinish = closedGap || added.some(mayFinishSession);
  if (log.status === 'playing' && mayFinish && hasFinished(db, log, lastTrial))
    endSession(db, log.id, 'finished');
  return appended;
}

/** Settles once the events are on disk. */
export async function receiveEvents(
  lab: Lab,
  credentials: Credentials,
  events: readonly SessionEvent[],
): Promise<EventsReply> {
  // The key is checked inside the write, as the log may change while this batch waits its turn.
  const { acked, conflicts } = await lab.write(() =>
    takeEvents(lab.db, authenticate(lab, credentials), events),
  );
  const [seq] = conflicts;
  if (seq === undefined) return { acked };
  throw new Refusal(
    'seq_conflict',
    `A different event has seq ${seq}. This batch is kept, apart from the log.`,
    { seq, acked },
  );
}

/** Shows the researcher that a batch was refused. Throws `unauthorized` if the key is wrong. */
export function recordRefusedBatch(
  lab: Lab,
  credentials: Credentials,
  refusal: Refusal,
): Promise<void> {
  return lab.write(() => {
    const { id, erased_at } = authenticate(lab, credentials);
    if (erased_at === null) recordIncident(lab.db, id, 'refused_upload', refusal.message);
  });
}
