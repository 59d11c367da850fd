// From an enrolment to a session: the server starts or resumes it, or says why not.
import type { ErrorCode } from '../../core/api/errors.ts';
import type { SessionPlan, StartReply, StudyEntry } from '../../core/api/participant.ts';
import type { SessionEvent } from '../../core/events.ts';
import { isOtherSubmission, REENTRY_PARAM } from '../../core/recruiters/link.ts';
import { startSession, untilAnswered, type FinalResult } from './api.ts';
import { rescueOffer, showSessionLost } from './end.ts';
import { showCannotStart } from './entry.ts';
import { editLink, linkParams } from './link.ts';
import type { Participant } from './page.ts';
import { formScreen, paragraph, whileConnecting } from './screens.ts';
import { loadSteps } from './steps/steps.ts';
import {
  forgetEnrolment,
  forgetEnrolmentAndSession,
  identityOfId,
  savedPlan,
  saveEnrolment,
  savePlan,
  saveServerEvents,
  setTabIdentity,
  storedEvents,
  unpackResults,
  type Enrolment,
} from './storage.ts';
import type { Display } from './timeline.ts';

export interface Started {
  plan: SessionPlan;
  /** Null if the server could not be reached. */
  serverEvents: SessionEvent[] | null;
  running?: StartReply['running'];
}

/** A trial's clock may be running, so a browser that has the session waits no longer for the server. */
const OWN_COPY_AFTER_MS = 1500;

const CANNOT_START = ['study_paused', 'study_closed', 'study_full', 'id_taken'] as const;
/** What a key is told that once had a session and has it no longer. */
const SESSION_LOST: ErrorCode[] = ['unauthorized', 'withdrawn', 'id_taken'];

/** The browser's own copy of the session, if no event is missing from it. */
function ownCopy({ session }: Enrolment, events: readonly SessionEvent[]): Started | null {
  const plan = session === undefined ? null : savedPlan(session);
  return plan && events.at(-1)?.seq === events.length ? { plan, serverEvents: null } : null;
}

function saveReply(enrolment: Enrolment, result: FinalResult<StartReply>): Started | ErrorCode {
  // Results go only to a server that has lost them. One that has them may have masked an ID in them.
  const lacksResults =
    result.kind === 'refusal'
      ? result.error.code === 'session_gone'
      : result.reply.status === 'playing';
  if (lacksResults) unpackResults(enrolment);
  if (result.kind === 'refusal') return result.error.code;
  const { events, acked: _, running, receipt, ...plan } = result.reply;
  enrolment.receipt = receipt;
  enrolment.session = plan.session;
  if (REENTRY_PARAM in enrolment.request.params) enrolment.alias = identityOfId(plan.recruiter_id);
  saveEnrolment(enrolment);
  savePlan(plan);
  saveServerEvents(plan.session, events);
  return { plan, serverEvents: events, running };
}

export function connect(
  display: Display,
  { id: study, texts }: StudyEntry,
  enrolment: Enrolment,
): Promise<Started | ErrorCode> {
  const stored = enrolment.session === undefined ? [] : storedEvents(enrolment.session).load();

  async function ask(): Promise<Started | ErrorCode> {
    const own = ownCopy(enrolment, stored);
    if (!own) {
      const result = await untilAnswered(() => startSession(study, enrolment), display.signal);
      return saveReply(enrolment, result);
    }
    const tooLate = new Promise<void>((resolve) => setTimeout(resolve, OWN_COPY_AFTER_MS));
    const result = await Promise.race([startSession(study, enrolment), tooLate]);
    return result && result.kind !== 'failure' ? saveReply(enrolment, result) : own;
  }

  async function askAndLoad(): Promise<Started | ErrorCode> {
    const started = await ask();
    if (typeof started !== 'string') await loadSteps(started.plan);
    return started;
  }

  return whileConnecting(
    display,
    askAndLoad(),
    texts,
    rescueOffer(study, enrolment, stored, texts),
  );
}

/**
 * A session earns one code, for the submission in which it ends. So if the recruiter sends someone
 * again, as for a second wave, they go on with an unfinished session, and get nothing of one that
 * has ended. False in that case.
 */
export function claimForLink(
  study: StudyEntry,
  enrolment: Enrolment,
  started: Started | ErrorCode,
): boolean {
  const link = linkParams(study);
  const earlier = { ...enrolment.receipt?.params, ...enrolment.request.params };
  if (!isOtherSubmission(earlier, link, study.submission_params)) return true;
  if (started === 'session_gone') return true;
  const isPlaying = typeof started !== 'string' && started.plan.status === 'playing';
  if (!isPlaying || enrolment.completion) return false;
  enrolment.request.params = link;
  saveEnrolment(enrolment);
  return true;
}

/** The session was deleted, or lost in a restore. Only the participant can choose to have another. */
async function offerFreshStart(display: Display, { page, enrolment }: Participant): Promise<void> {
  const { texts } = page.study;
  const events = storedEvents(enrolment.session ?? '').load();
  const rescue = rescueOffer(page.study.id, enrolment, events, texts);
  const body = [paragraph(texts.moved_body), ...rescue];
  await display.show(formScreen({ title: texts.moved_title, body, buttons: [texts.start_again] }));
  forgetEnrolmentAndSession(enrolment);
  editLink(page.study, { [REENTRY_PARAM]: null });
  location.reload();
}

/** Shows what the server's refusal to start means for the participant. */
export async function turnAway(
  display: Display,
  participant: Participant,
  code: ErrorCode,
): Promise<void> {
  const { page, enrolment } = participant;
  const hadSession = enrolment.session !== undefined;
  if (code === 'session_gone') return offerFreshStart(display, participant);
  if (hadSession && SESSION_LOST.includes(code)) {
    return showSessionLost({ ...participant, display, texts: page.study.texts }, code);
  }
  // An enrolment that has had a session is the only way back to it, so it stays whatever happens.
  if (!hadSession) forgetEnrolment(enrolment);
  setTabIdentity(null);
  // The consent text or a visit's dates have changed since the page was loaded, which it must show.
  if (code === 'consent_required' || code.startsWith('visit_')) return location.reload();
  const reason = CANNOT_START.find((each) => each === code) ?? 'invalid_link';
  return showCannotStart(display, page.study, reason);
}
