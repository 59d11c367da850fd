// The researcher's routes take the lab's secret as a bearer token, or a sign-in as a cookie.
import { parse as parseCookies } from 'cookie';
import type { CookieOptions, Request, RequestHandler, Response } from 'express';
import { z } from 'zod';
import { Refusal } from '../../core/api/errors.ts';
import { createSignIns, SIGN_IN_MS } from '../../lab/sign-ins.ts';
import { bearerOf, route, type Route } from '../http/route.ts';
import { createThrottle } from '../http/throttle.ts';

export const SIGN_IN_COOKIE = 'hanoi_lab_sign_in';
const WRONG_GUESSES_PER_MINUTE = 20;

export interface ResearcherAuth {
  guard: RequestHandler;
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

export function createResearcherAuth(secret: string): ResearcherAuth {
  const signIns = createSignIns(secret);
  const guesses = createThrottle(WRONG_GUESSES_PER_MINUTE, 'wrong secrets');

  async function checkSecret(given: string, request: Request, response: Response): Promise<void> {
    await guesses.check(request, response);
    if (signIns.isSecret(given)) return;
    await guesses.count(request);
    throw new Refusal('unauthorized', "That is not the researcher's secret.");
  }

  const guard: RequestHandler = async (request, response, next) => {
    const bearer = bearerOf(request);
    if (bearer !== null) await checkSecret(bearer, request, response);
    else if (signIns.isOpen(signInOf(request))) refuseCrossSite(request);
    else
      throw new Refusal(
        'unauthorized',
        'Sign in, or send the header "Authorization: Bearer TOKEN".',
      );
    next();
  };

  const signIn = route({
    method: 'post',
    path: '/api/admin/sign-in',
    summary: "Exchange the researcher's secret for a cookie that lasts twelve hours.",
    access: 'anyone',
    body: z.object({ token: z.string() }),
    returns: '`{}`, and the cookie.',
    errors: ['unauthorized', 'rate_limited'],
    async handle({ request, response, readBody }) {
      await checkSecret((await readBody()).token, request, response);
      const cookie = signIns.open();
      response.cookie(SIGN_IN_COOKIE, cookie, { ...cookieOptions(request), maxAge: SIGN_IN_MS });
      return {};
    },
  });

  const signOut = route({
    method: 'post',
    path: '/api/admin/sign-out',
    summary: 'End the sign-in, on the server too.',
    access: 'researcher',
    returns: '`{}`.',
    handle({ request, response }) {
      signIns.close(signInOf(request));
      response.clearCookie(SIGN_IN_COOKIE, cookieOptions(request));
      return {};
    },
  });

  return { guard, routes: [signIn, signOut] };
}
