import { expect, test } from 'vitest';
import { replaySession } from '../../../core/trial/replay.ts';
import { movesOf, numbered, refused, trialEvents } from '../../support/events.ts';

const NO_WAY_OUT = { time_limit_s: null, move_limit: null, allow_give_up: false };
const RULES = { trial: 1, start: 'AA', goal: 'CC', pegs: 3, optimal_moves: 3, ...NO_WAY_OUT };
const at = (time_ms: number, type: string, fields = {}) => ({ type, trial: 1, time_ms, ...fields });
const replay = (events, rules = {}) => replaySession([{ ...RULES, ...rules }], numbered(events))[0];

test('honest play raises no doubt', () => {
  expect(replay(trialEvents(1, movesOf('AB AC BC'), 'solved'))).toMatchObject({
    state: 'CC',
    closed: true,
    end: { reason: 'solved', time_ms: 3000 },
    observed: { disagreements: 0 },
  });
});

test.each([
  ['the goal', {}, 'solved', 3],
  ['the time limit', { time_limit_s: 2.5 }, 'timeout', 2],
  ['the move limit', { move_limit: 1 }, 'move_limit', 1],
])('nothing counts after %s', (_, rules, reason, moves) => {
  const trial = replay(trialEvents(1, movesOf('AB AC BC CA')), rules);
  expect(trial.moves).toHaveLength(moves);
  expect(trial).toMatchObject({
    end: { reason },
    closed: false,
    observed: { disagreements: 4 - moves },
  });
});

test('illegal moves use none of the move limit, and the last allowed move can solve', () => {
  expect(replay(trialEvents(1, movesOf('AB AB AC BC')), { move_limit: 3 }).end?.reason).toBe(
    'solved',
  );
});

test("the browser's claims are not believed", () => {
  const trial = replay([
    at(10, 'move', { from: 'B', to: 'C', legal: true }),
    at(20, 'trial_end', { reason: 'solved' }),
  ]);
  expect(trial).toMatchObject({
    state: 'AA',
    closed: false,
    observed: { disagreements: 2 },
  });
});

test('putting a disk back is no move, and the last pick-up is the one that counts', () => {
  const trial = replay([
    at(100, 'pickup', { from: 'A' }),
    at(200, 'putback', { from: 'A' }),
    at(250, 'move', { from: 'A', to: 'A' }),
    at(300, 'pickup', { from: 'A', synthetic: true }),
    at(400, 'move', { from: 'A', to: 'B' }),
  ]);
  expect(trial.moves).toMatchObject([{ pickup_ms: 300, time_ms: 400 }]);
  expect(trial.observed).toMatchObject({ first_pickup_ms: 100, putbacks: 2, synthetic_inputs: 1 });
});

test('hidden time stops at the deadline, and time without a page is counted apart', () => {
  const trial = replay(
    [
      at(1000, 'hidden'),
      at(4000, 'resume', { gap_ms: 2900 }),
      at(5000, 'move', { from: 'A', to: 'B' }),
      at(6000, 'move', { from: 'A', to: 'C' }),
      at(8000, 'hidden'),
      at(60_000, 'shown'),
    ],
    { time_limit_s: 10 },
  );
  expect(trial.observed).toMatchObject({ hidden_ms: 2100, interruptions: 1, interrupted_ms: 2900 });
  expect(trial.moves.map(({ interrupted }) => interrupted)).toEqual([true, false]);
  expect(trial.end).toEqual({ reason: 'timeout', time_ms: 10_000 });
});

test.each([
  ['missing', []],
  ['refused', [{ seq: 3, type: 'refused', refused_type: 'move', reason: '', original: '' }]],
])(
  'moves after a %s one are not scored on the wrong board, but the next trial is',
  (_, standIn) => {
    const events = numbered([
      ...trialEvents(1, movesOf('AB AC BC'), 'solved'),
      ...trialEvents(2, movesOf('AB')),
    ]);
    const [first, second] = replaySession(
      [RULES, { ...RULES, trial: 2 }],
      events.toSpliced(2, 1, ...standIn),
    );
    expect(first).toMatchObject({ state: 'AB', closed: true, observed: { events_missing: true } });
    expect(second).toMatchObject({ state: 'AB', observed: { events_missing: false } });
  },
);

