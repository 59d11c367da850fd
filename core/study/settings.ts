// A trial's settings. The study file's schema, the `TrialSettings` type, the defaults, inheritance,
// the plugin's parameters and the reference pages all come from this table, so a new setting is one
// entry. It is plain data, because the participant's page loads it and cannot afford a validator.
import { APPEARANCE_NAMES } from './appearances.ts';
import type { Setting, ValueOf } from './setting-kinds.ts';

export const SETTINGS = {
  time_limit_s: {
    kind: 'seconds',
    aboveZero: true,
    default: null,
    label: 'Time limit',
    help: 'Seconds for a trial from its onset, planning included.',
    common: true,
  },
  move_limit: {
    kind: 'moves',
    default: null,
    label: 'Move limit',
    help: 'The trial ends after this many legal moves.',
    common: true,
  },
  show_countdown: {
    kind: 'switch',
    default: true,
    label: 'Show the countdown',
    help: 'Show the time left, where there is a time limit.',
  },
  show_move_count: {
    kind: 'switch',
    default: true,
    label: 'Show the move count',
    help: 'Show the moves made, and any move limit.',
  },
  show_minimum: {
    kind: 'switch',
    default: false,
    label: 'Show the minimum',
    help: 'Show the fewest moves that solve the problem.',
  },
  planning_s: {
    kind: 'seconds',
    default: 0,
    label: 'Planning period',
    help: 'Seconds after the onset in which no disk can be lifted.',
  },
  allow_give_up: {
    kind: 'switch',
    default: false,
    label: 'Allow giving up',
    help: 'Show a button that ends the trial when it is pressed twice.',
    common: true,
  },
  pause_s: {
    kind: 'seconds',
    default: 0,
    label: 'Pause',
    help: 'Seconds after a trial before the next can be started.',
    betweenTrials: true,
  },
  feedback: {
    kind: 'choice',
    options: ['none', 'after-trial', 'every-move', 'on-request'],
    default: 'none',
    label: 'Feedback',
    help: '`after-trial` compares the moves with the minimum. `every-move` also judges each move. `on-request` judges a move only when asked.',
    common: true,
  },
  subgoal: {
    kind: 'state',
    default: null,
    label: 'Subgoal',
    help: 'A state to picture beside the goal.',
  },
  attempts: {
    kind: 'count',
    min: 1,
    max: 20,
    default: 1,
    label: 'Attempts',
    help: 'The most attempts at each problem.',
    betweenTrials: true,
  },
  pass: {
    kind: 'choice',
    options: ['solved', 'optimal'],
    default: 'solved',
    label: 'Pass rule',
    help: 'What an attempt must be to pass. `optimal` is solved in the fewest moves.',
  },
  pass_streak: {
    kind: 'count',
    min: 1,
    max: 20,
    default: 1,
    label: 'Passes in a row',
    help: 'How many attempts running must pass.',
    betweenTrials: true,
  },
  interrupt: {
    kind: 'section',
    default: null,
    label: 'Interruptions',
    help: 'Hide the board for a while after some moves. The time limit waits.',
    fields: {
      after_moves: {
        kind: 'list',
        of: { kind: 'count', min: 1, max: 10_000 },
        default: null,
        label: 'After moves',
        help: 'The legal moves that an interruption follows.',
      },
      at_random: {
        kind: 'count',
        min: 1,
        max: 100,
        default: null,
        label: 'At random',
        help: 'How many moves to draw: from `after_moves`, or else from those below the minimum.',
      },
      seed: {
        kind: 'count',
        min: 0,
        max: 2 ** 32 - 1,
        default: null,
        label: 'Seed',
        help: "Draws the same moves for everyone, in place of the session's seed.",
      },
      duration_s: {
        kind: 'seconds',
        aboveZero: true,
        default: 10,
        label: 'Duration',
        help: 'Seconds that each lasts.',
      },
      task: {
        kind: 'choice',
        options: ['blank', 'arithmetic'],
        default: 'blank',
        label: 'Task',
        help: 'An empty screen, or sums to judge.',
      },
    },
  },
  secondary: {
    kind: 'section',
    default: null,
    label: 'Secondary task',
    help: 'Something to listen and respond to while solving.',
    fields: {
      task: {
        kind: 'choice',
        options: ['tones', 'metronome'],
        label: 'Task',
        help: 'Respond to the high tones among low ones, or say a word on each beat.',
      },
      every_s: {
        kind: 'number',
        min: 0.25,
        max: 60,
        default: 2,
        label: 'Interval',
        help: 'Seconds from one sound to the next.',
      },
      target_share: {
        kind: 'number',
        min: 0.05,
        max: 1,
        default: 0.3,
        label: 'Share of targets',
        help: 'The chance that a tone is high.',
      },
    },
  },
  lockout_s: {
    kind: 'seconds',
    default: 0,
    label: 'Lock-out',
    help: 'Seconds after each legal move in which nothing can be lifted.',
  },
  input: {
    kind: 'choice',
    options: ['direct', 'typed'],
    default: 'direct',
    label: 'Input',
    help: '`typed` takes each move as a command, such as `AC`, in place of dragging or tapping.',
  },
  goal_view: {
    kind: 'choice',
    options: ['always', 'on-request'],
    default: 'always',
    label: 'Goal in view',
    help: '`on-request` shows the goal only while a button or key is held.',
  },
  goal_delay_s: {
    kind: 'seconds',
    default: 0,
    label: 'Goal delay',
    help: 'Seconds that a goal on request takes to show.',
  },
  hints: {
    kind: 'count',
    min: 0,
    max: 1000,
    default: 0,
    label: 'Hints',
    help: 'How many next moves may be asked for in a trial.',
  },
  demonstrate: {
    kind: 'switch',
    default: false,
    label: 'Demonstrate',
    help: 'The board plays a shortest solution, and the participant watches. Nothing is scored.',
  },
  points: {
    kind: 'section',
    default: null,
    label: 'Points',
    help: 'What a solved trial earns, never below 0. Participants see their total.',
    fields: {
      solved: {
        kind: 'number',
        min: 0,
        max: 1_000_000,
        default: 0,
        label: 'For solving',
        help: 'Points for reaching the goal.',
      },
      per_excess_move: {
        kind: 'number',
        min: -1_000_000,
        max: 0,
        default: 0,
        label: 'For each excess move',
        help: 'Added for each move beyond the minimum, such as -1.',
      },
      per_hint: {
        kind: 'number',
        min: -1_000_000,
        max: 0,
        default: 0,
        label: 'For each hint',
        help: 'Added for each hint, such as -2.',
      },
      by_attempt: {
        kind: 'list',
        of: { kind: 'number', min: 0, max: 1_000_000 },
        default: null,
        label: 'By attempt',
        help: 'Added for meeting the pass rule at the first attempt, the second, and so on.',
      },
    },
  },
  appearance: {
    kind: 'choice',
    options: APPEARANCE_NAMES,
    default: 'disks',
    label: 'Appearance',
    help: 'How the puzzle is drawn and explained. Its states and scores stay the same.',
  },
} as const satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;

