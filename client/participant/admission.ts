// From a link to a ticket: who is this, may they take part, and do they agree to?
import { LIMITS } from '../../core/limits.ts';
import type { StudyEntry } from '../../core/api/participant.ts';
import {
  isUnacceptedTask,
  PREVIEW_CONDITION_PARAM,
  PREVIEW_PARAM,
  REENTRY_PARAM,
  type LinkParams,
} from '../../core/recruiters/link.ts';
import { cutToFit } from './queue/batches.ts';
import {
  askForConsent,
  askForId,
  checkDevice,
  refusalScreen,
  usableId,
} from './screens/doorway.ts';
import { paragraph, showScreen } from './screens/screen.ts';
import type { Scene } from './stage.ts';
import { currentSlot, setCurrentSlot } from './storage/shelf.ts';
import { randomKey, slotOfId, ticketIn, type Ticket } from './storage/tickets.ts';

export function linkParams(): LinkParams {
  // One place is left for a typed ID.
  const entries = [...new URLSearchParams(location.search)].slice(0, LIMITS.linkParameters - 1);
  return Object.fromEntries(entries.map(([name, value]) => [cutToFit(name), cutToFit(value)]));
}

export const isPreview = (params: LinkParams): boolean => PREVIEW_PARAM in params;

/** Where this link's ticket is kept. Null while the participant's ID is unknown. */
function slotOf(params: LinkParams, { id_param, version }: StudyEntry): string | null {
  if (isPreview(params)) return `preview:${version}:${params[PREVIEW_CONDITION_PARAM] ?? ''}`;
  if (REENTRY_PARAM in params) return `reentry:${params[REENTRY_PARAM]}`;
  if (id_param === null) return slotOfId(null);
  const id = usableId(new Map(Object.entries(params)).get(id_param) ?? '');
  return id && slotOfId(id);
}

/** A typed ID lasts through a reload. Opening the link asks again, as someone else may be there. */
export function slotToResume(params: LinkParams, doorway: StudyEntry): string | null {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return slotOf(params, doorway) ?? (arrival?.type === 'navigate' ? null : currentSlot());
}

/** Trying again keeps the link, but in the lab not its ID: someone else may be next. */
export function startOver({ recruiter, id_param }: StudyEntry): void {
  if (recruiter === 'lab') dropLinkParams([id_param ?? '']);
  location.reload();
}

export function dropLinkParams(names: readonly string[]): void {
  const address = new URL(location.href);
  for (const name of names) address.searchParams.delete(name);
  history.replaceState(history.state, '', address);
}

async function refuseNewcomer(scene: Scene, doorway: StudyEntry): Promise<void> {
  if (doorway.refusal === null) return;
  await showScreen(scene, refusalScreen(doorway.refusal, doorway));
  startOver(doorway);
  return new Promise(() => {});
}

async function newTicket(
  scene: Scene,
  doorway: StudyEntry,
  slot: string,
  params: LinkParams,
): Promise<Ticket> {
  const ticket: Ticket = { slot, request: { key: randomKey(), params } };
  const isReturning = REENTRY_PARAM in params;
  if (!isReturning && !isPreview(params)) await refuseNewcomer(scene, doorway);
  await checkDevice(scene, doorway);
  if (!isReturning && doorway.consent_html !== null) {
    await askForConsent(scene, doorway, doorway.consent_html);
    ticket.request.consented_version = doorway.version;
  }
  // Another tab may have started meanwhile, and its key must not be replaced.
  return ticketIn(slot) ?? ticket;
}

/** Gives this browser's ticket for the link, or a new one that is not stored yet. */
export async function admit(scene: Scene, doorway: StudyEntry): Promise<Ticket> {
  const { texts, id_param } = doorway;
  const params = linkParams();
  if (isUnacceptedTask(params)) {
    const body = [paragraph(texts.unaccepted_body)];
    await showScreen(scene, { title: texts.unaccepted_title, body });
  }

  const known = slotToResume(params, doorway);
  const ticket = known === null ? null : ticketIn(known);
  if (ticket) return ticket;
  // Otherwise a reload of the next screen would lead back into the earlier session.
  if (currentSlot() !== null) setCurrentSlot(null);

  let slot = slotOf(params, doorway);
  while (slot === null) {
    params[id_param ?? ''] = await askForId(scene, doorway);
    slot = slotOf(params, doorway);
  }
  return ticketIn(slot) ?? newTicket(scene, doorway, slot, params);
}
