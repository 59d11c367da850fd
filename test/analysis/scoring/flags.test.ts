import { expect, test } from 'vitest';
import { perfectTower, sessionOf, trialOf } from '../../support/players.ts';

const flagsOf = (trial) => sessionOf([trial]).trials[0]!.row.flags;

const UNREMARKABLE = {
  first_pickup_ms: null,
  putbacks: 3,
  hidden_ms: 999,
  interruptions: 0,
  interrupted_ms: 0,
  synthetic_inputs: 0,
  disagreements: 0,
  events_missing: false,
};

test.each([
  [{}, null],
  [{ hidden_ms: 1000 }, 'hidden'],
  [{ interruptions: 1 }, 'interrupted'],
  [{ synthetic_inputs: 1 }, 'synthetic_input'],
  [{ disagreements: 1 }, 'disagrees_with_replay'],
  [{ events_missing: true }, 'events_missing'],
  [{ events_missing: true, hidden_ms: 2000 }, 'hidden events_missing'],
])('observing %j raises %s', (observed, flags) => {
  expect(flagsOf({ ...perfectTower(2), observed: { ...UNREMARKABLE, ...observed } })).toBe(flags);
});

test.each([
  { moves: 5, quick: 5, ms: 149, flags: 'too_fast' },
  { moves: 5, quick: 5, ms: 150, flags: null },
  { moves: 5, quick: 4, ms: 40, flags: null },
  { moves: 9, quick: 5, ms: 40, flags: 'too_fast' },
  { moves: 10, quick: 5, ms: 40, flags: null },
])('$quick of $moves moves at $ms ms raise $flags', ({ moves, quick, ms, flags }) => {
  const trial = perfectTower(4, 3, (index) => (index < quick ? ms : 1000));
  expect(flagsOf({ ...trial, moves: trial.moves.slice(0, moves) })).toBe(flags);
});

test.each([
  [[500, 499, 900], 'clock_backwards'],
  [[500, 500, 900], null],
  [[500, null, 900], null],
])('the times %j raise %s', (times, flags) => {
  expect(flagsOf(trialOf('AA-CC', 'AB AC BC', times))).toBe(flags);
});

test('moves without times are not too fast', () => {
  expect(flagsOf(trialOf('AAA-CCC', 'AC AB CB AC BA', Array(5).fill(null)))).toBeNull();
});
