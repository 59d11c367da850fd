// Replays each finished session of a study, for what it earned.
import { paymentRow } from '../../analysis/tables/payments.ts';
import type { Payee, PaymentsReply } from '../../core/api/payments.ts';
import { listSessions, readSession } from '../../db/session-reader.ts';
import { listVersions } from '../../db/studies.ts';
import type { Job } from './jobs.ts';

export const paymentsJob: Job<string, PaymentsReply> = {
  mode: 'read',
  run({ db }, study) {
    const versions = listVersions(db, study);
    const payees: Payee[] = [];
    for (const listed of listSessions(db, study, ['real'])) {
      const stored = listed.status === 'finished' && readSession(db, listed);
      if (!stored) continue;
      const { code: session, participant, recruiter_id, visit, ended_at, paid_at } = stored;
      const ran = versions.find(({ version }) => version === stored.version);
      const { flags, excluded, points, bonus } = paymentRow(stored, ran?.study ?? null);
      payees.push({
        session,
        participant,
        recruiter_id,
        visit,
        ended_at,
        flags,
        excluded,
        points,
        bonus,
        paid_at,
      });
    }
    return { recruiter: versions.at(-1)?.study.recruiter.type ?? null, payees };
  },
};
