// Earlier participants at this computer may have left events, or a withdrawal, that never reached
// the server. They are sent in the background, each with its own key.
import { connectionOf, readLog } from './api.ts';
import { deliverWithdrawal } from './end.ts';
import type { Page } from './page.ts';
import { openQueue, type QueueStatus, type UploadQueue } from './queue.ts';
import {
  allEnrolments,
  forgetEnrolmentAndSession,
  storedEvents,
  type Enrolment,
} from './storage.ts';

/** By identity. */
const queues = new Map<string, UploadQueue>();

async function sendEvents(page: Page, enrolment: Enrolment, session: string): Promise<QueueStatus> {
  const store = storedEvents(session);
  const lastSeq = store.load().at(-1)?.seq;
  if (lastSeq === undefined) return 'saved';
  // Another tab may be playing this session, so later events are not ours to remove.
  const clear = (): void => store.removeUpTo(lastSeq);
  const queue = openQueue({
    connection: connectionOf(enrolment),
    session,
    store: { ...store, clear },
    serverEvents: null,
    readLog: () => readLog(page.study.id, enrolment),
    onStatus() {
      const isStuck = [...queues.values()].some((each) => each.status() === 'retrying');
      page.notice.textContent = isStuck ? page.study.texts.unsent_earlier : '';
    },
  });
  queues.set(enrolment.identity, queue);
  addEventListener('online', () => queue.wake());
  const status = await queue.settled();
  if (status === 'saved' || status === 'withdrawn') clear();
  return status;
}

async function sendWithdrawal(
  page: Page,
  enrolment: Enrolment,
  sending: Promise<QueueStatus>,
  signal: AbortSignal,
): Promise<void> {
  const result = await deliverWithdrawal(enrolment, () => sending, signal);
  const isDone = result.kind === 'reply' && ['saved', 'withdrawn'].includes(await sending);
  // A shared computer keeps nothing of someone who has left.
  if (isDone && page.study.recruiter === 'lab') forgetEnrolmentAndSession(enrolment);
}

/** Leaves out `own`, the enrolment of the participant who is at the page now. */
export function sendEarlierSessions(page: Page, own: Enrolment | null, signal: AbortSignal): void {
  for (const enrolment of allEnrolments()) {
    if (enrolment.session === undefined || enrolment.session === own?.session) continue;
    stopSending(enrolment);
    const sending = sendEvents(page, enrolment, enrolment.session);
    // It rejects only when the next participant comes, and is then asked for again.
    if (enrolment.withdrawing) sendWithdrawal(page, enrolment, sending, signal).catch(() => {});
  }
}

/** For a participant who is back, and whose own queue takes over. */
export function stopSending({ identity }: Enrolment): void {
  queues.get(identity)?.stop();
  queues.delete(identity);
}
