// Impossible rows are all named, spoil only their own trials, and are never scored.
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { lines, scoreLogs } from '../../support/logs.ts';

const SKIP = { skipBadTrials: true };
const MOVES = 'participant,trial,start,goal,from,to,time_ms';

const refusalOf = (...args: Parameters<typeof scoreLogs>) =>
  scoreLogs(...args).then(
    () => '',
    (error: Error) => error.message,
  );
const linesIn = (text: string) => [...text.matchAll(/line (\d+):/g)].map(([, n]) => Number(n));
const scored = async (...args: Parameters<typeof scoreLogs>) =>
  (await scoreLogs(...args)).trials.map((row) => `${row.participant} ${row.trial}`);

describe('a log of states with typing errors', () => {
  const log = lines(
    'participant,trial,goal,state',
    ...['AA', 'BA'].map((state) => `covered,1,CC,${state}`),
    ...['AA', 'AB', 'CB', 'CC'].map((state) => `sound,1,CC,${state}`),
    ...['AA', 'CB', 'CC', 'AB'].map((state) => `gaps,1,CC,${state}`),
  );

  test('is refused with every line, and no advice that the sound trial rules out', async () => {
    const message = await refusalOf(log);
    expect(linesIn(message)).toEqual([3, 9, 11]);
    expect(message).toContain('--skip-bad-trials to go on with the 1 sound trial');
    expect(message).not.toContain('--disk-order');
  });

  test('is scored without those trials on request, which are named', async () => {
    const { trials, warnings } = await scoreLogs(log, SKIP);
    expect(trials).toMatchObject([{ participant: 'sound', optimal: true }]);
    expect(linesIn(warnings.join('\n'))).toEqual([3, 9, 11]);
    expect(warnings.at(-1)).toBe('Left out 2 trials in all.');
  });
});

test.for([
  ['a peg', 'p,2,AA,CC,A,X,9'],
  ['a time', 'p,2,AA,CC,A,C,soon'],
  ['a goal that changes', 'p,2,AA,BB,A,C,9'],
  ['too many cells', 'p,2,AA,CC,A,C,9,5'],
  ['no participant', ',2,AA,CC,A,C,9'],
  ['no trial number', 'p,two,AA,CC,A,C,9'],
])('a row with %s takes its whole trial out, and no other', async ([, row]) => {
  const log = lines(MOVES, 'p,1,A,C,A,C,5', 'p,2,AA,CC,A,B,5', row!, 'p,3,A,B,A,B,5');
  expect(new Set(linesIn(await refusalOf(log)))).toEqual(new Set([4]));
  expect(await scored(log, SKIP)).toEqual(['p 1', 'p 3']);
});

test.for(['Total,1,,,,,5', 'Total,,,,,,5', ',,,,,,5', 'id,number,,,peg,peg,ms'])(
  'the row %s is named as one of totals or units, and costs no trial',
  async (row) => {
    const log = lines(MOVES, 'p,1,A,C,A,C,5', row);
    expect(await refusalOf(log)).toMatch(/^log.csv, line 3: .*totals, units.*\nMend/);
    expect(await scored(log, SKIP)).toEqual(['p 1']);
  },
);

test('skipping hides neither a missing option nor a file with nothing sound', async () => {
  const states = lines('participant,trial,goal,state', 'p,1,33,11', 'q,1,33,11', 'q,1,33,12');
  expect(await refusalOf(states, SKIP)).toContain('--disk-order');
  expect(linesIn(await refusalOf(lines(MOVES, 'p,1,A,C,A,X,5'), SKIP))).toEqual([2]);
});

test('a very long list of faults is cut short', async () => {
  const rows = Array.from({ length: 250 }, (_, index) => `p${index},1,A,C,A,C,soon`);
  expect(await refusalOf(lines(MOVES, ...rows))).toMatch(/line 201: .*\nAnd 50 more faults\.$/);
});

