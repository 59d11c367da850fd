import { expect, it } from 'vitest';
import { heldOutBits, trainFold, predictMoves } from '../../../analysis/prediction/predict.ts';
import {
  playedTrial,
  type PlayedTrial,
  observationsOf,
} from '../../../analysis/prediction/observations.ts';
import type { ScoredSession } from '../../../analysis/scoring/score.ts';
import { movesToPlace } from '../../../analysis/strategies/strategies.ts';
import { closerOptions, positionOf } from '../../../core/puzzle/position.ts';
import { pick, seededRandom } from '../../../core/random.ts';
import {
  diagnosticDesign,
  perfectTower,
  sessionOf,
  simulated,
  studyOf,
} from '../../support/players.ts';

const design = diagnosticDesign();
const study = studyOf(design, { move_limit: 25 });
const played = (sessions: ScoredSession[]) => sessions.map(({ trials }) => trials.map(playedTrial));

it.each([
  { participants: 12, seed: 1 },
  { participants: 4, seed: 2 },
  { participants: 1, seed: 3 },
])('does not beat chance on $participants random players (seed $seed)', (options) => {
  const { prediction } = predictMoves(played(simulated(study, { strategy: 'random', ...options })));
  const loss = prediction.bits_per_move! - prediction.chance_bits_per_move!;
  expect(loss).toBeGreaterThan(0);
  expect(loss).toBeLessThan(0.3 / Math.sqrt(options.participants));
});

it('predicts a held-out move without a trace of it or of the rest of its fold', () => {
  const [first, ...others] = played(simulated(study, { participants: 4 }));
  const bitsOfTrial2 = (trials: PlayedTrial[]) => {
    const group = [trials, ...others].map((each) => each.flatMap(observationsOf));
    const bits = heldOutBits(group[0]!, [trainFold(group, 2)]);
    return bits.filter((_, at) => group[0]![at]!.trial === 2);
  };
  // Trial 2 ends with each possible fifth move, and trial 7, of the same fold, is gone.
  const endingWith = (option: number) =>
    first!
      .filter(({ trial }) => trial !== 7)
      .map((trial) =>
        trial.trial === 2
          ? { ...trial, chosen: Uint8Array.of(...trial.chosen.slice(0, 4), option) }
          : trial,
      );
  const whole = bitsOfTrial2(first!);
  const variants = [0, 1, 2].map((option) => bitsOfTrial2(endingWith(option)));
  for (const bits of variants) expect(bits.slice(0, 4)).toEqual(whole.slice(0, 4));
  expect(variants.reduce((sum, bits) => sum + 2 ** -bits[4]!, 0)).toBeCloseTo(1, 12);
});

it('comes near the entropy of a player who lapses one time in ten', () => {
  const sessions = simulated(study, { strategy: 'subgoaling', participants: 12 });
  // -(28/30 log2 28/30 + 2/30 log2 1/30) is 0.42.
  expect(predictMoves(played(sessions)).prediction.bits_per_move).toBeLessThan(0.48);
});

it('reads hill climbing and reluctance to undo from those who have them', () => {
  const [climber, wanderer, random] = (['hill-climbing', 'no-repeat', 'random'] as const).map(
    (strategy) => played(simulated(study, { strategy, participants: 3 })),
  );
  const { individuals } = predictMoves([...climber!, ...wanderer!, ...random!]);
  const [climbs, wanders, guesses] = [individuals[0]!, individuals[3]!, individuals[6]!];
  expect(climbs.hill_climbing).toBeGreaterThan(Math.abs(wanders.hill_climbing) + 0.5);
  expect(wanders.undo_reluctance).toBeGreaterThan(2);
  expect(Math.abs(guesses.undo_reluctance)).toBeLessThan(0.5);
  expect(guesses.look_ahead).toBe(0);
});

it('reads how far ahead a player sees', () => {
  const random = seededRandom(1);
  const seeing = (horizon: number) =>
    [...design, ...design].map((problem) => {
      const moves = [];
      for (let state = problem.start; state !== problem.goal && moves.length < 30;) {
        const position = positionOf(state, problem.goal);
        const sees = movesToPlace(position.subgoals!) <= horizon;
        const made = pick(sees ? closerOptions(position) : position.options, random);
        moves.push({ ...made, time_ms: null });
        state = made.state;
      }
      return { ...problem, moves };
    });
  const horizons = [2, 4, 8, 2, 4, 8];
  const { individuals } = predictMoves(played(horizons.map((one) => sessionOf(seeing(one)))));
  horizons.forEach((horizon, who) => {
    expect(individuals[who]!.look_ahead).toBeGreaterThan(horizon - 1);
    expect(individuals[who]!.look_ahead).toBeLessThan(horizon + 1.5);
  });
});

it('says so when one trial leaves nothing to cross-validate', () => {
  const { prediction, individuals } = predictMoves(played([sessionOf([perfectTower(4)])]));
  expect(prediction).toMatchObject({ bits_per_move: null, note: expect.stringContaining('folds') });
  expect(individuals).toMatchObject([{ bits_per_move: null }]);
});

it('predicts participants beyond those in the group fit', () => {
  const small = studyOf(design.slice(0, 2), { move_limit: 15 });
  const everyone = played(simulated(small, { strategy: 'no-repeat', participants: 310 }));
  const { prediction, individuals } = predictMoves(everyone);
  expect(prediction.note).toContain('300 of the 310');
  expect(individuals.filter((one) => Number.isFinite(one?.bits_per_move))).toHaveLength(310);
});
