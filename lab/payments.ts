// Who is owed what, and who has been paid. The money itself moves at the recruiter.
import { Refusal } from '../core/api/errors.ts';
import type { PaidReply, PaymentsReply } from '../core/api/payments.ts';
import type { Session } from '../core/session.ts';
import type { Database } from '../db/database.ts';
import { markPaid, unmarkPaid } from '../db/payments.ts';
import { findSession } from '../db/sessions.ts';
import { requireStudy } from '../db/studies.ts';
import type { Lab } from './lab.ts';

export function listPayments({ db, jobs }: Lab, study: string): Promise<PaymentsReply> {
  return jobs.run('payments', requireStudy(db, study).id);
}

function requireUnpaid(db: Database, study: string, code: string): Session {
  const session = findSession(db, code);
  if (session?.study !== study || session.kind !== 'real') {
    throw new Refusal(
      'not_found',
      'One of these is no session of a participant in this study. Nobody was marked.',
    );
  }
  const { participant, status, paid_at } = session;
  if (status !== 'finished') {
    throw new Refusal('not_finished', `${participant} has not finished. Nobody was marked.`);
  }
  if (paid_at !== null) {
    throw new Refusal(
      'already_paid',
      `${participant} has already been marked as paid, perhaps in another tab or by a colleague. Nobody was marked now.`,
    );
  }
  return session;
}

/** All or none, in one transaction, so that of two researchers only one gets any person. */
export function recordPayment(
  { db, write }: Lab,
  study: string,
  codes: readonly string[],
): Promise<PaidReply> {
  return write(() => {
    const { id } = requireStudy(db, study);
    const sessions = codes.map((code) => requireUnpaid(db, id, code).id);
    return { paid_at: markPaid(db, id, sessions, Date.now()) };
  });
}

export function undoPayment({ db, write }: Lab, study: string, paid_at: number): Promise<void> {
  return write(() => {
    if (unmarkPaid(db, requireStudy(db, study).id, paid_at) > 0) return;
    throw new Refusal('not_found', 'There is no such payment. It may have been undone already.');
  });
}
