// Reference values are from R: t.test, p.adjust, oneway.test and anova.mlm. Johansen's test and
// Hedges' g were written out in R from their formulas, the first in another form than ours.
import { describe, expect, test } from 'vitest';
import { compare } from '../../../analysis/measures/contrasts.ts';
import { factorsOf } from '../../../analysis/measures/factors.ts';
import { MEASURES } from '../../../analysis/measures/measures.ts';
import {
  findingsOf,
  interactionFindings,
  pText,
} from '../../../analysis/report/describe-contrasts.ts';
import { meanWithInterval, tTest } from '../../../analysis/statistics/inference.ts';
import { seededRandom } from '../../../core/random.ts';

/** For each condition, each person's score in each block. Null is a block that was not played. */
type Scores = Record<string, (number | null)[][]>;

function compared(scores: Scores, log = false, factors = (_condition: string) => ({})) {
  const people = Object.entries(scores).flatMap(([condition, rows]) =>
    rows.map((row, who) =>
      row.flatMap((value, at) => {
        const levels = { condition, block: `b${at + 1}`, visit: null, problem: '', position: 1 };
        const trial = {
          participant: condition + who,
          levels: { ...levels, ...factors(condition) },
        };
        return value === null ? [] : [{ ...trial, value }];
      }),
    ),
  );
  const score = (trials) => trials.reduce((sum, { value }) => sum + value, 0) / trials.length;
  return compare(people, factorsOf(people.flat(), null), [{ measure: 'x', log, score }]);
}

const rowsOf = (text: string) => text.split(',').map((row) => row.trim().split(' ').map(Number));
const SCORES = {
  a: rowsOf('3 5 4, 4 4 7, 6 9 8, 2 5 3, 5 6 9, 7 7 8, 4 8 5'),
  b: rowsOf('8 7 12, 3 9 15, 12 14 13, 6 6 16, 9 15 19, 14 12 17'),
  c: rowsOf('5 4 6, 6 7 5, 7 5 9, 5 6 6, 8 6 7, 6 8 9, 7 7 6, 9 7 8'),
};

const close = (values: Record<string, number>) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 5)]));
const where = <Row extends object>(rows: Row[], wanted: Partial<Row>) =>
  rows.filter((row) => Object.entries(wanted).every(([key, value]) => row[key] === value));

describe('agrees with R', () => {
  const { contrasts, interactions, omnibus_tests } = compared(SCORES);

  test("between groups: Welch's test, Hedges' g and Holm's adjustment", () => {
    const first = { t: 2.420302, df: 6.582574, p: 0.048253, low: 0.043668, high: 8.432523 };
    expect(where(contrasts, { block: 'b1' })).toMatchObject([
      {
        level: 'b',
        against: 'a',
        paired: false,
        n: 13,
        ...close({ ...first, effect_size: 1.326902, p_adjusted: 0.096506 }),
      },
      { level: 'c', against: 'a', ...close({ p_adjusted: 0.060907 }) },
      { level: 'c', against: 'b', ...close({ p_adjusted: 0.275588 }) },
    ]);
  });

  test('within people, and the difference of two differences', () => {
    expect(where(contrasts, { factor: 'block', level: 'b2' })).toMatchObject([
      {
        paired: true,
        ...close({ t: 1.886617, df: 20, p: 0.073816, low: -0.105664, high: 2.105664 }),
      },
    ]);
    expect(
      where(interactions, { level: 'b', across_level: 'b3', across_against: 'b1' }),
    ).toMatchObject([
      close({ t: 2.515584, df: 5.613452, p: 0.048254, low: 0.052084, high: 9.566964 }),
    ]);
  });

  test('the omnibus tests', () => {
    expect(where(omnibus_tests, { block: 'b1' })).toMatchObject([
      { method: 'welch', ...close({ f: 4.735083, df1: 2, df2: 9.792436, p: 0.036423 }) },
    ]);
    expect(where(omnibus_tests, { factor: 'block' })).toMatchObject([
      { method: 'hotelling', ...close({ f: 5.225988, df1: 2, df2: 19, p: 0.015544 }) },
    ]);
    expect(where(omnibus_tests, { across: 'block' })).toMatchObject([
      { method: 'welch-james', ...close({ f: 4.296346, df1: 4, df2: 10.129132, p: 0.027537 }) },
    ]);
  });

  test('a time is compared as logarithms, and given as a ratio', () => {
    expect(where(compared(SCORES, true).contrasts, { block: 'b1' })[0]).toMatchObject({
      ...close({ p: 0.047365, low: 0.009051, high: 1.256105 }),
      ratio: close({ low: Math.exp(0.009051298), high: Math.exp(1.256104829) }),
    });
  });

  test('thousands of people', () => {
    const one = Array.from({ length: 6000 }, (_, at) => (at + 1) % 7);
    const other = Array.from({ length: 5000 }, (_, at) => ((at + 1) % 9) * 0.77);
    expect(tTest([one, other], [-1, 1])).toMatchObject(close({ p: 0.037149, low: 0.004741 }));
    expect(meanWithInterval([...one, null])).toMatchObject(
      close({ low: 2.949046, high: 3.050287 }),
    );
  });
});

