// A database of real sessions, made through the same functions as the server's own writes.
import { positionOf, closerOptions } from '../../core/puzzle/position.ts';
import { pick, seededRandom, type Random } from '../../core/random.ts';
import { parseStudy } from '../../core/study/parse.ts';
import { assignmentsOf, planSession } from '../../core/study/plan.ts';
import type { PlannedTrial } from '../../core/study/study.ts';
import { openDatabase } from '../../db/database.ts';
import { appendEvents, findLogState } from '../../db/events.ts';
import { hashSecret } from '../../db/secrets.ts';
import { endSession, insertSession } from '../../db/sessions.ts';
import { saveVersion } from '../../db/studies.ts';
import { numbered } from '../support/events.ts';

export const LARGE_STUDY = 'large';
export const MOVES_PER_SESSION = 100;
const MOVES_PER_TRIAL = 20;
const SESSIONS_PER_COMMIT = 500;

const SOURCE = `
id: ${LARGE_STUDY}
title: A large study
move_limit: ${MOVES_PER_TRIAL}
conditions: [{ name: control }, { name: feedback, feedback: every-move }]
blocks:
  - name: test
    order: shuffled
    problems: [{ generate: { disks: 5, count: ${MOVES_PER_SESSION / MOVES_PER_TRIAL}, min_moves: ${MOVES_PER_TRIAL}, max_moves: ${MOVES_PER_TRIAL} } }]
`;

/** A pick-up and a drop for each move, with the fields and unrounded times of the real page. */
function playTrial({ trial, start, goal }: PlannedTrial, random: Random) {
  const events: object[] = [{ type: 'trial_start', trial, time_ms: 0 }];
  const how = { input: 'touch', gesture: 'drag' };
  let state = start;
  let time_ms = 0;
  for (let made = 0; made < MOVES_PER_TRIAL; made++) {
    const position = positionOf(state, goal);
    const {
      from,
      to,
      state: next,
    } = pick(random() < 0.85 ? closerOptions(position) : position.options, random);
    events.push({
      type: 'pickup',
      trial,
      time_ms: (time_ms += 500 + random() * 2000),
      from,
      ...how,
    });
    events.push({
      type: 'move',
      trial,
      time_ms: (time_ms += 200 + random() * 400),
      from,
      to,
      legal: true,
      ...how,
    });
    state = next;
  }
  return [
    ...events,
    { type: 'trial_end', trial, time_ms, reason: state === goal ? 'solved' : 'move_limit' },
  ];
}

/** Each finished session has exactly `MOVES_PER_SESSION` moves. */
export function buildLargeDatabase(file: string, sessions: number) {
  const db = openDatabase(file, { mode: 'create' });
  const study = parseStudy(SOURCE);
  const version = saveVersion(db, { source: SOURCE, study }, 'file');
  const random = seededRandom(1);

  function addSession(seed: number) {
    const assignment = pick(assignmentsOf(study), random);
    const { blocks, trials } = planSession(study, assignment, seed);
    const { id, code } = insertSession(db, {
      study: study.id,
      version,
      kind: 'real',
      status: 'playing',
      condition: assignment.condition.name,
      order_row: 0,
      seed,
      key_hash: hashSecret(String(seed)),
      params: {},
      blocks,
      trials,
    });
    appendEvents(
      db,
      findLogState(db, code)!,
      numbered(trials.flatMap((trial) => playTrial(trial, random))),
    );
    endSession(db, id, 'finished');
  }

  for (let first = 0; first < sessions; first += SESSIONS_PER_COMMIT) {
    db.transaction(() => {
      for (let seed = first; seed < Math.min(sessions, first + SESSIONS_PER_COMMIT); seed++)
        addSession(seed);
    });
  }
  db.close();
}
