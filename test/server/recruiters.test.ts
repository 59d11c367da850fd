import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseStudy } from '../../core/study/parse.ts';
import { withDatabase } from '../../db/database.ts';
import { numbered, optimalEvents, refused } from '../support/events.ts';
import { PILOT, startLab } from '../support/lab.ts';
import { letIdle } from '../support/researcher.ts';

const labWith = (recruiter: object) =>
  startLab([`${PILOT}recruiter: ${JSON.stringify(recruiter)}`]);
const PROLIFIC = { type: 'prolific', completion_code: 'SECRET99' };
const SONA =
  'https://school.sona-systems.com/webstudy_credit.aspx?experiment_id=1&credit_token=t&survey_code=';
const TURK = { workerId: 'W1', assignmentId: 'A1', hitId: 'H1' };

test.each([
  [
    'Prolific',
    PROLIFIC,
    { PROLIFIC_PID: 'p1' },
    { code: 'SECRET99', url: 'https://app.prolific.com/submissions/complete?cc=SECRET99' },
  ],
  ['SONA', { type: 'sona', return_url: `${SONA}XXXX` }, { id: '0042' }, { url: `${SONA}0042` }],
  [
    'MTurk',
    { type: 'mturk', completion_code: 'SECRET99' },
    { ...TURK, turkSubmitTo: 'https://www.mturk.com' },
    {
      form: {
        action: 'https://www.mturk.com/mturk/externalSubmit',
        fields: { assignmentId: 'A1' },
      },
    },
  ],
  [
    'a host that only claims to be MTurk',
    { type: 'mturk' },
    { ...TURK, turkSubmitTo: 'https://www.mturk.com.example.org' },
    { form: null, code: expect.stringMatching(/^p\w{9}$/) },
  ],
  [
    'Connect',
    { type: 'connect', return_url: 'https://example.org/done' },
    { participantId: 'c1' },
    { url: 'https://example.org/done' },
  ],
  [
    'a survey tool',
    { type: 'survey', id_param: 'rid', return_url: 'https://example.org/s?r={id}' },
    { rid: 'a&b=c' },
    { url: 'https://example.org/s?r=a%26b%3Dc' },
  ],
  ['an open link', { type: 'open' }, {}, { code: null, url: null, form: null }],
])('the way back to %s', async (_, recruiter, params, completion) => {
  const session = await (await labWith(recruiter)).start('pilot', { params });
  await session.finish();
  expect((await session.completion()).body).toMatchObject(completion);
});

test('the code is in no page and no reply until the server has the whole session', async () => {
  const lab = await labWith(PROLIFIC);
  const session = await lab.start('pilot', { params: { PROLIFIC_PID: 'p1' } });
  const events = optimalEvents(session.trials);
  const replies = [
    await lab.call('GET', '/s/pilot?PROLIFIC_PID=p1'),
    await session.send(events.toSpliced(3, 1)),
    await lab.tryStart('pilot', { key: session.key }),
    await session.completion(),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 409]);
  expect(replies.map(({ text }) => text).join()).not.toContain('SECRET99');
  await session.send([events[3]]);
  expect((await session.completion()).text).toContain('SECRET99');
});

test.each(['gave_up', 'solved', 'timeout', 'move_limit'])(
  'a bare claim of %s for each trial earns no code, and is flagged',
  async (reason) => {
    const lab = await labWith(PROLIFIC);
    const session = await lab.start('pilot', { params: { PROLIFIC_PID: 'p1' } });
    const claims = [1, 2].map((trial) => ({ type: 'trial_end', trial, time_ms: 900, reason }));
    await session.send(numbered(claims));
    expect((await session.completion()).body.code).toBe('not_finished');
    expect(await lab.stored('pilot', 'sessions')).toMatchObject([
      { status: 'playing', flags: 'disagrees_with_replay' },
    ]);
  },
);

test('time limits that ran out sooner than the server allows are flagged, and real ones are not', async () => {
  const lab = await startLab();
  const claims = numbered(
    [1, 2].map((trial) => ({ type: 'trial_end', trial, time_ms: 120_000, reason: 'timeout' })),
  );
  const [waited, hurried] = [await lab.start(), await lab.start()];
  await letIdle(lab, waited.session);
  for (const session of [waited, hurried]) await session.send(claims);
  expect(await lab.stored('pilot', 'payments')).toMatchObject([
    { finished: 'true', flags: '' },
    { finished: 'true', flags: 'timed_out_too_soon' },
  ]);
});

test('an honest session earns its code, whichever event was refused', async () => {
  const lab = await startLab([`${PILOT}questions_after: [{ id: how, text: How }]`]);
  const answers = { type: 'answers', form: 'after', answers: { how: 'So' } };
  const events = numbered([...optimalEvents((await lab.start()).trials), answers]);
  const statuses = events.map(async (event, index) => {
    const session = await lab.start();
    await session.send(events.with(index, refused(event)));
    return (await session.completion()).status;
  });
  expect(await Promise.all(statuses)).toEqual(events.map(() => 200));
});

test('a missing ID, a placeholder or an unaccepted task starts nothing', async () => {
  const lab = await labWith({ type: 'mturk' });
  const unfilled = ['', ' ', '{{%PROLIFIC_PID%}}', '%SURVEY_CODE%', '${e://Field/id}', '[ID]'].map(
    (workerId) => ({ workerId }),
  );
  for (const params of [
    {},
    ...unfilled,
    { ...TURK, assignmentId: 'ASSIGNMENT_ID_NOT_AVAILABLE' },
  ]) {
    expect((await lab.tryStart('pilot', { params })).body.code).toBe('id_required');
  }
});

