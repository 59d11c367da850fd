// How a session ends at this page: finished, withdrawn, or lost to another browser. Results are
// called saved only once the server has them, and until then they are offered as a rescue file.
import type { ErrorCode } from '../../core/api/errors.ts';
import type {
  RescueFile,
  SessionPlan,
  SessionStatus,
  WithdrawalReply,
} from '../../core/api/participant.ts';
import type { SessionEvent } from '../../core/events.ts';
import { isScreenedOut } from '../../core/procedure/procedure.ts';
import type { Completion } from '../../core/recruiters/recruiters.ts';
import type { QuestionTexts, Texts } from '../../core/texts/texts.ts';
import { element, type Child } from '../plugin/element.ts';
import {
  readCompletion,
  requestWithdrawal,
  untilAnswered,
  type FinalResult,
  type RequestResult,
} from './api.ts';
import type { Participant } from './page.ts';
import type { QueueStatus, UploadQueue } from './queue.ts';
import { actionButton, formScreen, paragraph, showWhile, wayBack } from './screens.ts';
import {
  forgetEnrolment,
  forgetResults,
  forgetSession,
  keepResults,
  savedPlan,
  saveEnrolment,
  storedEvents,
  type Enrolment,
} from './storage.ts';
import type { Display } from './timeline.ts';

export interface EndContext extends Participant {
  display: Display;
  /** The session's own, where its plan is known. */
  texts: Texts;
  /** Known while the session runs in this page. */
  plan?: SessionPlan;
}

/** How often an open last screen makes sure that the server still has the results. */
const RECHECK_MS = 30_000;

function download(file: RescueFile): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: 'application/json' }));
  element('a', { href, download: `${file.study}-${file.session}.rescue.json` }).click();
}

/** Offers the events, and any withdrawal, as a file that the researcher can import. */
export function rescueOffer(
  study: string,
  { session, request, receipt, withdrawing: withdrawn, finished }: Enrolment,
  events: readonly SessionEvent[],
  texts: Texts,
  plan = savedPlan(session ?? ''),
): Child[] {
  if (session === undefined || (events.length === 0 && !withdrawn)) return [];
  // Of data that is to be deleted, only a finisher's is needed: to show that they finished.
  const isUnwanted = withdrawn && !finished && plan?.content.withdrawal === 'delete-data';
  const header = { format: 'hanoi-lab-rescue', version: 1, study, session } as const;
  return [
    paragraph(withdrawn ? texts.withdraw_file_body : texts.rescue_body),
    actionButton(withdrawn ? texts.withdraw_file_download : texts.rescue_download, () =>
      download({
        ...header,
        key: request.key,
        receipt,
        blocks: plan?.blocks,
        trials: plan?.trials,
        events: isUnwanted ? [] : [...events],
        withdrawn,
      }),
    ),
  ];
}

function nextParticipantButton({ texts, nextParticipant }: EndContext, style: string): Child {
  return nextParticipant && actionButton(texts.next_participant, nextParticipant, style);
}

async function showLastScreen(
  context: EndContext,
  title: string,
  message: HTMLElement,
  actions: Child[],
): Promise<void> {
  const onward = [...actions, nextParticipantButton(context, 'button primary')];
  const closing = !onward.some(Boolean) && paragraph(context.texts.close_page);
  await context.display.show(formScreen({ title, body: [message, ...onward, closing] }));
}

/** A lab computer does not even keep the key. */
function clearStorage({ enrolment, nextParticipant }: EndContext): void {
  forgetSession(enrolment);
  if (nextParticipant) forgetEnrolment(enrolment);
}

/** Lets a survey tool move on. Only the sites that the study names can be around this page. */
function tellFramingPage(
  { page, enrolment }: EndContext,
  what: Exclude<SessionStatus, 'playing'>,
): void {
  if (parent === window) return;
  const participant = enrolment.receipt?.participant ?? null;
  const code = enrolment.completion?.code ?? null;
  parent.postMessage({ type: `hanoi-lab:${what}`, study: page.study.id, participant, code }, '*');
}

function whileSaving<Result>(
  context: EndContext,
  queue: UploadQueue,
  work: Promise<Result>,
): Promise<Result> {
  const { display, page, enrolment, texts } = context;
  const { withdrawing } = enrolment;
  return showWhile(display, work, {
    waiting: {
      title: withdrawing ? texts.connecting_title : texts.saving_title,
      body: [paragraph(texts.saving_body)],
    },
    stalled: {
      title: withdrawing ? texts.withdraw_unsent_title : texts.unsaved_title,
      body: [
        paragraph(texts.unsaved_body),
        ...rescueOffer(page.study.id, enrolment, queue.events(), texts, context.plan),
        nextParticipantButton(context, 'button'),
      ],
    },
  });
}

