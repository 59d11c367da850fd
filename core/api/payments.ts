// The replies of the payments routes.
import type { RecruiterSettings } from '../recruiters/recruiters.ts';

/** A session that its participant finished. */
export interface Payee {
  session: string;
  participant: string;
  recruiter_id: string | null;
  visit: string | null;
  ended_at: number | null;
  /** With spaces between them. */
  flags: string | null;
  excluded: boolean;
  points: number;
  bonus: number;
  /** Sessions that were marked together share it, and no others do. */
  paid_at: number | null;
}

export interface PaymentsReply {
  recruiter: RecruiterSettings['type'] | null;
  payees: Payee[];
}

export interface PaidReply {
  paid_at: number;
}
