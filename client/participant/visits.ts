// Coming back for another visit. Only a study with visits loads this. The server knows whose turn
// it is; the page asks, so that it shows only the screens that apply, and each visit gets a new key.
import type { ErrorCode } from '../../core/api/errors.ts';
import type { CompletionReply, StudyEntry } from '../../core/api/participant.ts';
import type { NextVisit, NextVisitReply } from '../../core/api/visits.ts';
import { REENTRY_PARAM, RETURN_PARAM, type LinkParams } from '../../core/recruiters/link.ts';
import { fill } from '../../core/texts/fill.ts';
import type { Texts } from '../../core/texts/texts.ts';
import type { VisitTexts } from '../../core/texts/visits.ts';
import type { Child } from '../plugin/element.ts';
import { connectionOf, send, untilAnswered, type RequestResult } from './api.ts';
import { showCannotStart, type Returning } from './entry.ts';
import { editLink, forgetWhoWasHere, linkParams, navigationType, reloadPage } from './link.ts';
import { actionButton, copyable, formScreen, paragraph, whileConnecting } from './screens.ts';
import type { Started } from './start.ts';
import {
  forgetEnrolment,
  forgetSession,
  identityOfToken,
  savedEnrolment,
  saveEnrolment,
  setTabIdentity,
  storedEvents,
  type Enrolment,
} from './storage.ts';
import type { Display } from './timeline.ts';

/** The page of a study with visits has their words among its own. */
const textsOf = ({ texts }: StudyEntry): Texts & VisitTexts => texts as Texts & VisitTexts;

function askServer(study: StudyEntry, params: LinkParams): Promise<RequestResult<NextVisitReply>> {
  const connection = connectionOf({ identity: '', request: { key: '', params } });
  const path = `studies/${encodeURIComponent(study.id)}/next-visit`;
  return send<NextVisitReply>(connection, { path, body: { params }, expects: 'state' });
}

/** When the visit can be started, in the device's own time zone. */
function timesOf(study: StudyEntry, next: NextVisit): Child[] {
  const texts = textsOf(study);
  const { state, number, total, opens_at, closes_at } = next;
  const format = new Intl.DateTimeFormat(study.language, { dateStyle: 'full', timeStyle: 'short' });
  const line = (text: string, moment: number): Child =>
    paragraph(fill(text, { number, total, time: format.format(moment) }));
  if (state === 'late') return [line(texts.visit_late_body, closes_at ?? 0)];
  // Seconds are not shown, and nobody who comes at the time shown may be too early.
  const wholeMinute = Math.ceil(opens_at / 60_000) * 60_000;
  return [
    line(state === 'early' ? texts.visit_opens : texts.visit_open, wholeMinute),
    closes_at !== null && line(texts.visit_closes, closes_at),
  ];
}

/** Says why no visit can start. Trying again reloads the page. */
async function showNoVisit(
  display: Display,
  study: StudyEntry,
  next: NextVisitReply,
): Promise<never> {
  const { recruiter } = study;
  const texts = textsOf(study);
  if (next.state === 'unfinished') return showCannotStart(display, study, 'id_taken');
  if (next.state === 'left' || next.state === 'new')
    return showCannotStart(display, study, 'took_part');
  if ('number' in next && next.study_closed) return showCannotStart(display, study, 'study_closed');
  const screen =
    'number' in next
      ? {
          title: next.state === 'late' ? texts.visit_late_title : texts.visit_early_title,
          body: timesOf(study, next),
        }
      : { title: texts.visits_done_title, body: [paragraph(texts.visits_done_body)] };
  const mayChange = recruiter === 'lab' || next.state !== 'done';
  await display.show(formScreen({ ...screen, buttons: mayChange ? [texts.try_again] : [] }));
  if (recruiter === 'lab') forgetWhoWasHere(study);
  return reloadPage();
}

