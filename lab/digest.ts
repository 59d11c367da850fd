import { scoreSession } from '../analysis/scoring/score.ts';
import { sessionFlags } from '../analysis/tables/sessions.ts';
import { sessionLogOf, type StoredSession } from '../core/session.ts';
import type { Digest } from '../db/admin/digests.ts';

export function digestOf(stored: StoredSession): Digest {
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
