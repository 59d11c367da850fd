import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findFiles, findStudyFile } from '../../cli/find-files.ts';
import { hanoiLab } from '../support/cli.ts';
import { lines } from '../support/logs.ts';
import { scratchFolder } from '../support/scratch.ts';

const logOf = (id: string) => lines('participant,trial,start,goal,from,to', `${id},1,A,C,A,C`);

function folderOfLogs() {
  const root = join(scratchFolder(), 'wave (1) [old]');
  const files = {
    'p10.csv': logOf('p10'),
    'p2.csv': logOf('p2'),
    'deep/er/p3.CSV': logOf('p3'),
    'metadata.json': '{"data": []}',
    '~$p2.xlsx': 'locked',
    '.hidden.csv': logOf('hidden'),
    'study.yaml': '',
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

test.for<[string, string[]]>([
  ['', ['deep/er/p3.CSV', 'metadata.json', 'p2.csv', 'p10.csv']],
  ['*.csv', ['p2.csv', 'p10.csv']],
  ['p?.csv', ['p2.csv']],
  ['**/*.{csv,CSV}', ['deep/er/p3.CSV', 'p2.csv', 'p10.csv']],
  ['**/p?.csv', ['deep/er/p3.CSV', 'p2.csv']],
  ['d*', ['deep/er/p3.CSV']],
])('"%s" finds its files, in order', async ([pattern, expected]) => {
  const root = folderOfLogs();
  const found = await findFiles([join(root, pattern)], 'logs');
  expect(found.map(({ path }) => relative(root, path).replaceAll(sep, '/'))).toEqual(expected);
});

test('a folder serves for its one study, and finding nothing is an error', async () => {
  const root = folderOfLogs();
  expect(await findStudyFile(root)).toBe(join(root, 'study.yaml'));
  await expect(findStudyFile(join(root, 'deep'))).rejects.toThrow('has no studies');
  await expect(findFiles([join(root, '*.tsv')], 'logs')).rejects.toThrow('none matches');
});

test('a folder is scored, imported and taken back, and --out replaces none of its files', async () => {
  const root = folderOfLogs();
  const { stderr } = await hanoiLab(['score', root]);
  expect(stderr).toMatch(/Skipped: .*metadata.json.*\n3 trials: 3 solved/);
  const replacing = await hanoiLab(['score', root, '--out', join(root, 'p2.csv')]);
  expect(replacing.stderr).toContain('is a file that this command reads');

  const study = ['import', '--db', join(scratchFolder(), 'lab.db'), '--study', 's'];
  expect((await hanoiLab([...study, root])).stderr).toContain('--undo 1 takes it back');
  expect((await hanoiLab([...study, '--list'])).stdout).toContain('p3, p2, p10');
  expect((await hanoiLab([...study, '--undo', '1'])).stderr).toContain('3 sessions deleted');
});

// On Windows, a process can only be killed outright.
test.skipIf(process.platform === 'win32').for(['SIGINT', 'SIGTERM'] as const)(
  '%s leaves no part of the output',
  async (signal) => {
    const folder = scratchFolder();
    const args = ['simulate', 'studies/demo.yaml', '--participants', '100000'];
    const child = spawn(process.execPath, [
      'dist/cli/main.js',
      ...args,
      '--out',
      join(folder, 'a.csv'),
    ]);
    onTestFinished(() => void child.kill('SIGKILL'));
    await expect.poll(() => readdirSync(folder)).toHaveLength(1);
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect(readdirSync(folder)).toEqual([]);
  },
);
