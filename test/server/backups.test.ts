import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readStoredLogs } from '../../lab/stored-logs.ts';
import { PILOT, startLab } from '../support/lab.ts';
import { scratchFolder } from '../support/scratch.ts';

const OLD = ['lab-auto-2020-01-01T000000Z.db', 'lab-auto-2020-01-02T000000Z.db'];
const NOT_OURS = ['lab-2019-01-01T000000Z.db', 'other-auto-2019-01-01T000000Z.db'];

test('the server backs up when one is due, and displaces only its own oldest', async () => {
  const first = await startLab();
  await (await first.start()).finish();
  await first.close();
  const backupDir = scratchFolder();
  for (const name of [...OLD, ...NOT_OURS]) writeFileSync(join(backupDir, name), '');

  const lab = await startLab([], { db: first.db, backupDir, backupKeep: 2 });
  await expect.poll(() => readdirSync(backupDir)).not.toContain(OLD[0]);
  const { backups, warnings } = (await lab.admin('GET', '/studies')).body;
  const [made, ...more] = readdirSync(backupDir).filter(
    (name) => ![OLD[1], ...NOT_OURS].includes(name),
  );
  expect([more, warnings.join().includes('backup')]).toEqual([[], false]);
  expect(readdirSync(backupDir)).toHaveLength(4);
  expect(Date.now() - backups.last_at).toBeLessThan(3_600_000);

  const logs = [...readStoredLogs(join(backupDir, made!), 'pilot')];
  expect(logs.map(({ trials }) => trials.length)).toEqual([2]);
});

test('a backup that fails is shown, and tried again', async () => {
  const backupDir = join(scratchFolder(), 'backups');
  writeFileSync(backupDir, 'A file is in the way.');
  const lab = await startLab([PILOT], { backupDir, backupEvery: 0.0005 });
  const studies = async () => (await lab.admin('GET', '/studies')).body;
  await expect.poll(async () => (await studies()).warnings.join()).toContain('No backup');

  rmSync(backupDir);
  mkdirSync(backupDir, { recursive: true });
  await expect.poll(async () => (await studies()).warnings.join()).not.toContain('No backup');
  expect((await studies()).backups.last_at).not.toBeNull();
});
