import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLogs, type LogOptions } from '../../../analysis/logs/read-logs.ts';
import { lines, scoreLogs } from '../../support/logs.ts';

const HEADER = 'participant,trial,start,goal,from,to,time_ms';
const log = (...rows: string[]) => lines(HEADER, ...rows);
const solution = (who: string, trial = 1) =>
  ['A,B,100', 'A,C,200', 'B,C,300'].map((move) => `${who},${trial},AA,CC,${move}`);

describe('rows', () => {
  test('an illegal move is a violation; a disk put back is no move, and is mentioned', async () => {
    const { trials, warnings } = await scoreLogs(
      log(
        'p,1,AA,CC,A,B,1',
        'p,1,AA,CC,A,B,2',
        'p,1,AA,CC,A,A,3',
        'p,1,AA,CC,A,C,4',
        'p,2,AA,BB,,,',
      ),
    );
    expect(trials).toMatchObject([
      { moves: 2, violations: 1, final_distance: 1, putbacks: 1 },
      { moves: 0, outcome: 'unfinished', putbacks: 0 },
    ]);
    expect(warnings).toEqual([
      expect.stringMatching(/^log.csv, line 4: .*put back/),
      expect.stringMatching(/^log.csv, line 6: .*no move/),
    ]);
  });

  test('a backwards clock keeps the order, with a warning and an empty latency', async () => {
    const { moves, trials, warnings } = await scoreLogs(log(...solution('p')).replace('300', '50'));
    expect(moves.map((move) => move.latency_ms)).toEqual([100, 100, null]);
    expect(trials).toMatchObject([{ optimal: true, flags: 'clock_backwards' }]);
    expect(warnings).toEqual([
      'log.csv, line 4: The clock runs backwards, so the latency is left empty.',
    ]);
  });

  test.for([
    [',1,AA,CC,A,B,1', 'The participant is empty.'],
    ['q,one,AA,CC,A,B,1', 'The trial must be a whole number, not "one".'],
    ['q,1,AX,CC,A,B,1', 'The start "AX" has "X", but the pegs are A, B, C.'],
    ['q,1,AA,CCC,A,B,1', 'The start "AA" has 2 disks, but "CCC" in the same trial has 3.'],
    ['q,1,AAAAAAAAAAA,CCCCCCCCCCC,A,B,1', '11 disks are too many'],
    ['q,1,AA,CC,A,D,1', 'The to is "D", but the pegs are A, B, C. A pegs column or --pegs'],
    ['q,1,AA,CC,A', 'The to is empty.'],
    [
      'q,1,AA,CC,A,B,1700000000000',
      "The time_ms 1700000000000 is too large: times run from the trial's onset.",
    ],
    ['p,1,AA,BB,A,B,1', 'Trial 1 has the goal "BB" here but "CC" on line 2.'],
  ])('%s is named by file and line', async ([row, message]) => {
    await expect(scoreLogs(log(...solution('p'), row!))).rejects.toThrow(
      `log.csv, line 5: ${message}`,
    );
  });

  test("another task's use of an export's column name is ignored aloud", async () => {
    const { trials, warnings } = await scoreLogs(
      lines(`${HEADER},kind,move`, 'p,1,A,C,A,C,5,drag,A>C'),
    );
    expect(trials).toMatchObject([{ solved: true, kind: null }]);
    expect(warnings).toEqual([expect.stringContaining('The kind is not a value')]);
  });

  test('a row taken out of an export is noticed', async () => {
    const rows = lines(`${HEADER},state_before`, 'p,1,AA,CC,A,B,1,AA', 'p,1,AA,CC,B,C,3,CB');
    await expect(scoreLogs(rows)).rejects.toThrow('line 3: The state_before is "CB", but');
  });
});

describe("a log's word on how a trial ended", () => {
  test.for([
    ['AB AC', 'solved', 'unfinished'],
    ['AB AC AC', 'solved', 'unfinished'],
    ['AB AC BC CA', 'solved', 'unfinished'],
    ['AB AC', 'timeout', 'timeout'],
    ['AB AC', 'gave_up', 'gave_up'],
    ['AB AC', 'won', 'unfinished'],
    ['AB AC BC', 'timeout', 'solved'],
    ['AB AC BC', 'unfinished', 'solved'],
  ])('%s, said to be %s, is %s', async ([moves, said, outcome]) => {
    const rows = moves!
      .split(' ')
      .map(([from, to], index) => `p,1,AA,CC,${from},${to},${index},${said},900,true,true`);
    const { trials } = await scoreLogs(
      lines(`${HEADER},trial_outcome,trial_total_ms,solved,optimal`, ...rows),
    );
    const solved = outcome === 'solved';
    expect(trials).toMatchObject([{ outcome, solved, optimal: solved, total_ms: 900 }]);
  });

  test("an export's scores are worked out again", async () => {
    const { moves } = await scoreLogs(
      lines(
        `${HEADER},legal,progress`,
        'p,1,AA,CC,A,C,1,false,closer',
        'p,1,AA,CC,A,C,2,true,closer',
      ),
    );
    expect(moves).toMatchObject([
      { legal: true, progress: 'sideways' },
      { legal: false, progress: null },
    ]);
  });
});

