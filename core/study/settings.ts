// A trial's settings. The study file's schema, the `TrialSettings` type, the defaults, inheritance,
// the plugin's parameters and the reference pages all come from this table, so a new setting is one
// entry. It is plain data, because the participant's page loads it and cannot afford a validator.
import type { Problem, State } from '../puzzle/state.ts';
import { allowedBy, APPEARANCE_NAMES } from './appearances.ts';
import { movesToDrawFrom } from './interruptions.ts';

type PlainKind =
  | { kind: 'switch' }
  | { kind: 'choice'; options: readonly string[] }
  | { kind: 'seconds'; aboveZero?: true }
  | { kind: 'count'; min: number; max: number }
  /** It may have a fraction. */
  | { kind: 'number'; min: number; max: number };

/** One key of a section. Without a default, it is needed. */
export type Field = (PlainKind | { kind: 'list'; of: PlainKind }) & {
  default?: boolean | number | string | null;
  label: string;
  help: string;
};

/** What a setting holds. The study file and the plugin each read and check a value by its kind. */
export type SettingKind =
  | PlainKind
  /** An object, with these keys. It is inherited whole, and its default is null. */
  | { kind: 'section'; fields: Record<string, Field> }
  /** A number of moves. A study file may give it as a multiple of the problem's minimum. */
  | { kind: 'moves' }
  /** A state of the problem's disks. A study file may give it as `halfway`. */
  | { kind: 'state' };

export type Setting = SettingKind & {
  /** A setting whose default is null can be switched off again with `none`. */
  default: boolean | number | string | null;
  label: string;
  help: string;
  /** Most studies set it, so a form shows it first. */
  common?: true;
  /** It acts between trials, so the plugin, which runs one trial, does not take it. */
  betweenTrials?: true;
};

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

interface ValuesByKind {
  switch: boolean;
  choice: string;
  seconds: number;
  count: number;
  number: number;
  moves: number;
  state: State;
}

type ValueOfKind<Entry> = Entry extends { options: readonly (infer Option)[] }
  ? Option
  : Entry extends { of: infer Item }
    ? ValueOfKind<Item>[]
    : Entry extends { fields: infer Fields }
      ? { -readonly [Key in keyof Fields]: ValueOf<Fields[Key]> }
      : Entry extends { kind: keyof ValuesByKind }
        ? ValuesByKind[Entry['kind']]
        : never;

type ValueOf<Entry> = ValueOfKind<Entry> | (Entry extends { default: null } ? null : never);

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

/** A section with each of its keys, in the table's order. */
export function sectionWithDefaults(
  fields: Record<string, Field>,
  given: Record<string, unknown>,
): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, given[key] ?? field.default]),
  );
}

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

type ProblemWithSettings = Problem & TrialSettings & { optimal_moves: number };

interface BadCombination {
  /** The setting to blame. */
  setting: SettingName;
  applies: (problem: ProblemWithSettings) => boolean;
  /** The cause and the fix, for a study file. */
  mistake: (problem: ProblemWithSettings) => string;
  /** What the parameter must be. Without this, the plugin allows the combination. */
  pluginRule?: string | ((problem: ProblemWithSettings) => string);
}

/** The time that planning and lock-outs take from a shortest solution. Interruptions take none. */
function leastWaitS(problem: ProblemWithSettings): number {
  const { planning_s, lockout_s, optimal_moves, interrupt } = problem;
  const count = interrupt?.at_random ?? interrupt?.after_moves?.length ?? 0;
  const interrupted_s = count * Math.min(lockout_s, interrupt?.duration_s ?? 0);
  return planning_s + (optimal_moves - 1) * lockout_s - interrupted_s;
}

