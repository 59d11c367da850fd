// The researcher's routes take a secret as a bearer token, or a sign-in as a cookie.
import { parse as parseCookies } from 'cookie';
import type { CookieOptions, Request, RequestHandler, Response } from 'express';
import { z } from 'zod';
import { Refusal } from '../../core/api/errors.ts';
import type { Researcher } from '../../core/api/members.ts';
import type { Lab } from '../../lab/lab.ts';
import { createSignIns, SIGN_IN_MS } from '../../lab/sign-ins.ts';
import { bearerOf, route, type Route } from '../http/route.ts';
import { createThrottle } from '../http/throttle.ts';

export const SIGN_IN_COOKIE = 'hanoi_lab_sign_in';
const WRONG_GUESSES_PER_MINUTE = 20;

export interface ResearcherAuth {
  guard: RequestHandler;
  /** Who made a request that has passed the guard. */
  researcherOf: (request: Request) => Researcher;
  routes: Route[];
}

/** SameSite does not tell ports or subdomains apart, but no other origin can add a header. */
function refuseCrossSite(request: Request): void {
  const site = request.get('Sec-Fetch-Site') ?? 'same-origin';
  const mayChange = request.method === 'GET' || request.get('X-Requested-With') === 'hanoi-lab';
  if (mayChange && (site === 'same-origin' || site === 'none')) return;
  throw new Refusal(
    'forbidden',
    'The sign-in works only from the dashboard, with the header "X-Requested-With: hanoi-lab".',
  );
}

const signInOf = (request: Request): string =>
  parseCookies(request.headers.cookie ?? '')[SIGN_IN_COOKIE] ?? '';

const cookieOptions = (request: Request): CookieOptions => ({
  httpOnly: true,
  sameSite: 'strict',
  secure: request.secure,
  // Left empty, the browser scopes the cookie by the address that it used, even behind a proxy.
  path: '',
});

const notSignedIn = (): Refusal =>
  new Refusal('unauthorized', 'Sign in, or send the header "Authorization: Bearer TOKEN".');

export function createResearcherAuth(lab: Lab, secret: string): ResearcherAuth {
  const signIns = createSignIns(lab, secret);
  const guesses = createThrottle(WRONG_GUESSES_PER_MINUTE, 'wrong secrets');
  const researchers = new WeakMap<Request, Researcher>();

  async function bySecret(
    given: string,
    request: Request,
    response: Response,
  ): Promise<Researcher> {
    await guesses.check(request, response);
    const researcher = signIns.bySecret(given);
    if (researcher) return researcher;
    await guesses.count(request);
    throw new Refusal('unauthorized', "That is not the researcher's secret.");
  }

  function byCookie(request: Request): Researcher {
    const researcher = signIns.byToken(signInOf(request));
    if (!researcher) throw notSignedIn();
    refuseCrossSite(request);
    return researcher;
  }

  const guard: RequestHandler = async (request, response, next) => {
    const bearer = bearerOf(request);
    researchers.set(
      request,
      bearer === null ? byCookie(request) : await bySecret(bearer, request, response),
    );
    next();
  };

  function researcherOf(request: Request): Researcher {
    const researcher = researchers.get(request);
    if (!researcher) throw notSignedIn();
    return researcher;
  }

  const signIn = route({
    method: 'post',
    path: '/api/admin/sign-in',
    summary: "Exchange the lab's secret, or a member's, for a cookie that lasts twelve hours.",
    access: 'anyone',
    body: z.object({ token: z.string() }),
    returns: '`{}`, and the cookie.',
    errors: ['unauthorized', 'rate_limited'],
    async handle({ request, response, readBody }) {
      const cookie = signIns.open(await bySecret((await readBody()).token, request, response));
      response.cookie(SIGN_IN_COOKIE, cookie, { ...cookieOptions(request), maxAge: SIGN_IN_MS });
      return {};
    },
  });

  const signOut = route({
    method: 'post',
    path: '/api/admin/sign-out',
    summary: 'End the sign-in, on the server too.',
    access: 'viewer',
    returns: '`{}`.',
    handle({ request, response }) {
      signIns.close(signInOf(request));
      response.clearCookie(SIGN_IN_COOKIE, cookieOptions(request));
      return {};
    },
  });

  return { guard, researcherOf, routes: [signIn, signOut] };
}
