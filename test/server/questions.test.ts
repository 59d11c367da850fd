import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { movesOf, numbered, trialEvents } from '../support/events.ts';
import { startLab } from '../support/lab.ts';
import { jobResult } from '../support/researcher.ts';

const STUDY = `id: pilot
title: Pilot study
max_participants: 3
recruiter: { type: prolific, completion_code: FINISHED, screened_out_code: SCREENED }
exclude_if: [{ flag: failed_attention, above: 1 }]
questions_before: [{ id: age, text: Age?, type: integer, min: 0, eligible: { min: 18 } }]
blocks:
  - name: test
    questions_after_trial: [{ id: sure, text: Sure?, type: rating, min: -3, max: 3 }]
    problems: [{ disks: 1 }]
  - name: survey
    questions:
      - { id: effort, labels: [No, Maybe, Yes], items: [A, { text: B, reverse: true }, { text: C, expect: No }] }
      - { id: word, text: Type blue, expect: blue }
`;

const aged = (age: number) => ({ type: 'answers', form: 'before', answers: { age } });
const played = (sure: number, survey = {}) => [
  aged(30),
  ...trialEvents(1, movesOf('AC'), 'solved'),
  { type: 'answers', form: 'trial', after_trial: 1, answers: { sure }, rt_ms: { sure: 812 } },
  {
    type: 'answers',
    form: 'block',
    block: 'survey',
    answers: { effort_1: 3, effort_2: 1, effort_3: 1, word: 'Blue', ...survey },
  },
];

async function takePart(lab, id: string, events: object[]) {
  const session = await lab.start('pilot', { params: { PROLIFIC_PID: id } });
  expect((await session.send(numbered(events))).status).toBe(200);
  return session;
}

test('someone who is screened out gets their own code, takes no place, and cannot try again', async () => {
  const lab = await startLab([STUDY.replace('max_participants: 3', 'max_participants: 1')]);
  const young = await takePart(lab, 'a', [aged(17)]);
  expect(JSON.stringify(young)).not.toMatch(/SCREENED|FINISHED/);
  await young.send(numbered(played(1), 2));
  expect((await young.completion()).body).toMatchObject({
    code: 'SCREENED',
    url: expect.stringMatching(/cc=SCREENED$/),
  });
  expect((await lab.tryStart('pilot', { params: { PROLIFIC_PID: 'a' } })).body.code).toBe(
    'id_taken',
  );

  const adult = await takePart(lab, 'b', played(1).slice(0, -1));
  expect((await adult.completion()).body.code).toBe('not_finished');
  await adult.send(numbered(played(1)));
  expect((await adult.completion()).body.code).toBe('FINISHED');

  const { stages } = (await lab.admin('GET', '/studies/pilot/progress')).body;
  expect(stages.map(({ stage }) => stage)).toEqual(['finished', 'screened_out']);
  const summary = (await jobResult(lab, 'POST', '/studies/pilot/analyses?name=summary')).body;
  expect([summary.overall.participants, summary.left_out.screened_out_sessions]).toEqual([1, 1]);
});

test('answers reach every table as numbers, checks exclude, and nothing out of range counts', async () => {
  const lab = await startLab([STUDY]);
  const sessions = [
    await takePart(lab, 'a', played(-2)),
    await takePart(lab, 'b', played(99, { effort_1: 4, word: 'red' })),
    await takePart(lab, 'c', played(3, { effort_3: 2, word: 'red' })),
  ];
  for (const session of sessions) expect((await session.completion()).body.code).toBe('FINISHED');

  expect(await lab.stored('pilot', 'sessions')).toMatchObject([
    {
      answer_age: '30',
      answer_effort_2: '1',
      total_effort: '6',
      attention_failures: '0',
      flags: '',
    },
    { answer_effort_1: '', total_effort: '', flags: 'failed_attention answer_out_of_range' },
    { total_effort: '6', attention_failures: '2', flags: 'failed_attention' },
  ]);
  const trials = await lab.stored('pilot', 'trials');
  expect(trials.map((row) => row.answer_sure)).toEqual(['-2', '', '3']);

  const { text } = await lab.admin('GET', '/studies/pilot/export?table=answers&format=jsonl');
  const rows = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows.filter(({ question }) => question === 'sure').slice(0, 2)).toMatchObject([
    { form: 'trial', block: 'test', trial: 1, value: -2, rt_ms: 812, out_of_range: false },
    { value: null, score: null, rt_ms: null, out_of_range: true },
  ]);

  const summary = (await jobResult(lab, 'POST', '/studies/pilot/analyses?name=summary')).body;
  expect(summary.flow).toContainEqual(
    expect.objectContaining({ rule: 'flagged failed_attention above 1', participants: 1 }),
  );
  expect(summary.scales).toMatchObject([
    { question: 'sure', total: { n: 1, value: -2 } },
    { question: 'effort', total: { n: 1, value: 6 } },
  ]);

  const zip = await fetch(`${lab.url}/api/admin/studies/pilot/export?format=psych-ds`, {
    headers: { authorization: `Bearer ${lab.token}` },
  });
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  expect(Object.keys(files)).toContain('data/study-pilot_table-answers_data.csv');
  expect(Buffer.from(files['codebook.md']).toString()).toMatch(
    /B \(1 = No, 2 = Maybe, 3 = Yes\)[^]*after reversing item 2[^]*## answers/,
  );
});
