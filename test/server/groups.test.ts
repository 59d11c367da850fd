import { expect, test } from 'vitest';
import { startLab } from '../support/lab.ts';
import { linesOf } from '../support/participant.ts';

const studyWith = (top: string) => `
id: pilot
title: Pilot
${top}
blocks:
  - { name: a, factors: { size: small }, problems: [{ disks: 2 }] }
  - { name: b, factors: { size: large }, feedback: after-trial, problems: [{ disks: 3 }] }
`;

const GROUPS = `assign_by: group
block_order: latin-square
debrief: Thanks
conditions:
  - { name: Patients, factors: { lesion: left }, debrief: Get well, texts: { start: Go } }
  - { name: Controls, factors: { lesion: none } }`;

test('conditions fill by their weights', async () => {
  const lab = await startLab([studyWith('conditions: [{ name: a, weight: 2 }, { name: b }]')]);
  for (let round = 0; round < 2; round++) {
    const three = await Promise.all([lab.start(), lab.start(), lab.start()]);
    expect(three.map(({ condition }) => condition).toSorted((a, b) => a.localeCompare(b))).toEqual([
      'a',
      'a',
      'b',
    ]);
  }
});

test('the link names the group, whose orders are still balanced, and exports have its factors', async () => {
  const lab = await startLab([studyWith(GROUPS)]);
  expect(lab.studies[0].group_links[1].link).toBe(`${lab.url}/s/pilot?group=Controls`);
  const first = await lab.start('pilot', { params: { group: 'Patients' } });
  const second = await lab.start('pilot', { params: { GROUP: ' patients' } });
  expect(second).toMatchObject({
    condition: 'Patients',
    content: { debrief_html: '<p>Get well</p>', texts: { start: 'Go' } },
  });
  expect(
    [first.blocks[0].name, second.blocks[0].name].toSorted((a, b) => a.localeCompare(b)),
  ).toEqual(['a', 'b']);

  await first.finish();
  const trials = await lab.stored('pilot', 'trials');
  expect(
    linesOf(trials, 'block factor_size factor_lesion feedback').toSorted((a, b) =>
      a.localeCompare(b),
    ),
  ).toEqual(['a small left none', 'b large left after-trial']);
  const sessions = await lab.stored('pilot', 'sessions');
  expect(linesOf(sessions, 'status factor_lesion')).toEqual(['finished left', 'playing left']);
  expect(sessions[0]).not.toHaveProperty('factor_size');
});

test('a link without a group is turned away before consent, and learns no names', async () => {
  const lab = await startLab([studyWith(GROUPS)]);
  for (const params of [{}, { group: 'other' }]) {
    expect((await lab.tryStart('pilot', { params })).text).toContain('invalid_link');
  }
  const { text } = await lab.call('GET', '/s/pilot');
  expect(text).toContain('"refusal":"invalid_link"');
  expect(text).not.toContain('Controls');
  expect((await lab.call('GET', '/s/pilot?group=controls')).text).toContain('"refusal":null');
});
