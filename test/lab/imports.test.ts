import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { hanoiLab } from '../support/cli.ts';
import { startLab } from '../support/lab.ts';
import { lines } from '../support/logs.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

const HEADER = 'participant,session,trial,start,goal,from,to,time_ms';
const MONDAY = ['p,pre,1,A,C,A,C,100', 'p,pre,2,AA,CC,A,B,100'];

function newStudy(db = join(scratchFolder(), 'lab.db')) {
  const add = (text: string) =>
    hanoiLab(['import', scratchFile('log.csv', text), '--db', db, '--study', 'pilot']);
  const exported = async (table: string) =>
    (await hanoiLab(['export', '--db', db, '--table', table])).stdout;
  const trials = async () =>
    parse<Record<string, string>>(await exported('trials'), { columns: true }).map(
      (row) => `${row.session_label} ${row.trial}: ${row.moves}`,
    );
  return { add, exported, trials };
}

test('a log that has grown adds only what is new, and keeps the names of its sessions', async () => {
  const { add, exported, trials } = newStudy();
  await add(lines(HEADER, ...MONDAY));
  const tuesday = ['p,pre,2,AA,CC,A,C,200', 'p,pre,3,A,B,A,B,50', 'p,post,1,A,C,A,B,70'];
  expect((await add(lines(HEADER, ...MONDAY, ...tuesday))).stderr).toContain(
    '1 new session in the study "pilot"; 1 gained trials or moves',
  );
  for (const again of [lines(HEADER, ...MONDAY), await exported('moves')]) {
    expect((await add(again)).stderr).toContain('0 new sessions');
  }
  expect(await trials()).toEqual(['pre 1: 1', 'pre 2: 2', 'pre 3: 1', 'post 1: 1']);
});

test('a trial with other moves is refused, and nothing is added', async () => {
  const { add, trials } = newStudy();
  await add(lines(HEADER, ...MONDAY));
  expect(await add(lines(HEADER, 'q,pre,1,A,C,A,C,5', 'p,pre,2,AA,CC,A,C,100'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('has p already, with other moves in their trial 2'),
  });
  expect(await trials()).toEqual(['pre 1: 1', 'pre 2: 1']);
});

test("a study's own export is known again", async () => {
  const lab = await startLab();
  await (await lab.start()).finish();
  const { add, exported, trials } = newStudy(lab.db);
  expect((await add(await exported('moves'))).stderr).toContain('1 were there already');
  expect(await trials()).toHaveLength(2);
});
