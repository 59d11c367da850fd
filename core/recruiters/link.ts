// Reading a participant's link. The page and the server share this, so both ask for an ID alike.

export type LinkParams = Record<string, string>;

/** Link parameters of our own. */
export const PREVIEW_PARAM = 'preview';
export const PREVIEW_CONDITION_PARAM = 'condition';
export const REENTRY_PARAM = 'reentry';

// Recruiters write placeholders as {{%ID%}}, %ID%, ${e://Field/ID}, [ID] or <ID>.
const PLACEHOLDER = /[{}]|^%.*%$|^\[.*\]$|^<.*>$/;

/** Null when the ID is missing, or is a placeholder that the recruiter did not fill in. */
export function recruiterIdIn(params: LinkParams, idParam: string | null): string | null {
  const id =
    idParam !== null && Object.hasOwn(params, idParam) ? params[idParam]?.trim() : undefined;
  return id && !PLACEHOLDER.test(id) ? id : null;
}

/** MTurk shows the page to workers who have not accepted the task yet. */
export function isUnacceptedTask(params: LinkParams): boolean {
  return params.assignmentId === 'ASSIGNMENT_ID_NOT_AVAILABLE';
}
