// The researcher proves who they are with the secret itself, or with the cookie that it buys.
import { parse as parseCookies } from 'cookie';
import type { CookieOptions, Request, RequestHandler, Response } from 'express';
import { z } from 'zod';
import { Refusal } from '../../core/api/errors.ts';
import { hashSecret, newSecret, matchesHash } from '../../db/secrets.ts';
import { bearerOf, route, type Route } from '../http/route.ts';
import { createThrottle } from '../http/throttle.ts';

export const SIGN_IN_COOKIE = 'hanoi_lab_sign_in';
const SIGN_IN_MS = 12 * 3600 * 1000;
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

export function createResearcherAuth(secret: string): ResearcherAuth {
  const secretHash = hashSecret(secret);
  const guesses = createThrottle(WRONG_GUESSES_PER_MINUTE, 'wrong secrets');
  // In memory only: a restart, and so a change of the secret, signs everyone out.
  const expiries = new Map<string, number>();

  const signInOf = (request: Request): string =>
    hashSecret(parseCookies(request.headers.cookie ?? '')[SIGN_IN_COOKIE] ?? '').toString('hex');
  const cookieOptions = (request: Request): CookieOptions => ({
    httpOnly: true,
    sameSite: 'strict',
    secure: request.secure,
    // Without a path, the browser takes the folder of the address as it saw it, whatever a proxy did.
    path: '',
  });

  async function checkSecret(given: string, request: Request, response: Response): Promise<void> {
    await guesses.check(request, response);
    if (matchesHash(given, secretHash)) return;
    await guesses.count(request);
    throw new Refusal('unauthorized', "That is not the researcher's secret.");
  }

  const guard: RequestHandler = async (request, response, next) => {
    const bearer = bearerOf(request);
    if (bearer !== null) await checkSecret(bearer, request, response);
    else if ((expiries.get(signInOf(request)) ?? 0) > Date.now()) refuseCrossSite(request);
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
      const cookie = newSecret();
      expiries.set(hashSecret(cookie).toString('hex'), Date.now() + SIGN_IN_MS);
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
      expiries.delete(signInOf(request));
      response.clearCookie(SIGN_IN_COOKIE, cookieOptions(request));
      return {};
    },
  });

  return { guard, routes: [signIn, signOut] };
}
