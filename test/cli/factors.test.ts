import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { hanoiLab } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const LOG = `participant,visit,trial,start,goal,from,to,factor_group,factor_load,hand
p1,pre,1,A,C,A,C,old,none,left
p1,pre,2,A,B,A,B,old,high,left
p1,post,1,A,C,A,C,old,NA,right
`;

function saved(text: string) {
  const file = join(scratchFolder(), 'log.csv');
  writeFileSync(file, text);
  return file;
}

async function rowsOf(...args: string[]) {
  const { code, stdout, stderr } = await hanoiLab(args);
  expect(code, stderr).toBe(0);
  return parse(stdout, { columns: true });
}

const TRIALS = [
  { visit: 'pre', trial: '1', factor_group: 'old', factor_load: 'none' },
  { visit: 'pre', trial: '2', factor_group: 'old', factor_load: 'high' },
  { visit: 'post', trial: '1', factor_group: 'old', factor_load: '' },
];

test("a log's visits and factors reach its scores, and any column can be a factor", async () => {
  const file = saved(LOG);
  expect(await rowsOf('score', file, '--table', 'moves')).toMatchObject(TRIALS);
  expect(
    await rowsOf('score', file, '--table', 'participants', '--columns', 'factor_hand=hand'),
  ).toMatchObject([
    { visit: 'pre', factor_group: 'old', factor_load: '', factor_hand: 'left' },
    { visit: 'post', factor_group: 'old', factor_load: '', factor_hand: 'right' },
  ]);
});

test('they outlast an import, and no visit is imported twice', async () => {
  const db = join(scratchFolder(), 'lab.db');
  const file = saved(LOG);
  await hanoiLab(['import', file, '--study', 'old', '--db', db]);
  await hanoiLab(['import', file, '--study', 'old', '--db', db]);
  expect(await rowsOf('export', '--db', db, '--table', 'trials')).toMatchObject(TRIALS);
});

test('a factor that changes within a trial is refused at its line', async () => {
  const { stderr } = await hanoiLab(['score', saved(`${LOG}p1,post,1,A,C,C,B,new,NA,right\n`)]);
  expect(stderr).toContain('line 5: Trial 1 has the factor_group "new" here but "old" on line 4');
});
