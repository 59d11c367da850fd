import { expect, test } from 'vitest';
import { trafficOf } from '../../../analysis/charts/traffic.ts';
import { describeSummaryBriefly } from '../../../analysis/report/describe-brief.ts';
import { describeSummary } from '../../../analysis/report/describe-summary.ts';
import { terminalText } from '../../../analysis/report/terminal.ts';
import { analysisPlanOf } from '../../../core/study/analysis-plan.ts';
import { parseStudy, participantRow, scoreSession, summarise } from '../../../index.ts';
import { PERFECT, playedLog, SIX_PLAYERS } from '../../support/played-logs.ts';

const studyWith = (more: string) =>
  parseStudy(`id: pilot
title: Pilot
conditions: [{ name: hints }, { name: control }]
blocks: [{ name: early, problems: [{ disks: 3 }] }, { name: late, problems: [{ disks: 3 }] }]
${more}`);

/** Each player's first two trials are early, and the others late. */
function sessionsUnder(more: string, logs = SIX_PLAYERS) {
  const analysis_plan = analysisPlanOf(studyWith(more));
  return logs.map((log) => {
    const trials = log.trials.map((trial, at) => ({ ...trial, block: at < 2 ? 'early' : 'late' }));
    return scoreSession({ ...log, trials, analysis_plan });
  });
}

test('everyone who arrived is analysed, or counted under one reason', () => {
  const extra = (name: string, trials: string[], more: object) =>
    playedLog(name, trials, { condition: 'control', ...more });
  const rules =
    'exclude_if: [{ flag: automated }, { measure: solved_rate, below: 0.5, block: early }]';
  const sessions = sessionsUnder(rules, [
    ...SIX_PLAYERS,
    extra('bot', ['AB'], { automated: true }),
    extra('asleep', ['AB'], { excluded: true }),
    extra('gone', [], { status: 'withdrawn', data_deleted: true }),
    extra('idle', [], { status: 'unfinished' }),
    extra('halfway', [PERFECT], { status: 'unfinished' }),
    extra('halfway', ['AB'], { excluded: true }),
  ]);
  const summary = summarise(sessions);
  const { table } = describeSummary(summary).sections.find(({ title }) => title === 'The sample')!
    .exhibits[0]!;
  expect([table!.headings, ...table!.rows].map((row) => row.join('|'))).toEqual([
    'People|All|hints|control',
    'Arrived|11|3|8',
    'Excluded by a researcher|1|0|1',
    'Withdrew, and their data was deleted|1|0|1',
    'Unfinished, without a test trial|1|0|1',
    'Rule: flagged automated|1|0|1',
    // p4 solved exactly half, and stays.
    'Rule: solved_rate below 0.5 in early|2|1|1',
    'Analysed|5|2|3',
    'of whom unfinished|1|0|1',
  ]);
  expect(summary.overall).toMatchObject({ participants: 5, trials: 17 });
  expect(trafficOf(sessions)[0]!.trials).toBe(17);
  expect(sessions.slice(3, 5).map((one) => participantRow(one).exclusion_rule)).toEqual([
    null,
    'solved_rate below 0.5 in early',
  ]);
});

test("conditions come in the design's order, and the primary outcome first, on one screen", () => {
  const summary = summarise(sessionsUnder('primary_outcome: error_rate\nprimary_block: late'));
  expect(summary.by_block_and_condition.map((row) => `${row.condition} ${row.block}`)).toEqual([
    'hints early',
    'hints late',
    'control early',
    'control late',
  ]);
  const lines = terminalText(describeSummaryBriefly(summary, { columns: 80, rows: 24 }), 80).split(
    '\n',
  );
  expect(lines[2]).toBe('Primary outcome: the error rate');
  expect(lines[3]).toMatch(/^- In late, there was no clear difference/);
  expect(lines.join(' ').replace(/ +/g, ' ')).toContain('control minus hints');
  expect(lines.filter(({ length }) => length > 80)).toEqual([]);
  expect(lines.length).toBeLessThanOrEqual(24);
});

test('a person with two visits counts once, and each factor gets its tables', () => {
  const sessions = SIX_PLAYERS.flatMap((log) =>
    ['pre', 'post'].map((visit, half) => {
      const trials = log.trials.slice(2 * half, 2 * half + 2).map((trial, at) => ({
        ...trial,
        factors: { load: at ? 'high' : 'low', position: 'seated' },
      }));
      return scoreSession({ ...log, visit, trials });
    }),
  );
  const summary = summarise(sessions);
  expect(summary.overall.participants).toBe(6);
  expect(summary.by_visit).toMatchObject([{ visit: 'pre' }, { visit: 'post' }]);
  expect(summary.by_load_and_condition).toHaveLength(4);
  expect(summary.by_position).toHaveLength(2);
  // They solved 7 of 12 trials before, and 10 after.
  expect(summary.contrasts.find(({ factor }) => factor === 'visit')).toMatchObject({
    measure: 'solved_rate',
    paired: true,
    difference: expect.closeTo(3 / 12),
  });
  expect(JSON.stringify(describeSummary(summary))).not.toMatch(/NaN|undefined|Infinity/);
});

test.for([
  ['exclude_if: [{ measure: solved_rate, below: 20 }]', 'For 20%, write 0.2'],
  ['exclude_if: [{ measure: solved_rate }]', 'needs "below" or "above"'],
  ['exclude_if: [{ flag: hidden, status: withdrawn }]', 'exactly one of'],
  ['exclude_if: [{ flag: hidden, above: 2 }]', '"above" goes with a "measure"'],
  ['exclude_if: [{ measure: excess_moves, below: 5, above: 1 }]', 'Swap the two'],
  ['exclude_if: [{ flag: too_fats }]', 'too_fast'],
  ['primary_outcome: solved_rate\nprimary_block: lat', 'There is no test block "lat"'],
])('%s is a mistake', ([text, message]) => {
  expect(() => studyWith(text!)).toThrow(message);
});
