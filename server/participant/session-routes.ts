import { LIMITS } from '../../core/limits.ts';
import {
  startRequestSchema,
  type StartReply,
  type WithdrawalReply,
} from '../../core/api/participant.ts';
import type { Completion } from '../../core/recruiters/recruiter.ts';
import { completionFor } from '../../core/recruiters/recruiters.ts';
import { Refusal } from '../../core/refusal.ts';
import type { Session } from '../../core/session.ts';
import type { Study } from '../../core/study/study.ts';
import { eraseSession } from '../../db/deletion.ts';
import { hashSecret } from '../../db/secrets.ts';
import { requireStoredSession } from '../../db/session-reader.ts';
import { endSession, findSessionByKey } from '../../db/sessions.ts';
import { findStudy, type StudyRow } from '../../db/studies.ts';
import { route, type Route } from '../http/route.ts';
import { createThrottle } from '../http/throttle.ts';
import type { Lab } from '../../lab/lab.ts';
import { contentOf } from './content.ts';
import { ownSession, refuseIfErased } from './session-key.ts';
import { startSession } from './start-session.ts';

/** Unlike a researcher's error, this one does not name the other studies. */
function playableStudy(lab: Lab, id: string): StudyRow {
  const row = findStudy(lab.db, id);
  if (!row || row.version === null)
    throw new Refusal('not_found', 'There is no such study. Check the link.');
  return row;
}

function designOf(lab: Lab, session: Session): Study {
  return lab.design(playableStudy(lab, session.study), session.version);
}

function startReply(lab: Lab, code: string): StartReply {
  const stored = requireStoredSession(lab.db, code);
  refuseIfErased(stored);
  const { participant, recruiter_id, condition, acked, trials, status } = stored;
  return {
    session: code,
    participant,
    recruiter_id,
    condition,
    acked,
    trials,
    status,
    preview: stored.kind === 'preview',
    content: contentOf(designOf(lab, stored), condition),
    events: stored.events.slice(0, acked),
  };
}

export function startRoute(lab: Lab): Route {
  const newSessions = createThrottle(LIMITS.newSessionsPerMinute, 'new sessions');
  return route({
    method: 'post',
    path: '/api/studies/:study/sessions',
    summary: 'Start a session. The same key again gives the same session.',
    access: 'anyone',
    body: startRequestSchema,
    returns:
      '`{ session, participant, recruiter_id, condition, acked, trials, status, preview, content, events }`: the plan, the screens and the log so far.',
    errors: [
      'id_required',
      'consent_required',
      'unauthorized',
      'invalid_link',
      'study_paused',
      'study_closed',
      'study_full',
      'id_taken',
      'withdrawn',
      'session_gone',
      'rate_limited',
    ],
    async handle({ request, response, param, readBody }) {
      const { id } = playableStudy(lab, param('study'));
      const body = await readBody();
      const existing = findSessionByKey(lab.db, id, hashSecret(body.key));
      if (existing) return startReply(lab, existing.code);
      await newSessions.check(request, response);
      await newSessions.count(request);
      const { code } = await lab.write(() => startSession(lab, playableStudy(lab, id), body));
      return startReply(lab, code);
    },
  });
}

export function completionRoute(lab: Lab): Route {
  return route({
    method: 'get',
    path: '/api/sessions/:session/completion',
    summary: 'Get the way back to the recruiter, once the server has the whole, finished session.',
    access: 'session',
    returns: '`{ code, url, form }`, each of which may be null. A preview gets none of them.',
    errors: ['not_finished', 'withdrawn'],
    handle(call): Completion {
      const head = ownSession(lab.db, call);
      refuseIfErased(head);
      if (head.status !== 'finished')
        throw new Refusal('not_finished', 'The server does not have the whole, finished session.');
      const stored = requireStoredSession(lab.db, head.code);
      if (stored.kind === 'preview') return { code: null, url: null, form: null };
      const { recruiter_id: id, participant, params } = stored;
      return completionFor(designOf(lab, stored).recruiter, { id, participant, params });
    },
  });
}

export function withdrawalRoute(lab: Lab): Route {
  return route({
    method: 'post',
    path: '/api/sessions/:session/withdrawal',
    summary: 'Withdraw from the study. The study says whether that deletes the data.',
    access: 'session',
    returns: '`{ deleted }`.',
    async handle(call): Promise<WithdrawalReply> {
      const session = requireStoredSession(lab.db, ownSession(lab.db, call).code);
      const deleted = designOf(lab, session).withdrawal === 'delete-data';
      if (session.status === 'withdrawn') return { deleted };
      await lab.write(() => {
        endSession(lab.db, session.id, 'withdrawn');
        if (deleted) eraseSession(lab.db, session.id);
      });
      if (deleted) await lab.scrub();
      return { deleted };
    },
  });
}
