import { once } from 'node:events';
import fs, { statSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { beginSnapshot, openDatabase, withDatabase } from '../../db/database.ts';
import { latestScrubRequest } from '../../db/deletion.ts';
import { findSession } from '../../db/sessions.ts';
import { removeSession } from '../../lab/deletion.ts';
import { openLab } from '../../lab/lab.ts';
import { buildLargeDatabase, LARGE_STUDY } from '../bench/large-database.ts';
import { startLab } from '../support/lab.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';

const SECRET = 'to-be-forgotten';

/** Too large to be rewritten at once, and with a session that is to be deleted. */
async function largeLab() {
  const folder = scratchFolder();
  const db = join(folder, 'lab.db');
  buildLargeDatabase(db, 100);
  const lab = await startLab([], { db });
  const { session, send } = await lab.start(LARGE_STUDY);
  await send([{ seq: 1, type: 'screen_done', screen: SECRET }]);
  expect(contentsOf(folder)).toContain(SECRET);
  return {
    ...lab,
    session,
    remove: () => lab.admin('DELETE', `/sessions/${session}`),
    hasTrace: () => contentsOf(folder).includes(SECRET),
    warnings: async () => (await lab.admin('GET', '/studies')).body.warnings.join('\n'),
  };
}

test('while someone plays, the log is emptied at once and the rewrite waits for shutdown', async () => {
  const lab = await largeLab();
  const player = await lab.start(LARGE_STUDY);
  await lab.remove();
  expect(lab.hasTrace()).toBe(false);
  expect((await player.send([])).status).toBe(200);
  expect(await lab.warnings()).toMatch(/rewrite .* is due.* once nobody is playing/);

  await lab.close();
  expect(
    (await (await startLab([], { db: lab.db })).admin('GET', '/studies')).body.warnings,
  ).toEqual([]);
});

test('a job that is still reading does not keep the rewrite from running at shutdown', async () => {
  const { db, session, close } = await largeLab();
  await close();
  const lab = openLab(db, expect.unreachable);
  const request = { study: LARGE_STUDY, table: 'moves', format: 'psych-ds', recruiter_ids: false };
  // Nobody takes the output, so the job stays in the middle of its read.
  await new Promise((begun) => {
    const onOutput = (output) => begun(once(output, 'readable'));
    lab.jobs.run('export', request, { onOutput }).catch(() => null);
  });
  await removeSession(lab, session);
  await lab.close();
  expect(await withDatabase(db, { mode: 'read' }, latestScrubRequest)).toBeNull();
});

test('a paused download puts the rewrite off, so the log does not grow', async () => {
  const lab = await largeLab();
  const download = openDatabase(lab.db, { mode: 'read' });
  beginSnapshot(download);
  findSession(download, lab.session);
  await lab.remove();
  await lab.close();
  expect(statSync(`${lab.db}-wal`).size).toBeLessThan(statSync(lab.db).size / 10);

  const again = await startLab([], { db: lab.db });
  const warnings = async () => (await again.admin('GET', '/studies')).body.warnings;
  expect(await warnings()).toHaveLength(1);
  download.close();
  await expect.poll(warnings).toEqual([]);
  expect(lab.hasTrace()).toBe(false);
});

test('a nearly full disk is not filled: the log is emptied, and the rewrite waits for room', async () => {
  const lab = await largeLab();
  const disk = { bavail: 1e6, bsize: 1 };
  const statfs = vi.spyOn(fs, 'statfsSync').mockReturnValue(disk);
  syncBuiltinESMExports();
  onTestFinished(() => {
    statfs.mockRestore();
    syncBuiltinESMExports();
  });
  await lab.remove();
  expect(lab.hasTrace()).toBe(false);
  expect(await lab.warnings()).toMatch(/is due.* It needs \d+ MB free/);
  disk.bavail = 1e12;
  await expect.poll(lab.warnings).toBe('');
});