describe('order', () => {
  const rows = [...solution('p'), ...solution('p', 2), ...solution('q')];
  const optimalTrials = async (...args: Parameters<typeof scoreLogs>) =>
    (await scoreLogs(...args)).trials
      .filter((row) => row.optimal)
      .map((row) => row.participant + row.trial)
      .sort();

  test('rows of different trials may be interleaved', async () => {
    const byTime = rows.toSorted((a, b) => a.slice(-3).localeCompare(b.slice(-3)));
    expect(await optimalTrials(log(...byTime))).toEqual(['p1', 'p2', 'q1']);
  });

  test('rows in any order are put right by a move column, or by --order time', async () => {
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(rows, { minLength: rows.length }), async (shuffled) => {
        const numbered = lines(`${HEADER},move`, ...shuffled.map((row) => `${row},${row.at(-3)}`));
        expect(await optimalTrials(numbered)).toEqual(['p1', 'p2', 'q1']);
        expect(await optimalTrials(log(...shuffled), { order: 'time' })).toEqual([
          'p1',
          'p2',
          'q1',
        ]);
      }),
    );
  });

  test('otherwise, rows out of order ask for the option', async () => {
    const reversed = log(...rows.toReversed());
    await expect(scoreLogs(reversed)).rejects.toThrow(/line 3: .*--order time/);
    expect(await optimalTrials(reversed, { order: 'file' })).toEqual([]);
  });

  test('a second go under one trial number is refused', async () => {
    const twice = [...solution('p'), ...solution('p')];
    await expect(scoreLogs(log(...twice))).rejects.toThrow('line 5: The trial is solved, and here');
    const numbered = lines(`${HEADER},move`, ...twice.map((row) => `${row},${row.at(-3)}`));
    await expect(scoreLogs(numbered)).rejects.toThrow('line 5: The move goes from 3 back to 1');
  });

  test('a participant spread over files is one session', async () => {
    const { sessions } = await scoreLogs({
      'a.csv': log(...solution('p', 2), ...solution('q')),
      'b.csv': log(...solution('p', 1)).replaceAll(',', ';'),
    });
    expect(sessions).toMatchObject([
      { participant: 'p', trials: [{ trial: 1 }, { trial: 2 }] },
      { participant: 'q' },
    ]);
  });

  test('one trial in two files is refused, unless each file is a session', async () => {
    const files = { 'a.csv': log(...solution('p')), 'b.csv': log(...solution('p')) };
    await expect(scoreLogs(files)).rejects.toThrow(
      'b.csv, line 2: Trial 1 of p is also in a.csv, line 2.',
    );
    const { sessions } = await scoreLogs(files, { sessionPerFile: true });
    expect(sessions.map(({ session }) => session)).toEqual(['a.csv', 'b.csv']);
  });

  test('each trial keeps its own condition', async () => {
    const within = lines(`${HEADER},condition`, 'p,1,A,C,A,C,5,hint', 'p,2,A,C,A,C,5,none');
    const { trials, warnings } = await scoreLogs(within);
    expect(trials.map(({ condition }) => condition)).toEqual(['hint', 'none']);
    expect(warnings).toEqual([expect.stringContaining('summarised apart')]);
  });

  test('IDs that look the same are one; IDs that nearly do are mentioned', async () => {
    const [first = '', ...rest] = solution('Zoë M');
    const { trials, warnings } = await scoreLogs(
      log(
        first.normalize('NFD').replace(' ', '\u00A0'),
        ...rest,
        ...solution('P07'),
        ...solution('p7'),
      ),
    );
    expect(trials.map(({ optimal }) => optimal)).toEqual([true, true, true]);
    expect(warnings).toEqual(['"P07" and "p7" are scored as two participants.']);
  });

  const many = Array.from({ length: 5000 }, (_, index) => solution(`p${index}`)).flat();

  test('a session is given out before the trials of later ones are made', async () => {
    const bytes = Buffer.from(log(...many, 'last,1,AA,CC,A,X,1'));
    const sessions = readLogs([{ name: 'log.csv', bytes }]);
    expect((await sessions.next()).value.participant).toBe('p0');
  });

  test("but waits for its last row, at the file's very end", async () => {
    const { trials } = await scoreLogs(log(...many.toSpliced(2, 1), many[2]!));
    expect(trials[0]!.participant).toBe('p0');
    expect(trials.map(({ optimal }) => optimal)).toEqual(Array(5000).fill(true));
  });
});

