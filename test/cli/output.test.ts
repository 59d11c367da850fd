import { readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeOutput } from '../../cli/output.ts';
import { hanoiLab } from '../support/cli.ts';
import { lines } from '../support/logs.ts';
import { scratchFile } from '../support/scratch.ts';

const LOG = lines('participant,trial,start,goal,from,to', 'p,1,A,C,A,C');
const STUDY = '{ id: s, title: S, blocks: [{ name: test, problems: [{ disks: 2 }] }] }';

test.each([
  ['score', LOG],
  ['summary', LOG],
  ['strategies', LOG],
  ['report', LOG],
  ['check', STUDY],
  ['simulate', STUDY],
])('%s never writes over its input, under any name', async (command, content) => {
  const input = scratchFile('input', content);
  symlinkSync(input, `${input}.link`);
  expect(await hanoiLab([command, `${input}.link`, '--out', input])).toMatchObject({
    code: 1,
    stderr: `error: ${input} is a file that this command reads. Give --out another name.\n`,
  });
  expect(readFileSync(input, 'utf8')).toBe(content);
});

test("a file's content is what its name says, or it is not written", async () => {
  const [log, study] = [scratchFile('log.csv', LOG), scratchFile('study.yaml', STUDY)];
  await hanoiLab(['summary', log, '--out', `${log}.json`]);
  expect(JSON.parse(readFileSync(`${log}.json`, 'utf8')).overall.participants).toBe(1);
  await hanoiLab(['simulate', study, '--out', `${study}.xlsx`]);
  expect(readFileSync(`${study}.xlsx`, 'latin1')).toMatch(/^PK/);
  expect(await hanoiLab(['score', log, '--out', `${log}.tsv`])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not write .tsv files'),
  });
});

test('prose under the name of a table is warned of', async () => {
  const log = scratchFile('log.csv', LOG);
  const { stderr } = await hanoiLab(['summary', log, '--out', `${log}.xlsx`]);
  expect(stderr).toContain('.xlsx will hold text');
});

test.each(['-wal', '-shm', '.secret'])("a database's %s file is never written", async (suffix) => {
  const database = scratchFile('lab.db', 'SQLite format 3\0');
  await expect(writeOutput('text', database + suffix)).rejects.toThrow('part of the database');
});

test('a database that is named like one of those files is never written either', async () => {
  const database = scratchFile('lab.secret', 'SQLite format 3\0');
  await expect(writeOutput('text', database)).rejects.toThrow('is a database');
});
