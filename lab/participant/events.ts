// Taking events into a session's log, from a browser or a rescue file, and seeing when it is finished.
import { invalidField, Refusal } from '../../core/api/errors.ts';
import type { EventsReply, SessionStatus } from '../../core/api/participant.ts';
import type { SessionEvent } from '../../core/events.ts';
import { pegNames } from '../../core/puzzle/state.ts';
import { isTrialEvent } from '../../core/trial/replay.ts';
import { isFinished, isScreenedOut, mayFinishSession } from '../../core/procedure/procedure.ts';
import { trialAlwaysReached } from '../../core/procedure/trials.ts';
import type { Database } from '../../db/database.ts';
import { appendEvents, findLogState, type Appended, type LogState } from '../../db/events.ts';
import { recordIncident } from '../../db/incidents.ts';
import { readPlanEnd, requireStoredSession } from '../../db/session-reader.ts';
import { endSession } from '../../db/sessions.ts';
import { readVersion } from '../../db/studies.ts';
import type { Lab } from '../lab.ts';
import { isLarge } from './large-logs.ts';
import { authenticate, refuseIfErased, type Credentials } from './session.ts';

/** All that storing events needs, which a second thread can have too. */
export type EventWriter = Pick<Lab, 'db' | 'write' | 'logReader'>;

function checkEvent(trialPegs: string, event: SessionEvent, index: number): void {
  if (!isTrialEvent(event)) return;
  if (event.trial > trialPegs.length) {
    throw invalidField(
      'body',
      ['events', index, 'trial'],
      `this session's trials are 1 to ${trialPegs.length}`,
    );
  }
  const pegs = pegNames(Number(trialPegs[event.trial - 1]));
  const refuse = (field: string): Refusal =>
    invalidField(
      'body',
      ['events', index, field],
      `the pegs of trial ${event.trial} are ${pegs.join(', ')}`,
    );
  if ('from' in event && !pegs.includes(event.from)) throw refuse('from');
  if (event.type === 'move' && !pegs.includes(event.to)) throw refuse('to');
}

/** `trialPegs` has each planned trial's number of pegs, as a digit. */
export function checkAgainstPlan(trialPegs: string, events: readonly SessionEvent[]): void {
  events.forEach((event, index) => checkEvent(trialPegs, event, index));
}

/** By the server's own replay of a log without a gap; the browser is not asked. */
function statusEarned(db: Database, { id, code, last_trial }: LogState): SessionStatus {
  // Before the first trial, a screening question may have ended the session.
  if (last_trial > 0 && last_trial < trialAlwaysReached(readPlanEnd(db, id))) return 'playing';
  const { study, version, blocks, trials, events, acked } = requireStoredSession(db, code);
  if (events.length > acked) return 'playing';
  const plan = { blocks, trials, content: readVersion(db, study, version).study };
  if (!isFinished(plan, events)) return 'playing';
  return isScreenedOut(plan, events) ? 'screened_out' : 'finished';
}

export function finishIfComplete(db: Database, log: LogState): void {
  if (log.status !== 'playing') return;
  const status = statusEarned(db, log);
  if (status !== 'playing') endSession(db, log.id, status);
}

/** `finishIfComplete` for a large log, which waits its turn. */
function finishInTurn({ db, write, logReader }: EventWriter, log: LogState): Promise<void> {
  return logReader.share(log, () =>
    write(() => {
      const current = findLogState(db, log.code);
      if (current) finishIfComplete(db, current);
    }),
  );
}

/** Call inside a write, which a refusal undoes: an event may not fit the plan, or the size limit. */
export function takeEvents(db: Database, log: LogState, events: readonly SessionEvent[]): Appended {
  refuseIfErased(log);
  checkAgainstPlan(log.trial_pegs, events);
  const appended = appendEvents(db, log, events);
  for (const event of appended.added) {
    if (event.type === 'browser_error') recordIncident(db, log.id, 'browser_error', event.message);
    if (event.type === 'task_error')
      recordIncident(db, log.id, 'task_error', `${event.block}: ${event.message}`);
  }
  return appended;
}

function takeBatch(lab: EventWriter, log: LogState, events: readonly SessionEvent[]): Appended {
  const appended = takeEvents(lab.db, log, events);
  const closedGap = log.highest_seq > log.acked && appended.acked >= log.highest_seq;
  if (!closedGap && !appended.added.some(mayFinishSession)) return appended;
  // If this fails, asking for the completion code tries again.
  if (isLarge(log)) finishInTurn(lab, log).catch(() => null);
  else finishIfComplete(lab.db, { ...log, last_trial: appended.lastTrial });
  return appended;
}

/** Settles once the events are on disk. */
export async function receiveEvents(
  lab: EventWriter,
  credentials: Credentials,
  events: readonly SessionEvent[],
): Promise<EventsReply> {
  // The key is checked inside the write, as the log may change while this batch waits its turn.
  const { acked, conflicts } = await lab.write(() =>
    takeBatch(lab, authenticate(lab, credentials), events),
  );
  const [seq] = conflicts;
  if (seq === undefined) return { acked };
  throw new Refusal(
    'seq_conflict',
    `A different event has seq ${seq}. This batch is kept, apart from the log.`,
    { seq, acked },
  );
}

/** Settles once the stored status can be believed: the file is there, and a large log has been read. */
export async function awaitStatus(lab: Lab, credentials: Credentials): Promise<void> {
  lab.health.checkFiles();
  const log = authenticate(lab, credentials);
  if (log.status === 'playing' && isLarge(log)) await finishInTurn(lab, log);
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
