// A route is data: the same schemas validate its requests and describe it in OpenAPI.
import type { Request, Response, Router } from 'express';
import type { z } from 'zod';
import { LIMITS } from '../../core/limits.ts';
import { validate, type ErrorCode } from '../../core/api/errors.ts';
import type { Activity, Researcher, Role } from '../../core/api/members.ts';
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

/** What a researcher's route is told besides. */
export interface Caller {
  researcher: Researcher;
  /** Recruiter IDs, completion codes and re-entry links must be left out of the reply. */
  isViewer: boolean;
  /** Adds to the activity log. By default the entry is about the path's study and session. */
  log: (action: string, about?: Partial<Pick<Activity, 'study' | 'session'>>) => Promise<void>;
}

type Access = 'anyone' | 'session' | Role;

export interface Route<Query = unknown, Body = unknown, Who extends Access = Access> {
  method: 'get' | 'post' | 'put' | 'delete';
  path: string;
  summary: string;
  /** A role is the least that may use it, after signing in. A `session` route checks its key itself. */
  access: Who;
  /** Set if the path may name a study that does not exist yet. */
  makesStudy?: true;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** Set for a body that is a file, which the handler reads with `readBytes`. */
  upload?: true;
  /** What a success holds, in a sentence. */
  returns: string;
  /** The refusals that are particular to this route. */
  errors?: ErrorCode[];
  /** Returns the JSON reply, or nothing if it has written the response itself. */
  handle(this: void, call: Call<Query, Body> & (Who extends Role ? Caller : unknown)): unknown;
}

/** Ties the types of a handler's query and body to the route's schemas. */
export function route<Query, Body, Who extends Access>(definition: Route<Query, Body, Who>): Route {
  return definition as Route;
}

export const isPublic = ({ access }: Route): boolean => access === 'anyone' || access === 'session';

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

/** `permit` comes first, so that a refused caller learns nothing from a complaint about the query. */
export function mountRoute(
  router: Router,
  { method, path, query, body, handle }: Route,
  permit?: (request: Request) => Caller,
): void {
  // A researcher's field can hold a whole study file.
  const maxFieldLength = permit ? LIMITS.bodyBytes : LIMITS.fieldLength;
  router[method](path, async (request, response) => {
    const reply: unknown = await handle({
      ...permit?.(request),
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
