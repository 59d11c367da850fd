import { expect, test } from 'vitest';
import { keepSession } from '../../../analysis/measures/kept.ts';
import { summarise, summariseKept } from '../../../analysis/measures/summarise.ts';
import { describeSummaryBriefly } from '../../../analysis/report/describe-brief.ts';
import { paragraphsOf } from '../../../analysis/report/paragraphs.ts';
import { terminalText } from '../../../analysis/report/terminal.ts';
import { scoreEach } from '../../../analysis/scoring/score.ts';
import { logNormal } from '../../../analysis/simulation/player.ts';
import { simulateSessions } from '../../../analysis/simulation/simulate.ts';
import { intraclass } from '../../../analysis/statistics/intraclass.ts';
import { seededRandom } from '../../../core/random.ts';
import { parseStudy } from '../../../core/study/parse.ts';

const paired = (first: number[], second: number[]) =>
  first.map((score, at) => [score, second[at]] as const);

// Value and bounds of ICC2 and ICC3, from R's psych::ICC(cbind(first, second), lmer = FALSE).
test.each([
  {
    first: [3, 5, 4, 8, 7, 6, 2, 9, 5, 7.5],
    second: [4, 7, 4, 9, 9, 6, 4, 10, 5, 7],
    r: [0.8602697888, 0.3262417474, 0.9675098316, 0.9132666847, 0.6913194763, 0.9777308072],
  },
  {
    first: [1, 2, 3, 4, 5, 6],
    second: [5, 6, 2, 4, 1, 3.5],
    r: [-0.8026101142, -1.3699900055, 0.3350180812, -0.5906362545, -0.9304787906, 0.2955717627],
  },
])('the ICCs and their intervals are those of R', ({ first, second, r }) => {
  const { agreement, consistency } = intraclass(paired(first, second));
  const ours = [agreement, consistency].flatMap(({ value, low, high }) => [value, low, high]);
  expect(ours).toEqual(r.map((value) => expect.closeTo(value, 6)));
});

test('too few people, or scores that never differ, give no value', () => {
  const five = [1, 2, 3, 4, 5];
  expect(intraclass(paired([1, 2, 3, 4], five)).agreement.value).toBeNull();
  expect(intraclass(five.map(() => [0.1, 0.3])).agreement.value).toBeNull();
  expect(intraclass(paired(five, five)).agreement).toEqual({
    value: 1,
    low: null,
    high: null,
    n: 5,
  });
});

test.each([0, 0.7])('intervals cover a true reliability of %s in 95% of samples', (truth) => {
  const random = seededRandom(1);
  const normal = (variance: number) => Math.log(logNormal(1, Math.sqrt(variance), random));
  const samples = Array.from({ length: 1000 }, () => {
    const traits = Array.from({ length: 30 }, () => normal(truth));
    return intraclass(traits.map((own) => [own + normal(1 - truth), own + normal(1 - truth)]));
  });
  for (const kind of ['agreement', 'consistency']) {
    const hits = samples.filter((one) => one[kind].low <= truth && truth <= one[kind].high);
    expect(Math.abs(hits.length / samples.length - 0.95)).toBeLessThan(0.02);
  }
});

const study = parseStudy(`
id: retest
title: Retest
move_limit: 3x
blocks:
  - { name: extra, problems: [{ disks: 2 }] }
  - { name: test, problems: [{ generate: { disks: 3, count: 6, min_moves: 4, forms: 2 } }] }
visits:
  - { name: pre, blocks: [test] }
  - { name: post, blocks: [extra, test], after_days: 7 }
`);

function retestOf(logs) {
  const summary = summarise(scoreEach(logs));
  return { summary, errors: summary.retest.find(({ measure }) => measure === 'error_rate') };
}

test('players who differ in how often they lapse are reliable, and players who are alike are not', () => {
  const players = (lapse: number, participants: number, seed: number) => [
    ...simulateSessions(study, { strategy: 'optimal', participants, lapse, seed }),
  ];
  const { summary, errors } = retestOf([...players(0.02, 15, 1), ...players(0.7, 15, 2)]);
  expect(errors).toMatchObject({ against: 'pre', visit: 'post', blocks: ['test'] });
  expect(errors.agreement.n).toBe(30);
  expect(errors.agreement.low).toBeGreaterThan(0.75);
  expect(terminalText(describeSummaryBriefly(summary))).toMatch(/ICC\(2,1\)/);
  const { methods, results } = paragraphsOf(summary);
  expect(methods).toContain('Test–retest reliability was the single-measure intraclass');
  expect(results).toMatch(/From pre to post \(n = 30\), the test–retest .* ICC\(3,1\) = /);

  const alike = retestOf(players(0.3, 60, 3)).errors;
  expect(alike.agreement.low).toBeLessThan(0);
  expect(alike.agreement.high).toBeGreaterThan(0);
});

test('a scale at two visits gets its change and reliability, from those who answered at both', () => {
  const asking = parseStudy(`
id: moods
title: Moods
questions_after: [{ id: mood, text: Mood?, type: rating, min: 0, max: 10 }]
blocks: [{ name: test, problems: [{ disks: 2 }] }]
visits: [{ name: pre, blocks: [test] }, { name: post, blocks: [test] }]
`);
  const given = { pre: [3, 5, 4, 8, 7, 6, 2, 9, 5, 7.5, 1], post: [4, 7, 4, 9, 9, 6, 4, 10, 5, 7] };
  const kept = Array.from(scoreEach(simulateSessions(asking, { participants: 11 })), keepSession);
  for (const { trials, scales } of kept) {
    const score = given[trials[0].levels.visit].shift();
    if (score === undefined) scales.length = 0;
    else scales[0].scores = [score];
  }
  const summary = summariseKept(kept);
  const [pre, post] = summary.scales;
  expect(pre.retest).toBeNull();
  expect(post.retest).toMatchObject({
    against: 'pre',
    agreement: { value: expect.closeTo(0.8602697888, 6), n: 10 },
    contrasts: [{ level: 'post', paired: true, difference: expect.closeTo(0.85, 6) }],
  });
  expect(terminalText(describeSummaryBriefly(summary))).toContain(
    'the test–retest reliability of the rating of mood was ICC(2,1) = 0.86 (95% CI 0.33 to 0.97; 10 participants)',
  );
});
