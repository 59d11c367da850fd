// From a link to an enrolment: who is this, may they take part, and do they agree to?
// Nothing is stored or sent until they have pressed something, as mail scanners open links too.
import type { StudyEntry } from '../../core/api/participant.ts';
import { LIMITS } from '../../core/limits.ts';
import { idFrom, isDoubtfulId, normaliseId } from '../../core/recruiters/ids.ts';
import {
  groupIn,
  isUnacceptedTask,
  REENTRY_PARAM,
  type LinkParams,
} from '../../core/recruiters/link.ts';
import { fill } from '../../core/texts/fill.ts';
import type { Texts } from '../../core/texts/texts.ts';
import { element, type Child } from '../plugin/element.ts';
import { deviceKind } from './browser.ts';
import {
  editLink,
  enrolmentToResume,
  forgetWhoWasHere,
  identityOf,
  idIn,
  isPreview,
  linkParams,
  reloadPage,
} from './link.ts';
import { copyable, formScreen, paragraph, researcherText, textScreen, wayBack } from './screens.ts';
import {
  randomKey,
  savedEnrolment,
  setTabIdentity,
  tabIdentity,
  type Enrolment,
} from './storage.ts';
import type { Display, TimelineNode } from './timeline.ts';

/** Asks for an ID, or whether the `doubtful` one is right. */
async function askForId(
  display: Display,
  { texts, recruiter }: StudyEntry,
  doubtful: string | null,
): Promise<string> {
  const input = element('input', {
    type: 'text',
    dir: 'auto',
    value: doubtful ?? '',
    maxlength: LIMITS.recruiterIdLength,
    autofocus: true,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    'aria-describedby': 'id-mistake',
  });
  const mistake = element('p', { class: 'mistake', id: 'id-mistake', role: 'alert' });
  const request = recruiter === 'lab' ? texts.id_lab_body : texts.id_body;
  const title = doubtful === null ? texts.id_title : texts.id_check_title;
  const body = [
    paragraph(doubtful === null ? request : texts.id_check_body),
    element('div', { class: 'question' }, element('label', {}, texts.id_label, input), mistake),
  ];
  function checkId(): boolean {
    if (idFrom(input.value)) return true;
    mistake.textContent = normaliseId(input.value) === '' ? texts.id_missing : texts.id_invalid;
    input.focus();
    return false;
  }
  await display.show(formScreen({ title, body, buttons: [texts.continue] }, checkId));
  return normaliseId(input.value);
}

/** In a lab study with `assign_by`, the examiner is asked for the group unless the link names it. */
async function withGroup(
  display: Display,
  { groups, texts }: StudyEntry,
  params: LinkParams,
): Promise<LinkParams> {
  if (!groups || groupIn(params, groups) !== null) return params;
  const radios = groups.names.map((value) =>
    element('input', { type: 'radio', name: 'group', value, 'aria-describedby': 'group-mistake' }),
  );
  const mistake = element('p', { class: 'mistake', id: 'group-mistake', role: 'alert' });
  const choices = element(
    'fieldset',
    {},
    element('legend', {}, texts.group_label),
    ...radios.map((radio) => element('label', { class: 'choice' }, radio, radio.value)),
  );
  const chosen = (): string | undefined => radios.find(({ checked }) => checked)?.value;

  function checkChoice(): boolean {
    if (chosen() !== undefined) return true;
    mistake.textContent = texts.answer_required;
    radios[0]?.focus();
    return false;
  }

  const body = [element('div', { class: 'question' }, choices, mistake)];
  await display.show(
    formScreen(
      { title: texts.group_title, body, buttons: [texts.continue], layout: 'prose' },
      checkChoice,
    ),
  );
  return { ...params, [groups.param]: chosen() ?? '' };
}

