import { z } from 'zod';
import { counted } from '../../analysis/wording.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Lab } from '../../lab/lab.ts';
import { listPayments, recordPayment, undoPayment } from '../../lab/payments.ts';
import { route, type Route } from '../http/route.ts';
import { STUDY_PATH } from './studies.ts';

const paymentBody = z.object({
  sessions: z.array(z.string()).min(1).max(LIMITS.sessionsPerPayment).describe('Their codes.'),
});

export const paymentRoutes = (lab: Lab): Route[] => [
  route({
    method: 'get',
    path: `${STUDY_PATH}/payments`,
    summary: 'List who finished, with their recruiter IDs, flags, points and bonus.',
    access: 'editor',
    returns: '`{ recruiter, payees }`.',
    errors: ['not_found'],
    async handle({ param, log }) {
      const payments = await listPayments(lab, param('study'));
      await log('listed recruiter IDs for payment');
      return payments;
    },
  }),
  route({
    method: 'post',
    path: `${STUDY_PATH}/payments`,
    summary: 'Mark finished sessions as paid: all of them, or none if any has been before.',
    access: 'editor',
    body: paymentBody,
    returns: '`{ paid_at }`, which names the payment.',
    errors: ['not_found', 'not_finished', 'already_paid'],
    async handle({ param, readBody, log }) {
      const { sessions } = await readBody();
      const payment = await recordPayment(lab, param('study'), sessions);
      await log(`marked ${counted(sessions.length, 'session')} as paid`);
      return payment;
    },
  }),
  route({
    method: 'delete',
    path: `${STUDY_PATH}/payments/:paid_at`,
    summary: "Mark a payment's sessions as unpaid again.",
    access: 'editor',
    returns: '`{}`.',
    errors: ['not_found'],
    async handle({ param, log }) {
      await undoPayment(lab, param('study'), Number(param('paid_at')));
      await log('marked a payment as not made');
      return {};
    },
  }),
];
