import type { ResearcherAuth } from './admin/auth.ts';
import { adminRoutes } from './admin/routes.ts';
import type { Route } from './http/route.ts';
import type { Lab } from '../lab/lab.ts';
import { openApiRoute } from './openapi.ts';
import { eventsRoute } from './participant/events-route.ts';
import { completionRoute, startRoute, withdrawalRoute } from './participant/session-routes.ts';

/** The whole API. Routes are tried in order, so the busiest comes first. */
export function apiRoutes(lab: Lab, auth: ResearcherAuth): Route[] {
  const routes = [
    eventsRoute(lab),
    startRoute(lab),
    completionRoute(lab),
    withdrawalRoute(lab),
    ...auth.routes,
    ...adminRoutes(lab),
  ];
  return [...routes, openApiRoute(routes)];
}
