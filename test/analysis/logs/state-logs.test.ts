import { describe, expect, test } from 'vitest';
import { lines, scoreLogs } from '../../support/logs.ts';

describe('one state a row', () => {
  const log = (...states: string[]) =>
    lines(
      'participant,trial,goal,state,time_ms',
      ...states.map((state, index) => `p,1,CC,${state},${index * 100}`),
    );

  test('the first row is the start, and each change is a move', async () => {
    const { moves, warnings } = await scoreLogs(log('AA', 'AB', 'CB', 'CC'));
    expect(moves.map(({ from, to, time_ms }) => [from, to, time_ms])).toEqual([
      ['A', 'B', 100],
      ['A', 'C', 200],
      ['B', 'C', 300],
    ]);
    expect(warnings).toEqual([]);
  });

  test('with a start given, the first row may follow the first move', async () => {
    const { trials } = await scoreLogs(log('AB', 'CB', 'CC'), { start: 'AA' });
    expect(trials).toMatchObject([{ start: 'AA', moves: 3, optimal: true }]);
  });

  test('without one, a first row that comes late is mentioned', async () => {
    const { warnings } = await scoreLogs(log('AB', 'CB').replace('AB,0', 'AB,50'));
    expect(warnings).toEqual([expect.stringContaining('line 2: This state is taken as the start')]);
  });

  test('rows in reverse, though every step is legal, ask for the order', async () => {
    const [header = '', ...rows] = log('AA', 'AB', 'CB', 'CC').trimEnd().split('\n');
    const reversed = lines(header, ...rows.toReversed());
    await expect(scoreLogs(reversed)).rejects.toThrow('--order time');
    expect((await scoreLogs(reversed, { order: 'time' })).trials).toMatchObject([
      { start: 'AA', optimal: true },
    ]);
  });

  test('a change that is no legal move is named, with its likely cause', async () => {
    await expect(scoreLogs(log('AA', 'CB'))).rejects.toThrow(
      /line 3: No legal move leads from AA to CB.*missing/,
    );
    const smallestFirst = log('AA', 'BA', 'BC', 'CC');
    await expect(scoreLogs(smallestFirst)).rejects.toThrow(/line 3: .*--disk-order/s);
    const { trials } = await scoreLogs(smallestFirst, { diskOrder: 'smallest-first' });
    expect(trials).toMatchObject([{ optimal: true }]);
  });
});

describe('PEBL', () => {
  const pebl = (...rows: string[]) =>
    lines('sub,trial,size,current,end,step,abstime,trialtime,clicktime,done', ...rows);
  const SOLVED = [
    '042,1,2,11,32,0,500,0,0,0',
    '042,1,2,11,32,1,1400,900,900,0',
    '042,1,2,12,32,2,2000,1500,600,0',
    '042,1,2,32,32,3,2700,2200,700,1',
  ];
  const ABANDONED = '042,2,2,21,33,0,4000,0,0,0';
  const SUMMARY = lines(
    'sub,trial,size,shortest,startlab,endlab,startconf,endconf,success,steps,time',
    '042,1,2,2,11,32,11,32,1,3,2200',
  );

  test("ever slower trials are not taken for a session's clock", async () => {
    const rows = [1, 2, 3].flatMap((n) => [
      `042,${n},2,11,13,0,0,0,0,0`,
      `042,${n},2,13,13,1,0,${n}000,0,1`,
    ]);
    const { trials, warnings } = await scoreLogs(pebl(...rows));
    expect(trials.map((row) => row.first_move_ms)).toEqual([1000, 2000, 3000]);
    expect(warnings).toEqual([]);
  });

  test('a disk put back is no move, and an abandoned trial is unfinished', async () => {
    const { trials, warnings } = await scoreLogs(pebl(...SOLVED, ABANDONED));
    expect(trials).toMatchObject([
      { participant: '042', start: 'AA', goal: 'CB', moves: 2, optimal: true, first_move_ms: 1500 },
      { trial: 2, start: 'BA', moves: 0, outcome: 'unfinished', optimal_moves: 2 },
    ]);
    expect(warnings).toEqual([expect.stringMatching(/line 3: .*put back/)]);
  });

  test('a trial number used again starts another session', async () => {
    const { trials } = await scoreLogs(pebl('042,1,2,33,12,0,700,0,0,0', ...SOLVED, ABANDONED));
    expect(trials.map(({ session, trial, start }) => [session, trial, start])).toEqual([
      [null, 1, 'CC'],
      ['042-run-2', 1, 'AA'],
      ['042-run-2', 2, 'BA'],
    ]);
  });

  test('rows go by their step, and a trial needs its step 0', async () => {
    expect((await scoreLogs(pebl(...SOLVED.toReversed()))).trials).toMatchObject([
      { optimal: true },
    ]);
    await expect(scoreLogs(pebl(...SOLVED.slice(1)))).rejects.toThrow(
      'line 2: Trial 1 of 042 has no step 0',
    );
  });

  test('a summary is skipped beside a log, and explained when alone', async () => {
    const { trials, warnings } = await scoreLogs({
      'toh-summary.csv': SUMMARY,
      'toh.csv': pebl(ABANDONED),
    });
    expect(trials).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining('toh-summary.csv: Skipped: a PEBL summary')]);
    await expect(scoreLogs(SUMMARY)).rejects.toThrow('the file without "summary" in its name');
  });
});

test('put-backs are counted, and are unknown in a file that shows none', async () => {
  const counts = async (...rows: string[]) =>
    (await scoreLogs(lines('participant,trial,goal,state', ...rows))).trials.map(
      (row) => row.putbacks,
    );
  const plain = ['p,1,C,A', 'p,1,C,C', 'p,2,A,C', 'p,2,A,B'];
  expect(await counts(...plain)).toEqual([null, null]);
  expect(await counts(...plain, 'p,2,A,B', 'p,2,A,B')).toEqual([0, 2]);
});
