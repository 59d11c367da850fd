// Every expected value comes from the R call above it.
import { describe, expect, it } from 'vitest';
import { bootstrapMeans, splitHalf } from '../../../analysis/statistics/resampling.ts';
import {
  choiceOf,
  fitChoices,
  logLikelihoodOf,
  zeroMeanPrior,
  fitGroup,
} from '../../../analysis/statistics/choice-model.ts';
import { criticalT, regress } from '../../../analysis/statistics/regression.ts';
import { seededRandom } from '../../../core/random.ts';

const near = (values: number[], digits = 6) => values.map((value) => expect.closeTo(value, digits));

describe('least squares', () => {
  const y = [7.1, 7.9, 7.4, 8.3, 7.0, 7.7, 7.2, 8.6, 7.3, 7.5, 6.9, 8.1, 7.2, 7.8];
  const a = [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1];
  const b = [3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1];

  it('gives the estimates, errors and intervals of R', () => {
    const fit = regress(y, [a, b])!;
    // m <- lm(y ~ a + b); coef(summary(m)); confint(m)
    expect(fit.map((term) => term.estimate)).toEqual(near([7.0959381, 0.48355899, 0.04777563]));
    expect(fit.map((term) => term.se)).toEqual(near([0.12518421, 0.05342211, 0.06639495]));
    expect([fit[2]!.low, fit[2]!.high]).toEqual(near([-0.09835867, 0.19390993], 4));
    // qt(0.975, c(10, 30, 1000))
    expect([10, 30, 1000].map(criticalT)).toEqual(near([2.2281389, 2.0422725, 1.9623391], 3));
  });

  it('refuses predictors that are constant or dependent, and too few rows', () => {
    expect(regress(y, [a, a.map(() => 2)])).toBeNull();
    expect(regress(y, [a, a.map((value) => 3 * value + 1)])).toBeNull();
    expect(regress([1, 2], [[0, 1]])).toBeNull();
  });
});

describe('the choice model', () => {
  it('finds the mode and the errors of R', () => {
    const u = ['100', '101', '010', '210', '001', '110', '201', '021'];
    const v = ['010', '011', '100', '001', '011', '101', '020', '110'];
    const choices = u.map((row, at) =>
      choiceOf(
        [0, 1, 2].map((option) => [Number(row[option]), Number(v[at]![option])]),
        0,
      ),
    );
    const { weights, standardErrors } = fitChoices(choices, zeroMeanPrior(2, 2));
    // ll <- function(w) { s <- w[1] * u + w[2] * v; sum(s[, 1] - log(rowSums(exp(s)))) }
    // f <- optim(c(0, 0), function(w) sum(w^2) / 8 - ll(w), method = "BFGS", hessian = TRUE)
    // f$par; sqrt(diag(solve(f$hessian))); ll(f$par)
    expect([...weights]).toEqual(near([0.404401, -0.382227], 4));
    expect([...standardErrors()]).toEqual(near([0.616109, 0.722612], 2));
    expect(logLikelihoodOf(choices, weights)).toBeCloseTo(-8.189933, 4);
  });

  it('comes back from a start far on the wrong side', () => {
    const choices = [
      { rivals: [[-1]], count: 30 },
      { rivals: [[1]], count: 10 },
    ];
    const { weights } = fitChoices(choices, zeroMeanPrior(1, 1000), { start: Float64Array.of(-9) });
    // qlogis(30 / 40)
    expect(weights[0]).toBeCloseTo(1.098612, 3);
  });

  it('finds the weight in which participants differ, and the one in which they do not', () => {
    const random = seededRandom(1);
    const participants = Array.from({ length: 60 }, (_, who) =>
      Array.from({ length: 400 }, (__, at) => {
        const weight = at % 2 === 0 ? 1 : [-0.8, 0.8][who % 2]!;
        const offered = at % 2 === 0 ? [1, 0] : [0, 1];
        return choiceOf([offered, [0, 0]], random() < 1 / (1 + Math.exp(-weight)) ? 0 : 1);
      }),
    );
    const { mean, precision } = fitGroup(participants, 2).prior;
    expect([...mean]).toEqual(near([1, 0], 1));
    expect(precision[0]! ** -0.5).toBeLessThan(0.15);
    expect(precision[1]! ** -0.5).toBeCloseTo(0.77, 1);
  });
});

describe('the bootstrap', () => {
  const x = [2, 9, 4, 7, 1, 12, 5, 3, 8, 6, 15, 4, 2, 10, 7, 3, 5, 21, 6, 4];

  it("gives R's percentile interval, within resampling error, and the same for the same seed", () => {
    const [estimate] = bootstrapMeans([x], seededRandom(1));
    // quantile(replicate(2e5, mean(sample(x, replace = TRUE))), c(0.025, 0.975))
    expect(Math.abs(estimate!.low! - 4.8)).toBeLessThan(0.2);
    expect(Math.abs(estimate!.high! - 8.95)).toBeLessThan(0.25);
    expect(estimate).toMatchObject({ value: 6.7, n: 20 });
    expect(bootstrapMeans([x], seededRandom(1))).toEqual([estimate]);
  });

  it('skips missing values, and gives no interval for one', () => {
    const columns = [
      [1, null, 3],
      [null, 5, null],
      [null, null, null],
    ];
    expect(bootstrapMeans(columns, seededRandom(1))).toEqual([
      { value: 2, low: 1, high: 3, n: 2 },
      { value: 5, low: null, high: null, n: 1 },
      { value: null, low: null, high: null, n: 0 },
    ]);
  });
});

describe('split halves', () => {
  const s = ['3425', '1221', '5546', '2133', '4654', '3212'].map((row) => Array.from(row, Number));
  const reliabilityOf = (rows: number[][]) =>
    splitHalf(
      rows.map((row) => row.map((score, item) => ({ item: String(item), score }))),
      seededRandom(1),
    );

  it("gives R's coefficients for the three ways to halve four items", () => {
    // h <- function(k) cor(rowMeans(s[, k]), rowMeans(s[, -k])); sb <- function(r) 2 * r / (1 + r)
    // sb(h(c(1, 3))); sb(h(c(1, 4))); sb(mean(c(h(1:2), h(c(1, 3)), h(c(1, 4)))))
    expect(reliabilityOf(s)).toEqual({
      n: 6,
      odd_even: expect.closeTo(0.9344636, 6),
      high: expect.closeTo(0.9344636, 6),
      low: expect.closeTo(0.8555565, 6),
      reliability: expect.closeTo(0.905, 2),
    });
  });

  it("is not lowered by one item's being harder for everyone", () => {
    const harder = s.map(([first, ...rest]) => [first! + 50, ...rest]);
    expect(reliabilityOf(harder).reliability).toBeCloseTo(reliabilityOf(s).reliability!, 9);
  });

  it('gives nothing for too few participants, or for scores that do not vary', () => {
    expect(reliabilityOf(s.slice(0, 4))).toMatchObject({ n: 4, reliability: null });
    expect(reliabilityOf(s.map(() => [1, 1, 1]))).toMatchObject({ n: 6, reliability: null });
  });
});
