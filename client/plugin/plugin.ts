import type { JsPsych, JsPsychPlugin, TrialType } from 'jspsych';
import type { GameEvent } from '../../core/events.ts';
import type { State } from '../../core/puzzle/state.ts';
import type { Outcome } from '../../core/trial-log.ts';
import { replayTrial } from '../../core/trial/replay.ts';
import { passes } from '../../core/trial/rules.ts';
import { info } from './info.ts';
import { runTrial } from './live-trial.ts';
import { settingsOf, type Settings, type TowerParameters } from './settings.ts';
import { playOnBoard, simulatedEvents } from './simulation.ts';

export type { GameEvent, TowerParameters };

type Info = typeof info;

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
  outcome: Outcome;
  passed: boolean;
  moves: number;
  violations: number;
  final_state: State;
  rt: number | null;
  events: GameEvent[];
}

/** The summary comes from the replay that the scorer uses, so the two agree. */
function dataOf(settings: Settings, events: readonly GameEvent[]): TowerData {
  const { start, goal, pegs, time_limit_s, move_limit, planning_s, optimal_moves } = settings;
  const { state, legalMoves, moves, end } = replayTrial(settings, events);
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
    final_state: state,
    rt: end?.time_ms ?? null,
    events: [...events],
  };
}

/**
 * One Tower of Hanoi problem, played by dragging, by tapping one peg and then another, or by
 * keyboard. Every pick-up, move and illegal attempt is saved with its time.
 */
export default class TowerOfHanoiPlugin implements JsPsychPlugin<Info> {
  static readonly info = info;

  private readonly jsPsych: JsPsych;

  constructor(jsPsych: JsPsych) {
    this.jsPsych = jsPsych;
  }

  /** `on_load` is called once the board takes input. */
  trial(display: HTMLElement, trial: TrialType<Info>, onLoad?: () => void): Promise<TowerData> {
    const settings = this.settingsOf(trial);
    return runTrial(display, settings, () => onLoad?.()).then((events) => dataOf(settings, events));
  }

  /** With `events` in the options' data, those are played and the other fields follow from them. */
  simulate(
    trial: TrialType<Info>,
    mode: 'data-only' | 'visual',
    options: { data?: Partial<TowerData> },
    onLoad?: () => void,
  ): Promise<TowerData> {
    const settings = this.settingsOf(trial);
    const script = options.data?.events ?? simulatedEvents(settings, Math.random);
    if (mode === 'data-only') {
      onLoad?.();
      return Promise.resolve({ ...dataOf(settings, script), ...options.data });
    }
    const played = runTrial(this.jsPsych.getDisplayElement(), settings, (live) => {
      onLoad?.();
      playOnBoard(script.slice(settings.resume_from.length), live);
    });
    return played.then((events) => ({ ...dataOf(settings, events), ...options.data }));
  }

  private settingsOf(trial: TrialType<Info>): Settings {
    const trialsSoFar = this.jsPsych.data.get().filter({ trial_type: info.name }).count();
    // jsPsych's types know neither the null defaults nor that every default has been filled in.
    return settingsOf(trial as unknown as TowerParameters, trialsSoFar);
  }
}
