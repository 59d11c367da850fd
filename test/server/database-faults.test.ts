// What can happen to the database's files, under a running server or a command.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withDatabase } from '../../db/database.ts';
import { backUp } from '../../lab/backup.ts';
import { readStoredLogs } from '../../lab/stored-logs.ts';
import { optimalEvents } from '../support/events.ts';
import { PILOT, startLab } from '../support/lab.ts';
import { scratchFolder } from '../support/scratch.ts';

const warningsOf = async (lab) => (await lab.admin('GET', '/studies')).body.warnings.join('\n');
const trialsIn = (file: string) => Array.from(readStoredLogs(file), ({ trials }) => trials.length);

/** In another process, as closing a file here would drop SQLite's locks on it. */
const elsewhere = (script: string, ...args: string[]) =>
  execFileSync(process.execPath, ['-e', `const [, a, b] = process.argv; ${script}`, ...args]);

describe('a database that is lost under the server', () => {
  async function lose(how: (db: string, backup: string) => void) {
    const lab = await startLab();
    const backup = await backUp(lab.db);
    const finished = await lab.start();
    await finished.finish();
    const playing = await lab.start();
    how(lab.db, backup);

    const replies = [
      await playing.finish(),
      await finished.completion(),
      await lab.tryStart('pilot'),
      await lab.tryStart('pilot', { key: playing.key }),
    ];
    expect(replies.map(({ status }) => status)).toEqual([503, 503, 503, 503]);
    expect(lab.logged).toEqual([await warningsOf(lab)]);
    await lab.close();
    return lab;
  }

  test.each([
    ['deleted', (db) => ['', '-wal', '-shm'].forEach((suffix) => rmSync(db + suffix))],
    ['deleted with its folder', (db) => rmSync(dirname(db), { recursive: true })],
    ['without its log', (db) => rmSync(`${db}-wal`)],
  ])('%s, acknowledges nothing more, and saves what it had', async (_, how) => {
    const { logged } = await lose(how);
    const [, copy] = /deleted, moved or replaced.* saved as (\S+)\. /.exec(logged[0]!)!;
    expect(trialsIn(copy!)[0]).toBe(2);
  });

  test('replaced by a backup, leaves that backup as it was', async () => {
    const { db } = await lose((file, backup) => renameSync(backup, file));
    expect(trialsIn(db)).toEqual([]);
  });

  test('overwritten by a backup, says so', async () => {
    const { logged } = await lose((db, backup) => elsewhere('fs.copyFileSync(a, b)', backup, db));
    expect(logged[0]).toContain('was overwritten');
  });

  test('overwritten by a copy from before the server started, says so', async () => {
    const first = await startLab();
    await first.close();
    copyFileSync(first.db, `${first.db}.old`);
    const lab = await startLab([PILOT], { db: first.db });
    elsewhere('fs.copyFileSync(a, b)', `${lab.db}.old`, lab.db);
    expect((await lab.tryStart('pilot')).status).toBe(503);
  });

  test("is not confused with another program's writes, checkpoints or rewriting", async () => {
    const lab = await startLab();
    const session = await lab.start();
    for (const event of optimalEvents(session.trials).slice(0, 4)) {
      await withDatabase(lab.db, { mode: 'write' }, ({ connection }) =>
        connection.exec(`${event.seq % 2 ? 'VACUUM;' : ''} PRAGMA wal_checkpoint(TRUNCATE)`),
      );
      expect((await session.send([event])).status).toBe(200);
    }
  });
});

test.each([
  ['a page', (start: number) => start],
  ["an event's text", (start: number) => start + 4096 - 8],
])('damage to %s is a warning in the dashboard', async (_, offsetIn) => {
  const first = await startLab();
  await (await first.start()).finish();
  expect(await warningsOf(first)).toBe('');
  await first.close();
  const page = await withDatabase(first.db, { mode: 'read' }, (db) =>
    db.sql<number>(`SELECT rootpage FROM sqlite_schema WHERE name = 'events'`).pluck().get(),
  );
  const offset = String(offsetIn((page! - 1) * 4096));
  elsewhere(`fs.writeSync(fs.openSync(a, 'r+'), '????????', Number(b))`, first.db, offset);

  const lab = await startLab([], { db: first.db });
  expect(await warningsOf(lab)).toMatch(/The database is damaged .* restore your latest backup/);
});

test('a released database in a read-only folder is exported, and no copy of it stays', () => {
  const [folder, temporary] = [scratchFolder(), scratchFolder()];
  const db = join(folder, 'lab.db');
  const released = join(import.meta.dirname, '../compatibility/1.0.0');
  copyFileSync(join(released, 'lab.db'), db);
  const [study] = readdirSync(join(released, 'exports'))[0]!.split('.');
  chmodSync(db, 0o444);
  chmodSync(folder, 0o555);
  chmodSync(temporary, 0o777);
  onTestFinished(() => chmodSync(folder, 0o755));

  // No folder is read-only to root, so root gives up its rights once the code is loaded.
  const asUser = `
    const { connect } = await import('./db/driver.ts');
    const { command } = await import('./cli/commands/export.ts');
    connect(':memory:', {});
    if (process.getuid() === 0) process.setuid(65534);
    await command.parseAsync(${JSON.stringify(['--db', db, '--study', study])}, { from: 'user' });`;
  const csv = execFileSync(
    process.execPath,
    ['--import=tsx', '--input-type=module', '--eval', asUser],
    {
      encoding: 'utf8',
      env: { ...process.env, TMPDIR: temporary, TSX_DISABLE_CACHE: '1' },
      stdio: 'pipe',
    },
  );
  expect(csv.trim().split('\n').length).toBeGreaterThan(1);
  expect([readdirSync(folder), readdirSync(temporary)]).toEqual([['lab.db'], []]);
});
