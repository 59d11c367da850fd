// Keeps the session list's scores up to date: a page's worth at once, anything more in a job.
import { setImmediate as letOthersIn } from 'node:timers/promises';
import { messageOf } from '../../core/errors.ts';
import type { StoredSession } from '../../core/session.ts';
import { createDigestTable, storeDigest, type Digest } from '../../db/admin/digests.ts';
import { readSession } from '../../db/session-reader.ts';
import { findSession } from '../../db/sessions.ts';
import type { Lab } from '../../lab/lab.ts';
import { digestOf } from '../../lab/digest.ts';

const MAX_AT_ONCE = 50;
const MAX_QUICK_EVENTS = 5000;
/** Scoring more than three pegs searches every state. */
const MAX_QUICK_STATES = 20_000;

/** Scores the sessions with these codes, and says how many of them are left to the job. */
type Digester = (codes: readonly string[]) => Promise<number>;

function isQuick({ events, logged, trials }: StoredSession): boolean {
  const moves = (logged ?? []).reduce((sum, trial) => sum + trial.moves.length, 0);
  const isSmall = (logged ?? trials).every(
    ({ start, pegs }) => pegs === 3 || pegs ** start.length <= MAX_QUICK_STATES,
  );
  return isSmall && events.length + moves <= MAX_QUICK_EVENTS;
}

export function createDigester({ db, jobs, log }: Lab): Digester {
  createDigestTable(db);
  let isJobRunning = false;

  function startJob(codes: readonly string[]): void {
    if (isJobRunning || codes.length === 0) return;
    isJobRunning = true;
    const store = (digests: unknown): void => {
      if (db.connection.open) for (const digest of digests as Digest[]) storeDigest(db, digest);
    };
    void jobs
      .run('digest', codes, { onProgress: store })
      .then(store, (error: unknown) =>
        log(`The session list lacks some scores: ${messageOf(error)}`),
      )
      .finally(() => (isJobRunning = false));
  }

  return async (codes) => {
    const left = codes.slice(MAX_AT_ONCE);
    for (const code of codes.slice(0, MAX_AT_ONCE)) {
      const session = findSession(db, code);
      const stored = session && readSession(db, session);
      if (!stored) continue;
      if (isQuick(stored)) storeDigest(db, digestOf(stored));
      else left.push(code);
      await letOthersIn();
    }
    startJob(left);
    return left.length;
  };
}
