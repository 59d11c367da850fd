// From a link to an enrolment: who is this, may they take part, and do they agree to?
// Nothing is stored or sent until they have.
import type { StudyEntry } from '../../core/api/participant.ts';
import { LIMITS } from '../../core/limits.ts';
import {
  isUnacceptedTask,
  PREVIEW_CONDITION_PARAM,
  PREVIEW_PARAM,
  recruiterIdIn,
  REENTRY_PARAM,
  type LinkParams,
} from '../../core/recruiters/link.ts';
import type { Device } from '../../core/study/study.ts';
import { fill } from '../../core/texts/fill.ts';
import { element, type Child } from '../plugin/element.ts';
import { cutToFit } from './api.ts';
import { copyable, formScreen, paragraph, researcherText, textScreen, wayBack } from './screens.ts';
import {
  identityOfId,
  randomKey,
  savedEnrolment,
  setTabIdentity,
  tabIdentity,
  type Enrolment,
} from './storage.ts';
import type { Display } from './timeline.ts';

const SMALLEST_TABLET_PX = 600;

export function linkParams(): LinkParams {
  // One place is left for a typed ID.
  const entries = [...new URLSearchParams(location.search)].slice(0, LIMITS.linkParameters - 1);
  return Object.fromEntries(entries.map(([name, value]) => [cutToFit(name), cutToFit(value)]));
}

export function dropLinkParams(names: readonly string[]): void {
  const address = new URL(location.href);
  for (const name of names) address.searchParams.delete(name);
  history.replaceState(history.state, '', address);
}

export const isPreview = (params: LinkParams): boolean => PREVIEW_PARAM in params;

function usableId(text: string): string | null {
  const id = recruiterIdIn({ id: text }, 'id');
  return id && id.length <= LIMITS.recruiterIdLength ? id : null;
}

/** Null if the study needs an ID and the link has none. */
function identityOf(params: LinkParams, { id_param, version }: StudyEntry): string | null {
  if (isPreview(params)) return `preview:${version}:${params[PREVIEW_CONDITION_PARAM] ?? ''}`;
  if (REENTRY_PARAM in params) return `reentry:${params[REENTRY_PARAM]}`;
  if (id_param === null) return identityOfId(null);
  const id = usableId(new Map(Object.entries(params)).get(id_param) ?? '');
  return id && identityOfId(id);
}

/** A typed ID lasts through a reload. Opening the link asks again, as someone else may be there. */
export function enrolmentToResume(params: LinkParams, study: StudyEntry): Enrolment | null {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const typed = arrival?.type === 'navigate' ? null : tabIdentity();
  return savedEnrolment(identityOf(params, study) ?? typed);
}

async function askForId(display: Display, { texts, recruiter }: StudyEntry): Promise<string> {
  const input = element('input', {
    type: 'text',
    dir: 'auto',
    maxlength: LIMITS.recruiterIdLength,
    autofocus: true,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    'aria-describedby': 'id-mistake',
  });
  const mistake = element('p', { class: 'mistake', id: 'id-mistake', role: 'alert' });
  const body = [
    paragraph(recruiter === 'lab' ? texts.id_lab_body : texts.id_body),
    element('div', { class: 'question' }, element('label', {}, texts.id_label, input), mistake),
  ];
  function checkId(): boolean {
    if (usableId(input.value)) return true;
    mistake.textContent = texts.id_invalid;
    input.focus();
    return false;
  }
  await display.show(
    formScreen({ title: texts.id_title, body, buttons: [texts.continue] }, checkId),
  );
  return input.value.trim();
}

/** Says why someone cannot start. Trying again reloads the page, so this never resolves. */
export async function showCannotStart(
  display: Display,
  { texts, declined, recruiter, id_param }: StudyEntry,
  reason: NonNullable<StudyEntry['refusal']> | 'invalid_link',
): Promise<void> {
  const isLab = recruiter === 'lab';
  // A participant who has taken part already must not be handed the code for declining.
  const back = reason.startsWith('study_') ? wayBack(declined, texts.leave_link, texts) : [];
  const cause = isLab && reason === 'id_taken' ? 'id_taken_lab' : reason;
  await display.show(
    formScreen({
      title: texts[`${reason}_title`],
      body: [paragraph(texts[`${cause}_body`]), ...back],
      buttons: isLab || reason !== 'study_closed' ? [texts.try_again] : [],
    }),
  );
  // In the lab, someone else may be next.
  if (isLab) dropLinkParams([id_param ?? '']);
  location.reload();
  return new Promise(() => {});
}

