import { expect, test } from 'vitest';
import { backUp } from '../../lab/backup.ts';
import { optimalEvents } from '../support/events.ts';
import { startLab } from '../support/lab.ts';
import { linesOf } from '../support/participant.ts';
import { letDaysPass, type Lab } from '../support/researcher.ts';

const studyWith = (
  top = '',
  recruiter = 'recruiter: { type: prolific, completion_code: WAVEONE }',
) => `
id: pilot
title: Pilot
consent: Do you agree?
debrief: It was about memory.
${recruiter}
${top}
conditions: [{ name: a }, { name: b }]
blocks:
  - { name: warm, problems: [{ disks: 2 }] }
  - { name: test, problems: [{ generate: { disks: 3, count: 2, forms: 2 } }] }
visits:
  - { name: pre, blocks: [warm, test] }
  - { name: post, blocks: [test], after_days: 7, within_days: 3, completion_code: WAVETWO }
`;

const link = (id: string, wave = 1) => ({
  params: { PROLIFIC_PID: id, STUDY_ID: `study${wave}`, SESSION_ID: `${id}${wave}` },
  ...(wave === 1 && { consented_version: 1 }),
});

async function firstVisit(lab: Lab, id: string) {
  const first = await lab.start('pilot', link(id));
  await first.finish();
  return first;
}

async function bothVisits(lab: Lab, id: string) {
  const first = await firstVisit(lab, id);
  await letDaysPass(lab, 8);
  return [first, await lab.start('pilot', link(id, 2))];
}

const refusalOf = async (lab: Lab, id: string) => (await lab.tryStart('pilot', link(id, 2))).body;

test('the same ID starts the next visit in its window, with a parallel form and its own code', async () => {
  const lab = await startLab([studyWith()]);
  const first = await lab.start('pilot', link('ann'));
  expect(first).toMatchObject({ visit: 'pre', content: { debrief_html: null } });
  expect((await refusalOf(lab, 'ann')).code).toBe('id_taken');
  await first.finish();
  const { code, next_visit } = (await first.completion()).body;
  expect([code, next_visit.state, next_visit.number]).toEqual(['WAVEONE', 'early', 2]);
  expect((next_visit.opens_at - Date.now()) / 86_400_000).toBeCloseTo(7, 1);
  expect(await refusalOf(lab, 'ann')).toMatchObject({
    code: 'visit_too_early',
    opens_at: next_visit.opens_at,
    closes_at: next_visit.opens_at + 3 * 86_400_000,
  });

  await letDaysPass(lab, 8);
  const replies = await Promise.all([1, 2].map(() => lab.tryStart('pilot', link('ANN', 2))));
  expect(replies.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409]);
  const { body, text } = replies.find(({ status }) => status === 200)!;
  const { participant, condition } = first;
  expect(body).toMatchObject({ visit: 'post', participant, condition, events: [], acked: 0 });
  expect(text).not.toMatch(new RegExp(`WAVE|${first.session}|ann1`));
  const form = ({ trials }: typeof first) => trials.filter((each) => each.block === 'test');
  expect(linesOf(form(body), 'optimal_moves')).toEqual(linesOf(form(first), 'optimal_moves'));
  expect(new Set(linesOf([...form(first), ...form(body)], 'start goal')).size).toBe(4);

  const { link: reentry } = (await lab.admin('POST', `/sessions/${body.session}/reentry`)).body;
  const second = await lab.start('pilot', { params: { reentry: reentry.split('=')[1] } });
  expect(second.content.debrief_html).toContain('memory');
  await second.finish();
  expect((await second.completion()).body).toMatchObject({
    code: 'WAVETWO',
    url: expect.stringMatching(/cc=WAVETWO$/),
    next_visit: null,
  });
  expect((await first.completion()).body.code).toBe('WAVEONE');
  expect((await refusalOf(lab, 'ann')).code).toBe('id_taken');
  const [pre, post] = await lab.stored('pilot', 'sessions');
  expect([pre!.visit, pre!.days_since_last_visit, post!.visit]).toEqual(['pre', '', 'post']);
  expect(Number(post!.days_since_last_visit)).toBeCloseTo(8, 1);
});

