import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fittedRow } from '../../client/participant/steps/task-row.ts';
import { hanoiLab } from '../support/cli.ts';
import { movesOf, numbered, trialEvents } from '../support/events.ts';
import { startLab } from '../support/lab.ts';
import { scratchFile } from '../support/scratch.ts';

test('a row that is too large loses its longest fields, says so, and keeps the response', () => {
  const wide = Object.fromEntries([1, 2, 3, 4].map((n) => [`text${n}`, 'x'.repeat(3990 + n)]));
  const row = fittedRow({ rt: 512, answers: { q: 1 }, stimulus: 's'.repeat(1e6), ...wide });
  expect(Object.keys(row)).toEqual(['rt', 'answers', 'text1', 'text2', 'text3', 'cut_fields']);
  expect(row).toMatchObject({ rt: 512, answers: '{"q":1}', cut_fields: 'stimulus text4' });
  expect(fittedRow({ rt: null, correct: false })).toEqual({ rt: null, correct: false });
});

test("a task's runs decide the finish, and export with a typed column for each field", async () => {
  const task = scratchFile('task.js', 'export default () => []');
  const file = join(task, '../study.yaml');
  const source = 'id: own\ntitle: Own\nblocks: [{ name: a, task: task.js, factors: { load: 2 } }]';
  writeFileSync(file, source);
  const lab = await startLab([], { studies: [file] });
  const session = await lab.start('own');
  const start = { type: 'task_start', block: 'a' };
  const row = (data: object) => ({ type: 'task_row', block: 'a', data });
  const events = numbered([
    start,
    row({ rt: 400.5, correct: true, response: 1 }),
    start,
    row({ rt: null, condition: 'mine', response: '=f' }),
    { type: 'task_end', block: 'a', outcome: 'completed' },
  ]);
  await session.send(events.slice(0, -1));
  expect((await session.completion()).body.code).toBe('not_finished');
  await session.send(events);
  expect((await session.completion()).status).toBe(200);

  expect(await lab.stored('own', 'tasks')).toMatchObject([
    { run: '1', restarted: 'false', run_outcome: 'interrupted', rt: '400.5', correct: 'true' },
    {
      task_file: 'task.js',
      run: '2',
      restarted: 'true',
      run_outcome: 'completed',
      factor_load: '2',
      condition: '',
      data_condition: 'mine',
      response: "'=f",
    },
  ]);
  const zip = await fetch(`${lab.url}/api/admin/studies/own/export?format=psych-ds`, {
    headers: { authorization: `Bearer ${lab.token}` },
  });
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  expect(strFromU8(files['codebook.md'])).toContain('What the task saved as "correct".');
  expect(strFromU8(files['load.R'])).toMatch(
    /"correct" = "logical",\s+"response" = "character",\s+"rt" = "numeric"/,
  );
});

test("import keeps other plugins' rows, once, and without their IDs", async () => {
  const lab = await startLab([]);
  const events = trialEvents(1, movesOf('AC'), 'solved');
  const log = scratchFile(
    'log.json',
    JSON.stringify([
      { trial_type: 'survey-text', trial_index: 0, response: { age: '30' } },
      {
        trial_type: 'tower-of-hanoi',
        trial_index: 1,
        subject: 'P1',
        start: 'A',
        goal: 'C',
        events,
      },
      { trial_type: 'stroop', trial_index: 2, subject: 'P1', rt: 431, code: '007' },
      { trial_type: 'stroop', trial_index: 0, subject: 'P2', rt: 999 },
    ]),
  );
  const run = () => hanoiLab(['import', log, '--db', lab.db, '--study', 'old']);
  expect((await run()).stderr).toContain("Another plugin's row is left out");
  await run();
  const rows = await lab.stored('old', 'tasks');
  expect(rows).toMatchObject([
    { participant: 'P1', trial_type: 'survey-text', response: '{"age":"30"}' },
    { participant: 'P1', trial_type: 'stroop', rt: '431', code: '007' },
  ]);
  expect(rows[1].row_json).not.toContain('P1');
});
