import { writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { seededRandom } from '../../core/random.ts';
import { withDatabase } from '../../db/database.ts';
import { grantReentry, findSession, setExclusion } from '../../db/sessions.ts';
import { setStudyStatus } from '../../db/studies.ts';
import { numbered, optimalEvents } from '../support/events.ts';
import { newKey, PILOT, startLab } from '../support/lab.ts';
import { contentsOf } from '../support/scratch.ts';

const THREE = `${PILOT}conditions: [{ name: a }, { name: b }, { name: c }]\n`;
const edit = (lab, change) => withDatabase(lab.db, { mode: 'write' }, change);
const tally = (keys: string[]) =>
  [...new Set(keys)].map((key) => keys.filter((other) => other === key).length);
const refusal = async (reply) => (await reply).body.code;

/** Moves the server's wall clock, and nothing else. */
function controlClock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  return (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000);
}

describe('conditions', () => {
  test('are filled evenly by people who arrive together, and so are block orders', async () => {
    const blocks = '  - { name: second, problems: [{ disks: 2 }] }\nblock_order: latin-square\n';
    const lab = await startLab([THREE.replace('conditions', `${blocks}conditions`)]);
    const sessions = await Promise.all(Array.from({ length: 60 }, () => lab.start()));
    expect(tally(sessions.map(({ condition, trials }) => condition + trials[0].block))).toEqual([
      10, 10, 10, 10, 10, 10,
    ]);
  });

  test('end balanced under 30% drop-out, even when one condition loses the most', async () => {
    const advance = controlClock();
    const lab = await startLab([`${THREE}max_participants: 90\n`]);
    const random = seededRandom(4);
    const dropOut = { a: 0.5, b: 0.3, c: 0.1 };
    const finished: string[] = [];
    let arrivals = 0;
    for (; finished.length < 90; arrivals++) {
      advance(300);
      const key = newKey();
      if ((await lab.tryStart('pilot', { key })).status !== 200) continue;
      const session = await lab.start('pilot', { key });
      if (random() < dropOut[session.condition]) continue;
      await session.finish();
      finished.push(session.condition);
    }
    expect(arrivals).toBeGreaterThan(115);
    expect(tally(finished)).toEqual([30, 30, 30]);
  });
});

describe('a place under the cap', () => {
  test.each([
    ['a withdrawal', (_lab, session) => session.withdraw()],
    [
      'an exclusion',
      (lab, { session }) =>
        edit(lab, (db) => setExclusion(db, findSession(db, session)!.id, 'bot')),
    ],
    ['idleness', () => controlClock()(1801)],
  ])('is freed by %s', async (_, free) => {
    const lab = await startLab([`${PILOT}max_participants: 1\n`]);
    const session = await lab.start();
    expect(await refusal(lab.tryStart('pilot'))).toBe('study_full');
    await free(lab, session);
    expect((await lab.tryStart('pilot')).status).toBe(200);
  });
});

test.each(['paused', 'closed'] as const)(
  'a %s study turns newcomers away and lets players finish',
  async (status) => {
    const lab = await startLab();
    const session = await lab.start();
    await edit(lab, (db) => setStudyStatus(db, 'pilot', status));
    expect(await refusal(lab.tryStart('pilot'))).toBe(`study_${status}`);
    await (await lab.start('pilot', { key: session.key })).finish();
    expect((await session.completion()).status).toBe(200);
  },
);

test('a preview needs its link, takes no place, earns no code and is not exported', async () => {
  const lab = await startLab([
    `${THREE}max_participants: 1\nrecruiter: { type: prolific, completion_code: SECRET99 }`,
  ]);
  expect(await refusal(lab.tryStart('pilot', { params: { preview: '1' } }))).toBe('invalid_link');
  const params = {
    preview: new URL(lab.studies[0].preview).searchParams.get('preview'),
    condition: 'b',
  };
  const preview = await lab.start('pilot', { params });
  expect(preview).toMatchObject({ preview: true, condition: 'b' });
  await preview.finish();
  expect((await preview.completion()).body).toEqual({ code: null, url: null, form: null });
  expect(await lab.stored('pilot', 'trials')).toEqual([]);
  expect(await lab.exported('pilot', 'trials', 'kind=preview')).toHaveLength(2);
  expect((await lab.tryStart('pilot', { params: { PROLIFIC_PID: 'x' } })).status).toBe(200);
});

