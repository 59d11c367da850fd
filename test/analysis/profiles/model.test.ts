// The constants are from Python. For the modes, it summed over all 1,024 paths through this trial,
// with distances from its own search. For skill, SciPy minimised the same posterior, and Python
// averaged over the 80 standard positions.
import { expect, test } from 'vitest';
import { likelihoodOf, priorOf } from '../../../analysis/profiles/likelihood.ts';
import { backward, chainOf, forward, sequenceOf } from '../../../analysis/profiles/modes.ts';
import { codeTrial } from '../../../analysis/profiles/moves.ts';
import { finalPlanOf } from '../../../analysis/profiles/profile.ts';
import { skillOf } from '../../../analysis/profiles/skill.ts';
import { sessionOf, trialOf } from '../../support/players.ts';

const trial = codeTrial(
  sessionOf([trialOf('AAA-CCC', 'AB AC BC CA CB AB AC BA BC AC')]).trials[0]!,
);
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

const MODES = {
  lapse: { random: 0.05, searching: 0.03 },
  steepness: 2,
  persistence: { searching: 0.3, planning: 0.8, past_subgoal: 0.2 },
  search: [2, 0.5, 0, 0],
};

test('the forward and backward passes agree with a sum over every path', () => {
  const chain = chainOf(sequenceOf([trial], 'subgoal'), MODES);
  const ahead = forward(chain, 2.5);
  const { planned, begun, count, squaredCount } = backward(chain, [
    { pass: ahead, probability: 1 },
  ]);
  expect(ahead.logLikelihood).toBeCloseTo(-4.32496, 4);
  expect([...planned]).toEqual(
    near([
      0.00617, 0.00529, 0.05142, 0.74504, 0.78988, 0.89186, 0.94813, 0.81847, 0.92482, 0.92676,
    ]),
  );
  expect([...begun]).toEqual(
    near([
      0.00617, 0.00466, 0.04848, 0.69439, 0.10118, 0.13097, 0.07382, 0.03224, 0.12287, 0.05645,
    ]),
  );
  expect(squaredCount - count ** 2).toBeCloseTo(1.58693, 4);
});

test('trials are independent, and a thousand of them do not underflow', () => {
  const chain = chainOf(
    sequenceOf(
      Array.from({ length: 1000 }, () => trial),
      'subgoal',
    ),
    MODES,
  );
  expect(forward(chain, 2.5).logLikelihood).toBeCloseTo(-4324.96, 1);
});

test("the likelihood's gradient is its slope", () => {
  const likelihood = likelihoodOf([
    { sequence: sequenceOf([trial, trial], 'subgoal'), offsets: [0.5] },
  ]);
  const values = priorOf().mean.map((value, at) => value + 0.1 * Math.sin(at));
  const slopes = Array.from(values, (value, at) => {
    const [below, above] = [-1e-4, 1e-4].map((step) => likelihood(values.with(at, value + step)));
    return expect.closeTo((above!.logLikelihood - below!.logLikelihood) / 2e-4, 2);
  });
  expect([...likelihood(values).gradient]).toEqual(slopes);
});

test("skill and its error are the posterior's mode and curvature, on the standard positions", () => {
  // The weights of 9 are for larger positions, and must play no part.
  const scale = {
    weights: [1.5, -0.4, -0.8, 0.1, 9, 9, 9, 9, 2, 0.3],
    spread: 0.6,
    dispersion: 1.5,
  };
  expect(Object.values(skillOf([trial], scale))).toEqual(near([0.18081, 0.45822]));
});

test('the final plan is the last run of likely planned moves', () => {
  const from = (...chances: number[]) =>
    finalPlanOf(new Map(chances.map((chance, at) => [at + 1, chance])));
  expect([from(0.9, 0.2, 0.6, 0.9), from(0.9, 0.9), from(0.9, 0.4)]).toEqual([3, 1, null]);
});