export function deviceKind(): Device {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad calls itself a Mac, and with a trackpad its pointer is fine.
  const isIpad = userAgent.includes('Macintosh') && maxTouchPoints > 1;
  const isHandheld = isIpad || /Android|iPhone|iPad/.test(userAgent);
  if (!isHandheld && !matchMedia('(pointer: coarse)').matches) return 'computer';
  return Math.min(screen.width, screen.height) < SMALLEST_TABLET_PX ? 'phone' : 'tablet';
}

function unmetRequirement({ device, texts }: StudyEntry): { title: string; text: string } | null {
  if (!device.allow.includes(deviceKind())) {
    const devices = device.allow.map((kind) => texts[`device_${kind}`]).join(', ');
    return { title: texts.device_title, text: fill(texts.device_body, { devices }) };
  }
  const fits = innerWidth >= device.min_width_px && innerHeight >= device.min_height_px;
  return fits ? null : { title: texts.window_title, text: texts.window_body };
}

/** Folded away, so that nobody takes the code for declining as the way forward. */
function wayOut({ declined, texts }: StudyEntry): Child {
  const back = wayBack(declined, texts.leave_link, texts);
  return (
    back.some(Boolean) &&
    element('details', {}, element('summary', {}, texts.cannot_take_part), ...back)
  );
}

async function checkDevice(display: Display, study: StudyEntry): Promise<void> {
  const { texts } = study;
  for (let unmet = unmetRequirement(study); unmet; unmet = unmetRequirement(study)) {
    const body = [paragraph(unmet.text), copyable(null, location.href, texts), wayOut(study)];
    await display.show(formScreen({ title: unmet.title, body, buttons: [texts.try_again] }));
  }
}

/** Resolves only on agreement. Someone who declined by mistake can go back. */
async function askForConsent(display: Display, study: StudyEntry, html: string): Promise<void> {
  const { texts, declined } = study;
  const consent = textScreen({
    title: /^\s*<h\d/.test(html) ? undefined : texts.consent_title,
    body: [researcherText(html)],
    buttons: [texts.consent_agree, texts.consent_decline],
    layout: 'prose',
  });
  while ((await display.show(consent)) !== 0) {
    const body = [paragraph(texts.declined_body), ...wayBack(declined, texts.leave_link, texts)];
    await display.show(formScreen({ title: texts.declined_title, body, buttons: [texts.back] }));
  }
}

async function enrolNewcomer(
  display: Display,
  study: StudyEntry,
  identity: string,
  params: LinkParams,
): Promise<Enrolment> {
  const enrolment: Enrolment = { identity, request: { key: randomKey(), params } };
  const isReentry = REENTRY_PARAM in params;
  if (study.refusal !== null && !isReentry && !isPreview(params)) {
    await showCannotStart(display, study, study.refusal);
  }
  await checkDevice(display, study);
  if (!isReentry && study.consent_html !== null) {
    await askForConsent(display, study, study.consent_html);
    enrolment.request.consented_version = study.version;
  }
  // Another tab may have started meanwhile, and its key must not be replaced.
  return savedEnrolment(identity) ?? enrolment;
}

/** Gives this browser's enrolment for the link, or a new one that is not stored yet. */
export async function enrol(display: Display, study: StudyEntry): Promise<Enrolment> {
  const { texts, id_param } = study;
  const params = linkParams();
  if (isUnacceptedTask(params)) {
    const body = [paragraph(texts.unaccepted_body)];
    await display.show(textScreen({ title: texts.unaccepted_title, body }));
  }

  const resumed = enrolmentToResume(params, study);
  if (resumed) return resumed;
  // Otherwise a reload of the next screen would lead back into the earlier session.
  if (tabIdentity() !== null) setTabIdentity(null);

  let identity = identityOf(params, study);
  while (identity === null) {
    params[id_param ?? ''] = await askForId(display, study);
    identity = identityOf(params, study);
  }
  return savedEnrolment(identity) ?? enrolNewcomer(display, study, identity, params);
}
