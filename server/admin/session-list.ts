import { setImmediate as letOthersIn } from 'node:timers/promises';
import { z } from 'zod';
import { staleSessions } from '../../db/admin/digests.ts';
import {
  countMatches,
  dependsOnScores,
  pageOfSessions,
  SESSION_FILTERS,
  SESSION_SORTS,
  type ListedSession,
  type SessionSearch,
} from '../../db/admin/session-list.ts';
import { requireStudy } from '../../db/studies.ts';
import { route, type Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { cohortOf, kindQuery, STUDY_PATH } from './cohort.ts';
import { createDigester } from './digester.ts';

const PAGE_SIZE = 50;

export interface SessionsReply {
  sessions: ListedSession[];
  total: number;
  page: number;
  page_size: number;
  /** Sessions that are still being scored, and may change the page. Ask again until there are none. */
  unscored: number;
}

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

export function sessionListRoute(lab: Lab): Route {
  const { db } = lab;
  const digest = createDigester(lab);

  async function read(
    search: SessionSearch,
    wanted: number,
  ): Promise<Omit<SessionsReply, 'unscored'>> {
    const total = countMatches(db, search);
    await letOthersIn();
    const page = Math.max(1, Math.min(wanted, Math.ceil(total / PAGE_SIZE)));
    const sessions = pageOfSessions(db, search, {
      limit: PAGE_SIZE,
      offset: (page - 1) * PAGE_SIZE,
    });
    return { sessions, total, page, page_size: PAGE_SIZE };
  }

  return route({
    method: 'get',
    path: `${STUDY_PATH}/sessions`,
    summary: "Search a study's sessions, a page at a time, with their scores and quality flags.",
    access: 'researcher',
    query: listQuery,
    returns: '`{ sessions, total, page, page_size, unscored }`.',
    errors: ['not_found'],
    async handle({ param, query }): Promise<SessionsReply> {
      const search: SessionSearch = {
        ...cohortOf(lab, requireStudy(db, param('study')), query.kind),
        search: query.search,
        filter: query.filter ?? null,
        sort: query.sort,
        descending: query.order === 'descending',
      };
      if (dependsOnScores(search)) {
        const unscored = await digest(staleSessions(db, search));
        return { ...(await read(search, query.page)), unscored };
      }
      const found = await read(search, query.page);
      const stale = found.sessions.filter((one) => one.stale).map((one) => one.session);
      if (stale.length === 0) return { ...found, unscored: 0 };
      const unscored = await digest(stale);
      return { ...(await read(search, query.page)), unscored };
    },
  });
}
