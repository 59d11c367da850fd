// Everything that the server answers, in the order in which it is tried.
import express, {
  type ErrorRequestHandler,
  type Express,
  type RequestHandler,
  type Router,
} from 'express';
import { ERROR_STATUS, Refusal } from '../core/api/errors.ts';
import { reportFailure } from '../lab/failures.ts';
import { createResearcherAuth } from './admin/auth.ts';
import { datasetRoutes } from './admin/datasets.ts';
import { paymentRoutes } from './admin/payments.ts';
import { memberRoutes } from './admin/members.ts';
import { permit } from './admin/permissions.ts';
import { sessionRoutes } from './admin/sessions.ts';
import { studyRoutes } from './admin/studies.ts';
import { studyFile, taskFrame } from './files.ts';
import { serveAsset, bundleTags, sendPage, pageHeaders } from './http/pages.ts';
import { isPublic, mountRoute, sendJson } from './http/route.ts';
import type { Lab } from '../lab/lab.ts';
import { openApiRoute } from './openapi.ts';
import { participantPage, participantRoutes } from './participant.ts';

export interface AppOptions {
  secret: string;
  /** Empty, or with a slash at the start and none at the end. */
  basePath: string;
  trustProxy?: string;
}

/** The headers that every reply needs. Only pages get the rest of helmet's. */
const dataHeaders: RequestHandler = (_request, response, next) => {
  response.setHeader('Content-Security-Policy', "default-src 'none'; frame-ancestors 'none'");
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Cache-Control', 'no-store');
  next();
};

const dashboardPage: RequestHandler = (request, response) =>
  sendPage(request, response, {
    title: 'Hanoi Lab',
    head: bundleTags('dashboard', ''),
    body: '<noscript>The dashboard needs JavaScript.</noscript>',
  });

/** The participant's page without a study, which the builder frames and sends one. */
const previewPage: RequestHandler = (request, response) =>
  sendPage(request, response, {
    title: 'Preview',
    head: bundleTags('participant', '../'),
    body: '',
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

function errorHandler(lab: Lab): ErrorRequestHandler {
  return (error: unknown, request, response, _next) => {
    // Nobody is left to tell, and the error may only be that their job was cancelled.
    if (request.socket.destroyed) return;
    const { code, message, details } = reportFailure(
      lab,
      error,
      `${request.method} ${request.path}`,
    );
    // A download that stops halfway must look broken, not short.
    if (response.headersSent) return void response.destroy();
    if (code === 'storage_unavailable') response.setHeader('Retry-After', '1');
    sendJson(response, ERROR_STATUS[code], { code, message, ...details });
  };
}

function mountApi(router: Router, lab: Lab, secret: string): void {
  const auth = createResearcherAuth(lab, secret);
  // Routes are tried in order, so the busiest come first.
  const described = [
    ...participantRoutes(lab),
    ...auth.routes,
    ...studyRoutes(lab),
    ...sessionRoutes(lab),
    ...paymentRoutes(lab),
    ...datasetRoutes(lab),
    ...memberRoutes(lab),
  ];
  const routes = [...described, openApiRoute(described)];
  for (const route of routes.filter(isPublic)) mountRoute(router, route);
  // On the whole prefix, so that a stranger cannot even learn which routes exist.
  router.use('/api/admin', auth.guard);
  for (const route of routes.filter((one) => !isPublic(one)))
    mountRoute(router, route, (request) => permit(lab, route, auth.researcherOf(request), request));
}

export function createApp(lab: Lab, { secret, basePath, trustProxy }: AppOptions): Express {
  const app = express().disable('x-powered-by').disable('etag');
  if (trustProxy !== undefined)
    app.set('trust proxy', /^\d+$/.test(trustProxy) ? Number(trustProxy) : trustProxy);
  app.use(dataHeaders);

  const router = basePath === '' ? app.router : express.Router();
  mountApi(router, lab, secret);
  router.get('/assets/:bundle/:file', serveAsset);
  router.get('/files/:name', studyFile(lab));
  router.get('/task-frame', taskFrame());
  router.get('/s/:study', dropFinalSlash, participantPage(lab));
  router.get('/admin', dropFinalSlash, pageHeaders({ inlineStyles: true }), dashboardPage);
  router.get('/admin/preview', dropFinalSlash, pageHeaders({ framedBy: ["'self'"] }), previewPage);
  router.get('/', (_request, response) => response.redirect(`${basePath}/admin`));
  if (basePath !== '') app.use(basePath, router);

  return app.use(notFound, errorHandler(lab));
}
