// The payments table: what each session earned, by the server's own replay. Exclusions, by hand or
// by rule, change nothing here.
import { sessionLogOf, type StoredSession } from '../../core/session.ts';
import type { Bonus, Study } from '../../core/study/study.ts';
import { sumOfPoints } from '../../core/trial/points.ts';
import { scoreSession, type ScoredSession } from '../scoring/score.ts';
import {
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  flag,
  number,
  optional,
  rowMaker,
  text,
  type ComputedColumns,
  type RowOf,
  type SessionSource,
  type TableDefinition,
} from './columns.ts';
import { RECRUITER_COLUMNS, sessionFlags } from './sessions.ts';

/** In binary, 1.005 × 100 is a little under 100.5. */
const inCents = (amount: number): number => Number((amount * 100).toPrecision(14));

/** To the nearest cent, a half going up, and never above the limit. */
export function bonusFor(points: number, bonus: Bonus | null): number {
  if (!bonus) return 0;
  const earned = Math.round(inCents(points * bonus.per_point));
  return Math.min(earned, Math.floor(inCents(bonus.max ?? Infinity))) / 100;
}

interface PaymentSource {
  who: ScoredSession;
  stored: StoredSession;
  points: number;
  bonus: number;
}

const PAYMENT_COLUMNS = {
  ...WHO_COLUMNS,
  finished: {
    ...flag('The session was played to its end, whatever became of it afterwards.'),
    value: ({ stored }) => stored.status === 'finished',
  },
  points: { ...number('The points of its test trials.'), value: ({ points }) => points },
  bonus: {
    ...number("What they are worth in the session's version of the study, to the cent."),
    value: ({ bonus }) => bonus,
  },
  status: {
    ...text('As in the sessions table. Someone who was screened_out has not finished.'),
    value: ({ stored }) => stored.status,
  },
  paid_at: {
    ...optional(text('When it was marked as paid, in UTC (ISO 8601).')),
    value: ({ stored: { paid_at } }) => (paid_at === null ? null : new Date(paid_at).toISOString()),
  },
  flags: {
    ...optional(text('Quality flags, as in the sessions table.')),
    value: ({ stored, who }) => sessionFlags(stored, who).join(' ') || null,
  },
  ...PROVENANCE_COLUMNS,
} satisfies ComputedColumns<PaymentSource>;

const fillPayment = rowMaker<PaymentSource, typeof PAYMENT_COLUMNS>(PAYMENT_COLUMNS);

export type PaymentRow = RowOf<typeof PAYMENT_COLUMNS> & { recruiter_id: string | null };

/** `study` is the version that the session ran. */
export function paymentRow(stored: StoredSession, study: Study | null): PaymentRow {
  const who = scoreSession(sessionLogOf(stored));
  const points = sumOfPoints(
    ...who.trials.map(({ row }) => (row.practice ? 0 : (row.points ?? 0))),
  );
  const bonus = bonusFor(points, study?.bonus ?? null);
  return { recruiter_id: stored.recruiter_id, ...fillPayment({ who, stored, points, bonus }) };
}

export const paymentsTable: TableDefinition<SessionSource> = {
  label: 'Payments',
  note: 'Who finished, with their points and bonus.',
  columns: PAYMENT_COLUMNS,
  recruiterColumns: { recruiter_id: RECRUITER_COLUMNS.recruiter_id },
  rowsOf(source) {
    const stored = source.stored();
    return stored ? [paymentRow(stored, source.study)] : [];
  },
};