test('factors of the conditions are crossed with each other, and not with the conditions', () => {
  const cells = {
    x1: rowsOf('1, 2, 3'),
    x2: rowsOf('2, 3, 4'),
    y1: rowsOf('1, 2, 3'),
    y2: rowsOf('7, 8, 9'),
  };
  const { interactions } = compared(cells, false, ([letter, digit]) => ({ letter, digit }));
  // With equal groups and variances, this is the two-way ANOVA's t: 5 / sqrt(4 / 3), on 8 df.
  expect(interactions).toMatchObject([
    { factor: 'letter', across: 'digit', ...close({ difference: 5, t: 4.330127, df: 8 }) },
  ]);
});

test('when most people drop out, those who stayed are still compared with themselves', () => {
  const left = Array.from({ length: 9 }, () => [50, null]);
  expect(compared({ a: [...left, ...rowsOf('1 2, 2 4, 3 6')] }).contrasts).toMatchObject([
    { paired: true, n: 3, difference: 2, against_mean: 2 },
  ]);
});

describe('the sentences', () => {
  const shown = { ...MEASURES.excess_moves, measure: 'x', noun: 'the score' };
  const sentence = (scores: Scores, block: string | null = null) =>
    findingsOf(compared(scores), shown, 'condition').get(block);

  test('a clear difference has its direction, size and interval', () => {
    expect(sentence({ a: rowsOf('7, 8, 9'), b: rowsOf('1, 2, 3') })).toBe(
      'The score was 6.0 moves lower for b than for a (95% CI 3.7 to 8.3; 2.0 against 8.0; p = .002).',
    );
  });

  test('an unclear one is never called none', () => {
    expect(sentence({ a: rowsOf('1, 2, 3'), b: rowsOf('1, 2, 3') })).toBe(
      'There was no clear difference between conditions in the score: b minus a was 0.0 moves (95% CI -2.3 to 2.3; p > .99).',
    );
  });

  test('one that only the adjustment rules out says so', () => {
    expect(sentence(SCORES, 'b1')).toMatch(
      /^In b1, the conditions differed overall in the score \(p = \.036\), but no pair clearly: .*adjusted p = \.061\), which 3 comparisons could give by chance\.$/,
    );
    expect(interactionFindings(compared(SCORES), shown)).toEqual([
      'The difference between conditions in the score depended on the block (interaction p = .028).',
    ]);
  });

  test.for([
    ['1, 2', 'too_few_people', 'too few people have a score'],
    ['0.1, 0.1, 0.1', 'no_variance', 'the scores do not vary'],
  ])('scores of %s are said and not computed', ([rows, not_computed, words]) => {
    const scores = { a: rowsOf(rows!), b: rowsOf('0.7, 0.7, 0.7') };
    const { contrasts, omnibus_tests } = compared(scores);
    expect([...contrasts, ...omnibus_tests]).toMatchObject([
      { p: null, low: null, effect_size: null, not_computed },
      { p: null, not_computed },
    ]);
    expect(sentence(scores)).toContain(words);
  });

  // R's oneway.test gives NaN here, and its t.test gives p = 0.07418 for b against a.
  test('one group without variance leaves the pairs, and no omnibus test', () => {
    const { contrasts, omnibus_tests } = compared({
      a: rowsOf('0, 0, 0'),
      b: rowsOf('1, 2, 3'),
      c: rowsOf('2, 4, 5'),
    });
    expect(omnibus_tests).toMatchObject([{ p: null, not_computed: 'no_variance' }]);
    expect(contrasts[0]!.p).toBeCloseTo(0.07418, 5);
  });

  test('p is not rounded across .05', () => {
    expect([0.0499, 0.0004, 0.256].map(pText)).toEqual(['p = .049', 'p < .001', 'p = .26']);
  });
});

test('of 1,000 null studies, about 5% are significant, and intervals cover about 95%', () => {
  const random = seededRandom(1);
  // The share of ten trials solved, by people who differ. The second block is 0.3 harder for all.
  const solved = (chance: number) =>
    Array.from({ length: 10 }, () => random() < chance).filter(Boolean).length / 10;
  const groupOf = (people: number, spread: number) =>
    Array.from({ length: people }, () => {
      const ability = 0.7 + spread * (random() - 0.5);
      return [solved(ability), solved(ability - 0.3)];
    });
  const studies = Array.from({ length: 1000 }, () =>
    compared({ a: groupOf(10, 0.6), b: groupOf(10, 0.2), c: groupOf(15, 0.4) }),
  );
  const share = (holds: (study: (typeof studies)[0]) => boolean) =>
    studies.filter(holds).length / 1000;
  const misses = ({ low, high }, truth = 0) => low > truth || high < truth;
  const rates = {
    between: share(({ contrasts }) => misses(where(contrasts, { block: 'b1' })[0]!)),
    paired: share(({ contrasts }) => misses(where(contrasts, { factor: 'block' })[0]!, -0.3)),
    anyPair: share(({ contrasts }) =>
      where(contrasts, { block: 'b1' }).some((one) => one.p_adjusted! < 0.05),
    ),
    omnibus: share(({ omnibus_tests }) => where(omnibus_tests, { block: 'b1' })[0]!.p! < 0.05),
    interaction: share(
      ({ omnibus_tests }) => where(omnibus_tests, { across: 'block' })[0]!.p! < 0.05,
    ),
  };
  // Three standard errors of a rate of 5% in 1,000.
  for (const rate of Object.values(rates)) expect(Math.abs(rate - 0.05)).toBeLessThan(0.021);
});
