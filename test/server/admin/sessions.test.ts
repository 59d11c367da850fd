import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withDatabase } from '../../../db/database.ts';
import { importSessionLogs } from '../../../lab/imports.ts';
import { movesOf, numbered, trialEvents } from '../../support/events.ts';
import { startLab } from '../../support/lab.ts';
import { PERFECT, playedLog, WANDERING } from '../../support/played-logs.ts';
import { jobResult, letIdle, takePart, TOWERS } from '../../support/researcher.ts';

const ROBOT = {
  type: 'page_load',
  device: 'computer',
  width_px: 800,
  height_px: 600,
  automated: true,
};

test('the list is searched, filtered and sorted, and follows new moves', async () => {
  const lab = await startLab([TOWERS]);
  await takePart(lab, 'Ann_1', [WANDERING, WANDERING]);
  await takePart(lab, 'annX1', [PERFECT, PERFECT], [ROBOT]);
  const slow = await takePart(lab, 'bo', [PERFECT]);
  await letIdle(lab, slow.session);
  const list = async (query: string) =>
    (await lab.admin('GET', `/studies/towers/sessions?${query}`)).body.sessions;
  const ids = async (query: string) => (await list(query)).map((row) => row.recruiter_id);

  expect(await ids('')).toEqual(['bo', 'annX1', 'Ann_1']);
  expect(await ids('search=ANN_')).toEqual(['Ann_1']);
  expect(await ids(`search=${slow.participant}`)).toEqual(['bo']);
  expect(await ids('filter=flagged')).toEqual(['annX1']);
  expect(await ids('filter=dropped_out')).toEqual(['bo']);
  expect(await ids('sort=optimal&order=ascending')).toEqual(['Ann_1', 'bo', 'annX1']);

  await slow.send(numbered(trialEvents(2, movesOf(WANDERING), 'solved'), 10));
  expect(await list('search=bo&sort=started')).toContainEqual(
    expect.objectContaining({ recruiter_id: 'bo', trials: 2, solved: 2, optimal: 1 }),
  );
});

test('a list too long to score at once says so, and is then in the right order', async () => {
  const lab = await startLab([]);
  const logs = Array.from({ length: 330 }, (_, index) =>
    playedLog(`p${index}`, [index === 0 ? PERFECT : 'AB']),
  );
  await withDatabase(lab.db, { mode: 'write' }, (db) =>
    importSessionLogs(db, 'many', logs, 'imported'),
  );
  const list = async (page = 1) =>
    (await lab.admin('GET', `/studies/many/sessions?kind=imported&sort=solved&page=${page}`)).body;

  expect((await list()).unscored).toBe(280);
  await expect.poll(async () => (await list()).unscored, { interval: 1000 }).toBe(0);
  expect((await list()).sessions[0]).toMatchObject({ participant: 'p0', solved: 1 });
  const last = await list(99);
  expect([last.page, last.total, last.sessions.length]).toEqual([7, 330, 30]);
});

test('deleting a session wipes it from the file, and from results already worked out', async () => {
  const lab = await startLab([TOWERS]);
  const { session, participant } = await takePart(lab, 'to-be-forgotten');
  const { job } = (await lab.admin('POST', '/studies/towers/analyses?name=strategies')).body;
  expect((await lab.admin('GET', `/jobs/${job}/result`)).text).toContain(participant);

  expect((await lab.admin('DELETE', `/sessions/${session}`)).status).toBe(200);
  expect((await lab.admin('GET', `/sessions/${session}`)).status).toBe(404);
  expect((await lab.admin('GET', `/jobs/${job}/result`)).status).toBe(404);
  await lab.close();
  expect(readFileSync(lab.db).includes('to-be-forgotten')).toBe(false);
});

test('a blank reason, and re-entry after a withdrawal, are refused', async () => {
  const lab = await startLab([TOWERS]);
  const { session, withdraw } = await takePart(lab, 'a', []);
  expect((await lab.admin('PUT', `/sessions/${session}/exclusion`, { reason: ' ' })).status).toBe(
    400,
  );
  await withdraw();
  expect((await lab.admin('POST', `/sessions/${session}/reentry`)).status).toBe(400);
});

test('search is blind to case and accents in any script, and filters count as the overview does', async () => {
  const lab = await startLab([`${TOWERS}max_participants: 4`]);
  const ids = ['Ölçer', 'Жанна', 'Οδός', 'Straße'];
  const sessions = [];
  for (const id of ids) sessions.push(await takePart(lab, id));
  const found = async (query: string) =>
    (await lab.admin('GET', `/studies/towers/sessions?${query}`)).body.sessions.map(
      (one) => one.recruiter_id,
    );
  for (const [index, search] of ['O\u0308LÇER ', 'жАННА', 'ΟΔΟΣ', 'STRASSE'].entries())
    expect(await found(`search=${encodeURIComponent(search)}`)).toEqual([ids[index]]);

  const isFull = async () => (await lab.admin('GET', '/studies/towers')).body.recruiting.is_full;
  expect(await isFull()).toBe(true);
  await lab.admin('PUT', `/sessions/${sessions[0].session}/exclusion`, { reason: 'A test run' });
  expect(await isFull()).toBe(false);
  expect((await found('filter=finished')).sort()).toEqual(ids.slice(1).sort());
  expect(await found('filter=excluded')).toEqual([ids[0]]);
});

test('simulated sessions have their block order', async () => {
  const lab = await startLab([
    `${TOWERS}  - { name: more, problems: [{ disks: 2 }] }\nblock_order: latin-square`,
  ]);
  await jobResult(lab, 'POST', '/studies/towers/simulation');
  const orders = (await lab.exported('towers', 'sessions')).map((row) => row.block_order);
  expect(new Set(orders)).toEqual(new Set(['test > more', 'more > test']));
});
