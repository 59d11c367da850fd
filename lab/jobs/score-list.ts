// The scores that the session list shows.
import { setImmediate as letMessagesOut } from 'node:timers/promises';
import { scoreSession } from '../../analysis/scoring/score.ts';
import { sessionFlags } from '../../analysis/tables/sessions.ts';
import { sessionLogOf, type StoredSession } from '../../core/session.ts';
import type { Database } from '../../db/database.ts';
import type { ListScores } from '../../db/session-list.ts';
import { readSession } from '../../db/session-reader.ts';
import { findSession } from '../../db/sessions.ts';
import type { Job } from './jobs.ts';

const SESSIONS_A_PART = 200;

/** Skips a session that has been deleted since it was listed. */
function* sessionsWithCodes(db: Database, codes: readonly string[]): Generator<StoredSession> {
  for (const code of codes) {
    const session = findSession(db, code);
    const stored = session && readSession(db, session);
    if (stored) yield stored;
  }
}

export function listScoresOf(stored: StoredSession): ListScores {
  const { trials } = scoreSession(sessionLogOf(stored));
  const tests = trials.map(({ row }) => row).filter(({ practice }) => !practice);
  return {
    id: stored.id,
    acked: stored.acked,
    last_seen_at: stored.last_seen_at,
    trials: tests.length,
    solved: tests.filter(({ solved }) => solved).length,
    optimal: tests.filter(({ optimal }) => optimal).length,
    flags: sessionFlags(stored).join(' '),
  };
}

/** Sends the scores in parts, as they are made. The result is the last part. */
export const scoreListJob: Job<readonly string[], ListScores[]> = {
  mode: 'read',
  async run({ db, sendPart }, codes) {
    const part: ListScores[] = [];
    for (const stored of sessionsWithCodes(db, codes)) {
      if (part.push(listScoresOf(stored)) < SESSIONS_A_PART) continue;
      sendPart(part.splice(0));
      await letMessagesOut();
    }
    return part;
  },
};
