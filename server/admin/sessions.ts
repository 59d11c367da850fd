import { z } from 'zod';
import { SESSION_FILTERS, SESSION_SORTS } from '../../core/api/sessions.ts';
import { removeSession } from '../../lab/deletion.ts';
import type { Lab } from '../../lab/lab.ts';
import {
  describeSession,
  excludeSession,
  makeReentryLink,
  searchSessions,
} from '../../lab/sessions.ts';
import { route, type Route } from '../http/route.ts';
import { kindQuery, STUDY_PATH } from './studies.ts';

const SESSION_PATH = '/api/admin/sessions/:session';
const MAX_REASON_LENGTH = 500;

const listQuery = kindQuery.extend({
  search: z
    .string()
    .trim()
    .default('')
    .describe("Part of a code, a label, a recruiter's ID, a condition or a reason for exclusion."),
  filter: z.enum(SESSION_FILTERS).optional(),
  sort: z.enum(SESSION_SORTS).default('started'),
  order: z.enum(['ascending', 'descending']).default('descending'),
  page: z.coerce.number().int().min(1).default(1).describe('One past the end gives the last.'),
});

const exclusionBody = z.object({
  reason: z.string().trim().min(1).max(MAX_REASON_LENGTH).nullable().describe('Null includes it.'),
});

export const sessionRoutes = (lab: Lab): Route[] => [
  route({
    method: 'get',
    path: `${STUDY_PATH}/sessions`,
    summary: "Search a study's sessions, a page at a time, with their scores and quality flags.",
    access: 'viewer',
    query: listQuery,
    returns: '`{ sessions, total, page, page_size, unscored }`.',
    errors: ['not_found'],
    handle: ({ param, isViewer, query: { filter = null, order, ...rest } }) =>
      searchSessions(lab, param('study'), {
        ...rest,
        filter,
        descending: order === 'descending',
        masked: isViewer,
      }),
  }),
  route({
    method: 'get',
    path: SESSION_PATH,
    summary: 'Read a session, with its planned trials and its events.',
    access: 'viewer',
    returns: '`{ session, stage, other_visits, design }`.',
    errors: ['not_found'],
    handle: ({ param, isViewer }) => describeSession(lab, param('session'), { masked: isViewer }),
  }),
  route({
    method: 'put',
    path: `${SESSION_PATH}/exclusion`,
    summary:
      'Exclude a session from summaries and free its place, or include it again. It covers all visits.',
    access: 'editor',
    body: exclusionBody,
    returns: '`{ reason }`.',
    errors: ['not_found'],
    async handle({ param, readBody, log }) {
      const { reason } = await readBody();
      await excludeSession(lab, param('session'), reason);
      await log(reason === null ? 'included a session again' : 'excluded a session');
      return { reason };
    },
  }),
  route({
    method: 'post',
    path: `${SESSION_PATH}/reentry`,
    summary: 'Make a link with which one other browser can take the session over, once.',
    access: 'editor',
    returns: "`{ link }`, a path under the server's address.",
    errors: ['not_found'],
    async handle({ param, log }) {
      const link = await makeReentryLink(lab, param('session'));
      await log('granted re-entry');
      return { link };
    },
  }),
  route({
    method: 'delete',
    path: SESSION_PATH,
    summary: "Delete a session for good, with the person's other visits.",
    access: 'editor',
    returns: '`{}`.',
    errors: ['not_found'],
    async handle({ param, log }) {
      await removeSession(lab, param('session'));
      await log('deleted a session');
      return {};
    },
  }),
];
