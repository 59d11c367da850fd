// What a researcher's tests share: sessions in known states, and the jobs that the dashboard runs.
import { expect } from 'vitest';
import { withDatabase } from '../../db/database.ts';
import { movesOf, numbered, trialEvents } from './events.ts';
import type { startLab } from './lab.ts';
import { PERFECT } from './played-logs.ts';

export type Lab = Awaited<ReturnType<typeof startLab>>;

export const TOWERS = `id: towers
title: Two towers
recruiter: { type: survey, id_param: id }
conditions: [{ name: control }, { name: hints, feedback: every-move }]
blocks:
  - name: test
    problems:
      - { disks: 3 }
      - { disks: 3 }
`;

/** Solves one trial of TOWERS for each text of moves, and finishes if that is both. */
export async function takePart(
  lab: Lab,
  id: string,
  trials = [PERFECT, PERFECT],
  more: object[] = [],
) {
  const session = await lab.start('towers', { params: { id } });
  const played = trials.flatMap((moves, index) => trialEvents(index + 1, movesOf(moves), 'solved'));
  expect((await session.send(numbered([...more, ...played]))).status).toBe(200);
  if (trials.length === 2) expect((await session.completion()).status).toBe(200);
  return session;
}

/** Moves a session a day into the past. */
export function letIdle(lab: Lab, code: string) {
  return withDatabase(lab.db, { mode: 'write' }, (db) =>
    db
      .sql(
        'UPDATE sessions SET started_at = started_at - 86400000, last_seen_at = last_seen_at - 86400000 WHERE code = ?',
      )
      .run(code),
  );
}

/** Moves every session this many days into the past. */
export function letDaysPass(lab: { db: string }, days: number) {
  return withDatabase(lab.db, { mode: 'write' }, (db) =>
    db
      .sql(
        'UPDATE sessions SET started_at = started_at - :ms, last_seen_at = last_seen_at - :ms, ended_at = ended_at - :ms',
      )
      .run({ ms: Math.round(days * 86_400_000) }),
  );
}

/** Starts a job, and gives the reply that holds its result or its refusal. */
export async function jobResult(lab: Lab, method: string, path: string) {
  const started = await lab.admin(method, path);
  return started.status === 200 ? lab.admin('GET', `/jobs/${started.body.job}/result`) : started;
}