export type TrialSettings = { [Name in SettingName]: ValueOf<(typeof SETTINGS)[Name]> };

export const SETTING_ENTRIES = Object.entries(SETTINGS) as [SettingName, Setting][];

/** An object with one key a setting, in the table's order. */
export function mapSettings<Value>(
  valueOf: (setting: Setting, name: SettingName) => Value,
): Record<SettingName, Value> {
  const entries = SETTING_ENTRIES.map(([name, setting]) => [name, valueOf(setting, name)]);
  return Object.fromEntries(entries) as Record<SettingName, Value>;
}

export const DEFAULT_SETTINGS = mapSettings((setting) => setting.default) as TrialSettings;

/** These say what is on screen, or come after the trial. The rest are for someone who plays. */
const KEPT_IN_DEMONSTRATION: readonly string[] = [
  'demonstrate',
  'appearance',
  'show_move_count',
  'show_minimum',
  'subgoal',
  'pause_s',
];

/** A demonstration has no limits, costs, help or points, whatever it would inherit. */
export function settingsInForce<Given extends Partial<TrialSettings>>(given: Given): Given {
  if (!given.demonstrate) return given;
  const dropped = Object.entries(DEFAULT_SETTINGS).filter(
    ([name]) => name in given && !KEPT_IN_DEMONSTRATION.includes(name),
  );
  return { ...given, ...Object.fromEntries(dropped) };
}
