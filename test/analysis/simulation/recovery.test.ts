import { expect, it } from 'vitest';
import { recoveryText } from '../../support/results.ts';
import { recoveryOf } from '../../../analysis/simulation/recovery.ts';
import { decisionsOf } from '../../../analysis/strategies/strategies.ts';
import { evidenceOf } from '../../../analysis/strategies/evidence.ts';
import { problemLabel } from '../../../core/puzzle/problem.ts';
import { classicProblem } from '../../../core/puzzle/state.ts';
import { structureOf } from '../../../core/puzzle/structure.ts';
import { seededRandom } from '../../../core/random.ts';
import {
  diagnosticDesign,
  sessionOf,
  studyOf,
  towerProblems,
  trialOf,
} from '../../support/players.ts';
import { outsidePlayer } from './outside-player.ts';

it.each([
  { seed: 1, limits: { move_limit: '1.5x' } },
  { seed: 3, limits: { time_limit_s: 60 } },
  { seed: 4, limits: {} },
])('recovers every strategy alone on diagnostic design $seed', ({ seed, limits }) => {
  const recovery = recoveryOf(studyOf(diagnosticDesign(seed), limits), { participants: 30, seed });
  expect(recovery.rows).toHaveLength(6);
  for (const { strategy, alone } of recovery.rows) expect(alone[strategy]).toBeGreaterThan(0.9);
  expect(recoveryText(recovery)).toContain('This design separates every pair');
});

it.each(['optimal', 'subgoaling', 'hill-climbing', 'no-repeat', 'random'])(
  "recovers another simulator's %s players, over ten designs",
  (strategy) => {
    const random = seededRandom(1);
    const labels = [11, 12, 13, 14, 15, 16, 17, 18, 19, 20].flatMap((seed) => {
      const games = diagnosticDesign(seed).map((problem) => ({
        label: problemLabel(problem),
        play: outsidePlayer(problem, 2 * problem.optimal_moves),
      }));
      return Array.from({ length: 10 }, () => {
        const trials = games.map(({ label, play }) => trialOf(label, play(strategy, 0.1, random)));
        return evidenceOf(sessionOf(trials).trials.flatMap(decisionsOf)).best.join();
      });
    });
    expect(labels.filter((label) => label === strategy).length).toBeGreaterThanOrEqual(95);
  },
);

it('ties optimal and subgoaling on towers, and suggests problems that end the tie', () => {
  const options = { participants: 20 };
  const limits = { move_limit: '2x' };
  const recovery = recoveryOf(studyOf(towerProblems(10), limits), options);
  expect(recovery.rows.slice(0, 2)).toMatchObject([{ tied: 1 }, { tied: 1 }]);
  expect(recovery.inseparable).toMatchObject([{ strategies: ['optimal', 'subgoaling'], share: 1 }]);

  const { suggested } = recovery.inseparable[0]!;
  expect(suggested.map((problem) => structureOf(problem).separates)).toEqual(Array(5).fill(true));
  expect(recoveryText(recovery)).toContain(`- { start: ${suggested[0]!.start}, goal:`);
  const mended = studyOf([...towerProblems(5), ...suggested], limits);
  expect(recoveryOf(mended, options).inseparable).toEqual([]);
});

it('says when a design is too short, or has no three-peg problem', () => {
  const textOf = (...problems: Parameters<typeof studyOf>[0]) =>
    recoveryText(recoveryOf(studyOf(problems, { move_limit: 9 }), { participants: 5 }));
  expect(textOf(classicProblem(2), classicProblem(3, 4))).toMatch(
    /more than three pegs are left out[^]*fewer than the 10 moves/,
  );
  expect(textOf(classicProblem(3, 4))).toContain('no test problem here has three');
});
