import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, quantile } from 'simple-statistics';
import { spawnServer, TOKEN } from '../support/serve.ts';
import { buildLargeDatabase, LARGE_STUDY, MOVES_PER_SESSION } from './large-database.ts';
import { inScratchFolder, interleaved, type Figure } from './measure.ts';
import { gatherCrowd } from './server/crowd.ts';
import {
  addPlayers,
  eventsSent,
  eventsStored,
  MOVE_EVERY_MS,
  REQUESTS_PER_MOVE,
} from './server/players.ts';

const PLAYERS = 10_000;
const STORED_SESSIONS = 10_000;

async function downloadMoves(url: string) {
  const started = performance.now();
  const { body } = await fetch(`${url}/api/admin/studies/${LARGE_STUDY}/export`, {
    headers: { authorization: `Bearer ${TOKEN}` },
    signal: AbortSignal.timeout(120_000),
  });
  let lines = 0;
  for await (const chunk of body!) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  }
  assert.equal(lines - 1, STORED_SESSIONS * MOVES_PER_SESSION);
  return (performance.now() - started) / 1000;
}

async function measure(file: string): Promise<Figure[]> {
  buildLargeDatabase(file, STORED_SESSIONS);
  const players = await addPlayers(file, PLAYERS);
  const storedBefore = await eventsStored(file);
  const server = await spawnServer(['--db', file]);
  const exportSeconds: number[] = [];
  let runs;
  try {
    const crowd = await gatherCrowd(server.url, players);
    await crowd.play(MOVE_EVERY_MS, sleep(4000));
    runs = await interleaved(3, {
      alone: () => crowd.play(MOVE_EVERY_MS, sleep(15_000)),
      exporting: () =>
        crowd.play(
          MOVE_EVERY_MS,
          downloadMoves(server.url).then((seconds) => exportSeconds.push(seconds)),
        ),
    });
    crowd.leave();
  } finally {
    await server.stop('SIGKILL');
  }

  const sent = eventsSent(players);
  const lost = sent - (await eventsStored(file));
  const failures = Object.values(runs)
    .flat()
    .reduce((sum, run) => sum + run.failures, 0);
  const p99 = (results) => median(results.map(({ latencies }) => quantile(latencies, 0.99)));
  const shown = (results) => `p99 ${p99(results).toFixed(0)} ms`;
  return [
    {
      measure: `${PLAYERS} participants, one move every 2 s, ${REQUESTS_PER_MOVE.toFixed(2)} requests a move`,
      result: shown(runs.alone),
      target: 'under 100 ms',
      met: p99(runs.alone) < 100,
    },
    {
      measure: 'the same, during an export of 1,000,000 moves',
      result: `${shown(runs.exporting)}; the export took ${median(exportSeconds).toFixed(0)} s`,
      target: 'under 200 ms',
      met: p99(runs.exporting) < 200,
    },
    {
      measure: `events lost or refused, of ${sent - storedBefore}, after a kill`,
      result: String(lost + failures),
      target: '0',
      met: lost + failures === 0,
    },
  ];
}

export default (): Promise<Figure[]> =>
  inScratchFolder((folder) => measure(join(folder, 'lab.db')));
