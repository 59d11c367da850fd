// Event streams as any client may send them, and the tables that the replay makes of them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { designWarnings } from '../../../analysis/report/describe-design.ts';
import { scoreSession } from '../../../analysis/scoring/score.ts';
import { simulateSessions } from '../../../analysis/simulation/simulate.ts';
import { TABLES } from '../../../analysis/tables/tables.ts';
import { leadUpTo, notesAt } from '../../../client/dashboard/views/replay/beside-board.ts';
import { labelledLogs } from '../../../core/procedure/labels.ts';
import { parseStudy } from '../../../core/study/parse.ts';
import { assignmentsOf, planSession } from '../../../core/study/plan.ts';
import { replaySession } from '../../../core/trial/replay.ts';
import { hanoiLab } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

const studyWith = (lines: string, problems = '{ disks: 3 }') =>
  parseStudy(`id: a\ntitle: A\n${lines}\nblocks: [{ name: b, problems: [${problems}] }]`);

function planOf(lines: string, seed = 1, problems?: string) {
  const study = studyWith(lines, problems);
  return planSession(study, assignmentsOf(study)[0], seed);
}

/** Each event is its time, a type or a move such as `AC`, and any further fields. */
function scored(lines: string, script: [number, string, object?][]) {
  const plan = planOf(lines);
  const events = [[0, 'trial_start'], ...script].map(([time_ms, what, fields], at) => ({
    seq: at + 1,
    trial: 1,
    time_ms,
    ...(what.length === 2 ? { type: 'move', from: what[0], to: what[1] } : { type: what }),
    ...fields,
  }));
  const logs = replaySession(plan.trials, events);
  const trials = labelledLogs(plan, logs, logs);
  const session = scoreSession({ session: null, participant: 'p', condition: null, trials });
  return { ...session.trials[0], person: TABLES.participants.rowsOf(session)[0] };
}

const cells = (rows, columns: string) =>
  rows.map((row) => columns.split(' ').map((column) => row[column]));
const LATENCIES = 'latency_ms net_latency_ms resumption_lag_ms';

describe('an interruption', () => {
  const STUDY = 'time_limit_s: 10\ninterrupt: { after_moves: [2], duration_s: 20 }';
  const opening = [
    [1000, 'AC'],
    [2000, 'AB'],
    [2010, 'interruption_start'],
  ];

  test('extends the limit by its length, and its lag is kept out of ordinary latencies', () => {
    const { row, moves, person } = scored(STUDY, [
      ...opening,
      [22_050, 'interruption_end'],
      [25_000, 'CB'],
      [26_200, 'AC'],
      [30_040, 'trial_end', { reason: 'timeout' }],
    ]);
    expect(cells(moves, LATENCIES)).toEqual([
      [1000, 1000, null],
      [1000, 1000, null],
      [23_000, 2960, 2950],
      [1200, 1200, null],
    ]);
    expect(row).toMatchObject({ outcome: 'timeout', total_ms: 30_040, flags: null });
    expect(row).toMatchObject({ interruptions: 0, resumptions: 1, waited_ms: 20_040 });
    expect(person).toMatchObject({ median_latency_ms: 1100, median_resumption_lag_ms: 2950 });
  });

  test('does not count the move that is not legal', () => {
    const { row } = scored(STUDY, [[500, 'AC'], [700, 'AC'], ...opening.slice(1)]);
    expect(row).toMatchObject({ violations: 1, flags: null });
  });

  test('has no lag if the page was reloaded, and cannot stop the clock for good', () => {
    const reloadedAt = (time_ms: number) =>
      scored(STUDY, [
        ...opening,
        [time_ms, 'resume', { gap_ms: time_ms - 2010 }],
        [time_ms + 16, 'interruption_end'],
        [time_ms + 900, 'CB'],
      ]);
    expect(reloadedAt(25_000).moves[2]).toMatchObject({
      after_interruption: true,
      interrupted: true,
      resumption_lag_ms: null,
    });
    expect(reloadedAt(60_000).row).toMatchObject({ outcome: 'timeout', total_ms: 32_000 });
  });

  test('that the study does not call for buys no time, and one that is skipped is flagged', () => {
    const unplanned = scored(STUDY, [
      [1000, 'AC'],
      [1000, 'interruption_start'],
      [21_000, 'interruption_end'],
    ]);
    const flags = 'disagrees_with_replay';
    expect(unplanned.row).toMatchObject({ outcome: 'timeout', total_ms: 10_000, flags });
    const skipped = scored(STUDY, [...opening.slice(0, 2), [3000, 'CB']]);
    expect(skipped.row).toMatchObject({ moves: 3, resumptions: 0, flags });
  });

  test('at random follows the seed, and leaves the order of problems as it was', () => {
    const problems = '{ disks: 3 }, { disks: 4 }, { disks: 5 }';
    const drawn = (keys: string, seed: number) =>
      planOf(`interrupt: { ${keys} }`, seed, problems).trials.map(
        ({ interrupt }) => interrupt.after_moves,
      );
    expect(drawn('at_random: 2', 1)).toEqual(drawn('at_random: 2', 1));
    expect(drawn('at_random: 2', 1)).not.toEqual(drawn('at_random: 2', 2));
    expect(drawn('at_random: 2, seed: 5', 1)).toEqual(drawn('at_random: 2, seed: 5', 2));
    const firsts = (keys: string) =>
      new Set(Array.from({ length: 40 }, (_, seed) => drawn(keys, seed)[0]).flat());
    expect(firsts('at_random: 2')).toEqual(new Set([1, 2, 3, 4, 5, 6]));
    expect(firsts('at_random: 1, after_moves: [3, 5]')).toEqual(new Set([3, 5]));
  });
});