/** For a link that has no session in this browser. Null for a newcomer. */
export async function welcomeBack(
  display: Display,
  study: StudyEntry,
  params: LinkParams,
): Promise<Returning | null> {
  if (study.id_param === null && !(RETURN_PARAM in params)) return null;
  const texts = textsOf(study);
  const asking = untilAnswered(() => askServer(study, params), display.signal);
  const result = await whileConnecting(display, asking, texts);
  if (result.kind === 'refusal') return showCannotStart(display, study, 'invalid_link');
  const next = result.reply;
  if (next.state === 'new') return null;
  if (next.state !== 'due' || next.study_closed) return showNoVisit(display, study, next);
  const body = [paragraph(fill(texts.visit_due_body, { number: next.number, total: next.total }))];
  await display.show(formScreen({ title: texts.visit_due_title, body, buttons: [texts.continue] }));
  return next;
}

/** The link parameter by which the server knows this person again. */
function ownParams(
  { id_param }: StudyEntry,
  { receipt, completion, request }: Enrolment,
): LinkParams {
  const token = completion?.return_token ?? request.params[RETURN_PARAM];
  const value = id_param === null ? token : receipt?.recruiter_id;
  return value ? { [id_param ?? RETURN_PARAM]: value } : {};
}

/** Frees the person's link for a new key. Unsent events stay, under an identity of their own. */
function freeLink(enrolment: Enrolment): void {
  const { identity: _identity, alias: _alias, ...rest } = enrolment;
  if (storedEvents(enrolment.session ?? '').load().length > 0)
    saveEnrolment({ ...rest, identity: `visit:${enrolment.session}` });
  forgetEnrolment(enrolment);
}

/** Opens the person's own link afresh, which leads to `welcomeBack` or to a later visit's session. */
function openOwnLink(study: StudyEntry, enrolment: Enrolment): Promise<never> {
  // Without IDs, the first enrolment is all that leads from the plain link to the personal one.
  if (study.id_param !== null || RETURN_PARAM in enrolment.request.params) freeLink(enrolment);
  editLink(study, { ...ownParams(study, enrolment), [REENTRY_PARAM]: null });
  setTabIdentity(null);
  return reloadPage();
}

/**
 * For a link that has a session in this browser. It resolves if that session is still the one to
 * show: it is being played, or its last screen is wanted. `isClaimed` is false for a new submission.
 */
export async function leaveEndedVisit(
  display: Display,
  study: StudyEntry,
  enrolment: Enrolment,
  started: Started | ErrorCode,
  isClaimed: boolean,
): Promise<void> {
  const isFinished = typeof started !== 'string' && started.plan.status === 'finished';
  if (enrolment.withdrawing || !(isFinished || started === 'unauthorized')) return;
  const awaitsCode = isFinished && !enrolment.completion && study.recruiter !== 'lab';
  if (isClaimed && (awaitsCode || navigationType() === 'reload')) return;

  const token = enrolment.completion?.return_token;
  if (token && !(RETURN_PARAM in linkParams(study)) && savedEnrolment(identityOfToken(token)))
    return openOwnLink(study, enrolment);
  const result = await untilAnswered(
    () => askServer(study, ownParams(study, enrolment)),
    display.signal,
  );
  if (result.kind === 'refusal') return;
  const next = result.reply;
  if (next.state === 'due') {
    if (isFinished) forgetSession(enrolment);
    return openOwnLink(study, enrolment);
  }
  if (!isClaimed || (isFinished && next.state === 'unfinished'))
    return showNoVisit(display, study, next);
}

/** What the last screen says of the next visit. */
export function nextVisitNote(study: StudyEntry, enrolment: Enrolment): Child[] {
  const { next_visit: next, return_token: token }: Partial<CompletionReply> =
    enrolment.completion ?? {};
  if (!next) return [];
  const texts = textsOf(study);
  const link = `${location.origin}${location.pathname}?${RETURN_PARAM}=${token}`;
  const showsLink = Boolean(token) && next.state !== 'late';
  // A recruiter that pays by submission sends people back itself, for a submission of their own.
  const canGoOn = next.state === 'due' && study.submission_params.length === 0;
  return [
    ...timesOf(study, next),
    showsLink && paragraph(texts.visit_link),
    showsLink && copyable(null, link, texts),
    canGoOn && actionButton(texts.visit_start, () => void openOwnLink(study, enrolment)),
  ];
}