test('recruiter IDs are exported only when asked for, and unknown parameters never', async () => {
  const lab = await labWith(PROLIFIC);
  const session = await lab.start('pilot', {
    params: { PROLIFIC_PID: 'PERSON', STUDY_ID: 's1', email: 'PRIVATE' },
  });
  await session.finish();
  for (const table of ['moves', 'trials', 'participants', 'sessions', 'events', 'answers']) {
    expect(JSON.stringify(await lab.exported('pilot', table))).not.toContain('PERSON');
  }
  expect(await lab.exported('pilot', 'sessions', 'recruiter_ids=true')).toMatchObject([
    { recruiter_id: 'PERSON', link_params: '{"STUDY_ID":"s1"}' },
  ]);
});

test('a return address takes the ID under either name and in any case, and what was kept', async () => {
  const address = 'https://example.org/?a={ID}&b={rid}&c={site}';
  const lab = await startLab([
    `${PILOT}recruiter: { type: survey, id_param: rid, keep_params: [site], return_url: "${address}" }`,
  ]);
  const session = await lab.start('pilot', { params: { rid: 'r1', site: 'a&b' } });
  await session.finish();
  expect((await session.completion()).body.url).toBe('https://example.org/?a=r1&b=r1&c=a%26b');
});

test('a corrected code reaches those who are playing, and another recruiter does not', async () => {
  const lab = await labWith(PROLIFIC);
  const session = await lab.start('pilot', { params: { PROLIFIC_PID: 'p1' } });
  const edits = [
    { ...PROLIFIC, completion_code: 'RIGHT1' },
    { type: 'sona', return_url: SONA },
  ];
  for (const [index, recruiter] of edits.entries()) {
    writeFileSync(lab.files[0], `${PILOT}recruiter: ${JSON.stringify(recruiter)}`);
    await expect.poll(() => lab.logged.join()).toContain(`version ${index + 2}`);
  }
  await session.finish();
  expect((await session.completion()).body.code).toBe('RIGHT1');
});

test.each([
  ['４８２１', '4821'],
  ['4821?id=4821', '4821'],
  ['Émile', 'e\u0301MILE'],
  ['P  07', 'p 07'],
])('the ID %s, stored as it was written, is taken for %s', async (stored, id) => {
  const lab = await labWith({ type: 'survey', return_url: 'https://example.org/{id}' });
  await lab.start('pilot', { params: { id: 'first' } });
  await withDatabase(lab.db, { mode: 'write' }, (db) =>
    db.sql('UPDATE sessions SET recruiter_id = ?').run(stored),
  );
  expect((await lab.tryStart('pilot', { params: { id } })).body.code).toBe('id_taken');
  expect((await lab.tryStart('pilot', { params: { id: `${id}1` } })).status).toBe(200);
});

test.each([
  ['keep-data', PROLIFIC, expect.stringContaining('cc=SECRET99')],
  ['delete-data', PROLIFIC, expect.stringContaining('cc=SECRET99')],
  ['delete-data', { ...PROLIFIC, type: 'sona', return_url: `${SONA}XXXX` }, null],
])('a finisher who withdraws under %s keeps the code: %#', async (withdrawal, recruiter, url) => {
  const lab = await startLab([
    `${PILOT}withdrawal: ${withdrawal}\nrecruiter: ${JSON.stringify(recruiter)}`,
  ]);
  const params = { PROLIFIC_PID: 'p1', id: 'p1' };
  const session = await lab.start('pilot', { params });
  await session.finish();
  const [{ ended_at }] = await lab.stored('pilot', 'sessions');
  await session.withdraw();

  expect((await session.completion()).body).toMatchObject({ code: 'SECRET99', url });
  expect(await lab.stored('pilot', 'sessions')).toMatchObject([
    { status: 'finished', ended_at, withdrawn_at: expect.stringMatching(/Z$/) },
  ]);
  for (const filter of ['finished', 'withdrawn'])
    expect((await lab.admin('GET', `/studies/pilot/sessions?filter=${filter}`)).body.total).toBe(1);
  expect((await lab.tryStart('pilot', { params })).body.code).toBe('id_taken');
});

test('a deleted ID stays used in its own study, however it is written', async () => {
  const study = `${PILOT}withdrawal: delete-data\nrecruiter: { type: lab }`;
  const lab = await startLab([study, study.replace('pilot', 'other')]);
  await (await lab.start('pilot', { params: { id: 'P07' } })).withdraw();
  const params = { id: 'ｐ０７' };
  expect((await lab.tryStart('pilot', { params })).body.code).toBe('id_taken');
  expect((await lab.tryStart('other', { params })).status).toBe(200);
});

test('only the sites in embed_in may frame the page', async () => {
  const lab = await labWith({ type: 'open', embed_in: ['https://*.Survey.example/'] });
  const { headers } = await lab.call('GET', '/s/pilot');
  expect(headers.get('content-security-policy')).toMatch(
    /frame-ancestors https:..\*.survey.example(;|$)/,
  );
  expect(headers.has('x-frame-options')).toBe(false);
});

test.each([
  '*',
  'https://*',
  'https://*.com',
  'survey.example',
  'https://a.example/b',
  'https://a.example; x',
])('embed_in refuses %s', (site) => {
  const source = `${PILOT}recruiter: ${JSON.stringify({ type: 'open', embed_in: [site] })}`;
  expect(() => parseStudy(source)).toThrow("a site's address without a path");
});
