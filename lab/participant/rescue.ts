// A rescue file holds the events of a browser that could not reach the server, and the receipt
// from which its session can be rebuilt if the database has lost it.
import { decodeText } from '../../analysis/text.ts';
import { Refusal, validate } from '../../core/api/errors.ts';
import { rescueFileSchema, type RescueFile } from '../../core/api/participant.ts';
import type { RescueReply } from '../../core/api/sessions.ts';
import { InputError } from '../../core/errors.ts';
import type { SessionEvent } from '../../core/events.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Database } from '../../db/database.ts';
import { wasDeleted } from '../../db/deletion.ts';
import { findLogState, type LogState } from '../../db/events.ts';
import { hashSecret } from '../../db/secrets.ts';
import {
  findSession,
  findSessionByKey,
  pegsOfTrials,
  requireSession,
  sessionsFormerlyOpenedBy,
} from '../../db/sessions.ts';
import { inShortWrites } from '../../db/short-writes.ts';
import { readVersion } from '../../db/studies.ts';
import { recordWithdrawal } from '../../db/withdrawals.ts';
import { checkAgainstPlan, finishIfComplete, takeEvents } from './events.ts';
import {
  isSigned,
  planAgain,
  rebuildSession,
  refuseIfPersonErased,
  signedPlan,
  type Claim,
  type VersionAndPlan,
} from './receipt.ts';
import { refuseIfErased } from './session.ts';

/** A rescue file that has been checked against the database. */
export interface Rescue {
  session: string;
  events: SessionEvent[];
  withdrawn: boolean;
  /** Null if the database has the session. */
  missing: { claim: Claim; plan: VersionAndPlan; isOwnVersion: boolean } | null;
}

export function looksLikeRescueFile(opening: string): boolean {
  return /^\s*\{/.test(opening) && /"format"\s*:\s*"hanoi-lab-rescue"/.test(opening);
}

function parseRescueFile(bytes: Uint8Array): RescueFile {
  if (bytes.length > LIMITS.rescueFileBytes)
    throw new InputError(
      `This is over the limit of ${LIMITS.rescueFileBytes} bytes a rescue file.`,
    );
  let content: RescueFile;
  try {
    content = JSON.parse(decodeText(bytes)) as RescueFile;
  } catch {
    throw new InputError(
      'This rescue file is cut short or was changed. Ask the participant to send it again.',
    );
  }
  // The events as they were written: the validated copies lack their further fields.
  return { ...validate(rescueFileSchema, content, 'file'), events: content.events };
}

function opensSession(db: Database, { receipt, ...file }: RescueFile): boolean {
  const keyHash = hashSecret(file.key);
  return (
    findLogState(db, file.session, keyHash) !== undefined ||
    sessionsFormerlyOpenedBy(db, keyHash).includes(file.session) ||
    (receipt !== undefined && isSigned(db, { ...file, receipt }))
  );
}

/** The researcher vouches for the file, so a receipt that a lost database signed will do. */
function howToRebuild(db: Database, file: RescueFile): NonNullable<Rescue['missing']> {
  const { study, session, key, receipt } = file;
  const absent = `The session ${session} is not in ${db.file}`;
  if (wasDeleted(db, session)) throw new InputError(`${absent}: it was deleted, and stays so.`);
  if (!receipt) {
    throw new InputError(
      `${absent}, and this file is from an older page, which did not say how a session began. Import it into a database that has the session.`,
    );
  }
  const other = findSessionByKey(db, study, hashSecret(key));
  if (other) throw new InputError(`${absent}, and its key opens the session ${other.code}.`);
  const claim = { study, session, key, receipt };
  refuseIfPersonErased(db, claim);
  const own = planAgain(db, claim);
  const plan = own ?? signedPlan(db, claim, file);
  if (plan) return { claim, plan, isOwnVersion: own !== null };
  throw new InputError(
    `${absent}, nor is the study "${study}" as it was when the session began. Serve that study file with this database, and import again.`,
  );
}

/** Only reads. Throws if the file cannot be merged, or belongs to none of `studies`. */
export function checkRescueFile(
  db: Database,
  bytes: Uint8Array,
  studies: readonly string[] | null = null,
): Rescue {
  const file = parseRescueFile(bytes);
  const { session, events } = file;
  if (studies && !studies.includes(findSession(db, session)?.study ?? file.study))
    throw new Refusal('forbidden', 'This file belongs to a study that is not one of yours.');
  const log = findLogState(db, session);
  if (log && !opensSession(db, file))
    throw new InputError(`This file does not have the key of the session ${session}.`);
  if (log) refuseIfErased(log);
  const missing = log ? null : howToRebuild(db, file);
  checkAgainstPlan(log?.trial_pegs ?? pegsOfTrials(missing?.plan.trials ?? []), events);
  return { session, events, withdrawn: file.withdrawn ?? false, missing };
}

function* inBatches(events: SessionEvent[]): Generator<SessionEvent[]> {
  for (let from = 0; from < events.length; from += LIMITS.eventsPerBatch)
    yield events.slice(from, from + LIMITS.eventsPerBatch);
}

function withdrawByFile(db: Database, code: string): RescueReply['withdrawal'] {
  const session = requireSession(db, code);
  const { withdrawal } = readVersion(db, session.study, session.version).study;
  recordWithdrawal(db, session, { deletesData: withdrawal === 'delete-data' });
  return withdrawal;
}

/** Events that the log has already change nothing, so a merge that was cut short can be repeated. */
export async function mergeRescue(
  db: Database,
  { session, events, withdrawn, missing }: Rescue,
): Promise<RescueReply> {
  function currentLog(): LogState {
    const log = findLogState(db, session);
    if (!log) throw new InputError(`The session ${session} has just been deleted.`);
    return log;
  }

  // Its browser, or an earlier file, may have rebuilt it since the check.
  const rebuilt = db.transaction(() => {
    if (!missing || findLogState(db, session)) return null;
    rebuildSession(db, missing.claim, missing.plan);
    return missing.isOwnVersion ? 'own_version' : 'current_version';
  });

  let added = 0;
  const conflicts = new Set<number>();
  let firstConflict: SessionEvent | undefined;
  await inShortWrites(db, inBatches(events), (batch) => {
    // What follows a conflict was played on another board, so it is set aside along with it.
    const taken = takeEvents(db, currentLog(), firstConflict ? [firstConflict, ...batch] : batch);
    firstConflict ??= batch.find(({ seq }) => seq === taken.conflicts[0]);
    for (const seq of taken.conflicts) conflicts.add(seq);
    added += taken.added.length;
  });
  finishIfComplete(db, currentLog());
  const first_conflict = firstConflict?.seq ?? null;
  return {
    session,
    events: events.length,
    added,
    conflicts: conflicts.size,
    first_conflict,
    rebuilt,
    withdrawal: withdrawn ? db.transaction(() => withdrawByFile(db, session)) : null,
  };
}
