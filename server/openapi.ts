// The OpenAPI description, made from the same schemas that validate the requests.
import { z } from 'zod';
import { ERROR_STATUS, type ErrorCode } from '../core/api/errors.ts';
import { SIGN_IN_COOKIE } from './admin/auth.ts';
import { route, type Route } from './http/route.ts';
import { VERSION } from '../lab/package-files.ts';

const RESEARCHER = {
  security: [{ researcherSecret: [] }, { signIn: [] }],
  errors: ['unauthorized', 'forbidden', 'rate_limited'] satisfies ErrorCode[],
};
const ACCESS: Record<Route['access'], { security: object[]; errors: ErrorCode[] }> = {
  anyone: { security: [], errors: [] },
  session: { security: [{ sessionKey: [] }], errors: ['unauthorized'] },
  viewer: RESEARCHER,
  editor: RESEARCHER,
  owner: RESEARCHER,
};

function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: 'input' });
  return described;
}

function parametersOf({ path, query }: Route): object[] {
  const inPath = Array.from(path.matchAll(/:(\w+)/g), ([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function responsesOf({
  method,
  path,
  access,
  query,
  body,
  upload,
  returns,
  errors = [],
}: Route): object {
  const codes = new Set([...ACCESS[access].errors, ...errors]);
  if (query ?? body ?? upload) codes.add('invalid_request');
  if (body ?? upload) codes.add('too_large');
  if (path.includes(':') && access !== 'session') codes.add('not_found');
  if (method !== 'get') codes.add('storage_unavailable');
  const content = { 'application/json': { schema: { $ref: '#/components/schemas/Error' } } };
  const refusals = [...codes].map((code): [number, object] => {
    const sharing = [...codes].filter((other) => ERROR_STATUS[other] === ERROR_STATUS[code]);
    return [ERROR_STATUS[code], { description: sharing.join(', '), content }];
  });
  return { 200: { description: returns }, ...Object.fromEntries(refusals) };
}

function requestBodyOf({ body, upload }: Route): object | undefined {
  if (body)
    return { required: true, content: { 'application/json': { schema: jsonSchemaOf(body) } } };
  return upload && { required: true, content: { 'application/octet-stream': {} } };
}

function describeApi(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const described of routes) {
    (paths[described.path.replace(/:(\w+)/g, '{$1}')] ??= {})[described.method] = {
      summary: described.summary,
      security: ACCESS[described.access].security,
      'x-access': described.access,
      parameters: parametersOf(described),
      requestBody: requestBodyOf(described),
      responses: responsesOf(described),
    };
  }
  const error = z.looseObject({ code: z.enum(Object.keys(ERROR_STATUS)), message: z.string() });
  return {
    openapi: '3.1.0',
    info: { title: 'Hanoi Lab', version: VERSION },
    servers: [
      { url: '..', description: 'The server that gives this description at api/openapi.json.' },
    ],
    paths,
    components: {
      schemas: { Error: jsonSchemaOf(error) },
      securitySchemes: {
        sessionKey: {
          type: 'http',
          scheme: 'bearer',
          description: 'The key that started the session.',
        },
        researcherSecret: {
          type: 'http',
          scheme: 'bearer',
          description: "The researcher's secret.",
        },
        signIn: {
          type: 'apiKey',
          in: 'cookie',
          name: SIGN_IN_COOKIE,
          description: 'Except with GET, add the header "X-Requested-With: hanoi-lab".',
        },
      },
    },
  };
}

export function openApiRoute(routes: readonly Route[]): Route {
  let description: object | undefined;
  return route({
    method: 'get',
    path: '/api/openapi.json',
    summary: 'Describe this API.',
    access: 'anyone',
    returns: 'An OpenAPI 3.1 document.',
    handle: () => (description ??= describeApi(routes)),
  });
}
