// The jsPsych plugin as a study's page runs it, with parameters that the study file has checked.
// plugin.ts adds what only the published plugin needs.
import type { JsPsych, JsPsychPlugin, TrialType } from 'jspsych';
import type { GameEvent } from '../../core/events.ts';
import type { State } from '../../core/puzzle/state.ts';
import type { Outcome } from '../../core/trial-log.ts';
import { pointsOf } from '../../core/trial/points.ts';
import { replayTrial } from '../../core/trial/replay.ts';
import { passes } from '../../core/trial/rules.ts';
import { info, PLUGIN_SETTINGS, type PluginSettingName } from './info.ts';
import { runTrial, type LiveTrial } from './live-trial.ts';
import { settingsOf, type Settings, type TowerParameters } from './settings.ts';
import { variationsOf } from './variation.ts';

export type Info = typeof info;

type SavedSetting =
  | 'start'
  | 'goal'
  | 'pegs'
  | 'time_limit_s'
  | 'move_limit'
  | 'planning_s'
  | 'optimal_moves';

/** What a trial saves. Each field is described in `info.data`. */
export interface TowerData extends Pick<Settings, SavedSetting> {
  outcome: Outcome | 'demonstrated';
  passed: boolean;
  moves: number;
  violations: number;
  /** These are saved only where they are used, as an experiment's own `data` may have the names. */
  hints?: number;
  points?: number | null;
  attempt?: number;
  final_state: State;
  trial_settings: Partial<Pick<Settings, PluginSettingName>>;
  rt: number | null;
  events: GameEvent[];
}

/** The summary comes from the replay that the scorer uses, so the two agree. */
export function dataOf(settings: Settings, events: readonly GameEvent[]): TowerData {
  const { start, goal, pegs, time_limit_s, move_limit, planning_s, optimal_moves } = settings;
  const result = replayTrial(settings, events);
  const { state, legalMoves, moves, hints, end } = result;
  const changed = PLUGIN_SETTINGS.flatMap(([name, setting]) => {
    const value = settings[name as PluginSettingName];
    return value === setting.default ? [] : [[name, value] as const];
  });
  return {
    start,
    goal,
    pegs,
    time_limit_s,
    move_limit,
    planning_s,
    outcome: end?.reason ?? 'unfinished',
    passed: passes(settings, { state, legalMoves }),
    moves: legalMoves,
    optimal_moves,
    violations: moves.length - legalMoves,
    ...(settings.hints > 0 && { hints }),
    ...(settings.points && { points: pointsOf(settings, result), attempt: settings.attempt }),
    final_state: state,
    trial_settings: Object.fromEntries(changed),
    rt: end?.time_ms ?? null,
    events: [...events],
    ...(settings.demonstrate && { outcome: 'demonstrated', passed: false, moves: 0 }),
  };
}

export class BasePlugin implements JsPsychPlugin<Info> {
  static readonly info = info;

  protected readonly jsPsych: JsPsych;

  constructor(jsPsych: JsPsych) {
    this.jsPsych = jsPsych;
  }

  /** `on_load` is called once the board takes input. */
  async trial(
    display: HTMLElement,
    trial: TrialType<Info>,
    onLoad?: () => void,
  ): Promise<TowerData> {
    const settings = this.settingsOf(trial);
    for (const variation of variationsOf(settings)) await variation.prepare?.(display, settings);
    return this.play(display, settings, () => onLoad?.());
  }

  protected async play(
    display: HTMLElement,
    settings: Settings,
    onLive: (trial: LiveTrial) => void,
  ): Promise<TowerData> {
    return dataOf(settings, await runTrial(display, settings, onLive));
  }

  protected settingsOf(trial: object): Settings {
    const trialsSoFar = this.jsPsych.data.get().filter({ trial_type: info.name }).count();
    // jsPsych's types know neither the null defaults nor that every default has been filled in.
    return settingsOf(trial as TowerParameters, trialsSoFar);
  }
}