const move = (time_ms: number, [from, to]: string, fields = {}) =>
  at(time_ms, 'move', { from, to, ...fields });

test.each([
  [1999.9, 1],
  [2000, 0],
])('with 2 s of planning, a move at %d ms raises %d doubts, and is scored', (time_ms, doubts) => {
  expect(replay([move(time_ms, 'AB')], { planning_s: 2 })).toMatchObject({
    state: 'AB',
    observed: { disagreements: doubts },
  });
});

test.each([
  ['is from its own peg', [], 'AB', 100],
  ['is from another peg', [], 'BC', null],
  ['was put back', [at(150, 'putback', { from: 'A' })], 'AB', null],
  ['was dropped on its own peg', [move(150, 'AA')], 'AB', null],
  ['served an earlier move', [move(150, 'AB')], 'AC', null],
  ['came before a reload', [at(150, 'resume', { gap_ms: 50 })], 'AB', null],
])('the pick-up time of a move, when the last pick-up %s', (_, between, pegs, pickup_ms) => {
  const trial = replay([at(100, 'pickup', { from: 'A' }), ...between, move(200, pegs)]);
  expect(trial.moves.at(-1)).toMatchObject({ time_ms: 200, pickup_ms });
});

test('a move at the deadline is too late, even if it would solve the problem', () => {
  const endOf = (time_ms) =>
    replay([move(1, 'AB'), move(2, 'AC'), move(time_ms, 'BC')], { time_limit_s: 2 }).end;
  expect(endOf(1999.9)).toEqual({ reason: 'solved', time_ms: 1999.9 });
  expect(endOf(2000)).toEqual({ reason: 'timeout', time_ms: 2000 });
});

test.each([
  ['', 'gave_up', { allow_give_up: true }, 'gave_up', 0],
  ['AB', 'move_limit', { move_limit: 1 }, 'move_limit', 0],
  ['AB AC', 'timeout', { time_limit_s: 2 }, 'timeout', 1],
  ['AB AC BC', 'gave_up', {}, 'solved', 1],
  ['AB', 'timeout', { time_limit_s: undefined }, 'timeout', 0],
  ['AB', 'move_limit', { move_limit: undefined }, 'move_limit', 0],
])('after "%s", a claim of %s under %j ends as %s', (moves, claim, rules, reason, doubts) => {
  const events = trialEvents(1, movesOf(moves), claim);
  expect(replay([...events, events.at(-1)], rules)).toMatchObject({
    closed: true,
    end: { reason },
    observed: { disagreements: doubts },
  });
});

test.each([
  ['gave_up', {}],
  ['solved', { allow_give_up: true }],
  ['timeout', {}],
  ['timeout', { time_limit_s: 1.001 }],
  ['move_limit', {}],
  ['move_limit', { move_limit: 3 }],
])('a false %s under %j ends nothing, even beside a refused event', (claim, rules) => {
  const [start, first, end] = trialEvents(1, movesOf('AB'), claim);
  for (const events of [
    [start, first, end],
    [start, refused(first), end],
    [start, first, refused(end)],
  ]) {
    const trial = replay(events, rules);
    expect([trial.closed, trial.end, trial.observed.disagreements]).toEqual([false, undefined, 1]);
  }
});

test('a trial can still be solved after a false ending, which stays on record', () => {
  const events = [
    ...trialEvents(1, [], 'gave_up'),
    ...trialEvents(1, movesOf('AB AC BC'), 'solved'),
  ];
  expect(replay(events)).toMatchObject({
    closed: true,
    end: { reason: 'solved' },
    observed: { disagreements: 1 },
  });
});

