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
  solved_rate: [2 / 3, 0, 1],
  optimal_rate: [1 / 3, 0, 1],
  excess_moves: [1, null, 0],
  first_move_ms: [4000, 1500, null],
  conflict_error_rate: [3 / 6, 1, null],
  other_error_rate: [1 / 17, 4 / 6, 0],
  conflict_cost: [3 / 6 - 1 / 17, 1 - 4 / 6, null],
};

function meanOfKnown(scores: (number | null)[]) {
  const known = scores.filter((score) => score !== null);
  const sum = known.reduce((total, score) => total + score, 0);
  return {
    value: known.length > 0 ? expect.closeTo(sum / known.length, 10) : null,
    n: known.length,
  };
}

const everyone = summarise([ann, bob, cat]);
const alone = [ann, bob, cat].map((session) => summarise([session]).overall);

describe.for(MEASURE_NAMES)('%s', (name) => {
  const scores = SCORES[name];

  test("is worked out from all of a participant's trials together", () => {
    expect(alone.map((group) => group[name])).toMatchObject(
      scores.map((score) => meanOfKnown([score])),
    );
  });

  test('gives each participant who has a score the same weight in a group', () => {
    expect(everyone.overall[name]).toMatchObject(meanOfKnown(scores));
    expect(everyone.by_condition.map((group) => group[name])).toMatchObject([
      meanOfKnown(scores.slice(0, 2)),
      meanOfKnown(scores.slice(2)),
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
