// Reading a participant's link. The page and the server share this, so both ask for an ID alike.
import { comparableId, idFrom } from './ids.ts';

export type LinkParams = Record<string, string>;

/** Link parameters of our own. */
export const PREVIEW_PARAM = 'preview';
export const PREVIEW_CONDITION_PARAM = 'condition';
export const REENTRY_PARAM = 'reentry';
export const PREVIEW_VISIT_PARAM = 'visit';
/** Of a personal link, which brings someone without an ID back for their next visit. */
export const RETURN_PARAM = 'return';

/** A query's pairs, also where `&` was left as `&amp;`, or the ID was added after a second `?`. */
function pairsOf(query: string, idParam: string | null): [string, string][] {
  const mended = query.replaceAll('&amp;', '&');
  return [
    ...new URLSearchParams(idParam ? mended.replaceAll(`?${idParam}=`, `&${idParam}=`) : mended),
  ];
}

/**
 * The parameters of a link's query. Of those that repeat, one that is filled in counts. The ID's
 * name may be in any case, and a link with two different IDs has none.
 */
export function parseLink(query: string, idParam: string | null): LinkParams {
  const pairs = pairsOf(query, idParam);
  const filled = pairs.filter(([, value]) => idFrom(value) !== null);
  const params = Object.fromEntries([...pairs, ...filled]);
  if (idParam === null) return params;

  const inAnyCase = filled.filter(([name]) => name.toLowerCase() === idParam.toLowerCase());
  const exact = inAnyCase.filter(([name]) => name === idParam);
  const [id, ...repeats] = (exact.length > 0 ? exact : inAnyCase).map(([, value]) => value);
  if (id === undefined) return params;
  const agree = repeats.every((other) => comparableId(other) === comparableId(id));
  return { ...params, [idParam]: agree ? id : '' };
}

/** Null when the ID is missing, or is a placeholder that the recruiter did not fill in. */
export function recruiterIdIn(params: LinkParams, idParam: string | null): string | null {
  return idParam !== null && Object.hasOwn(params, idParam) ? idFrom(params[idParam] ?? '') : null;
}

/**
 * Whether two links of one person are for separately paid submissions, as the waves of a Prolific
 * study are. `names` are the parameters that tell; one that either link lacks tells nothing.
 */
export function isOtherSubmission(
  one: LinkParams,
  other: LinkParams,
  names: readonly string[],
): boolean {
  return names.some((name) => {
    const [first, second] = [recruiterIdIn(one, name), recruiterIdIn(other, name)];
    return first !== null && second !== null && comparableId(first) !== comparableId(second);
  });
}

/** The link parameter of a study's `assign_by`, and the names of its conditions. */
export interface Groups {
  param: string;
  names: string[];
}

/** The condition that the link names, in any case. Null if it names none. */
export function groupIn(params: LinkParams, { param, names }: Groups): string | null {
  const plain = (text: string): string => text.normalize().trim().toLowerCase();
  const pairs = Object.entries(params);
  const [, given = ''] =
    pairs.find(([name]) => name === param) ??
    pairs.find(([name]) => plain(name) === plain(param)) ??
    [];
  return names.includes(given)
    ? given
    : (names.find((name) => plain(name) === plain(given)) ?? null);
}

/** MTurk shows the page to workers who have not accepted the task yet. */
export function isUnacceptedTask(params: LinkParams): boolean {
  return params.assignmentId === 'ASSIGNMENT_ID_NOT_AVAILABLE';
}