describe('options', () => {
  const problemOf = async (content: string, options?: LogOptions) => {
    const [move] = (await scoreLogs(content, options)).moves;
    return `${move!.start}-${move!.goal} ${move!.from}${move!.to}`;
  };

  test.for<[string, LogOptions, string]>([
    ['000,222,0,2', {}, 'AAA-CCC AC'],
    ['0,222,0,2', {}, 'AAA-CCC AC'],
    ['111,333,1,3', {}, 'AAA-CCC AC'],
    ['AAB,CCC,2,3', {}, 'AAB-CCC BC'],
    ['SSS,DDD,S,A', {}, 'AAA-CCC AB'],
    ['111,222,1,2', { labels: ['0', '1', '2'] }, 'BBB-CCC BC'],
    ['112,333,2,3', { diskOrder: 'largest-first' }, 'AAB-CCC BC'],
    ['"[2, 1, 1]","[3, 3, 3]",2,3', { diskOrder: 'smallest-first' }, 'AAB-CCC BC'],
    ['left left,right right,Left,mid', { labels: ['left', 'mid', 'right'] }, 'AA-CC AB'],
    ['AA,DD,A,D', { pegs: 4 }, 'AA-DD AD'],
  ])('%s with %j', async ([cells, options, expected]) => {
    expect(await problemOf(log(`p,1,${cells},5`), options)).toBe(expected);
  });

  test.for([
    ['111,222,1,2,5', '--labels 0,1,2 or --labels 1,2,3'],
    ['000,333,0,3,5', '--labels'],
    ['AA,DD,A,D,5', '--pegs'],
    ['112,333,2,3,5', '--disk-order largest-first or --disk-order smallest-first'],
    ['AA,CC,A,B,"1,234"', 'could be 1234 or 1.234. Give --decimal point or --decimal comma.'],
  ])('%s asks for %s', async ([cells, option]) => {
    await expect(scoreLogs(log(`p,1,${cells}`))).rejects.toThrow(option);
  });

  test('1,234 is settled by the option, or by another time in the file', async () => {
    const rows = ['p,1,AA,CC,A,B,"1,234"', 'p,1,AA,CC,A,C,"2,5"'];
    expect((await scoreLogs(log(...rows))).moves[0]!.time_ms).toBe(1.234);
    expect((await scoreLogs(log(rows[0]!), { decimal: 'point' })).moves[0]!.time_ms).toBe(1234);
  });

  const foreign = lines('subject,trial,src,dst,RT', 'p,1,A,B,1.5', 'p,1,A,C,2.005');
  const columns = { participant: 'Subject', from: 'src', to: 'dst' };
  const problem = { start: 'AA', goal: 'CC' };

  test.for([
    ['time_ms', [1.5, 2.005]],
    ['time_s', [1500, 2005]],
    ['latency_ms', [1.5, 3.505]],
  ] as const)('other column names, with times as %s', async ([column, times]) => {
    const { moves } = await scoreLogs(foreign, {
      ...problem,
      columns: { ...columns, [column]: 'rt' },
    });
    expect(moves.map(({ time_ms }) => time_ms)).toEqual(times);
  });

  test('columns that are missing, misnamed or overlooked are said', async () => {
    await expect(scoreLogs(foreign, { columns })).rejects.toThrow(
      /needs the columns start, goal.*--start and --goal/,
    );
    await expect(scoreLogs(foreign, { columns: { from: 'source' } })).rejects.toThrow(
      'no column "source"',
    );
    await expect(scoreLogs(foreign, { columns: { src: 'from' } })).rejects.toThrow(
      '"src" is not one of ours',
    );
    expect((await scoreLogs(foreign, { ...problem, columns })).warnings).toEqual([
      expect.stringContaining('No times are read. If "RT" has them'),
    ]);
  });
});
