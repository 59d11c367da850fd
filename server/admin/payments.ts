import { z } from 'zod';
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
    access: 'researcher',
    returns: '`{ recruiter, payees }`.',
    errors: ['not_found'],
    handle: ({ param }) => listPayments(lab, param('study')),
  }),
  route({
    method: 'post',
    path: `${STUDY_PATH}/payments`,
    summary: 'Mark finished sessions as paid: all of them, or none if any has been before.',
    access: 'researcher',
    body: paymentBody,
    returns: '`{ paid_at }`, which names the payment.',
    errors: ['not_found', 'not_finished', 'already_paid'],
    handle: async ({ param, readBody }) =>
      recordPayment(lab, param('study'), (await readBody()).sessions),
  }),
  route({
    method: 'delete',
    path: `${STUDY_PATH}/payments/:paid_at`,
    summary: "Mark a payment's sessions as unpaid again.",
    access: 'researcher',
    returns: '`{}`.',
    errors: ['not_found'],
    async handle({ param }) {
      await undoPayment(lab, param('study'), Number(param('paid_at')));
      return {};
    },
  }),
];
