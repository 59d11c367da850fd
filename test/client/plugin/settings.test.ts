import { ParameterType } from 'jspsych';
import { expect, test, vi } from 'vitest';
import { info } from '../../../client/plugin/info.ts';
import { checkedParameters } from '../../../client/plugin/parameters.ts';
import { settingsOf } from '../../../client/plugin/settings.ts';

// jsPsych writes to `window` as it loads.
vi.hoisted(() => vi.stubGlobal('window', {}));

const defaults = Object.fromEntries(
  Object.entries(info.parameters).map(([name, parameter]) => [name, parameter.default]),
);
const settingsWith = (given: object) =>
  settingsOf(checkedParameters({ ...defaults, start: 'AAA', goal: 'CCC', ...given }), 0);

test('settings are parameters with the types and defaults of version 1.0.0', () => {
  const { BOOL, FLOAT, INT, SELECT, STRING } = ParameterType;
  expect(info.parameters).toMatchObject({
    subgoal: { type: STRING, default: null },
    time_limit_s: { type: FLOAT, default: null },
    move_limit: { type: INT, default: null },
    planning_s: { type: FLOAT, default: 0 },
    show_countdown: { type: BOOL, default: true },
    show_move_count: { type: BOOL, default: true },
    show_minimum: { type: BOOL, default: false },
    allow_give_up: { type: BOOL, default: false },
    feedback: {
      type: SELECT,
      options: ['none', 'after-trial', 'every-move', 'on-request'],
      default: 'none',
    },
    pause_s: { type: FLOAT, default: null },
    pass: { type: SELECT, options: ['solved', 'optimal'], default: 'solved' },
  });
  expect(info.parameters).not.toHaveProperty('attempts');
});

test.each([
  ['time_limit_s', 0, 'above 0, or null'],
  ['time_limit_s', '60', 'above 0, or null'],
  ['move_limit', 7.5, 'above 0, or null'],
  ['planning_s', -1, '0 or more'],
  ['planning_s', null, '0 or more'],
  ['planning_s', 60, 'less than time_limit_s, which includes it'],
  ['pause_s', Infinity, '0 or more, or null'],
  ['feedback', 'always', 'one of none, after-trial, every-move, on-request'],
  ['subgoal', 'AB', 'a state of 3 disks'],
  ['secondary', 'tones', 'an object with no other keys than task, every_s, target_share, or null'],
  ['goal', 'aaa', 'different from the start'],
])('%s cannot be %s', (name, value, rule) => {
  expect(() => settingsWith({ time_limit_s: 60, [name]: value })).toThrow(
    `The "${name}" parameter of tower-of-hanoi must be ${rule}.`,
  );
});

test('states may be in either case, and a move limit may be below the minimum', () => {
  expect(settingsWith({ subgoal: 'c bb', move_limit: 2 })).toMatchObject({
    subgoal: 'CBB',
    move_limit: 2,
    optimal_moves: 7,
  });
});
