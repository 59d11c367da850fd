// Where participants come from, and how they go back. A new recruiter is one entry in the table.
import type { LinkParams } from './link.ts';

/** The way back to the recruiter. */
export interface Completion {
  code: string | null;
  url: string | null;
  /** A form to post, in place of a link to follow. */
  form: { action: string; fields: Record<string, string> } | null;
}

interface ReturningParticipant {
  /** The recruiter's ID for them. */
  id: string | null;
  /** Our code for them, or null if they did not finish. */
  participant: string | null;
  params: LinkParams;
}

interface Recruiter {
  name: string;
  /** The default for `id_param`. */
  idParam: string | null;
  /** What its IDs look like, in any case. The page asks about others. Without it, any will do. */
  idPattern?: string;
  /** The parameters, besides the ID, that are kept with a session. */
  keptParams: string[];
  /** Those of them that name the recruiter's study, and one person's submission to it. */
  studyParam?: string;
  submissionParam?: string;
  /** The study must set at least one of these. */
  needsOneOf?: ('completion_code' | 'return_url')[];
  /** The query for the link that the researcher gives out, unless the recruiter adds its own. */
  linkQuery?: (idParam: string) => string;
  /** Adapts the study's own code and address to the recruiter's conventions. */
  wayBack?: (plain: Completion, who: ReturningParticipant) => Completion;
  /** `wayBack` puts the participant's ID into the address. */
  returnsId?: boolean;
  /** Sites that show the page in a frame and receive its form. */
  hosts?: string[];
}

const PROLIFIC_COMPLETE = 'https://app.prolific.com/submissions/complete?cc=';
const MTURK_SUBMIT_HOSTS = ['https://www.mturk.com', 'https://workersandbox.mturk.com'];
/** No spaces, no punctuation picked up from a sentence, and nothing that only stands for an ID. */
const ANY_TOKEN = String.raw`^(?!(id|none|n/?a|x{3,})$)[\p{L}\p{N}_-](\S*[\p{L}\p{N}_=-])?$`;

const TABLE = {
  open: { name: 'Open link', idParam: null, keptParams: [] },

  prolific: {
    name: 'Prolific',
    idParam: 'PROLIFIC_PID',
    idPattern: '^[0-9a-f]{24}$',
    keptParams: ['STUDY_ID', 'SESSION_ID'],
    studyParam: 'STUDY_ID',
    submissionParam: 'SESSION_ID',
    needsOneOf: ['completion_code', 'return_url'],
    linkQuery: (idParam) =>
      `${idParam === 'SESSION_ID' ? 'PROLIFIC_PID' : idParam}={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}`,
    wayBack: ({ code, url, form }) => ({
      code,
      url: url ?? (code && PROLIFIC_COMPLETE + encodeURIComponent(code)),
      form,
    }),
  },

  sona: {
    name: 'SONA',
    idParam: 'id',
    idPattern: '^[0-9]{2,7}$',
    keptParams: [],
    needsOneOf: ['return_url'],
    returnsId: true,
    linkQuery: (idParam) => `${idParam}=%SURVEY_CODE%`,
    wayBack: (plain, { id }) => {
      if (plain.url === null || id === null) return plain;
      // SONA shows this address with `survey_code=XXXX`, and researchers paste it as it is.
      const url = new URL(plain.url);
      url.searchParams.set('survey_code', id);
      return { ...plain, url: url.href };
    },
  },

  mturk: {
    name: 'MTurk',
    idParam: 'workerId',
    idPattern: ANY_TOKEN,
    keptParams: ['assignmentId', 'hitId', 'turkSubmitTo'],
    studyParam: 'hitId',
    submissionParam: 'assignmentId',
    hosts: [...MTURK_SUBMIT_HOSTS, 'https://worker.mturk.com'],
    wayBack: (plain, { participant, params: { assignmentId, turkSubmitTo } }) => {
      if (participant === null) return plain;
      const code = plain.code ?? participant;
      // `turkSubmitTo` comes from the link, so anyone can set it: post only to MTurk itself.
      const host = MTURK_SUBMIT_HOSTS.find((known) => known === turkSubmitTo?.replace(/\/$/, ''));
      if (!host || !assignmentId) return { ...plain, code };
      return {
        ...plain,
        code,
        form: { action: `${host}/mturk/externalSubmit`, fields: { assignmentId, code } },
      };
    },
  },

  connect: {
    name: 'CloudResearch Connect',
    idParam: 'participantId',
    idPattern: ANY_TOKEN,
    keptParams: ['assignmentId', 'projectId'],
    studyParam: 'projectId',
    submissionParam: 'assignmentId',
    needsOneOf: ['return_url', 'completion_code'],
  },

  survey: {
    name: 'Survey tool',
    idParam: 'id',
    idPattern: ANY_TOKEN,
    keptParams: [],
    linkQuery: (idParam) => `${idParam}={ID}`,
  },

  lab: { name: 'Lab', idParam: 'id', keptParams: [] },
} satisfies Record<string, Recruiter>;