test.each([
  ['solved', {}, trialEvents(1, movesOf('AB AC BC'), 'solved')],
  ['given up', { allow_give_up: true }, trialEvents(1, movesOf('AB AC'), 'gave_up')],
  ['at its move limit', { move_limit: 3 }, trialEvents(1, movesOf('AB BA AB'), 'move_limit')],
  [
    'out of time',
    { time_limit_s: 2.5 },
    [...trialEvents(1, movesOf('AB AC')), at(2500, 'trial_end', { reason: 'timeout' })],
  ],
])('an honest trial that is %s ends, whichever of its events are refused', (_, rules, events) => {
  for (let chosen = 0; chosen < 2 ** events.length; chosen++) {
    const stored = events.map((event, index) => (chosen & (1 << index) ? refused(event) : event));
    expect(replay(stored, rules)).toMatchObject({ closed: true, observed: { disagreements: 0 } });
  }
});

test('a legal move that the browser calls illegal is made, and doubted', () => {
  expect(replay([move(10, 'AB', { legal: false })])).toMatchObject({
    state: 'AB',
    observed: { disagreements: 1 },
  });
});

test('an event that arrives with an earlier time does not turn the clock back', () => {
  expect(replay([at(500, 'hidden'), at(400, 'shown')])).toMatchObject({
    clock_ms: 500,
    observed: { hidden_ms: 0 },
  });
});

test('a gap in the events spoils no ended trial, and casts no doubt on a claimed ending', () => {
  const events = numbered([...trialEvents(1, movesOf('AB AC BC')), at(3000, 'shown')]);
  const end = { seq: 6, ...at(3000, 'trial_end', { reason: 'solved' }) };
  const observedWithout = (index) =>
    replaySession([RULES], [...events.toSpliced(index, 1), end])[0].observed;
  expect(observedWithout(4)).toMatchObject({ events_missing: false, disagreements: 0 });
  expect(observedWithout(2)).toMatchObject({ events_missing: true, disagreements: 0 });
});

test('time without the focus ends at a reload or with the trial, and a sleep marks its move', () => {
  const trial = replay(
    [
      at(0, 'trial_start'),
      at(100, 'blur'),
      at(300, 'focus'),
      at(400, 'sleep', { gap_ms: 60_000 }),
      at(500, 'move', { from: 'A', to: 'B' }),
      at(600, 'move', { from: 'A', to: 'C' }),
      at(700, 'blur'),
      at(750, 'hidden'),
      at(2000, 'resume', { gap_ms: 1250, set_back_ms: 5000 }),
      at(2900, 'blur'),
      at(3000, 'trial_end', { reason: 'timeout' }),
    ],
    { time_limit_s: 3 },
  );
  expect(trial.moves.map(({ interrupted }) => interrupted)).toEqual([true, false]);
  expect(trial.observed).toMatchObject({
    unfocused_ms: 350,
    slept_ms: 60_000,
    disturbances: ['lost_focus', 'slept', 'clock_set_back'],
  });
});

test('a change to the page disturbs the trials played while it lasts, and no other', () => {
  const solve = (trial: number) => trialEvents(trial, movesOf('AB AC BC'), 'solved');
  const events = numbered([
    { type: 'fullscreen', on: true },
    ...solve(1),
    { type: 'fullscreen', on: false },
    { type: 'small_window', on: true },
    { type: 'small_window', on: false },
    ...solve(2),
    { type: 'fullscreen', on: true },
    ...solve(3).slice(0, 1),
    { type: 'translation', on: true },
  ]);
  const trials = replaySession(
    [1, 2, 3].map((trial) => ({ ...RULES, trial })),
    events,
  );
  expect(trials.map(({ observed }) => observed.disturbances)).toEqual([
    undefined,
    ['left_fullscreen'],
    ['translated'],
  ]);
});