test('too late is refused, until the researcher widens the window', async () => {
  const lab = await startLab([studyWith()]);
  await firstVisit(lab, 'ann');
  await letDaysPass(lab, 10.1);
  expect((await refusalOf(lab, 'ann')).code).toBe('visit_too_late');
  const source = studyWith()
    .replace('within_days: 3', 'within_days: 4')
    .replace('agree?', 'still agree?');
  await lab.admin('POST', '/studies/pilot/versions', { source, base_version: 1 });
  expect((await refusalOf(lab, 'ann')).code).toBe('consent_required');
  expect((await lab.start('pilot', { ...link('ann', 2), consented_version: 2 })).visit).toBe(
    'post',
  );
});

test('the cap and the balance count people, and only closing stops those who are back', async () => {
  const lab = await startLab([studyWith('max_participants: 2')]);
  const [ann] = await bothVisits(lab, 'ann');
  const bob = await firstVisit(lab, 'bob');
  expect(bob.condition).not.toBe(ann.condition);
  expect((await lab.tryStart('pilot', link('cat'))).body.code).toBe('study_full');
  await letDaysPass(lab, 8);
  await lab.admin('PUT', '/studies/pilot/status', { status: 'closed' });
  expect((await refusalOf(lab, 'bob')).code).toBe('study_closed');
  await lab.admin('PUT', '/studies/pilot/status', { status: 'paused' });
  expect((await lab.start('pilot', link('bob', 2))).visit).toBe('post');
});

test("withdrawal, exclusion and deletion cover all of a person's visits, and nobody else's", async () => {
  const lab = await startLab([studyWith('withdrawal: delete-data')]);
  const [, ann] = await bothVisits(lab, 'ann');
  const [bob] = await bothVisits(lab, 'bob');
  const cat = await firstVisit(lab, 'cat');
  await ann.withdraw();
  await lab.admin('DELETE', `/sessions/${bob.session}`);
  await lab.admin('PUT', `/sessions/${cat.session}/exclusion`, { reason: 'Ill' });
  await letDaysPass(lab, 8);
  const back = await lab.start('pilot', link('cat', 2));
  const standings = async () =>
    linesOf(await lab.stored('pilot', 'sessions'), 'visit data_deleted excluded').map((line) =>
      line.toLowerCase(),
    );
  expect(await standings()).toEqual([
    'pre true false',
    'post true false',
    'pre false true',
    'post false true',
  ]);
  await lab.admin('PUT', `/sessions/${back.session}/exclusion`, { reason: null });
  expect((await standings()).slice(2)).toEqual(['pre false false', 'post false false']);
  expect((await refusalOf(lab, 'ann')).code).toBe('id_taken');
});

test('without IDs, only the personal link brings someone back', async () => {
  const lab = await startLab([studyWith('', '')]);
  const first = await lab.start('pilot', { consented_version: 1 });
  await first.finish();
  const { return_token } = (await first.completion()).body;
  await letDaysPass(lab, 7);
  const cut = await lab.tryStart('pilot', { params: { return: first.participant } });
  expect(cut.body.code).toBe('invalid_link');
  const second = await lab.start('pilot', { params: { return: return_token } });
  expect([second.participant, second.visit]).toEqual([first.participant, 'post']);
});

test('a retest can be added to a study that people have finished', async () => {
  const lab = await startLab([studyWith().replace(/visits:[^]*/, '')]);
  const first = await firstVisit(lab, 'ann');
  await lab.admin('POST', '/studies/pilot/versions', { source: studyWith(), base_version: 1 });
  await letDaysPass(lab, 7);
  const second = await lab.start('pilot', link('ann', 2));
  expect([second.participant, second.visit]).toEqual([first.participant, 'post']);
  expect(linesOf(await lab.stored('pilot', 'sessions'), 'visit')).toEqual(['pre', 'post']);
});

test('after a restore, rescue files bring back each visit, in any order', async () => {
  const lab = await startLab([studyWith()]);
  const backup = await backUp(lab.db);
  const visits = await bothVisits(lab, 'ann');
  const restored = await startLab([], { db: backup });
  for (const { session, key, receipt, trials } of visits.toReversed()) {
    const header = { format: 'hanoi-lab-rescue', version: 1, study: 'pilot' };
    const file = { ...header, session, key, receipt, events: optimalEvents(trials) };
    expect((await restored.admin('POST', '/rescue-files', file)).body.rebuilt).toBe('own_version');
  }
  const rows = await restored.stored('pilot', 'sessions');
  const { participant } = visits[0];
  expect(
    linesOf(rows, 'participant visit status excluded').map((line) => line.toLowerCase()),
  ).toEqual([`${participant} post finished false`, `${participant} pre finished false`]);
  expect(Number(rows[0]!.days_since_last_visit)).toBeCloseTo(8, 1);
});
