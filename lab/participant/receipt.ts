// A backup knows nothing of the sessions begun since. So each browser keeps a receipt, which says
// how its session began and is enough to make it again. It is signed, or anyone could choose their
// own condition, or join a closed study.
import { timingSafeEqual } from 'node:crypto';
import { Refusal } from '../../core/api/errors.ts';
import type { Receipt, RescueFile } from '../../core/api/participant.ts';
import type { StoredSession } from '../../core/session.ts';
import { planWithDefaults } from '../../core/study/defaults.ts';
import { assignmentsOf, planSession } from '../../core/study/plan.ts';
import type { FrozenPlan } from '../../core/study/study.ts';
import type { Database } from '../../db/database.ts';
import { wasDeleted } from '../../db/deletion.ts';
import { hashSecret, keyedHash } from '../../db/secrets.ts';
import {
  findParticipant,
  findSession,
  findSessionByRecruiterId,
  insertSession,
  replaceKey,
  sessionsFormerlyOpenedBy,
  visitsOf,
} from '../../db/sessions.ts';
import { findStudy, listVersions, readSource } from '../../db/studies.ts';
import { isWithdrawnId, recordWithdrawal } from '../../db/withdrawals.ts';

/** What a browser, or its rescue file, says of its session. None of it has been checked. */
export interface Claim {
  study: string;
  session: string;
  key: string;
  receipt: Receipt;
}

/** The plan of a session, and the version of the study that it is kept under. */
export interface VersionAndPlan extends FrozenPlan {
  version: number;
}

const hashOf = (value: unknown): string => hashSecret(JSON.stringify(value)).toString('hex');

const hashOfPlan = ({ blocks, trials }: Pick<RescueFile, 'blocks' | 'trials'>): string =>
  hashOf([blocks, trials]);

function signatureOf(
  db: Database,
  { study, session, key }: Omit<Claim, 'receipt'>,
  fields: Omit<Receipt, 'signature'>,
): Buffer {
  const inOrder = Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1));
  return keyedHash(db, ['receipt', study, session, key, inOrder]);
}

export function receiptFor(db: Database, stored: StoredSession, key: string): Receipt {
  const { study, code: session, version } = stored;
  const fields = {
    kind: stored.kind === 'preview' ? ('preview' as const) : ('real' as const),
    participant: stored.participant,
    recruiter_id: stored.recruiter_id,
    params: stored.params,
    condition: stored.condition,
    visit: stored.visit,
    days_since_last_visit: stored.days_since_last_visit,
    order_row: stored.order_row,
    seed: stored.seed,
    consented_at: stored.consented_at,
    started_at: stored.started_at,
    // After a restore, a version's number may come to mean another text.
    source_hash: hashOf(readSource(db, study, version)),
    plan_hash: hashOfPlan(stored),
  };
  return { ...fields, signature: signatureOf(db, { study, session, key }, fields).toString('hex') };
}

export function isSigned(db: Database, claim: Claim): boolean {
  const { signature, ...fields } = claim.receipt;
  return timingSafeEqual(Buffer.from(signature, 'hex'), signatureOf(db, claim, fields));
}

/** Plans the session again. Null if the database lacks the version that it began with. */
export function planAgain(db: Database, { study: id, receipt }: Claim): VersionAndPlan | null {
  const alike = listVersions(db, id).filter(({ source }) => hashOf(source) === receipt.source_hash);
  // Versions with one text can differ in their files.
  const found = alike.findLast(({ created_at }) => created_at <= receipt.started_at) ?? alike[0];
  if (!found) return null;
  const assignment = assignmentsOf(found.study).find(
    ({ condition, orderRow }) =>
      condition.name === receipt.condition && orderRow === receipt.order_row,
  );
  if (!assignment) return null;
  const plan = planWithDefaults(
    planSession(found.study, assignment, receipt.seed ?? 0, receipt.visit),
  );
  return hashOfPlan(plan) === receipt.plan_hash ? { version: found.version, ...plan } : null;
}

/** A plan that came with a receipt, under the study's current version. Null unless we made it. */
export function signedPlan(db: Database, claim: Claim, file: RescueFile): VersionAndPlan | null {
  const version = findStudy(db, claim.study)?.version;
  const isOurs = hashOfPlan(file) === claim.receipt.plan_hash && isSigned(db, claim);
  const { blocks, trials } = file as FrozenPlan;
  return version && isOurs ? { version, blocks, trials } : null;
}

/** A withdrawal that deleted a person's data also covers a session that the database had lost. */
export function refuseIfPersonErased(db: Database, { study, receipt }: Claim): void {
  const { participant, recruiter_id } = receipt;
  const isErased =
    (recruiter_id !== null && isWithdrawnId(db, study, recruiter_id)) ||
    Boolean(findParticipant(db, study, participant)?.erased_at);
  if (isErased)
    throw new Refusal('withdrawn', 'The participant withdrew, and their data stays deleted.');
}

/** Makes the session as it began, with no events. */
export function rebuildSession(db: Database, claim: Claim, plan: VersionAndPlan): void {
  refuseIfPersonErased(db, claim);
  const { study, session: code, key, receipt } = claim;
  const { signature: _, source_hash: __, plan_hash: ___, ...fields } = receipt;
  const earlier = findParticipant(db, study, receipt.participant);
  const sameId = receipt.recruiter_id && findSessionByRecruiterId(db, study, receipt.recruiter_id);
  const other =
    sameId && sameId.participant !== receipt.participant
      ? sameId
      : earlier && visitsOf(db, earlier).find(({ visit }) => visit === receipt.visit);
  insertSession(db, {
    ...fields,
    ...plan,
    code,
    study,
    status: 'playing',
    key_hash: hashSecret(key),
    excluded_reason: earlier?.excluded_reason ?? null,
    // Only the researcher can say which of a person's two sessions is to count.
    ...(other && {
      recruiter_id: null,
      excluded_reason: `Rebuilt after a restore. The same ID has the session ${other.code}.`,
    }),
  });
  // A visit that was lost does not escape a withdrawal made in another.
  if (earlier && earlier.withdrawn_at !== null)
    recordWithdrawal(db, earlier, { deletesData: false });
}

/** Call inside a write, for a key that opens nothing. Gives it its session back, if that is due. */
export function redeemReceipt(db: Database, claim: Claim): void {
  const keyHash = hashSecret(claim.key);
  const hasMoved = sessionsFormerlyOpenedBy(db, keyHash).length > 0;
  if (hasMoved || wasDeleted(db, claim.session) || !isSigned(db, claim)) return;
  const session = findSession(db, claim.session);
  // The key came by a re-entry since the backup.
  if (session) return replaceKey(db, session.id, keyHash);
  const plan = planAgain(db, claim);
  if (plan) rebuildSession(db, claim, plan);
}