test('a lock-out follows legal moves only, and runs during an interruption', () => {
  const { moves, row } = scored('lockout_s: 3\ninterrupt: { after_moves: [2], duration_s: 1 }', [
    [1000, 'AC'],
    [4500, 'AC'],
    [5000, 'AB'],
    [5000, 'interruption_start'],
    [6000, 'interruption_end'],
    [8700, 'CB'],
  ]);
  expect(cells(moves, LATENCIES)).toEqual([
    [1000, 1000, null],
    [3500, 500, null],
    [500, 500, null],
    [3700, 700, 2700],
  ]);
  expect(row).toMatchObject({ waited_ms: 6000, flags: null });
});

test('tones and sums are judged from what was presented and pressed', () => {
  const [high, low] = [{ pitch: 'high' }, { pitch: 'low' }];
  const { probes, row } = scored(
    'allow_give_up: true\nsecondary: { task: tones }\ninterrupt: { after_moves: [1] }',
    [
      [500, 'tone_response'],
      [2030, 'tone_response'],
      [2000, 'tone', high],
      [2500, 'tone_response'],
      [4000, 'tone', high],
      [6000, 'tone', low],
      [6400, 'tone_response'],
      [8000, 'tone', low],
      [10_000, 'tone', high],
      [10_200, 'AB'],
      [10_200, 'interruption_start'],
      [10_700, 'sum', { left: 12, right: 5, shown: 17 }],
      [11_900, 'sum_response', { says_right: true }],
      [12_000, 'sum', { left: 12, right: 5, shown: 19 }],
      [13_000, 'sum_response', { says_right: true }],
      [13_100, 'sum', { left: 20, right: 3, shown: 23 }],
      [20_200, 'interruption_end'],
      [20_300, 'tone_response'],
      [21_000, 'trial_end', { reason: 'gave_up' }],
    ],
  );
  expect(cells(probes, 'stimulus outcome rt_ms after_move')).toEqual([
    ['high', 'hit', 30, 0],
    ['high', 'miss', null, 0],
    ['low', 'false_alarm', 400, 0],
    ['low', 'correct_rejection', null, 0],
    ['high', null, null, 0],
    ['12 + 5 = 17', 'hit', 1200, 1],
    ['12 + 5 = 19', 'false_alarm', 1000, 1],
    ['20 + 3 = 23', null, null, 1],
  ]);
  expect(
    cells([row], 'tone_hits tone_misses tone_false_alarms tone_rt_ms sums_answered sums_correct'),
  ).toEqual([[1, 1, 1, 30, 2, 1]]);
});

test('looks at the goal are counted and timed, without delays or time without the page', () => {
  const { row } = scored('time_limit_s: 20\ngoal_view: on-request\ngoal_delay_s: 1', [
    [100, 'goal_request'],
    [1100, 'goal_shown'],
    [1800, 'goal_hidden'],
    [2000, 'goal_request'],
    [3000, 'goal_request'],
    [4000, 'goal_shown'],
    [9000, 'resume', { gap_ms: 5000 }],
    [18_000, 'goal_request'],
    [19_000, 'goal_shown'],
    [20_000, 'trial_end', { reason: 'timeout' }],
  ]);
  expect(row).toMatchObject({ goal_views: 3, goal_view_ms: 1700 });
  expect(scored('', []).row).toMatchObject({ goal_views: null, tone_hits: null, waited_ms: 0 });
});

