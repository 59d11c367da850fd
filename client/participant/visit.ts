// One participant's time at the page, from their link to their session.
import type { StudyEntry } from '../../core/api/participant.ts';
import type { ErrorCode } from '../../core/api/errors.ts';
import { REENTRY_PARAM } from '../../core/recruiters/link.ts';
import { element } from '../plugin/element.ts';
import {
  admit,
  dropLinkParams,
  isPreview,
  linkParams,
  slotToResume,
  startOver,
} from './admission.ts';
import { connect } from './connect.ts';
import { showShutOut } from './endings.ts';
import { deliverLeftovers, stopDelivery } from './leftovers.ts';
import type { Page } from './page.ts';
import { refusalScreen, type Refusal } from './screens/doorway.ts';
import { actionButton, paragraph, showScreen } from './screens/screen.ts';
import { holdSession, type Visit } from './session.ts';
import type { Scene } from './stage.ts';
import { currentSlot, setCurrentSlot } from './storage/shelf.ts';
import {
  forgetSession,
  forgetTicket,
  saveTicket,
  ticketIn,
  type Ticket,
} from './storage/tickets.ts';

const REFUSALS: Refusal[] = ['study_paused', 'study_closed', 'study_full', 'id_taken'];
/** What a key that once had a session is told when it has it no longer. */
const SHUT_OUT: ErrorCode[] = ['unauthorized', 'withdrawn', 'id_taken'];

function enactOn({ stage, doorway: { texts } }: Page): Visit['enact'] {
  async function showFailure(error: unknown): Promise<void> {
    reportError(error);
    await showScreen(stage.beginScene(), {
      title: texts.error_title,
      body: [paragraph(texts.error_body)],
      buttons: [texts.try_again],
    });
    location.reload();
  }
  return (script) => void script(stage.beginScene()).catch(showFailure);
}

function discard(ticket: Ticket): void {
  if (ticket.session !== undefined) forgetSession(ticket.session);
  forgetTicket(ticket);
}

function markAsPreview({ doorway, tools }: Page, hold: AbortController): void {
  function restart(): void {
    hold.abort();
    const ticket = ticketIn(currentSlot() ?? '');
    if (ticket) discard(ticket);
    location.reload();
  }
  tools.append(
    element('strong', { class: 'preview' }, doorway.texts.preview),
    actionButton(doorway.texts.preview_restart, restart, 'link'),
  );
}

/** The researcher has deleted the session. Only the participant can choose to have another. */
async function offerFreshStart(scene: Scene, { texts }: StudyEntry, ticket: Ticket): Promise<void> {
  const body = [paragraph(texts.moved_body)];
  await showScreen(scene, { title: texts.moved_title, body, buttons: [texts.start_again] });
  discard(ticket);
  dropLinkParams([REENTRY_PARAM]);
  location.reload();
}

async function turnAway(scene: Scene, visit: Visit, code: ErrorCode): Promise<void> {
  const { page, ticket, nextParticipant } = visit;
  const { doorway } = page;
  if (code === 'session_gone') return offerFreshStart(scene, doorway, ticket);
  if (ticket.session !== undefined && SHUT_OUT.includes(code)) {
    return showShutOut({ scene, doorway, texts: doorway.texts, ticket, nextParticipant }, code);
  }
  // A ticket that has had a session is the only way back to it, so it stays whatever happens.
  if (ticket.session === undefined) forgetTicket(ticket);
  setCurrentSlot(null);
  // The consent text has changed since the page was loaded, and the new one must be shown.
  if (code !== 'consent_required') {
    const refusal = REFUSALS.find((each) => each === code) ?? 'invalid_link';
    await showScreen(scene, refusalScreen(refusal, doorway));
    return startOver(doorway);
  }
  location.reload();
}

/** It does not reload the page, which would fail without a network. */
function welcomeNextParticipant(page: Page, hold: AbortController): void {
  hold.abort();
  dropLinkParams([page.doorway.id_param ?? '', REENTRY_PARAM]);
  setCurrentSlot(null);
  beginVisit(page);
}

export function beginVisit(page: Page): void {
  const { doorway } = page;
  const params = linkParams();
  const hold = new AbortController();
  const enact = enactOn(page);
  const isLab = doorway.recruiter === 'lab' && !isPreview(params);
  const nextParticipant = isLab ? () => welcomeNextParticipant(page, hold) : null;
  if (isPreview(params)) markAsPreview(page, hold);
  deliverLeftovers(page, slotToResume(params, doorway), hold.signal);

  enact(async (scene) => {
    const ticket = await admit(scene, doorway);
    // The key is stored before it is sent, so that a lost reply does not lose the session.
    saveTicket(ticket);
    setCurrentSlot(ticket.slot);
    stopDelivery(ticket);
    const visit = { page, ticket, hold, nextParticipant, enact };
    const connected = await connect(scene, doorway, ticket);
    if (typeof connected === 'string') await turnAway(scene, visit, connected);
    else holdSession(visit, connected);
  });
}
