// Taking out what identifies a participant or pays one: for viewers, and for good once a study ends.
import type { SessionEvent } from './events.ts';
import type { StoredSession } from './session.ts';
import type { Study } from './study/study.ts';

const MASK = '[removed]';
/** A shorter ID, such as a lab's 7, would be found in texts that do not mean it. */
const MIN_LENGTH = 4;
/** In an event, these hold the page's own names for things, which the replay needs. */
const OWN_NAMES = ['type', 'screen', 'form', 'block'];

type Mask = (text: string) => string;

function maskOf(secrets: readonly (string | null)[]): Mask {
  const patterns = secrets
    .filter((secret): secret is string => secret !== null && secret.length >= MIN_LENGTH)
    .sort((one, other) => other.length - one.length)
    .map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  if (patterns.length === 0) return (text) => text;
  const anyOf = new RegExp(patterns.join('|'), 'gi');
  return (text) => text.replace(anyOf, MASK);
}

/** People type their ID into answers, and browsers and researchers quote it. */
export function idMask({
  recruiter_id,
  params,
}: Partial<Pick<StoredSession, 'params'>> & Pick<StoredSession, 'recruiter_id'>): Mask {
  // A short parameter is more likely a word, such as a group's name, than an ID.
  const linkIds = Object.values(params ?? {}).filter((value) => /^(?=.*\d)\S{8,}$/.test(value));
  return maskOf([recruiter_id, ...linkIds]);
}

/** Takes and gives JSON. The text stays as it was sent unless there is something to mask. */
export function maskEvent(body: string, mask: Mask): string {
  if (mask(body) === body) return body;
  const event = JSON.parse(body) as SessionEvent;
  return JSON.stringify(event, (key, value: unknown) =>
    typeof value === 'string' && !OWN_NAMES.includes(key) ? mask(value) : value,
  );
}

export function withoutIds(stored: StoredSession): StoredSession {
  const mask = idMask(stored);
  return {
    ...stored,
    recruiter_id: null,
    params: {},
    excluded_reason: stored.excluded_reason && mask(stored.excluded_reason),
    events: stored.events.map(
      (event) => JSON.parse(maskEvent(JSON.stringify(event), mask)) as SessionEvent,
    ),
  };
}

/** The keys that hold a completion code, or an address with one in it. */
const PAYING_KEY = /(^|_)(code|url)$/;

export function withoutCodes(study: Study): Study {
  const codes: string[] = [];
  const withoutKeys = JSON.stringify(study, (key, value: unknown) => {
    if (typeof value !== 'string' || !PAYING_KEY.test(key)) return value;
    codes.push(value);
    return null;
  });
  // A debrief may repeat the code.
  const mask = maskOf(codes);
  return JSON.parse(withoutKeys, (_, value: unknown) =>
    typeof value === 'string' ? mask(value) : value,
  ) as Study;
}
