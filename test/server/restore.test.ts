// After a backup is restored, the sessions begun since come back from their receipts.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backUp } from '../../lab/backup.ts';
import { hanoiLab } from '../support/cli.ts';
import { optimalEvents } from '../support/events.ts';
import { newKey, startLab } from '../support/lab.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

const STUDY = `id: pilot
title: Pilot study
consent: I agree.
recruiter: { type: survey, id_param: id }
conditions: [{ name: control }, { name: hints, feedback: every-move }]
blocks:
  - { name: test, order: shuffled, problems: [{ generate: { disks: 3, count: 4 } }] }
`;

const as = (id: string, consented_version = 1) => ({ params: { id }, consented_version });
const comingBack = ({ key, session, receipt }) => ({ key, session, receipt });

function rescueFileOf({ session, key, receipt, blocks, trials }) {
  const header = { format: 'hanoi-lab-rescue', version: 1, study: 'pilot' };
  return { ...header, session, key, receipt, blocks, trials, events: optimalEvents(trials) };
}

async function labWithBackup() {
  const lab = await startLab([STUDY]);
  const backup = await backUp(lab.db);
  return { lab, restore: () => startLab([], { db: backup }) };
}

test('a browser gets its own session back, even in a study that has closed', async () => {
  const { lab, restore } = await labWithBackup();
  const before = await lab.start('pilot', as('Ann'));
  const restored = await restore();
  await restored.admin('PUT', '/studies/pilot/status', { status: 'closed' });

  const after = await restored.start('pilot', comingBack(before));
  expect(JSON.stringify(after)).toBe(JSON.stringify(before));
  await after.finish();
  expect((await after.completion()).status).toBe(200);
});

test('no receipt is believed that was changed, is for another key, or was deleted', async () => {
  const { lab, restore } = await labWithBackup();
  const own = comingBack(await lab.start('pilot', as('Ann')));
  const restored = await restore();
  const codeFor = async (request) => (await restored.tryStart('pilot', request)).body.code;
  const condition = own.receipt.condition === 'hints' ? 'control' : 'hints';
  expect(await codeFor({ ...own, receipt: { ...own.receipt, condition } })).toBe('session_gone');
  expect(await codeFor({ ...own, key: newKey() })).toBe('session_gone');

  const session = await restored.start('pilot', own);
  await restored.admin('DELETE', `/sessions/${own.session}`);
  expect(await codeFor(own)).toBe('session_gone');
  const refusal = await restored.admin('POST', '/rescue-files', rescueFileOf(session));
  expect(refusal.body.message).toContain('it was deleted');
});

test('neither a browser nor a file brings back someone whose withdrawal deleted their data', async () => {
  const lab = await startLab([`${STUDY}withdrawal: delete-data`]);
  const backup = await backUp(lab.db);
  const lost = await lab.start('pilot', as('Ann'));
  const restored = await startLab([], { db: backup });
  await (await restored.start('pilot', as('ann'))).withdraw();

  expect((await restored.tryStart('pilot', comingBack(lost))).body.code).toBe('withdrawn');
  const refusal = await restored.admin('POST', '/rescue-files', rescueFileOf(lost));
  expect(refusal.body.message).toContain('their data stays deleted');
  expect((await restored.admin('GET', `/sessions/${lost.session}`)).status).toBe(404);
});

test('a re-entry since the backup still holds, and the earlier key stays shut out', async () => {
  const lab = await startLab([STUDY]);
  const first = await lab.start('pilot', as('Ann'));
  const backup = await backUp(lab.db);
  const { link } = (await lab.admin('POST', `/sessions/${first.session}/reentry`)).body;
  const params = Object.fromEntries(new URL(link, lab.url).searchParams);
  const second = await lab.start('pilot', { params });

  const restored = await startLab([], { db: backup });
  expect((await restored.start('pilot', { ...comingBack(second), params })).session).toBe(
    first.session,
  );
  expect((await restored.tryStart('pilot', comingBack(first))).status).toBe(401);
});

test('a rescue file rebuilds its session in a new database, once', async () => {
  const lab = await startLab([STUDY]);
  const session = await lab.start('pilot', as('Ann'));
  await session.finish();
  const file = scratchFile('rescue.json', JSON.stringify(rescueFileOf(session)));
  const empty = await startLab([], { db: join(scratchFolder(), 'lab.db') });
  expect((await hanoiLab(['import', file, '--db', empty.db])).stderr).toContain(
    'Serve that study file',
  );

  const fresh = await startLab([STUDY]);
  const { stderr } = await hanoiLab(['import', file, file, '--db', fresh.db]);
  expect(stderr).toMatch(/Rebuilt the session .*\n.*Added 0 new events/);
  expect(await fresh.stored('pilot', 'moves')).toEqual(await lab.stored('pilot', 'moves'));
  const recordIn = async ({ admin }) => {
    const {
      ended_at: _,
      last_seen_at: __,
      ...record
    } = (await admin('GET', `/sessions/${session.session}`)).body.session;
    return record;
  };
  expect(await recordIn(fresh)).toEqual(await recordIn(lab));
});

test('a session of a version that the backup lacks keeps its own trials', async () => {
  const { lab, restore } = await labWithBackup();
  const source = STUDY.replace('disks: 3', 'disks: 4');
  await lab.admin('POST', '/studies/pilot/versions', { source, base_version: 1 });
  const session = await lab.start('pilot', as('Ann', 2));
  const restored = await restore();
  expect((await restored.tryStart('pilot', comingBack(session))).body.code).toBe('session_gone');
  const again = await restored.start('pilot', as('ann'));

  const file = rescueFileOf(session);
  const changed = { ...file, trials: file.trials.toReversed() };
  expect((await restored.admin('POST', '/rescue-files', changed)).status).toBe(400);
  expect((await restored.admin('POST', '/rescue-files', file)).body).toMatchObject({
    rebuilt: 'current_version',
    added: file.events.length,
  });
  expect((await restored.admin('GET', `/sessions/${session.session}`)).body.session).toMatchObject({
    trials: session.trials,
    status: 'finished',
    excluded_reason: expect.stringContaining(again.session),
  });
});

test('all that follows a conflict in a long rescue file is set aside', async () => {
  const lab = await startLab();
  const session = await lab.start();
  const note = (index: number) => ({ seq: index + 1, type: 'screen_done', screen: 'ours' });
  await session.send([{ ...note(0), screen: 'theirs' }]);
  const file = {
    ...rescueFileOf(session),
    events: Array.from({ length: 1200 }, (_, index) => note(index)),
  };
  expect((await lab.admin('POST', '/rescue-files', file)).body).toMatchObject({
    added: 0,
    conflicts: 1,
    first_conflict: 1,
  });
  expect((await session.send([])).body).toEqual({ acked: 1 });
});
