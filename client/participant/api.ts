// The participant routes, but for the events route, which is the queue's.
import type { SessionEvent } from '../../core/events.ts';
import type { StartReply, WithdrawalReply } from '../../core/api/participant.ts';
import type { Completion } from '../../core/recruiters/recruiters.ts';
import { createBackoff } from './queue/backoff.ts';
import { send, type Answer, type Connection } from './queue/request.ts';
import type { Ticket } from './storage/tickets.ts';

export type FinalAnswer<Reply> = Exclude<Answer<Reply>, { kind: 'failure' }>;

export function connectionOf({ request }: Ticket): Connection {
  // Relative to the page, so that it works under any base path.
  const api = new URL('../api/', location.href).href;
  return { api, key: request.key, fetch: (...args) => fetch(...args) };
}

export function startSession(study: string, ticket: Ticket): Promise<Answer<StartReply>> {
  const path = `studies/${encodeURIComponent(study)}/sessions`;
  const body = { ...ticket.request, session: ticket.session };
  return send<StartReply>(connectionOf(ticket), { path, body, proof: 'trials' });
}

export async function readLog(study: string, ticket: Ticket): Promise<SessionEvent[] | null> {
  const answer = await startSession(study, ticket);
  return answer.kind === 'reply' ? answer.reply.events : null;
}

export async function readCompletion(ticket: Ticket): Promise<Answer<Completion>> {
  const path = `sessions/${ticket.session}/completion`;
  const answer = await send<Completion>(connectionOf(ticket), { path, proof: 'form' });
  const isEarly = answer.kind === 'refusal' && answer.error.code === 'not_finished';
  return isEarly ? { kind: 'failure', overloaded: false } : answer;
}

export function requestWithdrawal(ticket: Ticket): Promise<Answer<WithdrawalReply>> {
  const path = `sessions/${ticket.session}/withdrawal`;
  return send<WithdrawalReply>(connectionOf(ticket), { path, body: {}, proof: 'deleted' });
}

/** Asks until the server answers, however long that takes. After `signal` it never settles. */
export async function insist<Reply>(
  ask: () => Promise<Answer<Reply>>,
  signal: AbortSignal,
): Promise<FinalAnswer<Reply>> {
  const backoff = createBackoff();
  addEventListener('online', () => backoff.reset(), { signal });
  while (!signal.aborted) {
    const answer = await ask();
    if (answer.kind !== 'failure' && !signal.aborted) return answer;
    await backoff.wait();
  }
  return new Promise(() => {});
}
