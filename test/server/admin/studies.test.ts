import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diskWarning } from '../../../lab/health.ts';
import { withDatabase } from '../../../db/database.ts';
import { startLab } from '../../support/lab.ts';
import { PERFECT } from '../../support/played-logs.ts';
import { letIdle, takePart, TOWERS } from '../../support/researcher.ts';

test('progress counts each session once, and says where people dropped out', async () => {
  const lab = await startLab([TOWERS.replace(/conditions:.*\n/, '')]);
  const finished = [await takePart(lab, 'a'), await takePart(lab, 'b'), await takePart(lab, 'c')];
  await lab.admin('PUT', `/sessions/${finished[2].session}/exclusion`, { reason: 'A test run' });
  await takePart(lab, 'playing', [PERFECT], [{ type: 'browser_error', message: 'It broke' }]);
  await letIdle(lab, (await takePart(lab, 'early', [])).session);
  await letIdle(lab, (await takePart(lab, 'late', [PERFECT])).session);
  await (await takePart(lab, 'gone', [])).withdraw();
  await withDatabase(lab.db, { mode: 'write' }, (db) =>
    db.sql(`UPDATE sessions SET started_at = ended_at - id * 1000 WHERE status = 'finished'`).run(),
  );

  const { body } = await lab.admin('GET', '/studies/towers/progress');
  expect(Object.fromEntries(body.stages.map(({ stage, sessions }) => [stage, sessions]))).toEqual({
    playing: 1,
    finished: 2,
    dropped_out: 2,
    withdrawn: 1,
    excluded: 1,
  });
  expect(body.drop_outs).toEqual([
    { condition: null, trial: 0, sessions: 1 },
    { condition: null, trial: 1, sessions: 1 },
  ]);
  expect(body.median_duration_ms).toBe(1500);
  expect(body.unpaid, 'the excluded are still owed').toBe(3);
  expect(body.arrivals[0]).toMatchObject({ started: 1, finished: 0 });
  expect(body.arrivals.at(-1)).toMatchObject({ started: 6, finished: 2 });
  expect(body.incidents).toMatchObject([{ kind: 'browser_error', message: 'It broke' }]);
});

test('an edit is refused, and nothing saved, if it has mistakes, another id or an old base', async () => {
  const lab = await startLab([TOWERS]);
  const save = (source: string, base_version: number) =>
    lab.admin('POST', '/studies/towers/versions', { source, base_version });

  const twins = await Promise.all(
    ['One', 'Two'].map((title) => save(TOWERS.replace('Two towers', title), 1)),
  );
  expect(twins.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
  expect((await save(`${TOWERS}tilte: x\n`, 2)).body.message).toContain('The study:10:1:');
  expect((await save(TOWERS.replace('id: towers', 'id: other'), 2)).body.message).toContain(
    'must stay "towers"',
  );
  expect((await lab.admin('POST', '/studies', { source: TOWERS })).body.code).toBe('id_taken');

  const { body } = await lab.admin('GET', '/studies/towers/versions');
  expect(body.versions.map(({ origin }) => origin)).toEqual(['file', 'dashboard']);
  expect(body.file).toEqual({ path: lab.files[0], matches: false });
  expect((await lab.admin('GET', '/studies')).body.studies).toMatchObject([
    { id: 'towers', version: 2 },
  ]);
});

test("a mistake in a served file reaches the study's warnings", async () => {
  const lab = await startLab([TOWERS]);
  async function warnings() {
    writeFileSync(lab.files[0]!, `${TOWERS}tilte: x\n`);
    return (await lab.admin('GET', '/studies/towers')).body.warnings.join();
  }
  await expect.poll(warnings, { interval: 200 }).toContain('"tilte"');
});

test('low disk space is a warning', () => {
  expect(diskWarning(2e9)).toBeNull();
  expect(diskWarning(287e6)).toContain('Only 287 MB are free');
});

test('a preview plans one part of an unsaved study, stores nothing, and names what is missing', async () => {
  const lab = await startLab([]);
  const source = `id: draft
title: Draft
consent: Do you **agree**?
conditions: [{ name: all }, { name: short, blocks: { long: { skip: true } } }]
blocks: [{ name: easy, problems: [{ disks: 2 }] }, { name: long, problems: [{ disks: 4 }] }]`;
  const preview = async (part: object) =>
    (await lab.admin('POST', '/preview', { source, ...part })).body;
  expect(await preview({ block: 'long' })).toMatchObject({
    consent_html: null,
    plan: { trials: [{ trial: 1, start: 'AAAA' }], content: { instructions_html: [] } },
  });
  expect(await preview({ condition: 1 })).toMatchObject({
    consent_html: '<p>Do you <strong>agree</strong>?</p>',
    plan: { condition: 'short', trials: [{ start: 'AA' }] },
  });
  expect((await preview({ condition: 1, block: 'long' })).message).toContain('a block "long"');
  expect((await lab.admin('GET', '/studies')).body.studies).toEqual([]);
});
