// Sessions for the load benchmarks, and the batches that the page would send for them.
import type { SessionEvent } from '../../../core/events.ts';
import { solve } from '../../../core/puzzle/solve.ts';
import { parseStudy } from '../../../core/study/parse.ts';
import { assignmentsOf, planSession } from '../../../core/study/plan.ts';
import { withDatabase } from '../../../db/database.ts';
import { appendEvents, findLogState } from '../../../db/events.ts';
import { hashSecret, newSecret } from '../../../db/secrets.ts';
import { listSessions } from '../../../db/session-reader.ts';
import { insertSession } from '../../../db/sessions.ts';
import { saveVersion } from '../../../db/studies.ts';

export const MOVE_EVERY_MS = 2000;
/** One disk in this many is held past the page's 2 s wait, so that its pick-up is sent alone. */
const HELD_ONE_IN = 10;
const TRIALS = 20;

const SOURCE = JSON.stringify({
  id: 'crowd',
  title: 'Crowd',
  blocks: [{ name: 'test', problems: Array.from({ length: TRIALS }, () => ({ disks: 5 })) }],
});
const STUDY = parseStudy(SOURCE);
const PLAN = planSession(STUDY, assignmentsOf(STUDY)[0], 1).trials;

function batchesOfTrial(planned: (typeof PLAN)[number]): object[][] {
  const { trial } = planned;
  const moves = Array.from(solve(planned));
  const timeOf = (index: number) => (index + 1) * MOVE_EVERY_MS + 0.125;
  const played = moves.flatMap(({ from, to }, index) => {
    const input = { trial, from, input: 'touch', gesture: 'drag' };
    const pickup = { type: 'pickup', ...input, time_ms: timeOf(index) - 600 };
    const move = { type: 'move', ...input, time_ms: timeOf(index), to, legal: true };
    return (index + 1) % HELD_ONE_IN === 0 ? [[pickup], [move]] : [[pickup, move]];
  });
  return [
    [{ type: 'screen_done', screen: `result:${trial - 1}` }],
    [{ type: 'trial_start', trial, time_ms: 0, onset_at_ms: Date.now() }],
    ...played,
    [{ type: 'trial_end', trial, time_ms: timeOf(moves.length - 1), reason: 'solved' }],
  ];
}

let seq = 0;
/** Everyone sends these, one batch a request. */
const BATCHES = PLAN.flatMap(batchesOfTrial).map((batch) =>
  batch.map((event) => ({ seq: ++seq, ...event }) as SessionEvent),
);
const BODIES = BATCHES.map((events) => JSON.stringify({ events }));

export const REQUESTS_PER_MOVE = BATCHES.length / (TRIALS * PLAN[0].optimal_moves);

export interface LoadSession {
  path: string;
  authorization: string;
  batchesSent: number;
}

/**
 * Straight into the database, as one address may not start this many in a minute. They are spread
 * over their first trial, so that trials end at a steady rate.
 */
export function addPlayers(file: string, count: number) {
  return withDatabase(file, { mode: 'create' }, (db) =>
    db.transaction(() => {
      const version = saveVersion(db, { source: SOURCE, study: STUDY }, 'file');
      return Array.from({ length: count }, (_, index): LoadSession => {
        const key = newSecret();
        const { code } = insertSession(db, {
          study: STUDY.id,
          version,
          kind: 'real',
          status: 'playing',
          key_hash: hashSecret(key),
          condition: null,
          params: {},
          trials: PLAN,
        });
        const batchesSent = index % (BATCHES.length / TRIALS);
        appendEvents(db, findLogState(db, code)!, BATCHES.slice(0, batchesSent).flat());
        return {
          path: `/api/sessions/${code}/events`,
          authorization: `Bearer ${key}`,
          batchesSent,
        };
      });
    }),
  );
}

export const nextBody = (player: LoadSession) => BODIES[player.batchesSent++]!;

export const eventsSent = (players: LoadSession[]) =>
  players.reduce((sum, { batchesSent }) => sum + (BATCHES[batchesSent - 1]?.at(-1)?.seq ?? 0), 0);

export function eventsStored(file: string) {
  return withDatabase(file, { mode: 'read' }, (db) =>
    Array.from(listSessions(db, STUDY.id)).reduce((sum, { acked }) => sum + acked, 0),
  );
}
