import { readFileSync } from 'node:fs';
import { mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { keepSession, scoresOn } from '../../../analysis/measures/kept.ts';
import { MEASURE_NAMES } from '../../../analysis/measures/measures.ts';
import { summariseScales } from '../../../analysis/measures/scales.ts';
import { summarise } from '../../../analysis/measures/summarise.ts';
import { paragraphsOf } from '../../../analysis/report/paragraphs.ts';
import { scoreEach } from '../../../analysis/scoring/score.ts';
import { simulateSessions } from '../../../analysis/simulation/simulate.ts';
import {
  correlation,
  cronbachAlpha,
  itemRestCorrelations,
} from '../../../analysis/statistics/correlation.ts';
import { seededRandom, shuffled } from '../../../core/random.ts';
import { attentionFailures } from '../../../core/answers.ts';
import { parseStudy } from '../../../core/study/parse.ts';
import { summaryText } from '../../support/results.ts';

const close = (value: number) => expect.closeTo(value, 7);

describe('the statistics', () => {
  const rows = '4534 2212 5545 3323 1221 4443 3452 2132 5354 3343 4424 1213'
    .split(' ')
    .map((row) => Array.from(row, Number));
  const errors = [2.5, 4, 1, 3.5, 6, 0.5, 3, 2, 1.5, 5, 2, 4.5];
  const pairs = [16, 7, 19, 11, 6, 15, 14, 8, 17, 13, 14, 7].map(
    (x, at) => [x, errors[at]] as const,
  );

  test("alpha, its interval and the items' correlations are those of alpha() in R's psych 2.2.9", () => {
    expect(cronbachAlpha(rows)).toEqual({
      value: close(0.860351433479),
      low: close(0.663130664128),
      high: close(0.954913029948),
    });
    expect(itemRestCorrelations(rows).map(({ r }) => r)).toEqual(
      [0.919847999282, 0.747501969306, 0.519097396344, 0.686892827321].map(close),
    );
  });

  test("a correlation is that of SciPy 1.10's pearsonr", () => {
    expect(correlation([pairs])).toEqual({
      r: close(-0.7142377558984548),
      low: close(-0.9136373928146935),
      high: close(-0.23781844231632981),
      df: 10,
      p: close(0.00906625710406825),
    });
  });

  test("within groups, it is pearsonr of the residuals, with the p of statsmodels' OLS", () => {
    const shifted = pairs.slice(5).map(([x, y]) => [x + 100, y + 100] as const);
    expect(correlation([pairs.slice(0, 5), [], shifted])).toMatchObject({
      r: close(-0.7155110356721552),
      df: 9,
      p: close(0.013297685714552206),
    });
  });

  test('nothing is made of too few people, or of scores that do not vary', () => {
    expect(correlation([pairs.slice(0, 4)])).toBe('too_few_people');
    expect(correlation([pairs.map(([x]) => [x, 0.1])])).toBe('no_variance');
    expect(correlation([pairs.map(([x]) => [x, x * 0.1])])).toMatchObject({
      high: close(1),
      p: close(0),
    });
    for (const few of [rows.slice(0, 2), rows.map(([one]) => [one]), rows.map(() => [3, 3])])
      expect(cronbachAlpha(few)).toBeNull();
  });
});

describe('in a summary', () => {
  const study = parseStudy(readFileSync('studies/problem-order.yaml', 'utf8'));
  const sessions = [...scoreEach(simulateSessions(study, { participants: 72, lapse: 0.05 }))];
  const textOf = (scored) => summaryText(summarise(scored)).replace(/\s+/g, ' ');
  const rescored = (scoreOf) =>
    sessions.map((session) => ({
      ...session,
      answers: session.answers.map((answer) =>
        answer.score === null ? answer : { ...answer, score: scoreOf(answer, session) },
      ),
    }));

  test('simulated scales hang together, and are unrelated to play', () => {
    const [confidence, planning] = summarise(sessions).scales;
    // The study's rule leaves out the one player who fails its attention check.
    const ratings = sessions
      .filter(({ answers }) => attentionFailures(answers) === 0)
      .flatMap(({ answers }) => answers.filter(({ trial }) => trial !== null));
    expect(confidence).toMatchObject({
      after_trials: true,
      alpha: null,
      total: { n: 71, value: close(mean(ratings, ({ value }) => value)) },
    });
    expect(planning.items.map(({ item }) => item)).toEqual([1, 2, 4]);
    expect(planning.alpha.low).toBeGreaterThan(0.5);
    expect(textOf(sessions)).toContain(
      'No puzzle score was clearly related to the total of planning',
    );
  });

  test('the paragraphs say how each scale was scored, and what came of it', () => {
    const summary = summarise(sessions);
    const { methods, results } = paragraphsOf(summary);
    expect(methods).toContain(
      'confidence (one rating, averaged over test trials) and planning (the sum of 3 items after any reversal)',
    );
    const { alpha, correlations } = summary.scales[1];
    const { r } = correlations.find(({ measure }) => measure === 'optimal_rate');
    expect(results).toContain(`n = 71; Cronbach's α = ${alpha.value.toFixed(2)}, 95% CI`);
    expect(results).toContain(`the share solved optimally was r(68) = ${r.toFixed(2)}, 95% CI`);
  });

  test('a true relation is found with its sign, and an item that runs backwards is named', () => {
    const text = textOf(
      rescored(({ item }, { trials }) => {
        const optimal = trials.filter(({ row }) => row.optimal).length;
        return item === 2 ? -optimal / 2 : optimal;
      }),
    );
    expect(text).toContain('Where the mean rating of confidence was higher');
    expect(text).toContain('the share solved optimally tended to be higher (r = 1.00');
    expect(text).toContain('the number of excess moves tended to be lower');
    expect(text).toContain('Item 2 ran against the others');
  });

  test('a difference between conditions is compared', () => {
    const text = textOf(
      rescored(({ score }, { condition }) => score + (condition === 'random' ? 5 : 0)),
    );
    expect(text).toMatch(/The mean rating of confidence was [45]\.\d+ points higher for random/);
  });

  test('of 1,000 studies with no relation at all, about 5% claim one', () => {
    const random = seededRandom(1);
    const kept = sessions.map(keepSession);
    const measures = ['solved_rate', 'optimal_rate', 'excess_moves', 'planning_time_ms'].map(
      (measure) => ({
        measure,
        log: measure === 'planning_time_ms',
        score(trials) {
          const score = scoresOn(trials)[MEASURE_NAMES.indexOf(measure)];
          return Number.isNaN(score) ? null : score;
        },
      }),
    );
    // Each study gives 30 players the answers of others.
    const studies = range(1000).map(() => {
      const answerers = shuffled(kept, random);
      const people = shuffled(kept, random).slice(0, 30);
      const mixed = people.map((one, at) => ({ ...one, scales: answerers[at].scales }));
      return summariseScales(mixed, [], measures).flatMap(({ correlations }) => correlations);
    });
    const tested = studies.flat().filter(({ r }) => r !== null);
    const covered = mean(tested, ({ low, high }) => Number(low < 0 && high > 0));
    const claimed = mean(studies, (own) =>
      Number(own.some(({ p_adjusted }) => (p_adjusted ?? 1) < 0.05)),
    );
    expect(Math.abs(covered - 0.95)).toBeLessThan(0.01);
    expect(claimed).toBeGreaterThan(0.02);
    expect(claimed).toBeLessThan(0.065);
  });
});
