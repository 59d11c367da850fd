import express, { type Express, type RequestHandler, type Router } from 'express';
import { Refusal } from '../core/refusal.ts';
import { createResearcherAuth } from './admin/auth.ts';
import { serveAsset } from './http/bundles.ts';
import { errorHandler } from './http/errors.ts';
import { bundleTags, sendPage } from './http/page.ts';
import { mountRoute } from './http/route.ts';
import { dataHeaders, pageHeaders } from './http/security.ts';
import type { Lab } from '../lab/lab.ts';
import { participantPage } from './participant/page.ts';
import { apiRoutes } from './routes.ts';

export interface AppOptions {
  secret: string;
  /** Empty, or with a slash at the start and none at the end. */
  basePath: string;
  trustProxy?: string;
}

const dashboardPage: RequestHandler = (request, response) =>
  sendPage(request, response, {
    title: 'Hanoi Lab',
    head: bundleTags('dashboard', ''),
    body: '<noscript>The dashboard needs JavaScript.</noscript>',
  });

/** The pages link relatively, which a final slash would throw off. */
const dropFinalSlash: RequestHandler = (request, response, next) => {
  if (!request.path.endsWith('/')) return next();
  const name = request.path.split('/').at(-2) ?? '';
  response.redirect(308, `../${name}${request.url.slice(request.path.length)}`);
};

const notFound: RequestHandler = (request, response) => {
  if (request.path.includes('/api/') || request.accepts('json', 'html') !== 'html') {
    throw new Refusal('not_found', 'There is nothing at this address.');
  }
  const body =
    '<main><h1>Nothing here</h1><p>Please check that you have the whole link.</p></main>';
  sendPage(request, response.status(404), { title: 'Not found', body });
};

function mountApi(router: Router, lab: Lab, secret: string): void {
  const auth = createResearcherAuth(secret);
  const routes = apiRoutes(lab, auth);
  for (const route of routes.filter(({ access }) => access !== 'researcher'))
    mountRoute(router, route);
  // On the whole prefix, so that a stranger cannot even learn which routes exist.
  router.use('/api/admin', auth.guard);
  for (const route of routes.filter(({ access }) => access === 'researcher'))
    mountRoute(router, route);
}

export function createApp(lab: Lab, { secret, basePath, trustProxy }: AppOptions): Express {
  const app = express().disable('x-powered-by').disable('etag');
  if (trustProxy !== undefined)
    app.set('trust proxy', /^\d+$/.test(trustProxy) ? Number(trustProxy) : trustProxy);
  app.use(dataHeaders);

  const router = basePath === '' ? app.router : express.Router();
  mountApi(router, lab, secret);
  router.get('/assets/:bundle/:file', serveAsset);
  router.get('/s/:study', dropFinalSlash, participantPage(lab));
  router.get('/admin', dropFinalSlash, pageHeaders({ inlineStyles: true }), dashboardPage);
  router.get('/', (_request, response) => response.redirect(`${basePath}/admin`));
  if (basePath !== '') app.use(basePath, router);

  return app.use(notFound, errorHandler(lab));
}
