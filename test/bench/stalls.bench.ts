// The longest that anyone waits, while a researcher deletes a session or imports many.
// HANOI_LAB_BENCH_SCALE=0.1 makes the database and the import a tenth of the size.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { max } from 'simple-statistics';
import { hanoiLab } from '../support/cli.ts';
import { numbered } from '../support/events.ts';
import { asMoveLog, PERFECT, playedLog, WANDERING } from '../support/played-logs.ts';
import { spawnServer, TOKEN } from '../support/serve.ts';
import { buildLargeDatabase, LARGE_STUDY, MOVES_PER_SESSION } from './large-database.ts';
import { inScratchFolder, type Figure } from './measure.ts';
import { gatherCrowd } from './server/crowd.ts';
import { addPlayers, MOVE_EVERY_MS } from './server/players.ts';

const SESSIONS = 10_000 * Number(process.env.HANOI_LAB_BENCH_SCALE ?? 1);
const PLAYERS = 500;
const TARGET_MS = 200;
/** Each action is followed by this much play, so that what it sets off is counted too. */
const AFTERMATH_MS = 3000;
const SECRET = 'to-be-forgotten';

async function call(url: string, method: string, bearer: string, body?: object) {
  const headers = { authorization: `Bearer ${bearer}` };
  const reply = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  assert.equal(reply.status, 200);
  return reply.json();
}

/** Its events come one by one among the crowd's, so that pages are split around them. */
async function addSessionToDelete(url: string) {
  const key = 'ab'.repeat(16);
  const { session } = await call(`${url}/api/studies/${LARGE_STUDY}/sessions`, 'POST', key, {
    key,
  });
  const note = { type: 'screen_done', screen: SECRET.padEnd(100) };
  for (const event of numbered(Array(2 * MOVES_PER_SESSION).fill(note)))
    await call(`${url}/api/sessions/${session}/events`, 'POST', key, { events: [event] });
  return session;
}

async function importLog(log: string, file: string) {
  const { stderr } = await hanoiLab(['import', log, '--db', file, '--study', 'earlier']);
  assert.match(stderr.replace(',', ''), new RegExp(`${SESSIONS} new sessions`));
}

async function measure(folder: string): Promise<Figure[]> {
  const [file, log] = [join(folder, 'lab.db'), join(folder, 'log.csv')];
  buildLargeDatabase(file, SESSIONS);
  const trials = [PERFECT, WANDERING, WANDERING, PERFECT, WANDERING];
  writeFileSync(
    log,
    asMoveLog(Array.from({ length: SESSIONS }, (_, at) => playedLog(`p${at}`, trials))),
  );
  const players = await addPlayers(file, PLAYERS);
  const server = await spawnServer(['--db', file]);
  const tracesIn = () =>
    [file, `${file}-wal`].filter((each) => existsSync(each) && readFileSync(each).includes(SECRET))
      .length;

  try {
    const crowd = await gatherCrowd(server.url, players);
    async function longestWait(what: string, action: () => Promise<unknown>): Promise<Figure> {
      const done = sleep(500)
        .then(action)
        .then(() => sleep(AFTERMATH_MS));
      const { latencies, failures } = await crowd.play(MOVE_EVERY_MS, done);
      return {
        measure: `the longest wait of ${PLAYERS} participants, ${what}`,
        result: `${max(latencies).toFixed(0)} ms${failures > 0 ? `, and ${failures} failed` : ''}`,
        target: `under ${TARGET_MS} ms`,
        met: max(latencies) < TARGET_MS && failures === 0,
      };
    }

    const adding = addSessionToDelete(server.url);
    await crowd.play(MOVE_EVERY_MS, adding);
    assert.ok(tracesIn() > 0);
    const address = `${server.url}/api/admin/sessions/${await adding}`;
    const moves = (SESSIONS * MOVES_PER_SESSION).toLocaleString('en');
    const undisturbed = await longestWait('while nothing else happens', () => sleep(2000));
    const figures = [
      { measure: undisturbed.measure, result: undisturbed.result },
      await longestWait(`while a session is deleted from ${moves} moves`, () =>
        call(address, 'DELETE', TOKEN),
      ),
      await longestWait(`during an import of ${SESSIONS.toLocaleString('en')} sessions`, () =>
        importLog(log, file),
      ),
    ];
    crowd.leave();
    const stopping = performance.now();
    await server.stop();
    const seconds = ((performance.now() - stopping) / 1000).toFixed(1);
    return [
      ...figures,
      {
        measure: 'files with a trace of the deleted session, after the rewrite at shutdown',
        result: `${tracesIn()}; stopping took ${seconds} s`,
        target: '0',
        met: tracesIn() === 0,
      },
    ];
  } finally {
    await server.stop('SIGKILL');
  }
}

export default (): Promise<Figure[]> => inScratchFolder(measure);
