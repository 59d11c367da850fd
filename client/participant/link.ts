// The page's own address: whom it names, and changing it for the next load.
import type { StudyEntry } from '../../core/api/participant.ts';
import { LIMITS } from '../../core/limits.ts';
import {
  parseLink,
  PREVIEW_CONDITION_PARAM,
  PREVIEW_PARAM,
  PREVIEW_VISIT_PARAM,
  recruiterIdIn,
  REENTRY_PARAM,
  RETURN_PARAM,
  type LinkParams,
} from '../../core/recruiters/link.ts';
import { cutToFit } from './api.ts';
import {
  identityOfId,
  identityOfToken,
  savedEnrolment,
  setTabIdentity,
  tabIdentity,
  type Enrolment,
} from './storage.ts';

export function linkParams({ id_param }: StudyEntry): LinkParams {
  // This leaves room for a typed ID.
  const entries = Object.entries(parseLink(location.search, id_param))
    .slice(0, LIMITS.linkParameters - 1)
    .map(([name, value]) => [cutToFit(name), cutToFit(value)] as const);
  return Object.fromEntries(entries);
}

/** Changes the tab's address, so that a reload reads the new one. Null takes a parameter out. */
export function editLink({ id_param }: StudyEntry, changes: Record<string, string | null>): void {
  const query = new URLSearchParams(parseLink(location.search, id_param));
  for (const [name, value] of Object.entries(changes)) {
    for (const written of new Set(query.keys()))
      if (written.toLowerCase() === name.toLowerCase()) query.delete(written);
    if (value !== null) query.set(name, value);
  }
  const address = new URL(location.href);
  address.search = query.toString();
  history.replaceState(history.state, '', address);
}

/** Never resolves, so nothing else is shown while the page goes. */
export function reloadPage(): Promise<never> {
  location.reload();
  return new Promise(() => {});
}

/** Leaves nothing in this tab that would open a session without its ID being given. */
export function forgetWhoWasHere(study: StudyEntry): void {
  const { id_param, groups } = study;
  editLink(study, { [id_param ?? '']: null, [groups?.param ?? '']: null, [REENTRY_PARAM]: null });
  setTabIdentity(null);
}

export const isPreview = (params: LinkParams): boolean => PREVIEW_PARAM in params;

/** How the browser came to this page. */
export function navigationType(): NavigationTimingType | undefined {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return arrival?.type;
}

export function idIn(params: LinkParams, { id_param }: StudyEntry): string | null {
  const id = recruiterIdIn(params, id_param);
  return id && id.length <= LIMITS.recruiterIdLength ? id : null;
}

/** Null if the study needs an ID and the link has none. */
export function identityOf(params: LinkParams, study: StudyEntry): string | null {
  const { id_param, version, has_visits } = study;
  const { [PREVIEW_VISIT_PARAM]: visit = '', [RETURN_PARAM]: token } = has_visits ? params : {};
  if (isPreview(params))
    return `preview:${version}:${params[PREVIEW_CONDITION_PARAM] ?? ''}${visit}`;
  if (REENTRY_PARAM in params) return `reentry:${params[REENTRY_PARAM]}`;
  if (id_param === null) return token === undefined ? identityOfId(null) : identityOfToken(token);
  const id = idIn(params, study);
  return id && identityOfId(id);
}

/** A typed ID lasts through a reload. Opening the link asks again, as someone else may be there. */
export function enrolmentToResume(params: LinkParams, study: StudyEntry): Enrolment | null {
  const typed = navigationType() === 'navigate' ? null : tabIdentity();
  return savedEnrolment(identityOf(params, study) ?? typed);
}