test("the dashboard's replay says what went on beside the board", () => {
  const trial = scored('lockout_s: 1\ninterrupt: { after_moves: [2], task: arithmetic }', [
    [1000, 'AC'],
    [3000, 'AB'],
    [3000, 'interruption_start'],
    [3500, 'sum', { left: 12, right: 5, shown: 17 }],
    [4500, 'sum_response', { says_right: false }],
    [13_000, 'interruption_end'],
    [15_500, 'CB'],
  ]);
  expect([500, 1500, 2500, 4000, 14_000].map((time) => notesAt(trial, time).labels)).toEqual([
    [],
    ['Locked'],
    [],
    ['Interrupted', '12 + 5 = 17: miss'],
    [],
  ]);
  expect([1, 2, 3].map((played) => leadUpTo(trial, played).join(' '))).toEqual([
    '',
    'It followed a lock-out of 1.0 s.',
    'It came 2.5 s after an interruption. 0 of 1 probe before it correct.',
  ]);
});

test('simulated players sit through every variation', () => {
  const study = studyWith(`time_limit_s: 60
lockout_s: 1
interrupt: { at_random: 2, duration_s: 40, task: arithmetic }
secondary: { task: tones }
goal_view: on-request`);
  const [log] = simulateSessions(study, { participants: 1, strategy: 'optimal', lapse: 0 });
  const [{ row, probes, spans }] = scoreSession(log).trials;
  expect(row).toMatchObject({ solved: true, resumptions: 2, waited_ms: 84_000, goal_views: 3 });
  const isHidden = ({ time_ms }) =>
    spans.some((it) => it.kind === 'interruption' && it.from_ms <= time_ms && time_ms < it.to_ms);
  expect(new Set(probes.map((probe) => `${probe.task} ${isHidden(probe)}`))).toEqual(
    new Set(['tones false', 'arithmetic true']),
  );
});

test("an outside log's mark gives the lags, which are summarised, and an export reads back", async () => {
  const file = join(scratchFolder(), 'log.csv');
  const moves = ['A,B,900,no', 'A,C,2500,yes', 'B,C,700,no'];
  const rows = ['a', 'b'].flatMap((who) => moves.map((move) => `${who},1,AA,CC,${move}`));
  const header = 'participant,trial,start,goal,from,to,latency_ms,after_interruption';
  writeFileSync(file, [header, ...rows].join('\n').replace('2500', '1600'));
  const summary = JSON.parse((await hanoiLab(['summary', file, '--json'])).stdout);
  expect(summary.overall.resumption_lag_ms).toMatchObject({ value: expect.closeTo(2000), n: 2 });

  const study = studyWith('lockout_s: 1\ninterrupt: { at_random: 2 }');
  const [log] = simulateSessions(study, { participants: 1, strategy: 'optimal' });
  const played = scoreSession(log).trials[0].moves;
  writeFileSync(file, Papa.unparse(played));
  const { stdout } = await hanoiLab(['score', file, '--table', 'moves', '--format', 'jsonl']);
  const read = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(cells(read, LATENCIES)).toEqual(cells(played, LATENCIES));
});

test.each([
  ['interrupt: { after_moves: [7] }', 'miss an interruption'],
  ['goal_delay_s: 1', 'does nothing'],
])('check warns of %j', (lines, words) => {
  expect(designWarnings(studyWith(lines))).toEqual([expect.stringContaining(words)]);
});

test.each([
  ['interrupt: { duration_s: 5 }', 'Nothing says when to interrupt'],
  ['move_limit: 9\ninterrupt: { after_moves: [4, 9] }', 'after move 9 can never come'],
  ['interrupt: { at_random: 7 }', 'has only 6 to draw from'],
  ['time_limit_s: 30\nlockout_s: 5', 'nobody can make the 7 moves'],
  ['time_limit_s: 5\ngoal_view: on-request\ngoal_delay_s: 5', 'The goal would never show'],
  ['time_limit_s: 5\nsecondary: { task: tones, every_s: 6 }', 'The first sound'],
  ['secondary: { task: tones, every_s: 0.3 }', 'no time to respond'],
])('check names the bad combination in %j', (lines, words) => {
  expect(() => studyWith(lines)).toThrow(words);
});
