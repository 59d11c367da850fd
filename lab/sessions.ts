// A researcher's view of sessions: the searchable list, one session's record, and what can be done
// to it. Apart from exports, recruiter IDs leave the lab only through the first two.
import { setImmediate as letOthersIn } from 'node:timers/promises';
import { idMask, withoutCodes, withoutIds } from '../core/masking.ts';
import type { ListedSession, SessionReply, SessionsReply } from '../core/api/sessions.ts';
import { messageOf } from '../core/errors.ts';
import { REENTRY_PARAM } from '../core/recruiters/link.ts';
import { Refusal } from '../core/api/errors.ts';
import type { StoredSession } from '../core/session.ts';
import type { SessionKind } from '../core/trial-log.ts';
import {
  cacheScores,
  countMatches,
  dependsOnScores,
  pageOfSessions,
  staleSessions,
  type ListScores,
  type SessionSearch,
} from '../db/session-list.ts';
import { readSession, requireStoredSession } from '../db/session-reader.ts';
import {
  findSession,
  grantReentry,
  requireSession,
  setExclusion,
  visitsOf,
} from '../db/sessions.ts';
import { requireStudy } from '../db/studies.ts';
import { listScoresOf } from './jobs/score-list.ts';
import type { Lab } from './lab.ts';
import { isLarge } from './participant/large-logs.ts';
import { scopeOf } from './progress.ts';

const PAGE_SIZE = 50;
const MAX_QUICK_EVENTS = 5000;
/** Scoring more than three pegs searches every state. */
const MAX_QUICK_STATES = 20_000;

function isQuickToScore({ events, logged, trials }: StoredSession): boolean {
  const moves = (logged ?? []).reduce((sum, trial) => sum + trial.moves.length, 0);
  const isSmall = (logged ?? trials).every(
    ({ start, pegs }) => pegs === 3 || pegs ** start.length <= MAX_QUICK_STATES,
  );
  return isSmall && events.length + moves <= MAX_QUICK_EVENTS;
}

/** Scores a page's worth of sessions at once, and the rest in a job. Says how many the rest are. */
async function refreshScores({ db, jobs, log }: Lab, codes: readonly string[]): Promise<number> {
  const rest = codes.slice(PAGE_SIZE);
  for (const code of codes.slice(0, PAGE_SIZE)) {
    const session = findSession(db, code);
    const stored = session && !isLarge(session) && readSession(db, session);
    if (stored && isQuickToScore(stored)) cacheScores(db, [listScoresOf(stored)]);
    else if (session) rest.push(code);
    await letOthersIn();
  }
  if (rest.length > 0 && jobs.countRunning('scoreList') === 0) {
    const cache = (part: unknown): void => cacheScores(db, part as ListScores[]);
    jobs
      .run('scoreList', rest, { onPart: cache })
      .then(cache)
      .catch((error: unknown) => log(`The session list lacks some scores: ${messageOf(error)}`));
  }
  return rest.length;
}

function listedWithoutId(listed: ListedSession): ListedSession {
  const reason = listed.excluded_reason;
  return { ...listed, recruiter_id: null, excluded_reason: reason && idMask(listed)(reason) };
}

/** One page of a list of `total`. A page past the end gives the last one. */
export function pageOf(
  total: number,
  wanted: number,
): { page: number; rows: { limit: number; offset: number } } {
  const page = Math.max(1, Math.min(wanted, Math.ceil(total / PAGE_SIZE)));
  return { page, rows: { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE } };
}

export async function searchSessions(
  lab: Lab,
  study: string,
  { kind, page: wanted, ...terms }: SessionSearch & { kind: SessionKind; page: number },
): Promise<SessionsReply> {
  const { db } = lab;
  const search = { ...scopeOf(lab, study, kind), ...terms };

  async function readPage(unscored: number): Promise<SessionsReply> {
    const total = countMatches(db, search);
    await letOthersIn();
    const { page, rows } = pageOf(total, wanted);
    const sessions = pageOfSessions(db, search, rows);
    return {
      sessions: terms.masked ? sessions.map(listedWithoutId) : sessions,
      total,
      page,
      page_size: PAGE_SIZE,
      unscored,
    };
  }

  if (dependsOnScores(search)) return readPage(await refreshScores(lab, staleSessions(db, search)));
  const found = await readPage(0);
  const stale = found.sessions.filter((one) => one.stale).map((one) => one.session);
  return stale.length === 0 ? found : readPage(await refreshScores(lab, stale));
}

export function describeSession(
  lab: Lab,
  code: string,
  { masked }: { masked: boolean },
): SessionReply {
  const session = requireStoredSession(lab.db, code);
  const { study, kind, version, status, last_seen_at } = session;
  const isIdle = status === 'playing' && last_seen_at < scopeOf(lab, study, kind).activeSince;
  const design = version === null ? null : lab.design(requireStudy(lab.db, study), version);
  return {
    session: masked ? withoutIds(session) : session,
    stage: isIdle ? 'dropped_out' : status,
    other_visits: visitsOf(lab.db, session)
      .filter(({ id }) => id !== session.id)
      .map((other) => ({ session: other.code, visit: other.visit })),
    design: masked && design ? withoutCodes(design) : design,
  };
}

/** It covers all of the person's visits. A null reason includes them again. */
export function excludeSession(
  { db, write }: Lab,
  code: string,
  reason: string | null,
): Promise<void> {
  return write(() => {
    for (const { id } of visitsOf(db, requireSession(db, code))) setExclusion(db, id, reason);
  });
}

/** A path under the server's address, with which one other browser can take the session over. */
export function makeReentryLink({ db, write }: Lab, code: string): Promise<string> {
  return write(() => {
    const { id, study, withdrawn_at, version } = requireSession(db, code);
    if (version === null || withdrawn_at !== null) {
      throw new Refusal(
        'invalid_request',
        'Only a session that was played here, and not withdrawn from, can be re-entered.',
      );
    }
    return `/s/${study}?${REENTRY_PARAM}=${grantReentry(db, id)}`;
  });
}
