import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreTrial } from '../../../analysis/scoring/score.ts';
import { eventSchema } from '../../../core/events.ts';
import { solve } from '../../../core/puzzle/solve.ts';
import { createGame } from '../../../core/trial/game.ts';
import { hintsLeft } from '../../../core/trial/help.ts';
import { pointsOf } from '../../../core/trial/points.ts';
import { replaySession } from '../../../core/trial/replay.ts';
import { isInterrupted } from '../../../core/trial/waits.ts';
import { anyTrial } from '../../support/settings.ts';

const action = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom('A', 'B', 'C') },
  { weight: 4, arbitrary: fc.constant('best move') },
  fc.constantFrom('put back', 'hidden', 'shown', 'tick', 'reload', 'give up', 'tone_response'),
  fc.constantFrom('hint', 'feedback_request'),
);
const steps = fc.array(fc.tuple(action, fc.constantFrom(0, 0.1, 250, 900, 4000)), {
  minLength: 10,
  maxLength: 60,
});

/** Plays as the page does, which ends an interruption at its first chance once the time is up. */
function play(rules, actions) {
  let game = createGame(rules, []);
  game.begin(0);
  let time_ms = 0;
  for (const [what, wait] of actions) {
    time_ms += wait;
    const back_ms = game.now.interruption?.start_ms + rules.interrupt?.duration_s * 1000;
    if (what === 'reload') {
      game = createGame(rules, game.events);
      game.begin(time_ms);
    } else if (isInterrupted(game.now) && time_ms >= back_ms) {
      game.log({ type: 'interruption_end', time_ms });
    }
    if (what === 'best move' && !game.now.end) {
      const [{ from, to }] = solve({ ...rules, start: game.now.state });
      for (const peg of [from, to]) game.choose(peg, { time_ms });
    } else if (what === 'put back') game.putBack({ time_ms });
    else if (what === 'tick') game.tick(time_ms);
    else if (what === 'hint') {
      if (hintsLeft(game.now, rules) > 0) game.log({ type: 'hint', time_ms });
    } else if (what === 'give up') {
      if (rules.allow_give_up) game.giveUp(time_ms);
    } else if (what.length === 1) game.choose(what, { time_ms });
    else if (what !== 'reload' && what !== 'best move') game.log({ type: what, time_ms });
  }
  return game;
}

test('under every combination of settings, the replay agrees with the board', () => {
  const met = new Set();
  fc.assert(
    fc.property(anyTrial, steps, (rules, actions) => {
      const { now, events } = play(rules, actions);
      const sent = events.map((event, at) => eventSchema.parse({ ...event, seq: at + 1 }));
      const [log] = replaySession([rules], JSON.parse(JSON.stringify(sent)));
      const { state, legalMoves, closed, end } = now;
      expect(log).toMatchObject({ state, legalMoves, closed, observed: { disagreements: 0 } });
      expect(log.end ?? null).toEqual(end);

      const who = { session: null, participant: 'p', condition: null };
      const { row, moves } = scoreTrial(who, { ...log, settings: rules }, 1);
      expect(row).toMatchObject({ moves: legalMoves, outcome: end?.reason ?? 'unfinished' });
      expect(row).toMatchObject({
        hints: now.hints,
        points: pointsOf({ ...rules, attempt: 1 }, now),
      });
      for (const { latency_ms, net_latency_ms, resumption_lag_ms } of moves) {
        expect(net_latency_ms).toBeLessThanOrEqual(latency_ms);
        expect(resumption_lag_ms ?? 0).toBeLessThanOrEqual(latency_ms);
      }
      for (const { type, reason } of events) met.add(reason ?? type);
    }),
    { numRuns: 1000 },
  );
  const rare = ['solved', 'timeout', 'move_limit', 'lockout', 'interruption_end', 'resume', 'hint'];
  expect([...met]).toEqual(expect.arrayContaining(rare));
});