describe('jsPsych data', () => {
  const played = (trial: number, fields = {}) => ({
    trial_type: 'tower-of-hanoi',
    trial_index: trial,
    start: 'A',
    goal: 'C',
    events: [{ type: 'move', trial, from: 'A', to: 'C', time_ms: 500 }],
    ...fields,
  });

  test('a trial that was ended from outside is a bad trial', async () => {
    const ended = { trial_type: 'tower-of-hanoi', trial_index: 2 };
    const files = { 'p.json': JSON.stringify([played(1), ended, played(3)]) };
    expect(await refusalOf(files)).toMatch(/record 2: .*finishTrial/);
    expect(await scored(files, SKIP)).toEqual(['p 1', 'p 3']);
  });

  test("each of JATOS's results is a participant, as a folder or a zip", async () => {
    const data = Buffer.from(JSON.stringify([played(1)]));
    const files = {
      'study_result_7/comp-result_9/data.txt': data,
      'study_result_8/comp-result_11/data.txt': data,
    };
    const expected = ['study_result_7 1', 'study_result_8 1'];
    expect(await scored(files)).toEqual(expected);
    expect(await scored(zipSync(files))).toEqual(expected);
  });

  test('people called anonymous are not one person', async () => {
    const data = JSON.stringify([played(1, { participant: 'anonymous' })]);
    expect(await scored({ 'a.json': data, 'b.json': data })).toEqual(['a 1', 'b 1']);
  });

  test("another task's is refused as that", async () => {
    const log = lines('trial_type,time_elapsed,rt,target', 'button,900,40,"[[1], [0]]"');
    expect(await refusalOf(log)).toContain("Only Hanoi Lab's own jsPsych plugin is read");
  });
});

describe('no character of a state is dropped', () => {
  const log = (...states: string[]) =>
    lines(
      'participant,trial,goal,state',
      ...states.map((each) => `p,1,"${states.at(-1)}","${each}"`),
    );
  const SOLVED = [{ start: 'BAA', goal: 'BBB', optimal: true, moves: 3 }];

  test.for([
    [['01-2-', '1-2-0', '-12-0', '-012-']],
    [['21/3/', '2/3/1', '/32/1', '/321/']],
    [['|21|3||', '|2|3|1|', '||32|1|', '||321||']],
    [['[[2, 1], [3], []]', '[[2], [3], [1]]', '[[], [3, 2], [1]]', '[[], [3, 2, 1], []]']],
  ])('lists of pegs need their option: %j', async ([states]) => {
    expect(await refusalOf(log(...states!), SKIP)).toContain('--notation peg-lists');
    const { trials } = await scoreLogs(log(...states!), { notation: 'peg-lists' });
    expect(trials).toMatchObject(SOLVED);
  });

  test('lists whose disk 1 is the largest', async () => {
    const text = log('23/1/', '2/1/3', '/12/3', '/123/');
    const { trials } = await scoreLogs(text, { notation: 'peg-lists', diskOrder: 'largest-first' });
    expect(trials).toMatchObject(SOLVED);
  });

  test('a stray separator is a fault of its row', async () => {
    expect(linesIn(await refusalOf(log('BAA', 'B-AC', 'BBC', 'BBB')))).toEqual([3]);
  });

  test('the Tower of London is refused, in every file', async () => {
    const pebl = lines('sub,trial,current,end,step,trialtime', '5,1,|2|1|3|,|21||3|,0,0');
    expect(await refusalOf({ 'a.csv': pebl, 'b.csv': pebl }, SKIP)).toMatch(
      /^a.csv: .*Tower of London.*\nb.csv: .*Tower of London/,
    );
    const lists = log('12/3/', '1/3/2', '/3/21');
    expect(await refusalOf(lists, { ...SKIP, notation: 'peg-lists' })).toContain('Tower of London');
  });

  test('a column for each disk, and the goal in a row of its own', async () => {
    const text = lines(
      'who,trial,step,s,m,l,xl',
      ...['goal,2,2,2', '0,1,1,2', '1,3,1,2', '2,3,2,2', '3,2,2,2'].map((row) => `p,1,${row}`),
    );
    const { trials } = await scoreLogs(text, {
      columns: { participant: 'who', state: 's+m+l+xl' },
      diskOrder: 'smallest-first',
      goalRow: 'Goal',
    });
    expect(trials).toMatchObject(SOLVED);
  });

  test('a column for each peg', async () => {
    const rows = ['21,3,', '2,3,1', ',32,1', ',321,'].map((row) => `p,1,${row}`);
    const { trials } = await scoreLogs(lines('participant,trial,l,m,r', ...rows), {
      columns: { state: 'l+m+r' },
      notation: 'peg-lists',
      goal: '|321|',
    });
    expect(trials).toMatchObject(SOLVED);
  });
});

test('one log under two names gets a warning', async () => {
  const log = lines(MOVES, 'p,1,A,C,A,C,512.5');
  const { warnings } = await scoreLogs({ 'a.csv': log, 'b.csv': log }, { sessionPerFile: true });
  expect(warnings).toEqual([
    expect.stringMatching(/^b.csv, line 2: .* in a.csv. It may be a copy/),
  ]);
});
