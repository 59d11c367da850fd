// Getting a withdrawal to the server, from the page where it was asked for or from a later one.
import type { WithdrawalReply } from '../../core/api/participant.ts';
import { readCompletion, requestWithdrawal, untilAnswered, type FinalResult } from './api.ts';
import type { QueueStatus } from './queue.ts';
import { saveEnrolment, type Enrolment } from './storage.ts';

/**
 * Someone who had finished keeps their code. So their events go first, with `sendEvents`, and the
 * code is fetched while the server still has the ID that it may need. Rejects once `signal` aborts.
 */
export async function deliverWithdrawal(
  enrolment: Enrolment,
  sendEvents: () => Promise<QueueStatus>,
  signal: AbortSignal,
): Promise<FinalResult<WithdrawalReply>> {
  if (enrolment.finished && !enrolment.completion) {
    if ((await sendEvents()) === 'stopped') throw new Error('The events were not all sent.');
    const result = await untilAnswered(() => readCompletion(enrolment), signal);
    if (result.kind === 'reply') enrolment.completion = result.reply;
    saveEnrolment(enrolment);
  }
  return untilAnswered(() => requestWithdrawal(enrolment), signal);
}
