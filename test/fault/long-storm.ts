// npm run faults [-- SEED [SCALE]], where a SCALE of 0.2 makes each count a fifth.
import assert from 'node:assert/strict';
import { inScratchFolder } from '../bench/measure.ts';
import { runStorm } from './storm.ts';

const [seed = 1, scale = 1] = process.argv.slice(2).map(Number);
const scaled = (count: number) => Math.ceil(count * scale);
const storm = {
  seed,
  clients: scaled(100),
  events: scaled(1000),
  kills: scaled(100),
  restoreEvery: 10,
};
const result = await inScratchFolder((folder) => runStorm(folder, storm));
const { played, stored, statuses, integrity, hasTraces } = result;

assert.deepEqual(stored, played);
assert.deepEqual([...statuses, integrity, hasTraces], ['saved', 'ok', false]);
console.log(
  `Seed ${seed}: ${[...stored.values()].flat().length} events from ${stored.size} clients, through ${result.kills} kills, ${result.restores} restores, ${result.deletions} deletions, ${result.reloads} reloads and ${result.requests} requests. ${result.rescued} rescue files were imported, and ${result.rebuilt} of them rebuilt their sessions. The database equals what was played, and has no trace of the deleted.`,
);
