import { expect, test } from 'vitest';
import { analysisScript } from '../../analysis/formats/analysis-script.ts';
import { personReportOf } from '../../analysis/report/person-report.ts';
import { describeSummary } from '../../analysis/report/describe-summary.ts';
import { scoreEach } from '../../analysis/scoring/score.ts';
import { analysisPlanOf } from '../../core/study/analysis-plan.ts';
import { paragraphsOf, parseStudy, simulateSessions, summarise } from '../../index.ts';
import { assessed } from '../support/assessed.ts';

const study = parseStudy(`id: pilot
title: Pilot
primary_outcome: error_rate
move_limit: 30
conditions:
  - name: control
  - { name: guided, blocks: { test: { feedback: every-move } } }
blocks:
  - { name: warm-up, practice: true, problems: [{ disks: 2 }] }
  - { name: test, order: shuffled, problems: [{ disks: 3 }, { disks: 4 }] }
`);
const players = { participants: 12, strategy: 'optimal', lapse: 0.6 } as const;
const logs = [...simulateSessions(study, { ...players, conditions: { guided: { lapse: 0.1 } } })];

test('an effect planted in one condition comes back in the Results paragraph', () => {
  const summary = summarise(scoreEach(logs));
  const { t, difference } = summary.contrasts.find(({ measure }) => measure === 'error_rate')!;
  expect(difference).toBeLessThan(-0.2);
  const { results } = paragraphsOf(summary)!;
  expect(results).toMatch(/^\[These results are from simulated participants.\] The error rate/);
  expect(results).toContain('The conditions differed: guided minus control was -');
  expect(results).toContain(' percentage points, 95% CI');
  expect(results).toContain(`) = ${t!.toFixed(2)}, p`);
});

test('a comparison within people says whom it rests on, and equal scores get no interval', () => {
  const blocks = [2, 3, 5].map((disks) => `{ name: d${disks}, problems: [{ disks: ${disks} }] }`);
  const sizes = parseStudy(
    `id: sizes\ntitle: Sizes\nprimary_outcome: excess_moves\nblocks: [${blocks.join()}]`,
  );
  const played = [...simulateSessions(sizes, { ...players, participants: 30, lapse: 0.3 })];
  const summary = summarise(
    scoreEach(played.map((log, at) => ({ ...log, trials: log.trials.slice(0, at < 5 ? 2 : 3) }))),
  );
  const { results } = paragraphsOf(summary)!;
  expect(results).toContain('The blocks differed among the 25 with a score in each, F');
  expect(results).toMatch(/d3 minus d2 was [\d.]+ moves, 95%/);
  expect(results).toMatch(/d5 minus d2 was [\d.]+ moves among the 25 with a score in both, 95%/);
  const { findings, headlines } = describeSummary(summary);
  expect(findings!.sentences[0]).toMatch(/it was also clearly higher in d\d than in d\d/);
  expect(headlines).toContainEqual({
    label: 'Solved',
    value: '100%',
    note: 'The same for everyone',
  });
});

test('players for a condition that the study lacks are refused', () => {
  expect(() => simulateSessions(study, { ...players, conditions: { guide: {} } })).toThrow(
    'no condition "guide". Choose from control, guided.',
  );
});

test('the Methods paragraph gives the design, and only the tests that were run', () => {
  const { methods } = paragraphsOf(summarise(scoreEach(logs)))!;
  expect(methods).toContain('from 12 simulated participants');
  expect(methods).toContain('control (n = 6) and guided (n = 6)');
  expect(methods).toContain(
    'The test block had 2 problems in random order (3 to 4 disks, 3 pegs, shortest solution 7 to 15 moves) and a limit of 30 moves. In the guided condition it had feedback on every move.',
  );
  expect(methods).toContain('bootstrap intervals (1,000 resamples of participants).');
  expect(methods).not.toMatch(/Holm|paired|ANOVA|consent/);
});

test('it claims no design for a log without one, and says who was left out', () => {
  const outside = logs.map((log, at) => ({
    ...log,
    kind: null,
    excluded: at === 0,
    analysis_plan: undefined,
  }));
  const { methods } = paragraphsOf(summarise(scoreEach(outside)))!;
  expect(methods).toContain('Of 12 in all, we left out 1 by our own decision');
  expect(methods).toContain('[The log does not give the design');
  expect(methods).not.toMatch(/assigned|random order|limit of/);
});

test("the R script is given the study's plan, as text", () => {
  const plan = { ...analysisPlanOf(study), levels: { load: ['a"b', 'c\\'] } };
  expect(analysisScript(plan)).toContain('primary_outcome <- "error_rate"');
  expect(analysisScript(plan)).toContain(String.raw`"factor_load" = c("a\"b", "c\\")`);
});

test("one person's page places them among the others who were counted", () => {
  const people = [1, 3, 7, 7, 15, 31].map((reach, at) => assessed(`p${at}`, reach));
  const all = [...people, { ...assessed('out', 1), excluded: true }];
  const textOf = (id: string, sample = all) =>
    personReportOf(sample, id, { title: 'Assessment', version: '1' }).replace(/(<[^>]+>)+/g, '|');
  expect(textOf('p2')).toContain('|Problems passed|3 of 5|');
  expect(textOf('p2')).toContain('|Problems passed|3|3 (2 to 4)|2 / 1 / 2|');
  expect(textOf('p2')).toContain('no norms and no diagnosis');
  expect(textOf('out')).toContain('a researcher excluded it');
  expect(textOf('p2', people.slice(0, 5))).toContain('No place is given');
  expect(() => textOf('nobody')).toThrow('There is no participant "nobody"');
});
