// The screens before there is a session. None of them stores anything.
import { LIMITS } from '../../../core/limits.ts';
import type { StudyEntry } from '../../../core/api/participant.ts';
import { recruiterIdIn } from '../../../core/recruiters/link.ts';
import { fill } from '../../../core/texts/fill.ts';
import { element, type Child } from '../../plugin/element.ts';
import { deviceKind } from '../device.ts';
import type { Scene } from '../stage.ts';
import { paragraph, researcherText, showScreen, type Screen } from './screen.ts';
import { copyable, wayBack } from './way-back.ts';

export type Refusal = NonNullable<StudyEntry['refusal']> | 'invalid_link';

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

export async function checkDevice(scene: Scene, doorway: StudyEntry): Promise<void> {
  const { texts } = doorway;
  for (let unmet = unmetRequirement(doorway); unmet; unmet = unmetRequirement(doorway)) {
    await showScreen(scene, {
      title: unmet.title,
      body: [paragraph(unmet.text), copyable(null, location.href, texts), wayOut(doorway)],
      buttons: [texts.try_again],
    });
  }
}

export function usableId(text: string): string | null {
  const id = recruiterIdIn({ id: text }, 'id');
  return id && id.length <= LIMITS.recruiterIdLength ? id : null;
}

export async function askForId(scene: Scene, { texts, recruiter }: StudyEntry): Promise<string> {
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
  await showScreen(scene, {
    title: texts.id_title,
    body: [
      paragraph(recruiter === 'lab' ? texts.id_lab_body : texts.id_body),
      element('div', { class: 'question' }, element('label', {}, texts.id_label, input), mistake),
    ],
    buttons: [texts.continue],
    onSubmit() {
      if (usableId(input.value)) return true;
      mistake.textContent = texts.id_invalid;
      input.focus();
      return false;
    },
  });
  return input.value.trim();
}

/** Resolves only on agreement. Someone who declined by mistake can go back. */
export async function askForConsent(
  scene: Scene,
  doorway: StudyEntry,
  html: string,
): Promise<void> {
  const { texts, declined } = doorway;
  for (;;) {
    const choice = await showScreen(scene, {
      title: /^\s*<h\d/.test(html) ? undefined : texts.consent_title,
      body: [researcherText(html)],
      buttons: [texts.consent_agree, texts.consent_decline],
      layout: 'prose',
    });
    if (choice === 0) return;
    await showScreen(scene, {
      title: texts.declined_title,
      body: [paragraph(texts.declined_body), ...wayBack(declined, texts.leave_link, texts)],
      buttons: [texts.back],
    });
  }
}

export function refusalScreen(
  refusal: Refusal,
  { texts, declined, recruiter }: StudyEntry,
): Screen {
  // A participant who has taken part already must not be handed the code for declining.
  const cannotTakePart = refusal.startsWith('study_');
  const canRetry = recruiter === 'lab' || refusal !== 'study_closed';
  const cause = recruiter === 'lab' && refusal === 'id_taken' ? 'id_taken_lab' : refusal;
  return {
    title: texts[`${refusal}_title`],
    body: [
      paragraph(texts[`${cause}_body`]),
      ...(cannotTakePart ? wayBack(declined, texts.leave_link, texts) : []),
    ],
    buttons: canRetry ? [texts.try_again] : [],
  };
}
