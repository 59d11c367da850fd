import { expect, test } from 'vitest';
import { lines, scoreLogs } from '../../support/logs.ts';

const INSTRUCTIONS = {
  trial_type: 'html-button-response',
  trial_index: 0,
  time_elapsed: 9,
  stimulus: '<p>"Go",\nnow</p>',
};
const move = (from: string, to: string, time_ms: number) => ({
  type: 'move',
  trial: 1,
  time_ms,
  from,
  to,
});
const trial = (trial_index: number, fields: object) => ({
  trial_type: 'tower-of-hanoi',
  trial_index,
  time_elapsed: 9000,
  start: 'AA',
  goal: 'CC',
  pegs: 3,
  time_limit_s: null,
  move_limit: null,
  planning_s: 0,
  ...fields,
});
const SOLVED = trial(1, {
  outcome: 'solved',
  events: [
    { type: 'pickup', trial: 1, time_ms: 400.5, from: 'A' },
    move('A', 'B', 900.5),
    move('A', 'C', 1500),
    move('B', 'C', 2000),
    { type: 'trial_end', trial: 1, time_ms: 2000, reason: 'solved' },
  ],
});
const TIMED_OUT = trial(2, {
  outcome: 'timeout',
  time_limit_s: 1.5,
  events: [
    { ...move('A', 'C', 700), trial: 2 },
    { type: 'trial_end', trial: 2, time_ms: 1500, reason: 'timeout' },
  ],
});
const run = (subject?: string) =>
  [INSTRUCTIONS, SOLVED, TIMED_OUT].map((row) => ({ ...row, subject }));

/** As jsPsych writes it: every cell quoted, and lists as JSON. */
function asCsv(rows: Record<string, unknown>[]) {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value: unknown) =>
    `"${(typeof value === 'string' ? value : (JSON.stringify(value) ?? '')).replaceAll('"', '""')}"`;
  const grid = [names, ...rows.map((row) => names.map((name) => row[name]))];
  return grid.map((cells) => `${cells.map(cell).join(',')}\r\n`).join('');
}

test.for([
  ['JSON', JSON.stringify(run('007'))],
  ['JSON under trials', JSON.stringify({ trials: run('007') }, null, 1)],
  ['CSV', asCsv(run('007'))],
  ['CSV in reverse', asCsv(run('007').toReversed())],
])('events are replayed from %s', async ([, content]) => {
  expect(await scoreLogs(content!)).toMatchObject({
    warnings: [],
    trials: [
      { participant: '007', trial: 1, optimal: true, first_pickup_ms: 400.5, total_ms: 2000 },
      { participant: '007', trial: 2, outcome: 'timeout', sideways_moves: 1, total_ms: 1500 },
    ],
  });
});

test('one list a line holds several participants, if a column tells them apart', async () => {
  const joined = (...ids: (string | undefined)[]) =>
    lines(...ids.map((id) => JSON.stringify(run(id))));
  expect((await scoreLogs(joined('a', 'b'))).sessions).toMatchObject([
    { participant: 'a' },
    { participant: 'b' },
  ]);
  await expect(scoreLogs(joined(undefined, undefined))).rejects.toThrow(
    'record 5: trial_index 1 is also on record 2',
  );
});

test("the file's name stands in for an ID, and a file without trials is skipped aloud", async () => {
  const { sessions, warnings } = await scoreLogs({
    'data/p01.json': JSON.stringify(run()),
    'data/p02.json': JSON.stringify([INSTRUCTIONS]),
  });
  expect(sessions).toMatchObject([{ participant: 'p01' }]);
  expect(warnings).toEqual([
    expect.stringContaining("data/p01.json: The file's name serves as the ID"),
    expect.stringContaining('data/p02.json: Skipped'),
  ]);
});

test("trials keep the plugin's numbers, unless they repeat", async () => {
  const numbers = async (...rows: object[]) =>
    (await scoreLogs(JSON.stringify(rows))).trials.map((row) => row.trial);
  expect(await numbers(TIMED_OUT)).toEqual([2]);
  expect(await numbers(TIMED_OUT, { ...TIMED_OUT, trial_index: 3 })).toEqual([1, 2]);
});

test("the browser's outcome is not trusted", async () => {
  const { trials, warnings } = await scoreLogs(
    JSON.stringify([{ ...TIMED_OUT, subject: 'a', outcome: 'solved' }]),
  );
  expect(trials).toMatchObject([{ solved: false, outcome: 'timeout' }]);
  expect(warnings).toEqual([expect.stringContaining('the replay contradicts')]);
});

test('nor is an event that says a trial was solved', async () => {
  const events = [
    move('A', 'B', 900),
    { type: 'trial_end', trial: 1, time_ms: 900, reason: 'solved' },
  ];
  const { trials, warnings } = await scoreLogs(
    JSON.stringify([{ ...SOLVED, subject: 'a', events }]),
  );
  expect(trials).toMatchObject([{ solved: false, optimal: false, outcome: 'unfinished' }]);
  expect(warnings).toEqual([expect.stringContaining('the replay contradicts')]);
});

test.for([
  [{ events: '[{"type":"mo' }, 'The events are not a whole JSON list'],
  [{ events: [move('A', 'D', 1)] }, 'Event 1 goes from A to D, but there are 3 pegs'],
  [{ events: [move('A', 'B', -1)] }, 'Event 1 has a bad time_ms'],
  [{ goal: 'C' }, 'The start AA has 2 disks but the goal C has 1'],
] as const)('a bad trial is named: %j', async ([fields, message]) => {
  await expect(scoreLogs(JSON.stringify([INSTRUCTIONS, { ...SOLVED, ...fields }]))).rejects.toThrow(
    `log.csv, record 2: ${message}`,
  );
});
