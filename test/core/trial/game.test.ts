import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { GameEvent } from '../../../core/events.ts';
import { createGame } from '../../../core/trial/game.ts';
import { replayTrial } from '../../../core/trial/replay.ts';
import type { Peg } from '../../../core/puzzle/state.ts';
import type { TrialRules } from '../../../core/trial/rules.ts';

const TWO_DISKS = { trial: 1, start: 'AA', goal: 'CC', pegs: 3 };

function gameOf(rules: Partial<TrialRules>, earlier: readonly GameEvent[] = [], at = 0) {
  const game = createGame({ ...TWO_DISKS, ...rules }, earlier);
  game.begin(at);
  const choose = (pegs: string, time_ms: number) => {
    for (const peg of pegs.replaceAll(' ', '')) game.choose(peg as Peg, { time_ms });
  };
  return { game, choose, last: () => game.events.at(-1) };
}

test('a drop at the deadline is too late, and the trial ends at exactly the limit', () => {
  const { game, choose, last } = gameOf({ time_limit_s: 2 });
  choose('AB AC B', 1999.9);
  choose('C', 2000);
  expect(last()).toEqual({ type: 'trial_end', trial: 1, reason: 'timeout', time_ms: 2000 });
  expect(game.now).toMatchObject({ state: 'CB', lifted: null, legalMoves: 2, closed: true });
});

test('the move limit counts legal moves, and solving on the last one is solving', () => {
  const { choose, last } = gameOf({ move_limit: 3 });
  choose('AB AB AA AC BC', 12.5);
  choose('CA', 20);
  expect(last()).toMatchObject({ type: 'trial_end', reason: 'solved', time_ms: 12.5 });
});

test('no disk can be lifted until the planning period is over, even after a reload', () => {
  const first = gameOf({ planning_s: 2 });
  const { choose, last } = gameOf({ planning_s: 2 }, first.game.events, 1000);
  choose('A', 1999.9);
  expect(last()).toMatchObject({ type: 'refused_pickup', reason: 'planning' });
  choose('B', 2000);
  expect(last()).toMatchObject({ type: 'refused_pickup', reason: 'empty_peg' });
  choose('A', 2000);
  expect(last()).toMatchObject({ type: 'pickup', from: 'A' });
});

test('an input from before the onset is not logged', () => {
  const { game, choose } = gameOf({});
  choose('A', -0.1);
  expect(game.events).toHaveLength(1);
});

test('a resumed trial has its board, its count and no disk in the air', () => {
  const first = gameOf({ move_limit: 3 });
  first.choose('AB A', 500);
  const { game, last } = gameOf({ move_limit: 3 }, first.game.events, 4000);
  expect(last()).toMatchObject({ type: 'resume', time_ms: 4000, gap_ms: 3500 });
  expect(game.now).toMatchObject({ state: 'AB', lifted: null, legalMoves: 1, end: null });
});

test('a trial whose end was not logged is closed as it ended', () => {
  const first = gameOf({ time_limit_s: 1 });
  first.choose('AB AC BC', 500);
  const { last } = gameOf({ time_limit_s: 1 }, first.game.events.slice(0, -1), 4000);
  expect(last()).toMatchObject({ type: 'trial_end', reason: 'solved', time_ms: 500 });
});

test('whatever is done, the replay agrees with the game', () => {
  const rulesOf = fc.record({
    time_limit_s: fc.option(fc.integer({ min: 2, max: 20 })),
    move_limit: fc.option(fc.integer({ min: 3, max: 8 })),
    planning_s: fc.constantFrom(0, 1),
  });
  const action = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom('A', 'B', 'C') },
    fc.constantFrom('put back', 'hidden', 'shown', 'tick', 'reload'),
  );
  const steps = fc.array(fc.tuple(action, fc.constantFrom(0, 0.1, 250, 500)), { size: 'large' });
  fc.assert(
    fc.property(rulesOf, steps, (rules, actions) => {
      let { game } = gameOf(rules);
      let time_ms = 0;
      for (const [what, wait] of actions) {
        time_ms += wait;
        if (what === 'put back') game.putBack({ time_ms });
        else if (what === 'tick') game.tick(time_ms);
        else if (what === 'reload') game = gameOf(rules, game.events, time_ms).game;
        else if (what === 'hidden' || what === 'shown') game.log({ type: what, time_ms });
        else game.choose(what, { time_ms });
      }
      game.giveUp(time_ms);

      const { state, legalMoves, end } = game.now;
      expect(replayTrial({ ...TWO_DISKS, ...rules }, game.events)).toMatchObject({
        state,
        legalMoves,
        closed: true,
        end: { reason: end!.reason, time_ms: game.events.at(-1)!.time_ms },
        observed: { disagreements: 0 },
      });
      expect(game.events.filter((event) => event.type === 'trial_end')).toHaveLength(1);
    }),
    { numRuns: 500 },
  );
});
