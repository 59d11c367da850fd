import assert from 'node:assert/strict';
import { join } from 'node:path';
import autocannon from 'autocannon';
import { median } from 'simple-statistics';
import { spawnListener, spawnServer } from '../support/serve.ts';
import { inScratchFolder, interleaved, type Figure } from './measure.ts';
import { addPlayers, nextBody } from './server/players.ts';

const ROUNDS = 5;
const SESSIONS = 1000;
const BASELINE = ['--import', 'tsx', join(import.meta.dirname, 'server/baseline.js')];

async function requestsPerSecond(start: (file: string) => ReturnType<typeof spawnServer>) {
  return inScratchFolder(async (folder) => {
    const players = await addPlayers(join(folder, 'lab.db'), SESSIONS);
    const server = await start(folder);
    let turn = 0;
    function setupRequest(request) {
      const player = players[turn++ % SESSIONS];
      const headers = { 'content-type': 'application/json', authorization: player.authorization };
      return { ...request, path: player.path, headers, body: nextBody(player) };
    }
    const load = (duration: number) =>
      autocannon({
        url: server.url,
        connections: 50,
        duration,
        requests: [{ method: 'POST', setupRequest }],
      });
    try {
      await load(2);
      const result = await load(5);
      assert.equal(result.non2xx + result.errors, 0);
      return result['2xx'] / result.duration;
    } finally {
      await server.stop();
    }
  });
}

export default async function throughput(): Promise<Figure[]> {
  const { echo, usual, ours } = await interleaved(ROUNDS, {
    echo: () => requestsPerSecond(() => spawnListener(process.execPath, [...BASELINE, 'echo'])),
    usual: () =>
      requestsPerSecond((folder) =>
        spawnListener(process.execPath, [...BASELINE, 'insert', join(folder, 'usual.db')]),
      ),
    ours: () => requestsPerSecond((folder) => spawnServer(['--db', join(folder, 'lab.db')])),
  });
  const share = (rates: number[]) => median(rates.map((rate, round) => rate / echo[round]));
  const shown = (rates: number[]) =>
    `${Math.round(median(rates))} a second, ${Math.round(100 * share(rates))}% of the echo`;
  return [
    {
      measure: 'an Express JSON echo on the same HTTP set-up, 50 connections',
      result: `${Math.round(median(echo))} a second`,
    },
    { measure: 'the usual lab server: one synced insert a request', result: shown(usual) },
    {
      measure: `durable requests as the page sends them, ${SESSIONS} sessions`,
      result: shown(ours),
      target: '70% of the echo',
      met: share(ours) >= 0.7,
    },
  ];
}