function showWithdrawn(context: EndContext, deleted: boolean): Promise<void> {
  const { texts, page, enrolment } = context;
  clearStorage(context);
  tellFramingPage(context, 'withdrawn');
  const message = paragraph(deleted ? texts.withdrawn_deleted : texts.withdrawn_kept);
  const back = enrolment.completion
    ? wayBack(enrolment.completion, texts.return_link, texts)
    : wayBack(page.study.declined, texts.leave_link, texts);
  return showLastScreen(context, texts.withdrawn_title, message, back);
}

/** The server no longer takes this key: the session was deleted, or another browser has it. */
export function showSessionLost(
  context: EndContext,
  code: ErrorCode,
  events: readonly SessionEvent[] = storedEvents(context.enrolment.session ?? '').load(),
): Promise<void> {
  if (code === 'withdrawn') return showWithdrawn(context, true);
  const { texts, page, enrolment, plan } = context;
  const rescue = rescueOffer(page.study.id, enrolment, events, texts, plan);
  const back = enrolment.completion ? wayBack(enrolment.completion, texts.return_link, texts) : [];
  return showLastScreen(context, texts.moved_title, paragraph(texts.moved_body), [
    ...rescue,
    ...back,
  ]);
}

/** A restored backup may lack the results, and this browser may then have their only copy. */
function standByToResend({ display, plan, nextParticipant }: EndContext, queue: UploadQueue): void {
  const { signal } = display;
  if (plan && !nextParticipant) keepResults(plan, queue.events());
  const timer = setInterval(() => queue.recheck(), RECHECK_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  document.addEventListener('visibilitychange', () => queue.recheck(), { signal });
}

export async function finish(context: EndContext, queue: UploadQueue): Promise<void> {
  const { display, enrolment, texts } = context;
  const completion = untilAnswered(async (): Promise<RequestResult<Completion>> => {
    queue.recheck();
    await queue.settled();
    const result = await readCompletion(enrolment);
    const isEarly = result.kind === 'refusal' && result.error.code === 'not_finished';
    return isEarly ? { kind: 'failure', overloaded: false } : result;
  }, display.signal);
  const result = await whileSaving(context, queue, completion);
  if (result.kind === 'refusal') return showSessionLost(context, result.error.code, queue.events());

  enrolment.completion = result.reply;
  saveEnrolment(enrolment);
  clearStorage(context);
  standByToResend(context, queue);
  const back = wayBack(result.reply, texts.return_link, texts);
  if (context.plan && isScreenedOut(context.plan, queue.events())) {
    tellFramingPage(context, 'screened_out');
    const { declined_title, screened_out_body } = texts as QuestionTexts;
    return showLastScreen(context, declined_title, paragraph(screened_out_body), back);
  }
  tellFramingPage(context, 'finished');
  const message = element('p', { class: 'saved' }, texts.saved_body);
  const next = context.nextVisitNote?.(context.page.study, enrolment) ?? [];
  return showLastScreen(context, texts.saved_title, message, [...back, ...next]);
}

/**
 * Someone who had finished keeps their code. So their events go first, with `sendEvents`, and the
 * code is fetched while the server still has the ID that it may need. Rejects once `signal` aborts.
 */
export async function deliverWithdrawal(
  enrolment: Enrolment,
  sendEvents: () => Promise<QueueStatus>,
  signal: AbortSignal,
): Promise<FinalResult<WithdrawalReply>> {
  forgetResults();
  if (enrolment.finished && !enrolment.completion) {
    if ((await sendEvents()) === 'stopped') throw new Error('The events were not all sent.');
    const result = await untilAnswered(() => readCompletion(enrolment), signal);
    if (result.kind === 'reply') enrolment.completion = result.reply;
    saveEnrolment(enrolment);
  }
  return untilAnswered(() => requestWithdrawal(enrolment), signal);
}

export async function withdraw(context: EndContext, queue: UploadQueue): Promise<void> {
  const { display, enrolment } = context;
  const delivery = deliverWithdrawal(enrolment, () => queue.settled(), display.signal);
  const result = await whileSaving(context, queue, delivery);
  if (result.kind === 'refusal') return showSessionLost(context, result.error.code, queue.events());

  if (result.reply.deleted) queue.stop();
  else await whileSaving(context, queue, queue.settled());
  // A queue that was stopped for the next participant has settled too, with events still unsent.
  display.signal.throwIfAborted();
  return showWithdrawn(context, result.reply.deleted);
}