/** Values that are valid alone, but not with each other or with their problem. */
export const BAD_COMBINATIONS: BadCombination[] = [
  {
    setting: 'appearance',
    applies: ({ appearance, start }) => start.length > allowedBy(appearance).pieces,
    mistake: ({ appearance, start, goal }) =>
      `The appearance "${appearance}" shows at most ${allowedBy(appearance).pieces} pieces, and ${start} to ${goal} has ${start.length}. Use fewer disks, or another appearance.`,
    pluginRule: ({ appearance, start }) =>
      `one that can show ${start.length} pieces: "${appearance}" shows at most ${allowedBy(appearance).pieces}`,
  },
  {
    setting: 'appearance',
    applies: ({ appearance, pegs }) => pegs > allowedBy(appearance).places,
    mistake: ({ appearance, start, goal, pegs }) =>
      `The appearance "${appearance}" shows at most ${allowedBy(appearance).places} places, and ${start} to ${goal} has ${pegs}. Use fewer pegs, or another appearance.`,
    pluginRule: ({ appearance, pegs }) =>
      `one that can show ${pegs} places: "${appearance}" shows at most ${allowedBy(appearance).places}`,
  },
  {
    setting: 'input',
    applies: ({ input, appearance }) => input === 'typed' && allowedBy(appearance).anyPiece,
    mistake: ({ appearance }) =>
      `A typed command names no piece, so with "${appearance}" it would keep a rule that the participant must remember. Use "input: direct", or an appearance with stacks.`,
    pluginRule: ({ appearance }) =>
      `direct with "${appearance}", as a typed command names no piece`,
  },
  {
    setting: 'move_limit',
    applies: ({ move_limit, optimal_moves }) => move_limit !== null && move_limit < optimal_moves,
    mistake: ({ move_limit, optimal_moves, start, goal }) =>
      `The move limit of ${move_limit} is below the ${optimal_moves} moves that ${start} to ${goal} needs. Raise it, or write a multiple such as 1.5x.`,
  },
  {
    setting: 'planning_s',
    applies: ({ planning_s, time_limit_s }) => time_limit_s !== null && planning_s >= time_limit_s,
    mistake: ({ planning_s, time_limit_s }) =>
      `Planning for ${planning_s} s leaves no time to move, as the time limit of ${time_limit_s} s includes it. Raise the limit.`,
    pluginRule: 'less than time_limit_s, which includes it',
  },
  {
    setting: 'points',
    applies: ({ points }) => points?.solved === 0 && !points.by_attempt?.some(Boolean),
    mistake: () =>
      'Nobody can earn a point, as a trial never scores below 0. Add "solved", such as 10, or "by_attempt", such as [3, 2, 1].',
    pluginRule: 'given solved or by_attempt',
  },
  {
    setting: 'pass_streak',
    applies: ({ pass_streak, attempts }) => pass_streak > attempts,
    mistake: ({ pass_streak, attempts }) =>
      `Nobody can pass ${pass_streak} times running with "attempts" at ${attempts}. Raise "attempts".`,
  },
  {
    setting: 'interrupt',
    applies: ({ interrupt }) => interrupt?.after_moves === null && interrupt.at_random === null,
    mistake: () =>
      'Nothing says when to interrupt. Add "after_moves", such as [4, 9], or "at_random", such as 2.',
    pluginRule: 'given after_moves or at_random',
  },
  {
    setting: 'interrupt',
    applies: ({ interrupt, move_limit }) =>
      move_limit !== null && (interrupt?.after_moves ?? []).some((move) => move >= move_limit),
    mistake: ({ interrupt, move_limit }) =>
      `The interruption after move ${Math.max(...(interrupt?.after_moves ?? []))} can never come, as the move limit ends the trial at move ${move_limit}. Interrupt earlier, or raise the limit.`,
    pluginRule: 'after moves below move_limit',
  },
  {
    setting: 'interrupt',
    applies: (problem) =>
      Boolean(problem.interrupt?.at_random) &&
      Number(problem.interrupt?.at_random) > movesToDrawFrom(problem).length,
    mistake: (problem) =>
      `"at_random" is ${problem.interrupt?.at_random}, but ${problem.start} to ${problem.goal} has only ${movesToDrawFrom(problem).length} to draw from. Lower it, list more in "after_moves", or give that problem "interrupt: none".`,
    pluginRule: 'given no more at_random than there are moves to draw from',
  },
  {
    setting: 'lockout_s',
    applies: (problem) =>
      problem.lockout_s > 0 && leastWaitS(problem) >= (problem.time_limit_s ?? Infinity),
    mistake: ({ lockout_s, time_limit_s, optimal_moves, start, goal }) =>
      `With a lock-out of ${lockout_s} s after each move, nobody can make the ${optimal_moves} moves from ${start} to ${goal} within the time limit of ${time_limit_s} s. Shorten it, or raise the limit.`,
  },
  {
    setting: 'goal_delay_s',
    applies: ({ goal_view, goal_delay_s, time_limit_s }) =>
      goal_view === 'on-request' && goal_delay_s >= (time_limit_s ?? Infinity),
    mistake: ({ goal_delay_s, time_limit_s }) =>
      `The goal would never show: its delay of ${goal_delay_s} s outlasts the time limit of ${time_limit_s} s. Shorten it.`,
    pluginRule: 'less than time_limit_s',
  },
  {
    setting: 'secondary',
    applies: ({ secondary, time_limit_s }) =>
      (secondary?.every_s ?? 0) >= (time_limit_s ?? Infinity),
    mistake: ({ secondary, time_limit_s }) =>
      `The first sound would come after ${secondary?.every_s} s, when the time limit of ${time_limit_s} s is up. Lower "every_s".`,
  },
  {
    setting: 'secondary',
    applies: ({ secondary }) => secondary?.task === 'tones' && secondary.every_s < 0.5,
    mistake: () =>
      'Tones under 0.5 s apart leave no time to respond to each. Raise "every_s", or use "task: metronome".',
    pluginRule: 'given an every_s of 0.5 or more for tones',
  },
];