export type RecruiterType = keyof typeof TABLE;
export const RECRUITERS: Record<RecruiterType, Recruiter> = TABLE;
export const RECRUITER_TYPES = Object.keys(TABLE) as RecruiterType[];

/** The `recruiter` section of a study. Its codes and addresses stay on the server until earned. */
export interface RecruiterSettings {
  type: RecruiterType;
  /** The link parameter that carries the participant's ID, or null if there is none. */
  id_param: string | null;
  completion_code: string | null;
  return_url: string | null;
  declined_code: string | null;
  declined_url: string | null;
  screened_out_code: string | null;
  screened_out_url: string | null;
  /** Further link parameters to keep with the session. */
  keep_params: string[];
  /** The origins that may show the page in a frame. */
  embed_in: string[];
}

/**
 * A visit's own code or address replaces the study's. Prolific's address holds a code, as `cc`, so
 * the visit's code goes there too.
 */
export function recruiterAtVisit(
  settings: RecruiterSettings,
  visit: Partial<Pick<RecruiterSettings, 'completion_code' | 'return_url'>> = {},
): RecruiterSettings {
  const { completion_code: code = null, return_url: url = null } = visit;
  if (url !== null) return { ...settings, completion_code: code, return_url: url };
  if (code === null) return settings;
  const shared = settings.return_url?.replace(/([?&]cc=)[^&#]*/, `$1${encodeURIComponent(code)}`);
  return { ...settings, completion_code: code, return_url: shared ?? null };
}

/** The link's parameters that a session stores: the recruiter's own, and those that the study adds. */
export function keptParamNames({ type, id_param, keep_params }: RecruiterSettings): string[] {
  const { idParam, keptParams, submissionParam } = RECRUITERS[type];
  // Where the submission serves as the ID, the person's own is still needed to pay them.
  const person = idParam !== null && id_param === submissionParam ? [idParam] : [];
  return [...person, ...keptParams, ...keep_params];
}

/** The link parameters that differ when the same person is sent again, to be paid again. */
export function submissionParamNames({ type }: RecruiterSettings): string[] {
  const { studyParam, submissionParam } = RECRUITERS[type];
  return [studyParam, submissionParam].filter((name) => name !== undefined);
}

/** The link to give the recruiter. `base` is the server's address, without a final slash. */
export function recruiterLink(base: string, studyId: string, settings: RecruiterSettings): string {
  const query = RECRUITERS[settings.type].linkQuery?.(settings.id_param ?? '') ?? '';
  return `${base}/s/${studyId}${query && `?${query}`}`;
}

export const URL_PLACEHOLDER = /\{([^{}]*)\}/g;

/** What each placeholder of a return address stands for, by its name in lower case. */
export function placeholderValues(
  settings: RecruiterSettings,
  { id, participant, params }: ReturningParticipant,
): Map<string, string | null> {
  const given = new Map(Object.entries(params));
  const kept = keptParamNames(settings);
  return new Map([
    ...kept.map((name) => [name.toLowerCase(), given.get(name) ?? null] as const),
    [settings.id_param?.toLowerCase() ?? 'id', id],
    ['id', id],
    ['participant', participant],
  ]);
}

function wayBack(
  settings: RecruiterSettings,
  code: string | null,
  template: string | null,
  who: ReturningParticipant,
): Completion {
  const values = placeholderValues(settings, who);
  const url = template?.replace(URL_PLACEHOLDER, (_, name: string) =>
    encodeURIComponent(values.get(name.toLowerCase()) ?? ''),
  );
  const completion = { code, url: url ?? null, form: null };
  return RECRUITERS[settings.type].wayBack?.(completion, who) ?? completion;
}

export function completionFor(settings: RecruiterSettings, who: ReturningParticipant): Completion {
  return wayBack(settings, settings.completion_code, settings.return_url, who);
}

/** For a finisher whose ID and link parameters are deleted: an address that needs them is left out. */
export function completionWithoutId(settings: RecruiterSettings, participant: string): Completion {
  const { type, return_url } = settings;
  const needsLink = RECRUITERS[type].returnsId || /\{(?!participant\})/i.test(return_url ?? '');
  const who = { id: null, participant, params: {} };
  return wayBack(settings, settings.completion_code, needsLink ? null : return_url, who);
}

export function declinedFor(
  settings: RecruiterSettings,
  who: Omit<ReturningParticipant, 'participant'>,
): Completion {
  return wayBack(settings, settings.declined_code, settings.declined_url, {
    ...who,
    participant: null,
  });
}

/** A study that has no way back of its own for screening uses that for declining. */
export function screenedOutFor(
  settings: RecruiterSettings,
  who: Omit<ReturningParticipant, 'participant'>,
): Completion {
  const { screened_out_code: code, screened_out_url: url } = settings;
  if (code === null && url === null) return declinedFor(settings, who);
  return wayBack(settings, code, url, { ...who, participant: null });
}
