// Reading a request's body, within the stated limits.
import express, { type Request, type RequestHandler, type Response } from 'express';
import { LIMITS } from '../../core/limits.ts';
import { Refusal, invalidField } from '../../core/api/errors.ts';

// Any content type will do: no route relies on it to stop requests from other sites.
const anyType = (): boolean => true;
const parseJson = express.json({ limit: LIMITS.bodyBytes, type: anyType });

function parse(
  parser: RequestHandler,
  limit: number,
  request: Request,
  response: Response,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    void parser(request, response, (error?: unknown) => {
      // The parser's own messages quote the body, which must stay out of replies and logs.
      if (!error) resolve(request.body);
      else if ((error as { status?: number }).status === 413)
        reject(new Refusal('too_large', `The body is over the limit of ${limit} bytes.`));
      else
        reject(
          new Refusal(
            'invalid_request',
            'The body cannot be read. Send a whole JSON object, in UTF-8.',
          ),
        );
    });
  });
}

/** `path` leads to `value`. It is one array for the whole walk, as every upload comes through here. */
function checkBounds(value: unknown, path: PropertyKey[], maxLength: number): void {
  if (typeof value === 'string' && value.length > maxLength) {
    throw invalidField('body', path, `longer than the limit of ${maxLength} characters`);
  }
  if (typeof value !== 'object' || value === null) return;
  if (path.length >= LIMITS.nesting)
    throw invalidField('body', path, `nested deeper than the limit of ${LIMITS.nesting} levels`);
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    checkBounds(key, path, maxLength);
    path.push(key);
    checkBounds((value as Record<PropertyKey, unknown>)[key], path, maxLength);
    path.pop();
  }
}

export async function readJson(
  request: Request,
  response: Response,
  maxFieldLength: number,
): Promise<unknown> {
  const body = await parse(parseJson, LIMITS.bodyBytes, request, response);
  checkBounds(body, [], maxFieldLength);
  return body;
}

export async function readBytes(
  request: Request,
  response: Response,
  limit: number,
): Promise<Uint8Array> {
  const body = await parse(express.raw({ limit, type: anyType }), limit, request, response);
  return body instanceof Uint8Array ? body : new Uint8Array();
}
