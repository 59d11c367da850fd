// The participant's page, from top to bottom: the link leads to an enrolment (entry.ts), the
// enrolment to a session (start.ts), and the session runs its steps (session.ts) to an end (end.ts).
import type { StudyEntry } from '../../core/api/participant.ts';
import { element } from '../plugin/element.ts';
import { canRunStudy } from './browser.ts';
import { sendEarlierSessions, stopSending } from './earlier-sessions.ts';
import { enrol, showCannotStart } from './entry.ts';
import {
  enrolmentToResume,
  forgetWhoWasHere,
  isPreview,
  linkParams,
  navigationType,
} from './link.ts';
import { createPage, type Page, type Participant } from './page.ts';
import { actionButton } from './screens.ts';
import { runSession } from './session.ts';
import { claimForLink, connect, turnAway } from './start.ts';
import {
  forgetEnrolmentAndSession,
  savedEnrolment,
  saveEnrolment,
  setTabIdentity,
  tabIdentity,
} from './storage.ts';
import './page.css';
import './screens.css';
import './form.css';

function markAsPreview({ study, tools }: Page, leaving: AbortController): void {
  function restart(): void {
    leaving.abort();
    const enrolment = savedEnrolment(tabIdentity());
    if (enrolment) forgetEnrolmentAndSession(enrolment);
    location.reload();
  }
  tools.append(
    element('strong', { class: 'preview' }, study.texts.preview),
    actionButton(study.texts.preview_restart, restart, 'link'),
  );
}

function isLabComputer(study: StudyEntry): boolean {
  return study.recruiter === 'lab' && !isPreview(linkParams(study));
}

function welcomeParticipant(page: Page): void {
  const { study } = page;
  const params = linkParams(study);
  const leaving = new AbortController();

  /** It does not reload the page, which would fail without a network. */
  function welcomeNext(): void {
    leaving.abort();
    forgetWhoWasHere(study);
    welcomeParticipant(page);
  }

  const nextParticipant = isLabComputer(study) ? welcomeNext : null;
  // Back and Forward can bring this page back as it was left, with someone else in front of it.
  addEventListener('pageshow', ({ persisted }) => persisted && nextParticipant?.(), {
    signal: leaving.signal,
  });
  if (isPreview(params)) markAsPreview(page, leaving);
  sendEarlierSessions(page, enrolmentToResume(params, study), leaving.signal);

  page.switchTo(async (display) => {
    const visits = study.has_visits ? await import('./visits.ts') : null;
    const enrolment = await enrol(display, study, visits?.welcomeBack);
    // The key is stored before it is sent, so that a lost reply does not lose the session.
    saveEnrolment(enrolment);
    setTabIdentity(enrolment.identity);
    stopSending(enrolment);

    const participant: Participant = {
      page,
      enrolment,
      leaving,
      nextParticipant,
      nextVisitNote: visits?.nextVisitNote,
    };
    const started = await connect(display, study, enrolment);
    const isClaimed = claimForLink(study, enrolment, started);
    await visits?.leaveEndedVisit(display, study, enrolment, started, isClaimed);
    if (!isClaimed) await showCannotStart(display, study, 'took_part');
    else if (typeof started === 'string') await turnAway(display, participant, started);
    else runSession(participant, started);
  });
}

const entryText = document.getElementById('study-entry')?.textContent;
// The builder's frame has no study of its own.
if (!entryText) void import('./preview.ts').then(({ awaitPreview }) => awaitPreview());
// Otherwise the server's own message stays, as it does when this script is lost or cannot be read.
else if (canRunStudy()) {
  const entry = JSON.parse(entryText) as StudyEntry;
  if (isLabComputer(entry) && navigationType() === 'back_forward') forgetWhoWasHere(entry);
  welcomeParticipant(createPage(entry));
}
