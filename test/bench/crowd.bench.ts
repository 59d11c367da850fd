import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';
import { median, quantile } from 'simple-statistics';
import { spawnServer, TOKEN } from '../support/serve.ts';
import { buildLargeDatabase, LARGE_STUDY, MOVES_PER_SESSION } from './large-database.ts';
import { inScratchFolder, type Figure } from './measure.ts';
import { gatherCrowd } from './server/crowd.ts';
import {
  addPlayers,
  eventsSent,
  eventsStored,
  MOVE_EVERY_MS,
  REQUESTS_PER_MOVE,
  type LoadSession,
} from './server/players.ts';

const PLAYERS = 10_000;
const SIZES = [2500, 5000, 7500, PLAYERS];
const TARGET_MS = 100;
const WARM_UP_MS = 4000;
const RUN_MS = 10_000;
const STORED_SESSIONS = 10_000;

async function downloadMoves(url: string) {
  const started = performance.now();
  const { body } = await fetch(`${url}/api/admin/studies/${LARGE_STUDY}/export`, {
    headers: { authorization: `Bearer ${TOKEN}` },
    signal: AbortSignal.timeout(300_000),
  });
  let lines = 0;
  for await (const chunk of body!) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  }
  assert.equal(lines - 1, STORED_SESSIONS * MOVES_PER_SESSION);
  return (performance.now() - started) / 1000;
}

type Run = { latencies: number[]; failures: number };

const p99 = (runs: Run[]) => median(runs.map(({ latencies }) => quantile(latencies, 0.99)));

async function thrice(play: () => Promise<Run>) {
  return [await play(), await play(), await play()];
}

/** The export runs beside the largest crowd that the server holds. */
async function playCrowds(url: string, players: LoadSession[]) {
  const alone = new Map<number, Run[]>();
  for (const size of SIZES) {
    const crowd = await gatherCrowd(url, players.slice(0, size));
    await crowd.play(MOVE_EVERY_MS, sleep(WARM_UP_MS));
    alone.set(size, await thrice(() => crowd.play(MOVE_EVERY_MS, sleep(RUN_MS))));
    crowd.leave();
  }
  const held = SIZES.findLast((size) => p99(alone.get(size)!) < TARGET_MS) ?? SIZES[0];
  const crowd = await gatherCrowd(url, players.slice(0, held));
  await crowd.play(MOVE_EVERY_MS, sleep(WARM_UP_MS));
  const download = downloadMoves(url);
  const exporting = await crowd.play(MOVE_EVERY_MS, download);
  crowd.leave();
  return { alone, held, exporting, exportSeconds: await download };
}

async function measure(file: string): Promise<Figure[]> {
  buildLargeDatabase(file, STORED_SESSIONS);
  const players = await addPlayers(file, PLAYERS);
  const storedBefore = await eventsStored(file);
  const server = await spawnServer(['--db', file]);
  const { alone, held, exporting, exportSeconds } = await playCrowds(server.url, players).finally(
    () => server.stop('SIGKILL'),
  );

  const sent = eventsSent(players);
  const failures = sum([...alone.values(), exporting].flat(), (run) => run.failures);
  const lost = sent - (await eventsStored(file)) + failures;
  return [
    ...Array.from(alone, ([size, runs]) => ({
      measure: `${size} participants, one move every 2 s, ${REQUESTS_PER_MOVE.toFixed(2)} requests a move`,
      result: `p99 ${p99(runs).toFixed(0)} ms`,
      target: `under ${TARGET_MS} ms`,
      met: p99(runs) < TARGET_MS,
    })),
    {
      measure: `${held} participants, during an export of 1,000,000 moves`,
      result: `p99 ${p99([exporting]).toFixed(0)} ms; the export took ${exportSeconds.toFixed(0)} s`,
      target: 'under 200 ms',
      met: p99([exporting]) < 200,
    },
    {
      measure: `events lost or refused, of ${sent - storedBefore}, after a kill`,
      result: String(lost),
      target: '0',
      met: lost === 0,
    },
  ];
}

export default (): Promise<Figure[]> =>
  inScratchFolder((folder) => measure(join(folder, 'lab.db')));