/** Says why someone cannot start. Trying again reloads the page. */
export async function showCannotStart(
  display: Display,
  study: StudyEntry,
  reason: NonNullable<StudyEntry['refusal']> | 'took_part',
): Promise<never> {
  const { texts, declined, recruiter } = study;
  const isLab = recruiter === 'lab';
  // A participant who has taken part already must not be handed the code for declining.
  const back = reason.startsWith('study_') ? wayBack(declined, texts.leave_link, texts) : [];
  const isFinal = reason === 'study_closed' || reason === 'took_part';
  const cause = isLab && reason === 'id_taken' ? 'id_taken_lab' : reason;
  await display.show(
    formScreen({
      title: texts[`${reason}_title`],
      body: [paragraph(texts[`${cause}_body`]), ...back],
      buttons: isLab || !isFinal ? [texts.try_again] : [],
    }),
  );
  // In the lab, someone else may be next.
  if (isLab) forgetWhoWasHere(study);
  return reloadPage();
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

export function consentScreen(texts: Texts, html: string): TimelineNode {
  return textScreen({
    title: /^\s*<h\d/.test(html) ? undefined : texts.consent_title,
    body: [researcherText(html)],
    buttons: [texts.consent_agree, texts.consent_decline],
    layout: 'prose',
  });
}

/** Resolves only on agreement. Someone who declined by mistake can go back. */
async function askForConsent(display: Display, study: StudyEntry, html: string): Promise<void> {
  const { texts, declined } = study;
  const consent = consentScreen(texts, html);
  while ((await display.show(consent)) !== 0) {
    const body = [paragraph(texts.declined_body), ...wayBack(declined, texts.leave_link, texts)];
    await display.show(formScreen({ title: texts.declined_title, body, buttons: [texts.back] }));
  }
}

/** For someone who has had no reason to press anything yet. */
async function welcome(display: Display, study: StudyEntry, params: LinkParams): Promise<void> {
  const { texts, recruiter } = study;
  const labId = recruiter === 'lab' ? idIn(params, study) : null;
  const body = [
    labId !== null &&
      element('p', {}, texts.id_label, element('br'), element('strong', { dir: 'auto' }, labId)),
    paragraph(REENTRY_PARAM in params ? texts.reentry_body : texts.welcome_body),
  ];
  await display.show(textScreen({ title: texts.id_title, body, buttons: [texts.continue] }));
}

/** Who is at the page. */
interface Arrival {
  identity: string;
  /** The link's, with the ID as it was typed or corrected. */
  params: LinkParams;
  wasAsked: boolean;
}

/** Asks until there is an ID that has the recruiter's form, that this browser knows, or that is confirmed. */
async function identify(display: Display, study: StudyEntry, link: LinkParams): Promise<Arrival> {
  const idParam = study.id_param ?? '';
  const needsId = !isPreview(link) && !(REENTRY_PARAM in link);
  let params = link;
  let confirmed: string | null = null;
  for (;;) {
    const [identity, id] = [identityOf(params, study), idIn(params, study)];
    const isDoubtful = needsId && id !== confirmed && isDoubtfulId(id ?? '', study.id_pattern);
    if (identity !== null && (!isDoubtful || savedEnrolment(identity)))
      return { identity, params, wasAsked: params !== link };
    const typed = await askForId(display, study, id);
    confirmed = id;
    params = { ...link, [idParam]: typed };
    if (idIn(link, study) !== null) editLink(study, { [idParam]: typed });
  }
}

/** Someone who is back for another visit, and has pressed Continue. */
export interface Returning {
  needs_consent: boolean;
}

type WelcomeBack = (
  display: Display,
  study: StudyEntry,
  params: LinkParams,
) => Promise<Returning | null>;

async function newEnrolment(
  display: Display,
  study: StudyEntry,
  { identity, params, wasAsked }: Arrival,
  welcomeBack?: WelcomeBack,
): Promise<Enrolment> {
  const enrolment: Enrolment = { identity, request: { key: randomKey(), params } };
  const isReentry = REENTRY_PARAM in params;
  const isPlainLink = !isReentry && !isPreview(params);
  const returning = isPlainLink ? await welcomeBack?.(display, study, params) : null;
  if (isPlainLink && !returning) {
    if (study.refusal !== null) await showCannotStart(display, study, study.refusal);
    enrolment.request.params = await withGroup(display, study, params);
  }
  await checkDevice(display, study);
  if (!isReentry && study.consent_html !== null && returning?.needs_consent !== false) {
    await askForConsent(display, study, study.consent_html);
    enrolment.request.consented_version = study.version;
  } else if (!wasAsked && !returning) await welcome(display, study, params);
  // Another tab may have started meanwhile, and its key must not be replaced.
  return savedEnrolment(identity) ?? enrolment;
}

/** Gives this browser's enrolment for the link, or a new one that is not stored yet. */
export async function enrol(
  display: Display,
  study: StudyEntry,
  welcomeBack?: WelcomeBack,
): Promise<Enrolment> {
  const { texts } = study;
  const link = linkParams(study);
  if (isUnacceptedTask(link)) {
    const body = [paragraph(texts.unaccepted_body)];
    await display.show(textScreen({ title: texts.unaccepted_title, body }));
  }

  const resumed = enrolmentToResume(link, study);
  if (resumed) return resumed;
  // Otherwise a reload of the next screen would lead back into the earlier session.
  if (tabIdentity() !== null) setTabIdentity(null);

  const arrival = await identify(display, study, link);
  return savedEnrolment(arrival.identity) ?? newEnrolment(display, study, arrival, welcomeBack);
}
