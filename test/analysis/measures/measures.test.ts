// Each trial's counts come from a breadth-first search in Python that shares no code with ours.
import { describe, expect, test } from 'vitest';
import { MEASURE_NAMES } from '../../../analysis/measures/measures.ts';
import { summarise } from '../../../analysis/measures/summarise.ts';
import { sessionOf, trialOf } from '../../support/players.ts';

/** The first move comes at `firstMs`, and the others a second apart. */
function timed(problem: string, moves: string, firstMs: number) {
  const times = moves.split(' ').map((_, index) => firstMs + 1000 * index);
  return trialOf(problem, moves, times);
}

/** Solved in 7. Errors: 0 of 1 at conflict, 0 of 6 elsewhere. */
const perfect = timed('AAA-CCC', 'AC AB CB AC BA BC AC', 1000);
/** Solved in 9. Errors: 1 of 2 at conflict, 1 of 7 elsewhere. */
const detour = timed('AAA-CCC', 'AC AB CA AC CB AC BA BC AC', 2000);
/** Unsolved, in as many moves as the minimum. Errors: 2 of 3 at conflict, 0 of 4 elsewhere. */
const stuck = timed('AAA-CCC', 'AC AB BA AB BA AB CB', 9000);
/** Unsolved, and the second move is illegal. Errors: no conflict, 3 of 3 elsewhere. */
const lost = timed('AAA-CCC', 'AB AB AC BC', 500);
/** Unsolved, and the first move is illegal. Errors: 1 of 1 at conflict, 1 of 3 elsewhere. */
const falseStart = timed('AAA-CCC', 'BC AC AB BA CA', 1500);
/** Solved in 3, without times. Errors: no conflict, 0 of 3 elsewhere. */
const untimed = trialOf('AA-CC', 'AB AC BC', [null, null, null]);

const ann = sessionOf([perfect, detour, stuck], { participant: 'ann', condition: 'x' });
const bob = sessionOf([lost, falseStart], { participant: 'bob', condition: 'x' });
const cat = sessionOf([untimed], { participant: 'cat', condition: 'y' });

/** The scores of ann, bob and cat. */
const SCORES = {
  level_reached: [null, null, null],
  resumption_lag_ms: [null, null, null],
  solved_rate: [2 / 3, 0, 1],
  passed_rate: [2 / 3, 0, 1],
  optimal_rate: [1 / 3, 0, 1],
  excess_moves: [1, null, 0],
  first_move_ms: [4000, 1500, null],
  conflict_error_rate: [3 / 6, 1, null],
  other_error_rate: [1 / 17, 4 / 6, 0],
  // Only ann met both kinds of state at one distance, 5: she erred in 3 of 6 and in 1 of 1.
  conflict_cost: [3 / 6 - 1, null, null],
  planning_time_ms: [Math.cbrt(1000 * 2000 * 9000), Math.sqrt(500 * 2500), null],
  error_rate: [4 / 23, 5 / 7, 0],
  solution_time_ms: [Math.sqrt(7000 * 10_000), null, null],
};

function meanOfKnown(scores: (number | null)[], log = false) {
  const known = scores.filter((score) => score !== null);
  const sum = known.reduce((total, score) => total + (log ? Math.log(score) : score), 0);
  const mean = log ? Math.exp(sum / known.length) : sum / known.length;
  return {
    value: known.length > 0 ? expect.closeTo(mean, 8) : null,
    n: known.length,
  };
}

const everyone = summarise([ann, bob, cat]);
const alone = [ann, bob, cat].map((session) => summarise([session]).overall);

describe.for(MEASURE_NAMES)('%s', (name) => {
  const scores = SCORES[name];
  const log = name === 'planning_time_ms' || name === 'solution_time_ms';

  test("is worked out from all of a participant's trials together", () => {
    expect(alone.map((group) => group[name])).toMatchObject(
      scores.map((score) => meanOfKnown([score])),
    );
  });

  test('gives each participant who has a score the same weight in a group', () => {
    expect(everyone.overall[name]).toMatchObject(meanOfKnown(scores, log));
    expect(everyone.by_condition.map((group) => group[name])).toMatchObject([
      meanOfKnown(scores.slice(0, 2), log),
      meanOfKnown(scores.slice(2), log),
    ]);
  });
});

test("a group's scores use only the trials in that group", () => {
  expect(everyone.by_position_and_condition).toMatchObject([
    { position: 1, trials: 2, conflict_error_rate: meanOfKnown([0]) },
    { position: 2, trials: 2, conflict_error_rate: meanOfKnown([1 / 2, 1]) },
    { position: 3, trials: 1, conflict_error_rate: meanOfKnown([2 / 3]) },
    { position: 1, trials: 1, conflict_error_rate: meanOfKnown([]) },
  ]);
});

test('planning time leaves out a trial that was interrupted before its first legal move', () => {
  const planningWithBreakAt = (index: number) => {
    const moves = falseStart.moves.map((move, at) => ({ ...move, interrupted: at === index }));
    return summarise([sessionOf([{ ...falseStart, moves }])]).overall.first_move_ms.value;
  };
  expect([0, 1, 2].map(planningWithBreakAt)).toEqual([null, null, 2500]);
});
