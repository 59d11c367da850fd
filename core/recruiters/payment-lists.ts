// The lists that a recruiter takes for paying in bulk, in Prolific's form.
import type { Payee } from '../api/payments.ts';

type Owed = Pick<Payee, 'recruiter_id' | 'bonus'>;

export const amountText = (amount: number): string => amount.toFixed(2);

export const totalBonus = (payees: readonly Owed[]): number =>
  payees.reduce((cents, { bonus }) => cents + Math.round(bonus * 100), 0) / 100;

/** Participants type their own IDs, and one with a comma or a space could name its own amount. */
export const canBeListed = ({ recruiter_id }: Owed): boolean =>
  /^[\p{L}\p{N}][\p{L}\p{N}_.@+-]*$/u.test(recruiter_id ?? '');

export function paymentLists(payees: readonly Owed[]): { approvals: string; bonuses: string } {
  const listed = payees.filter(canBeListed);
  return {
    approvals: listed.map(({ recruiter_id }) => recruiter_id).join('\n'),
    bonuses: listed
      .filter(({ bonus }) => bonus > 0)
      .map(({ recruiter_id, bonus }) => `${recruiter_id},${amountText(bonus)}`)
      .join('\n'),
  };
}
