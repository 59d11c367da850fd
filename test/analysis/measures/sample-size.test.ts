// The expected values are from R 4's power.t.test, with tol = 1e-10.
import { expect, test } from 'vitest';
import { describePower } from '../../../analysis/report/describe-power.ts';
import { analysePower, pilotOf, scoreSession, summarise } from '../../../index.ts';

test.each([
  [20, 1, 0.05, 0.8689528017, 0.9885912945],
  [2, 3, 0.05, 0.3873893502, 0.2607705653],
  [2, 25, 0.001, 0.4651067049, 0.0442885607],
  // Above a noncentrality of 37.62 R only approximates, so the paired value is SciPy's nct.sf.
  [3, 25, 0.0001, 0.9959126068, 0.1710460133],
  [5000, 0.05, 0.01, 0.4696124629, 0.8311025627],
  [900_000, 0.004, 0.05, 0.7652571656, 0.9667297534],
])('the power of %d people for d = %d at %d', (participants, difference, alpha, two, paired) => {
  const question = { sd: 1, participants, difference, alpha };
  expect(analysePower(question).power).toBeCloseTo(two, 5);
  expect(analysePower({ ...question, paired: true }).power).toBeCloseTo(paired, 5);
});

test.each([
  [0.5, 0.8, 0.05, 63.766, 33.367],
  [1, 0.9, 0.05, 22.021, 12.585],
  [0.2, 0.95, 0.01, 892.369, 448.678],
  [0.02, 0.8, 0.05, 39_245.359, 19_624.12],
  [2.5, 0.8, 0.05, 3.762, 3.533],
])('the people needed for d = %d and power %d at %d', (d, power, alpha, two, paired) => {
  const question = { sd: 4, difference: -4 * d, power, alpha };
  expect(analysePower(question).participants).toBe(Math.ceil(two));
  expect(analysePower({ ...question, paired: true }).participants).toBe(Math.ceil(paired));
});

test.each([
  [30, 0.8, 0.05, 0.7356219641],
  [3, 0.9, 0.05, 3.589205554],
  [1000, 0.99, 0.005, 0.2297984825],
])('what %d people detect with power %d at %d', (participants, power, alpha, d) => {
  expect(analysePower({ sd: 2, participants, power, alpha }).difference).toBeCloseTo(2 * d, 5);
});

test('a time differs by a ratio', () => {
  const time = { sd: 1, measure: 'planning_time_ms' } as const;
  expect(analysePower({ ...time, difference: Math.exp(0.5) }).participants).toBe(64);
  expect(analysePower({ ...time, participants: 30 }).difference).toBeCloseTo(Math.exp(0.73562), 4);
});

/** Each person solves so many of four trials. */
function pilotSummary(solved: Record<string, number[]>) {
  const logs = Object.entries(solved).flatMap(([condition, counts]) =>
    counts.map((count, who) => ({
      session: null,
      participant: condition + who,
      condition,
      trials: [1, 2, 3, 4].map((trial) => ({
        trial,
        start: 'A',
        goal: 'C',
        pegs: 3,
        moves: [
          {
            from: 'A' as const,
            to: trial <= count ? ('C' as const) : ('B' as const),
            time_ms: 900,
          },
        ],
      })),
    })),
  );
  return summarise(logs.map(scoreSession));
}

test("a pilot's SD is pooled within conditions, and its uncertainty is shown", () => {
  const pilot = pilotOf(pilotSummary({ a: [1, 2, 3, 2], b: [4, 2, 3] }), 'solved_rate', null);
  expect(pilot.sd).toBeCloseTo(0.2236067977, 9);
  const analysis = analysePower({ pilot, difference: 0.2 });
  expect(analysis.cautious!.sd).toBeCloseTo(0.3266833681, 6);
  expect(describePower(analysis).findings!.sentences).toEqual([
    '21 people in each condition give 81% power to detect a difference of 20 points in the share solved (d = 0.89).',
    "A pilot's SD is uncertain. At its upper 80% confidence limit, 32.7 points, the answer is 43 people in each condition.",
  ]);
});

test('a pilot that cannot give an SD is refused', () => {
  const flat = pilotSummary({ a: [1, 1], b: [3, 3] });
  expect(() => pilotOf(flat, 'solved_rate', null)).toThrow('does not vary');
  expect(() => pilotOf(flat, 'solved_rate', 'late')).toThrow('It names no blocks.');
  expect(() => pilotOf(pilotSummary({ a: [1, 2] }), 'solved_rate', null)).toThrow('Too few');
});

test.each([
  [{ sd: 1 }, 'Give the difference'],
  [{ sd: 0, difference: 1 }, 'An SD is above 0'],
  [{ sd: 1, difference: 0 }, 'other than 0'],
  [{ sd: 1, difference: 1e-6 }, 'more than 1,000,000'],
  [{ sd: 1, difference: 1, power: 1 }, 'Power is above alpha'],
  [{ sd: 1, difference: 1, participants: 9, power: 0.9 }, 'Leave out one'],
  [{ sd: 0.2, difference: 10, measure: 'solved_rate' as const }, 'write 10 points as 0.1'],
])('%j is refused', (question, cause) => {
  expect(() => analysePower(question)).toThrow(cause);
});
