import { join } from 'node:path';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hanoiLab } from '../../support/cli.ts';
import { movesOf, numbered, trialEvents } from '../../support/events.ts';
import { startLab } from '../../support/lab.ts';
import { linesOf } from '../../support/participant.ts';
import { PERFECT, WANDERING } from '../../support/played-logs.ts';
import { takePart, TOWERS } from '../../support/researcher.ts';

const PAID = `${TOWERS}
points: { solved: 10, per_excess_move: -1, per_hint: -2 }
bonus: { per_point: 0.015, max: 0.28 }
hints: 1
exclude_if: [{ measure: optimal_rate, below: 1 }]
`;
const PAYMENTS = '/studies/towers/payments';

test('the payments table follows the replay, whoever is excluded', async () => {
  const lab = await startLab([PAID]);
  const ann = await takePart(lab, 'ann');
  await takePart(lab, 'bo', [PERFECT, WANDERING]);
  const claimer = await lab.start('towers', { params: { id: 'cy' } });
  await claimer.send(
    numbered(trialEvents(1, movesOf('AC'), 'solved').map((event) => ({ ...event, points: 99 }))),
  );
  await lab.admin('PUT', `/sessions/${ann.session}/exclusion`, { reason: 'A pilot' });

  const expected = ['ann true 20 0.28', 'bo true 17 0.26', 'cy false 0 0'];
  expect(
    linesOf(await lab.exported('towers', 'payments'), 'recruiter_id finished points bonus'),
  ).toEqual(expected);
  const [withoutId] = await lab.exported('towers', 'payments', 'recruiter_ids=false');
  expect(withoutId).not.toHaveProperty('recruiter_id');
  const { stdout } = await hanoiLab(['export', '--db', lab.db, '--table', 'payments']);
  expect(stdout.split('\n')[2]).toMatch(/,true,17,0.26,.*,bo\r?$/);
});

test('practice earns no bonus, and the moves table keeps its hints when it is scored again', async () => {
  const lab = await startLab([
    PAID.replace(
      'blocks:',
      'blocks:\n  - { name: warm-up, practice: true, problems: [{ disks: 3 }] }',
    ),
  ]);
  const session = await lab.start('towers', { params: { id: 'ann' } });
  const events = [1, 2].flatMap((trial) =>
    trialEvents(trial, movesOf(PERFECT), 'solved').toSpliced(1, 0, {
      type: 'hint',
      trial,
      time_ms: 500,
    }),
  );
  await session.send(numbered(events));
  expect(linesOf(await lab.exported('towers', 'trials'), 'practice points')).toEqual([
    'true 8',
    'false 8',
  ]);
  expect(linesOf(await lab.exported('towers', 'payments'), 'points bonus')).toEqual(['8 0.12']);

  const file = join(lab.folder, 'moves.csv');
  writeFileSync(file, (await lab.admin('GET', '/studies/towers/export?table=moves')).text);
  const { stdout } = await hanoiLab(['score', file, '--table', 'trials', '--format', 'jsonl']);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).hints),
  ).toEqual([1, 1]);
});

test('nobody is marked as paid twice, and a payment can be undone', async () => {
  const lab = await startLab([PAID]);
  const [ann, bo, cy] = [
    await takePart(lab, 'ann'),
    await takePart(lab, 'bo'),
    await takePart(lab, 'cy', [PERFECT]),
  ];
  const pay = (...people) =>
    lab.admin('POST', PAYMENTS, { sessions: people.map(({ session }) => session) });
  const paidAt = async () =>
    (await lab.admin('GET', PAYMENTS)).body.payees.map((payee) => payee.paid_at);

  const atOnce = await Promise.all([pay(ann), pay(ann)]);
  expect(atOnce.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
  const { paid_at } = atOnce.find(({ status }) => status === 200).body;
  expect((await pay(bo, ann)).body.code).toBe('already_paid');
  expect((await pay(bo, cy)).body.code).toBe('not_finished');
  expect((await pay(bo, { session: 'nobody' })).body.code).toBe('not_found');
  expect(await paidAt()).toEqual([paid_at, null]);
  expect((await lab.exported('towers', 'payments'))[0].paid_at).toBe(
    new Date(paid_at).toISOString(),
  );

  const second = (await pay(bo)).body.paid_at;
  expect((await lab.admin('DELETE', `${PAYMENTS}/${paid_at}`)).status).toBe(200);
  expect((await lab.admin('DELETE', `${PAYMENTS}/${paid_at}`)).status).toBe(404);
  expect(await paidAt()).toEqual([null, second]);
});
