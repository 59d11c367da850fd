import { ParameterType } from 'jspsych';
import { SETTING_ENTRIES, type SETTINGS, type SettingName } from '../../core/study/settings.ts';

// Importing package.json would put all of it into the page. A test holds the two equal.
const version = '1.1.0';

const PARAMETER_TYPES = {
  switch: ParameterType.BOOL,
  choice: ParameterType.SELECT,
  seconds: ParameterType.FLOAT,
  count: ParameterType.INT,
  number: ParameterType.FLOAT,
  section: ParameterType.OBJECT,
  moves: ParameterType.INT,
  state: ParameterType.STRING,
} as const;

type Entry<Name extends SettingName> = (typeof SETTINGS)[Name];

export type PluginSettingName = {
  [Name in SettingName]: Entry<Name> extends { betweenTrials: true } ? never : Name;
}[SettingName];

type SettingParameters = {
  [Name in PluginSettingName]: {
    type: (typeof PARAMETER_TYPES)[Entry<Name>['kind']];
    default: Entry<Name>['default'];
  };
};

/** The settings of a study that act within a trial. Their table describes each. */
export const PLUGIN_SETTINGS = SETTING_ENTRIES.filter(([, setting]) => !setting.betweenTrials);

const settingParameters = Object.fromEntries(
  PLUGIN_SETTINGS.map(([name, setting]) => [
    name,
    {
      type: PARAMETER_TYPES[setting.kind],
      ...(setting.kind === 'choice' && { options: setting.options }),
      default: setting.default,
    },
  ]),
) as SettingParameters;

export const info = {
  name: 'tower-of-hanoi',
  version,
  parameters: {
    /** Where the disks begin: a peg letter for each disk, largest first, such as `AAA`. */
    start: { type: ParameterType.STRING, default: undefined },
    /** Where the disks must end, written in the same way. */
    goal: { type: ParameterType.STRING, default: undefined },
    /** How many pegs there are: 3, 4 or 5. */
    pegs: { type: ParameterType.INT, default: 3 },
    ...settingParameters,
    /** Seconds that the finished board stays in view. If null, 1, or 3 with feedback or points. */
    pause_s: { type: ParameterType.FLOAT, default: null },
    /** HTML to show with the board, such as a reminder of the task. */
    prompt: { type: ParameterType.HTML_STRING, default: null },
    /** Replacements for the English words on screen, by key. They are text, not HTML. */
    texts: { type: ParameterType.OBJECT, default: {} },
    /** The `trial` of each event. If null, this plugin's trials are counted from 1. */
    trial_number: { type: ParameterType.INT, default: null },
    /** Which attempt at the problem this is, for `points.by_attempt`. */
    attempt: { type: ParameterType.INT, default: 1 },
    /** The participant's points so far, to which this trial's are added on screen. */
    points_before: { type: ParameterType.FLOAT, default: 0 },
    /** The events so far of an interrupted trial, which then goes on with its board and clock. */
    resume_from: { type: ParameterType.OBJECT, array: true, default: [] },
    /** The least time since the onset at which it goes on, if a server's clock can tell. */
    resume_min_ms: { type: ParameterType.FLOAT, default: 0 },
    /** Called with each event as it happens. */
    on_event: { type: ParameterType.FUNCTION, default: null },
  },
  data: {
    /** The start state. */
    start: { type: ParameterType.STRING },
    /** The goal state. */
    goal: { type: ParameterType.STRING },
    /** The number of pegs. */
    pegs: { type: ParameterType.INT },
    /** The time limit, or null. */
    time_limit_s: { type: ParameterType.FLOAT },
    /** The move limit, or null. */
    move_limit: { type: ParameterType.INT },
    /** The planning period. */
    planning_s: { type: ParameterType.FLOAT },
    /** Why the trial ended: `solved`, `timeout`, `move_limit`, `gave_up`, or `unfinished` if the experiment ended it. A demonstration has `demonstrated`. */
    outcome: { type: ParameterType.STRING },
    /** Whether the trial met the `pass` rule. */
    passed: { type: ParameterType.BOOL },
    /** The number of legal moves. */
    moves: { type: ParameterType.INT },
    /** The fewest moves that solve the problem. */
    optimal_moves: { type: ParameterType.INT },
    /** The number of illegal moves. */
    violations: { type: ParameterType.INT },
    /** The number of hints given, if any were on offer. */
    hints: { type: ParameterType.INT },
    /** The points earned, in a trial with `points`. */
    points: { type: ParameterType.FLOAT },
    /** Which attempt it was, in such a trial. */
    attempt: { type: ParameterType.INT },
    /** The state at the end. */
    final_state: { type: ParameterType.STRING },
    /** The settings that were not at their defaults, by which `score` replays the events. */
    trial_settings: { type: ParameterType.OBJECT },
    /** Milliseconds from the onset to the end, unrounded. Null if it is unfinished. */
    rt: { type: ParameterType.FLOAT },
    /** Everything that happened, in order. */
    events: { type: ParameterType.OBJECT, array: true },
  },
  citations: {
    apa: `Hanoi Lab (Version ${version}) [Computer software].`,
    bibtex: `@software{hanoi_lab, title = {Hanoi Lab}, version = {${version}}}`,
  },
} as const;
