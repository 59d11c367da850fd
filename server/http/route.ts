// A route is data: the same schemas validate its requests and describe it in OpenAPI.
import type { Request, Response, Router } from 'express';
import type { z } from 'zod';
import { LIMITS } from '../../core/limits.ts';
import { validate, type ErrorCode } from '../../core/api/errors.ts';
import { readJson } from './body.ts';

export interface Call<Query = unknown, Body = unknown> {
  request: Request;
  response: Response;
  /** A `:name` of the path. */
  param: (name: string) => string;
  query: Query;
  /** Reads and validates the body. */
  readBody: () => Promise<Body>;
}

export interface Route<Query = unknown, Body = unknown> {
  method: 'get' | 'post' | 'put' | 'delete';
  path: string;
  summary: string;
  /** `researcher` routes are mounted behind the sign-in. A `session` route checks its key itself. */
  access: 'anyone' | 'session' | 'researcher';
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** Set for a body that is a file, which the handler reads with `readBytes`. */
  upload?: true;
  /** What a success holds, in a sentence. */
  returns: string;
  /** The refusals that are particular to this route. */
  errors?: ErrorCode[];
  /** Returns the JSON reply, or nothing if it has written the response itself. */
  handle(this: void, call: Call<Query, Body>): unknown;
}

/** Ties the types of a handler's query and body to the route's schemas. */
export function route<Query, Body>(definition: Route<Query, Body>): Route {
  return definition;
}

export function bearerOf(request: Request): string | null {
  return /^Bearer +(\S.*)$/i.exec(request.headers.authorization ?? '')?.[1] ?? null;
}

export function sendJson(response: Response, status: number, value: unknown): void {
  const body = JSON.stringify(value);
  response.writeHead(status, {
    'Content-Type': 'application/json; charset=utf-8',
    'Content-Length': Buffer.byteLength(body),
  });
  response.end(body);
}

export function mountRoute(
  router: Router,
  { method, path, access, query, body, handle }: Route,
): void {
  // A researcher's field can hold a whole study file.
  const maxFieldLength = access === 'researcher' ? LIMITS.bodyBytes : LIMITS.fieldLength;
  router[method](path, async (request, response) => {
    const reply: unknown = await handle({
      request,
      response,
      param: (name) => String(request.params[name]),
      query: query && validate(query, request.query, 'query'),
      readBody: async () =>
        body && validate(body, await readJson(request, response, maxFieldLength), 'body'),
    });
    if (reply !== undefined) sendJson(response, 200, reply);
  });
}
