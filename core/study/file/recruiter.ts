// Checks that participants can get back to their recruiter, and only once they have finished.
import { PREVIEW_PARAM, REENTRY_PARAM } from '../../recruiters/link.ts';
import {
  type RecruiterSettings,
  placeholderValues,
  recruiterAtVisit,
  RECRUITERS,
  URL_PLACEHOLDER,
} from '../../recruiters/recruiters.ts';
import { recruiterWithDefaults } from '../defaults.ts';
import { suggestion, type Path, type Report } from './mistakes.ts';
import type { StudyFile } from './schema.ts';

// A shorter code, such as OK, could be in a text by chance.
const DISTINCTIVE_LENGTH = 5;
const EARNED = ['completion_code', 'return_url'] as const;

/** Every text reaches the page before the session is finished, the debrief too. */
function reportLeaks(file: StudyFile, settings: RecruiterSettings, report: Report): void {
  // The description is for researchers, and the recruiter's other keys stay on the server.
  const { id: _id, description: _description, recruiter: _recruiter, visits = [], ...shown } = file;
  const { declined_code, declined_url } = settings;
  const sentEarly = { ...shown, declined_code, declined_url };
  const secrets = [settings, ...visits].flatMap((holder) =>
    EARNED.map((key) => ({ key, secret: holder[key] })),
  );
  for (const { key, secret } of secrets) {
    if (!secret || secret.length < DISTINCTIVE_LENGTH) continue;
    const whole = new RegExp(`(?<!\\w)${secret.replace(/\W/g, '\\$&')}(?![\\w/?&=-])`);
    for (const [where, content] of Object.entries(sentEarly)) {
      if (!whole.test(JSON.stringify(content ?? '').replaceAll('\\n', ' '))) continue;
      const fault = `"${where}" gives the ${key} away before the data is saved.`;
      if (where in settings) report(['recruiter', where], `${fault} Use a different one.`);
      else report([where], `${fault} Remove it there: the last screen shows it.`);
    }
  }
}

/** `written` is the recruiter's section, or a visit, and stands at `path`. */
function checkWaysBack(
  settings: RecruiterSettings,
  written: Partial<RecruiterSettings>,
  path: Path,
  report: Report,
): void {
  const known = [
    ...placeholderValues(settings, { id: null, participant: null, params: {} }).keys(),
  ];
  const ways = [
    ['completion_code', 'return_url'],
    ['declined_code', 'declined_url'],
    ['screened_out_code', 'screened_out_url'],
  ] as const;
  for (const [code, url] of ways) {
    if (/^https?:/i.test(written[code] ?? ''))
      report([...path, code], `This is an address, not a code. Write it as "${url}".`);
    for (const [placeholder, name = ''] of written[url]?.matchAll(URL_PLACEHOLDER) ?? []) {
      if (known.includes(name.toLowerCase())) continue;
      report(
        [...path, url],
        `${placeholder} is never filled in. ${suggestion(name, known)} A link parameter must be in "keep_params".`,
      );
    }
  }
}

export function resolveRecruiter(file: StudyFile, report: Report): RecruiterSettings {
  const entry = file.recruiter ?? { type: 'open' };
  const { name, idParam, studyParam, needsOneOf: needs = [] } = RECRUITERS[entry.type];
  const settings = recruiterWithDefaults({ id_param: idParam, ...entry });
  const { visits = [] } = file;
  const ways =
    visits.length > 0 ? visits.map((visit) => recruiterAtVisit(settings, visit)) : [settings];
  const lacking = ways.findIndex((way) => needs.every((key) => way[key] === null));
  if (needs.length > 0 && lacking >= 0) {
    report(
      visits.length > 0 ? ['visits', lacking] : ['recruiter'],
      `Participants need a way back to ${name}. Add "${needs[0]}", copied from your study's page there.`,
    );
  }
  if (
    [settings.id_param, ...settings.keep_params].some(
      (param) => param === PREVIEW_PARAM || param === REENTRY_PARAM,
    )
  ) {
    report(
      ['recruiter'],
      `The link parameters "${PREVIEW_PARAM}" and "${REENTRY_PARAM}" are reserved. Choose another name.`,
    );
  }
  if (settings.id_param === studyParam) {
    report(
      ['recruiter', 'id_param'],
      `${studyParam} is the same for everyone, so only one person could start. Remove this line to use ${idParam}.`,
    );
  }
  checkWaysBack(settings, settings, ['recruiter'], report);
  visits.forEach((visit, at) => checkWaysBack(settings, visit, ['visits', at], report));
  reportLeaks(file, settings, report);
  return settings;
}
