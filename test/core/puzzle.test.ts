import { describe, expect, test } from 'vitest';
import { distance, searchFrom } from '../../core/puzzle/distance.ts';
import { parseProblem } from '../../core/puzzle/problem.ts';
import {
  allStates,
  applyMove,
  classicProblem,
  legalMoves,
  violationOf,
} from '../../core/puzzle/state.ts';
import { structureOf } from '../../core/puzzle/structure.ts';
import { PROBLEM_SETS } from '../../core/study/problem-sets.ts';
import * as library from '../../index.ts';

const allProblems = (disks: number) =>
  allStates(disks).flatMap((goal) => allStates(disks).map((start) => ({ start, goal, pegs: 3 })));

/** Renaming the pegs changes no count, so one goal stands for its 3 or 6 renamings. */
function sumOverGoals(disks: number, count: (goal: string) => number) {
  const standIns = allStates(disks).filter((goal) => /^A+($|B)/.test(goal));
  return standIns.reduce((sum, goal) => sum + count(goal) * (goal.includes('B') ? 6 : 3), 0);
}

describe('moves', () => {
  test('a state lists the largest disk first', () => {
    expect(applyMove('AAA', { from: 'A', to: 'C' })).toBe('AAC');
    expect(legalMoves('AAC').map(({ from, to }) => from + to)).toEqual(['AB', 'CA', 'CB']);
  });

  test('an illegal move has a reason and changes nothing', () => {
    expect(violationOf('AAC', { from: 'A', to: 'C' })).toBe('larger_on_smaller');
    expect(violationOf('AAC', { from: 'B', to: 'A' })).toBe('empty_peg');
    expect(applyMove('AAC', { from: 'A', to: 'C' })).toBe('AAC');
  });

  test.each([
    [{ start: 'A'.repeat(11), goal: 'C'.repeat(11) }, 'the limit with 3 pegs is 10 disks'],
    [{ start: 'A'.repeat(11), goal: 'C'.repeat(11), pegs: 4 }, 'the limit with 4 pegs is 10 disks'],
    [{ start: 'A'.repeat(9), goal: 'C'.repeat(9), pegs: 5 }, 'the limit with 5 pegs is 8 disks'],
    [{ start: 'AA', goal: 'DD' }, 'The goal "DD" has "D"'],
    [{ start: 'AA', goal: 'C' }, 'has 2 disks but the goal C has 1'],
    [{ start: '', goal: '' }, 'The start is empty'],
    [{ start: 'A', goal: 'B', pegs: 6 }, '3, 4 or 5 pegs'],
  ])('%j is refused', (problem, cause) => {
    expect(() => parseProblem(problem)).toThrow(cause);
  });
});

describe('distance', () => {
  test('finds the route on which the largest disk moves twice', () => {
    expect([distance('ABB', 'BAA'), distance('ABBB', 'BAAA')]).toEqual([5, 9]);
  });

  test.each([1, 2, 3, 4, 5])('the closed form equals search on all pairs of %i disks', (disks) => {
    for (const goal of allStates(disks)) {
      expect(allStates(disks).map((state) => distance(state, goal))).toEqual(
        allStates(disks).map(searchFrom(goal, 3)),
      );
    }
  });

  test('sums over all ordered pairs to the known totals', () => {
    const total = (disks: number) =>
      sumOverGoals(disks, (goal) =>
        allStates(disks).reduce((sum, start) => sum + distance(start, goal), 0),
      );
    expect([1, 2, 3, 4, 5, 6].map(total)).toEqual([6, 144, 2838, 53160, 975678, 17734176]);
  });

  test.each([
    [4, [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]],
    [5, [1, 3, 5, 7, 11, 15, 19, 23]],
  ])(
    'search on %i pegs gives the known tower lengths, up to the largest trial',
    (pegs, lengths) => {
      const towers = lengths.map((_, index) => classicProblem(index + 1, pegs));
      expect(towers.map(({ start, goal }) => distance(start, goal, pegs))).toEqual(lengths);
    },
  );

  test.each([
    [1, 2],
    [2, 64 / 3],
    [3, 1274 / 9],
    [4, 21760 / 27],
  ])('random play moves a tower of %i disks in the known expected time', (disks, expected) => {
    const { start, goal } = classicProblem(disks);
    const states = allStates(disks);
    const neighbours = states.map((state) =>
      legalMoves(state).map((move) => states.indexOf(applyMove(state, move))),
    );
    const times = states.map(() => 0);
    for (let sweep = 0; sweep < 12_000; sweep++) {
      neighbours.forEach((next, index) => {
        if (states[index] !== goal)
          times[index] = 1 + next.reduce((sum, other) => sum + times[other], 0) / next.length;
      });
    }
    expect(times[states.indexOf(start)]).toBeCloseTo(expected, 6);
  });
});

describe('structure', () => {
  test('the known numbers of pairs have two shortest paths', () => {
    const pairs = (disks: number) =>
      sumOverGoals(
        disks,
        (goal) =>
          allStates(disks).filter(
            (start) => structureOf({ start, goal, pegs: 3 }).shortest_paths === 2,
          ).length,
      );
    expect([1, 2, 3, 4, 5, 6].map(pairs)).toEqual([0, 6, 48, 282, 1476, 7302]);
  });

  test('294 four-disk problems separate optimal play from subgoaling, and none ends in a tower', () => {
    const separating = allProblems(4)
      .map(structureOf)
      .filter(({ separates }) => separates);
    expect(separating).toHaveLength(294);
    expect(new Set(separating.map(({ ending }) => ending))).toEqual(new Set(['flat']));
  });

  test('classic solutions need 1, 3 and 8 counterintuitive moves', () => {
    expect(
      [3, 4, 5].map((disks) => structureOf(classicProblem(disks)).counterintuitive_required),
    ).toEqual([1, 3, 8]);
  });

  test('the Bishop set has its published minima', () => {
    const minima = PROBLEM_SETS['bishop-2001'].map((problem) => structureOf(problem).optimal_moves);
    expect(minima).toEqual([3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9]);
  });
});

test('the library refuses states that are no states, and pegs that are no pegs', () => {
  expect(library.distance('abb', 'BAA')).toBe(5);
  expect(() => library.distance('AAA', 'CC')).toThrow('has 3 disks but the goal CC has 2');
  expect(() => library.distance('AAA', 'DDD')).toThrow('with 3 pegs the letters are A, B, C');
  expect(library.applyMove('AAA', { from: 'A', to: 'Z' as never })).toBe('AAA');
});
