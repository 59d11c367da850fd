// Each headline measure on simulated players for whom the true answer is known.
import { expect, test } from 'vitest';
import { summarise } from '../../../analysis/measures/summarise.ts';
import { closerOptions, positionOf, type Position } from '../../../core/puzzle/position.ts';
import { pick, seededRandom, type Random } from '../../../core/random.ts';
import { generateProblems } from '../../../core/study/generate.ts';
import { sessionOf } from '../../support/players.ts';
import { summaryText } from '../../support/results.ts';

const PROBLEMS = generateProblems({ disks: 4, count: 15, min_moves: 10, max_moves: 10 })[0]!;

interface Habits {
  errs: (position: Position) => number;
  limit?: number;
  firstMs?: () => number;
}

function play(problem, { errs, limit = 30, firstMs = () => 1000 }: Habits, random: Random) {
  const moves: { from; to; time_ms: number }[] = [];
  const start = firstMs();
  let position = positionOf(problem.start, problem.goal);
  while (position.distance > 0 && moves.length < limit) {
    const errors = position.options.filter(({ progress }) => progress !== 'closer');
    const { from, to, state } = pick(
      random() < errs(position) ? errors : closerOptions(position),
      random,
    );
    moves.push({ from, to, time_ms: start + 1000 * moves.length });
    position = positionOf(state, problem.goal);
  }
  return { ...problem, moves };
}

function summaryOf(conditions: Record<string, (random: Random) => Habits>, people = 60) {
  const random = seededRandom(1);
  return summarise(
    Object.entries(conditions).flatMap(([condition, habitsOf]) =>
      Array.from({ length: people }, (_, who) => {
        const trials = PROBLEMS.map((problem) => play(problem, habitsOf(random), random));
        return sessionOf(trials, { participant: condition + who, condition });
      }),
    ),
  );
}

const expectToCover = ({ low, high }, truth: number) => {
  expect(low).toBeLessThan(truth);
  expect(high).toBeGreaterThan(truth);
};

test('players who err by distance alone get no conflict cost, and a planted one comes back', () => {
  const withCost = (cost: number) => () => ({
    errs: ({ distance, conflict }: Position) => 0.03 * distance + (conflict ? cost : 0),
  });
  const [none, planted] = summaryOf({ none: withCost(0), planted: withCost(0.15) }).by_condition;
  expect(none!.conflict_error_rate.low).toBeGreaterThan(none!.other_error_rate.high!);
  expectToCover(none!.conflict_cost, 0);
  expectToCover(planted!.conflict_cost, 0.15);
});

test('a rare long pause multiplies the plain mean, and hardly moves planning time', () => {
  const { overall } = summaryOf({
    all: (random) => ({ errs: () => 0, firstMs: () => (random() < 0.02 ? 900_000 : 5000) }),
  });
  expect(overall.first_move_ms.value).toBeGreaterThan(15_000);
  expectToCover(overall.planning_time_ms, 5000 * 180 ** 0.02);
});

test('the solved, optimal and error rates come back as they were planted', () => {
  const [erring, quitting] = summaryOf({
    erring: () => ({ errs: () => 0.1 }),
    quitting: (random) => ({ errs: () => 0, limit: random() < 0.3 ? 2 : 30 }),
  }).by_condition;
  expectToCover(erring!.optimal_rate, 0.9 ** 10);
  expectToCover(erring!.error_rate, 0.1);
  expectToCover(quitting!.solved_rate, 0.7);
});

test('excess moves flatter those who give up on hard trials, and the summary warns of it', () => {
  const summary = summaryOf({
    persists: () => ({ errs: () => 0.15 }),
    quits: () => ({ errs: () => 0.25, limit: 13 }),
  });
  const contrast = (name: string) => summary.contrasts.find(({ measure }) => measure === name)!;
  expect(contrast('excess_moves').high).toBeLessThan(0);
  expectToCover(contrast('error_rate'), 0.1);
  expect(summaryText(summary)).toContain('those who fail more can look better');
});
