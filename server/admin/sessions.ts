import { z } from 'zod';
import { REENTRY_PARAM } from '../../core/recruiters/link.ts';
import { Refusal } from '../../core/api/errors.ts';
import type { StoredSession } from '../../core/session.ts';
import type { Study } from '../../core/study/study.ts';
import type { Stage } from '../../db/admin/stage.ts';
import { deleteSession } from '../../db/deletion.ts';
import { grantReentry, setExclusion } from '../../db/sessions.ts';
import { requireStoredSession } from '../../db/session-reader.ts';
import { requireStudy } from '../../db/studies.ts';
import { route, type Call, type Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { activeSince } from './cohort.ts';
import type { JobBoard } from './job-board.ts';

const SESSION_PATH = '/api/admin/sessions/:session';
const MAX_REASON_LENGTH = 500;

/** The record itself. The dashboard scores it with the one scorer, which spares the server. */
export interface SessionReply {
  session: StoredSession;
  stage: Stage;
  /** The version that the session ran. Null for a session from a log. */
  design: Study | null;
}

function replyOf(lab: Lab, session: StoredSession): SessionReply {
  const study = requireStudy(lab.db, session.study);
  const design = session.version === null ? null : lab.design(study, session.version);
  const isIdle = session.status === 'playing' && session.last_seen_at < activeSince(lab, study);
  return {
    session,
    stage: isIdle ? 'dropped_out' : session.status,
    design,
  };
}

function reentryLink({ db }: Lab, session: StoredSession): string {
  if (session.logged || session.status === 'withdrawn') {
    throw new Refusal(
      'invalid_request',
      'Only a session that was played here, and not withdrawn from, can be re-entered.',
    );
  }
  return `/s/${session.study}?${REENTRY_PARAM}=${grantReentry(db, session.id)}`;
}

export function sessionRoutes(lab: Lab, board: JobBoard): Route[] {
  const { db } = lab;
  const sessionOf = ({ param }: Pick<Call, 'param'>): StoredSession =>
    requireStoredSession(db, param('session'));
  return [
    route({
      method: 'get',
      path: SESSION_PATH,
      summary: 'Read a session, with its planned trials and its events.',
      access: 'researcher',
      returns: '`{ session, stage, design }`.',
      errors: ['not_found'],
      handle: (call) => replyOf(lab, sessionOf(call)),
    }),
    route({
      method: 'put',
      path: `${SESSION_PATH}/exclusion`,
      summary: 'Exclude a session from summaries and free its place, or include it again.',
      access: 'researcher',
      body: z.object({
        reason: z
          .string()
          .trim()
          .min(1)
          .max(MAX_REASON_LENGTH)
          .nullable()
          .describe('Null includes it.'),
      }),
      returns: '`{ reason }`.',
      errors: ['not_found'],
      async handle(call) {
        const { reason } = await call.readBody();
        await lab.write(() => setExclusion(db, sessionOf(call).id, reason));
        return { reason };
      },
    }),
    route({
      method: 'post',
      path: `${SESSION_PATH}/reentry`,
      summary: 'Make a link with which one other browser can take the session over, once.',
      access: 'researcher',
      returns: "`{ link }`, a path under the server's address.",
      errors: ['not_found'],
      handle: async (call) => ({ link: await lab.write(() => reentryLink(lab, sessionOf(call))) }),
    }),
    route({
      method: 'delete',
      path: SESSION_PATH,
      summary: 'Delete a session for good.',
      access: 'researcher',
      returns: '`{}`.',
      errors: ['not_found'],
      async handle(call) {
        await lab.write(() => deleteSession(db, sessionOf(call).id));
        board.forgetResults();
        await lab.scrub();
        return {};
      },
    }),
  ];
}