test('nothing is stored before consent, and the wording and the time are kept', async () => {
  const lab = await startLab([`${PILOT}consent: I agree to **this**.`]);
  expect(await refusal(lab.tryStart('pilot'))).toBe('consent_required');
  expect(await refusal(lab.tryStart('pilot', { consented_version: 2 }))).toBe('consent_required');
  expect(await lab.stored('pilot', 'sessions')).toEqual([]);
  await lab.start('pilot', { consented_version: 1 });
  expect(await lab.stored('pilot', 'sessions')).toMatchObject([
    { consent_text: 'I agree to **this**.', consented_at: expect.stringMatching(/^20.*Z$/) },
  ]);
});

test('answers are exported as text, and the last ones finish the session', async () => {
  const lab = await startLab([
    `${PILOT}questions_before: [{ id: age, text: Age, min: 0 }]\nquestions_after: [{ id: how, text: How }]`,
  ]);
  const session = await lab.start();
  const { acked } = (await session.finish()).body;
  expect(await refusal(session.completion())).toBe('not_finished');
  const forms = [
    { form: 'before', answers: { age: 31 } },
    { form: 'after', answers: { how: '=1+1, "so"\nü' } },
  ];
  await session.send(
    numbered(
      forms.map((form) => ({ type: 'answers', ...form })),
      acked + 1,
    ),
  );
  expect(await lab.stored('pilot', 'sessions')).toMatchObject([
    { status: 'finished', answer_age: '31', answer_how: `'=1+1, "so"\nü` },
  ]);
});

test('re-entry hands the session to one other browser, once', async () => {
  const lab = await startLab([`${PILOT}recruiter: { type: lab }`]);
  const first = await lab.start('pilot', { params: { id: 'P07' } });
  const taken = await lab.tryStart('pilot', { params: { id: ' p07 ' } });
  expect([taken.body.code, taken.text.includes(first.session)]).toEqual(['id_taken', false]);

  const params = {
    reentry: await edit(lab, (db) => grantReentry(db, findSession(db, first.session)!.id)),
  };
  const second = await lab.start('pilot', { params });
  expect(second.session).toBe(first.session);
  expect((await lab.start('pilot', { params, key: second.key })).session).toBe(first.session);
  expect((await first.send([])).status).toBe(401);
  expect(await refusal(lab.tryStart('pilot', { key: first.key }))).toBe('unauthorized');
  expect(await refusal(lab.tryStart('pilot', { params }))).toBe('invalid_link');
});

describe('withdrawal', () => {
  test('keeps the data where the study says so', async () => {
    const lab = await startLab();
    const session = await lab.start();
    expect((await session.withdraw()).body).toEqual({ deleted: false });
    await session.finish();
    expect(await refusal(session.completion())).toBe('not_finished');
    expect(await lab.stored('pilot', 'sessions')).toMatchObject([
      { status: 'withdrawn', trials_started: '2' },
    ]);
  });

  test('otherwise leaves no trace in any file, and no late upload brings it back', async () => {
    const lab = await startLab([
      `${PILOT}withdrawal: delete-data\nrecruiter: { type: lab, keep_params: [site] }`,
    ]);
    const people = await Promise.all(
      ['STAYS', 'LEAVES'].map((mark) =>
        lab.start('pilot', { params: { id: `${mark}-id`, site: `${mark}-site` } }),
      ),
    );
    for (let seq = 1; seq <= 150; seq++) {
      await people[0].send([{ seq, type: 'screen_done', screen: 'STAYS'.repeat(seq % 40) }]);
      await people[1].send([{ seq, type: 'browser_error', message: 'LEAVES'.repeat(seq % 50) }]);
    }
    const onDisk = () => contentsOf(lab.folder);
    expect(onDisk()).toContain('LEAVES');

    expect((await people[1].withdraw()).body).toEqual({ deleted: true });
    expect(await refusal(people[1].finish())).toBe('withdrawn');
    expect(await refusal(lab.tryStart('pilot', { key: people[1].key }))).toBe('withdrawn');
    await expect.poll(() => onDisk().includes('LEAVES')).toBe(false);
    expect(onDisk()).toContain('STAYS-id');
  });
});

test('editing the file makes a new version, and a session keeps its own', async () => {
  const lab = await startLab();
  const early = await lab.start();
  const said = (text: string) => expect.poll(() => lab.logged.join()).toContain(text);
  writeFileSync(lab.files[0], PILOT.replace('CCC', 'CC'));
  await said('goes on as it was');
  writeFileSync(lab.files[0], PILOT.replace('CCC', 'BBB'));
  await said('get version 2');

  await (await lab.start()).finish();
  await early.send(optimalEvents(early.trials));
  const firstTrials = (await lab.stored('pilot', 'trials')).filter(({ trial }) => trial === '1');
  expect(firstTrials).toMatchObject([
    { study_version: '1', goal: 'CCC', optimal: 'true' },
    { study_version: '2', goal: 'BBB', optimal: 'true' },
  ]);
});
