// The ways in which a session ends for this page.
import type { SessionEvent } from '../../core/events.ts';
import type { StudyEntry } from '../../core/api/participant.ts';
import type { ErrorCode } from '../../core/api/errors.ts';
import type { Completion } from '../../core/recruiters/recruiters.ts';
import type { Texts } from '../../core/texts/texts.ts';
import { element, type Child } from '../plugin/element.ts';
import { insist, readCompletion, requestWithdrawal } from './api.ts';
import type { UploadQueue } from './queue/queue.ts';
import { rescueOffer } from './screens/rescue.ts';
import { actionButton, paragraph, showScreen, showWhile } from './screens/screen.ts';
import { wayBack } from './screens/way-back.ts';
import type { Scene } from './stage.ts';
import { storedEvents } from './storage/stored-events.ts';
import { forgetSession, forgetTicket, saveTicket, type Ticket } from './storage/tickets.ts';

export interface Ending {
  scene: Scene;
  doorway: StudyEntry;
  texts: Texts;
  ticket: Ticket;
  /** Only in lab mode. */
  nextParticipant: (() => void) | null;
}

function nextParticipantButton({ texts, nextParticipant }: Ending, style: string): Child {
  return nextParticipant && actionButton(texts.next_participant, nextParticipant, style);
}

async function showFarewell(
  ending: Ending,
  title: string,
  message: HTMLElement,
  back: Child[],
): Promise<void> {
  const onward = [...back, nextParticipantButton(ending, 'button primary')];
  const closing = !onward.some(Boolean) && paragraph(ending.texts.close_page);
  await showScreen(ending.scene, { title, body: [message, ...onward, closing] });
}

/** The server has it all, so the browser keeps only the key, and a lab computer not even that. */
function tidyUp({ ticket, nextParticipant }: Ending): void {
  if (ticket.session !== undefined) forgetSession(ticket.session);
  if (nextParticipant) forgetTicket(ticket);
}

function whileSaving<Result>(
  ending: Ending,
  events: readonly SessionEvent[],
  work: Promise<Result>,
): Promise<Result> {
  const { scene, doorway, ticket, texts } = ending;
  return showWhile(scene, work, {
    waiting: { title: texts.saving_title, body: [paragraph(texts.saving_body)] },
    stalled: {
      title: texts.unsaved_title,
      body: [
        paragraph(texts.unsaved_body),
        ...rescueOffer(doorway.id, ticket, events, texts),
        nextParticipantButton(ending, 'button'),
      ],
    },
  });
}

function showWithdrawn(ending: Ending, deleted: boolean): Promise<void> {
  const { texts, doorway, ticket } = ending;
  tidyUp(ending);
  const message = paragraph(deleted ? texts.withdrawn_deleted : texts.withdrawn_kept);
  const back = ticket.completion
    ? wayBack(ticket.completion, texts.return_link, texts)
    : wayBack(doorway.declined, texts.leave_link, texts);
  return showFarewell(ending, texts.withdrawn_title, message, back);
}

/** The server no longer takes this key: the session was deleted, or another browser has it. */
export function showShutOut(ending: Ending, code: ErrorCode): Promise<void> {
  if (code === 'withdrawn') return showWithdrawn(ending, true);
  const { texts, doorway, ticket } = ending;
  const events = ticket.session === undefined ? [] : storedEvents(ticket.session).load();
  const offer = rescueOffer(doorway.id, ticket, events, texts);
  return showFarewell(ending, texts.moved_title, paragraph(texts.moved_body), offer);
}

function showSaved(ending: Ending, completion: Completion): Promise<void> {
  const { texts, ticket } = ending;
  ticket.completion = completion;
  saveTicket(ticket);
  tidyUp(ending);
  const message = element('p', { class: 'saved' }, texts.saved_body);
  const back = wayBack(completion, texts.return_link, texts);
  return showFarewell(ending, texts.saved_title, message, back);
}

export async function finish(ending: Ending, queue: UploadQueue): Promise<void> {
  const { scene, ticket } = ending;
  const completion = queue.settled().then(() => insist(() => readCompletion(ticket), scene.signal));
  const answer = await whileSaving(ending, queue.events(), completion);
  if (answer.kind === 'refusal') return showShutOut(ending, answer.error.code);
  return showSaved(ending, answer.reply);
}

export async function withdraw(ending: Ending, queue: UploadQueue): Promise<void> {
  const { scene, ticket, texts } = ending;
  ticket.withdrawing = true;
  saveTicket(ticket);
  const title = texts.connecting_title;
  const request = insist(() => requestWithdrawal(ticket), scene.signal);
  const answer = await showWhile(scene, request, {
    waiting: { title, body: [] },
    stalled: { title, body: [paragraph(texts.connecting_body)] },
  });
  if (answer.kind === 'refusal') return showShutOut(ending, answer.error.code);

  if (answer.reply.deleted) queue.stop();
  else await whileSaving(ending, queue.events(), queue.settled());
  if (!scene.signal.aborted) await showWithdrawn(ending, answer.reply.deleted);
}
