// A running session: its steps, its upload queue, and whatever can cut across them, which is a
// withdrawal, another tab, or a key that the server no longer takes.
import type { SessionPlan } from '../../core/api/participant.ts';
import { messageOf } from '../../core/errors.ts';
import { isFinished } from '../../core/procedure/procedure.ts';
import { element } from '../plugin/element.ts';
import { connectionOf, cutToFit, readLog } from './api.ts';
import { deviceKind, watchPage } from './browser.ts';
import { finish, showSessionLost, withdraw, type EndContext } from './end.ts';
import type { Participant } from './page.ts';
import { openQueue, type NewEvent, type QueueStatus } from './queue.ts';
import { actionButton, paragraph, textScreen } from './screens.ts';
import type { Started } from './start.ts';
import { hasStepsLeft, procedureTimeline } from './steps/steps.ts';
import { claimForThisTab, saveEnrolment, storedEvents } from './storage.ts';
import type { Display } from './timeline.ts';

const MAX_LOGGED_ERRORS = 20;

function pageLoadEvent(): NewEvent {
  return {
    type: 'page_load',
    device: deviceKind(),
    width_px: innerWidth,
    height_px: innerHeight,
    automated: navigator.webdriver,
  };
}

/** Shows whose session is open, and offers a way on from one that was abandoned. */
function labControls(plan: SessionPlan, nextParticipant: () => void): HTMLElement[] {
  return [
    element('span', { class: 'lab-id', dir: 'auto', translate: 'no' }, plan.recruiter_id),
    actionButton(plan.content.texts.next_participant, nextParticipant, 'link between-trials'),
  ];
}

/** A button, and the dialog in which it asks first. Whatever is on screen goes on behind it. */
function withdrawControl(
  { content, recruiter_id }: SessionPlan,
  onConfirm: () => void,
): HTMLElement[] {
  const { texts, withdrawal } = content;
  const deletion = [texts.withdraw_deletes, ...(recruiter_id ? [texts.withdraw_remembers_id] : [])];
  const dialog = element('dialog', { 'aria-labelledby': 'withdraw-title' });

  function open(): void {
    dialog.replaceChildren(
      element('h2', { id: 'withdraw-title' }, texts.withdraw_title),
      ...(withdrawal === 'delete-data' ? deletion : [texts.withdraw_keeps]).map(paragraph),
      element(
        'div',
        { class: 'buttons' },
        actionButton(texts.withdraw_cancel, () => dialog.close(), 'button primary'),
        actionButton(texts.withdraw_confirm, onConfirm),
      ),
    );
    dialog.showModal();
  }

  // Someone who stays gets the keys back for the board.
  dialog.addEventListener('close', () =>
    document.querySelector<HTMLElement>('[data-trial]')?.focus(),
  );
  return [actionButton(texts.withdraw, open, 'link'), dialog];
}

export function runSession(participant: Participant, started: Started): void {
  const { plan, serverEvents, running } = started;
  const { page, enrolment, leaving, nextParticipant } = participant;
  const { texts } = plan.content;
  const { signal } = leaving;
  const endContext = (display: Display): EndContext => ({ ...participant, display, texts, plan });
  const isClaimedElsewhere = claimForThisTab(plan.session);
  const controls = [
    ...(nextParticipant ? labControls(plan, nextParticipant) : []),
    ...withdrawControl(plan, startWithdrawal),
  ];
  const removeControls = (): void => controls.forEach((control) => control.remove());
  let isRecording = false;
  let isPastLastStep = false;

  const queue = openQueue({
    connection: connectionOf(enrolment),
    session: plan.session,
    store: storedEvents(plan.session),
    serverEvents,
    readLog: () => readLog(page.study.id, enrolment),
    // Two tabs that both went on by themselves would keep getting in each other's way.
    onLogReplaced: () => (document.hidden ? yieldToOtherTab() : goOnFromLog()),
    onStatus,
  });

  function goOnFromLog(): void {
    if (enrolment.withdrawing || plan.withdrawn) return startWithdrawal();
    isPastLastStep = false;
    page.tools.append(...controls);
    const checkPage = watchPage(page.study, { events: () => queue.events(), record, signal });
    page.switchTo(async (display) => {
      isRecording = hasStepsLeft(plan, queue.events());
      record(pageLoadEvent());
      checkPage();
      await display.show(
        procedureTimeline({
          plan,
          running,
          events: () => queue.events(),
          record(event) {
            // jsPsych also calls `on_finish` for a screen that was taken away unread.
            if (!display.signal.aborted) record(event);
          },
        }),
      );
      stopRecording();
      isPastLastStep = true;
      // In the lab, the last screen is still there when the next person sits down.
      if (nextParticipant) removeControls();
      await finish(endContext(display), queue);
    });
  }

  function record(event: NewEvent): void {
    checkForOtherTab();
    if (isRecording) queue.add(event);
  }

  /** Each message once and only a few in all, so that an error in a loop cannot flood the log. */
  function recordError(error: unknown): void {
    const message = cutToFit(messageOf(error));
    const logged = queue.events().filter((event) => event.type === 'browser_error');
    const isNew = logged.every((event) => event.message !== message);
    if (isNew && logged.length < MAX_LOGGED_ERRORS) record({ type: 'browser_error', message });
  }

  function stopRecording(): void {
    isRecording = false;
    page.notice.textContent = '';
  }

  function onStatus(status: QueueStatus): void {
    page.notice.textContent = status === 'retrying' && isRecording ? texts.offline : '';
    // A refused move can leave another attempt due, which the page learns only now.
    if (status === 'saved' && isPastLastStep && hasStepsLeft(plan, queue.events())) goOnFromLog();
    if (status !== 'unauthorized' && status !== 'withdrawn') return;
    leaving.abort();
    page.switchTo((display) => showSessionLost(endContext(display), status, queue.events()));
  }

  function checkForOtherTab(): void {
    if (isRecording && isClaimedElsewhere()) yieldToOtherTab();
  }

  function yieldToOtherTab(): void {
    queue.flush();
    leaving.abort();
    page.switchTo(async (display) => {
      await display.show(
        textScreen({
          title: texts.other_tab_title,
          body: [paragraph(texts.other_tab_body)],
          buttons: [texts.other_tab_continue],
        }),
      );
      location.reload();
    });
  }

  function startWithdrawal(): void {
    enrolment.withdrawing = true;
    enrolment.finished ||= plan.status === 'finished' || isFinished(plan, queue.events());
    saveEnrolment(enrolment);
    isPastLastStep = false;
    stopRecording();
    removeControls();
    page.switchTo((display) => withdraw(endContext(display), queue));
  }

  signal.addEventListener('abort', () => {
    stopRecording();
    queue.stop();
    removeControls();
  });
  addEventListener('online', () => queue.wake(), { signal });
  addEventListener('pagehide', () => queue.flush(), { signal });
  addEventListener('storage', checkForOtherTab, { signal });
  addEventListener('error', (event) => recordError(event.message), { signal });
  addEventListener('unhandledrejection', (event) => recordError(event.reason), { signal });
  goOnFromLog();
}
