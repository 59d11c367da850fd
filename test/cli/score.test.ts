import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { CLI, hanoiLab } from '../support/cli.ts';
import { lines } from '../support/logs.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

const LOG = lines(
  'participant,trial,start,goal,from,to,time_ms',
  '007,1,AA,CC,A,C,900',
  '007,1,AA,CC,A,C,1200',
  '007,1,AA,CC,C,B,1500',
  '007,1,AA,CC,A,C,2000',
  '007,1,AA,CC,B,C,2500.5',
);

test('prints the trials table, and the counts apart', async () => {
  const { code, stdout, stderr } = await hanoiLab(['score', scratchFile('log.csv', LOG)]);
  expect(code).toBe(0);
  expect(parse(stdout, { columns: true })).toMatchObject([
    {
      participant: '007',
      solved: 'true',
      moves: '4',
      excess_moves: '1',
      violations: '1',
      total_ms: '2500.5',
    },
  ]);
  expect(stderr).toBe(
    lines(
      '1 trial: 1 solved, 0 optimally.',
      '4 moves: 3 closer, 1 sideways, 0 away; 1 counterintuitive.',
      'Errors on 0 of 1 conflict move and on 1 of 3 others.',
      '1 illegal move besides.',
    ),
  );
});

test("takes the format from --out's extension", async () => {
  const out = `${scratchFolder()}/people.xlsx`;
  await hanoiLab(['score', scratchFile('log.csv', LOG), '--table', 'participants', '--out', out]);
  const [header, row, ...others] = await readSheet(out);
  expect([row![header!.indexOf('participant')], row![header!.indexOf('moves')], others]).toEqual([
    '007',
    4,
    [],
  ]);
});

test("reads another task's log from standard input", () => {
  const flags =
    '--columns participant=id,from=src --columns to=dst --labels 1,2,3 --start 11 --goal 22';
  const stdout = execFileSync(
    process.execPath,
    [CLI, 'score', '-', '--table', 'moves', '--format', 'jsonl', ...flags.split(' ')],
    { input: lines('id;trial;src;dst', 'p;1;1;3'), stdio: 'pipe', encoding: 'utf8' },
  );
  expect(JSON.parse(stdout)).toMatchObject({ goal: 'BB', from: 'A', to: 'C', progress: 'closer' });
});

test('a fault late in a long log prints no table, and leaves --out as it was', async () => {
  const rows = Array.from({ length: 5000 }, (_, index) => `p${index},1,A,C,A,C,5`);
  const log = scratchFile('log.csv', LOG + lines(...rows, 'last,1,A,C,A,X,5'));
  const out = scratchFile('scores.csv', 'earlier');
  for (const flags of [[], ['--out', out]]) {
    expect(await hanoiLab(['score', log, ...flags])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(
        /^error: .*log.csv, line 5007: The to is "X".*\n.*--skip-bad-trials.*\n$/,
      ),
    });
  }
  expect(readFileSync(out, 'utf8')).toBe('earlier');
});

test('says when a file is missing, or a folder has no logs', async () => {
  const folder = scratchFolder();
  expect((await hanoiLab(['score', `${folder}/none.csv`])).stderr).toContain(
    'there is no such file',
  );
  expect((await hanoiLab(['score', folder])).stderr).toContain('has no logs');
});
