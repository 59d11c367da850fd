import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { runStorm } from './storm.ts';

test('through a bad network, reloads, kills, restores and deletions, the database equals what was played', async () => {
  const result = await runStorm(scratchFolder(), {
    seed: 1,
    clients: 20,
    events: 150,
    kills: 4,
    restoreEvery: 2,
  });
  expect([...result.played.values()].flat()).toHaveLength(3000);
  expect(result.reloads).toBeGreaterThan(10);
  expect(result.stored).toEqual(result.played);
  expect(result).toMatchObject({
    statuses: new Set(['saved']),
    integrity: 'ok',
    restores: 2,
    deletions: 4,
    hasTraces: false,
  });
  expect(result.rebuilt).toBeGreaterThan(0);
});
