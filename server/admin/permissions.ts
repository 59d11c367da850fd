// What a signed-in researcher may do: a route's `access` names the least role, and its path the study.
import type { Request } from 'express';
import { Refusal } from '../../core/api/errors.ts';
import { hasRole, ROLES, type Researcher } from '../../core/api/members.ts';
import type { Lab } from '../../lab/lab.ts';
import { checkStudyIsGiven, logActivity, studyOfSession } from '../../lab/members.ts';
import type { Caller, Route } from '../http/route.ts';

export function checkRole(researcher: Researcher, access: Route['access']): void {
  const needed = ROLES.find((role) => role === access);
  if (needed === undefined) throw new Refusal('forbidden', 'This route states no permission.');
  if (hasRole(researcher, needed)) return;
  throw new Refusal(
    'forbidden',
    `This needs the role ${needed}, and yours is ${researcher.role}. An owner can change it.`,
  );
}

/** Throws unless the researcher may use the route. */
export function permit(lab: Lab, route: Route, researcher: Researcher, request: Request): Caller {
  checkRole(researcher, route.access);
  const named: Partial<Record<string, string>> = request.params as Record<string, string>;
  const { session = null, job } = named;
  const study =
    named.study ??
    (session === null ? null : studyOfSession(lab, session)) ??
    (job === undefined ? null : lab.tracker.studyOf(job));
  // A job may be making its study, or have deleted it.
  const mayBeNew = route.makesStudy === true || job !== undefined;
  if (study !== null) checkStudyIsGiven(lab, researcher, study, { mayBeNew });
  return {
    researcher,
    isViewer: researcher.role === 'viewer',
    log: (action, about) => logActivity(lab, researcher, { action, study, session, ...about }),
  };
}
