import type { JsPsych, JsPsychPlugin, TrialType } from 'jspsych';
import { dataOf, type TowerData } from './data.ts';
import { info } from './info.ts';
import { runTrial } from './live-trial.ts';
import { settingsOf, type Settings, type TowerParameters } from './settings.ts';
import { enact, simulatedEvents } from './simulation.ts';

export type { TowerData, TowerParameters };
export type { GameEvent } from '../../core/events.ts';

type Info = typeof info;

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
    return new Promise((resolve) => {
      runTrial(display, settings, {
        onLive: () => onLoad?.(),
        onDone: (events) => resolve(dataOf(settings, events)),
      });
    });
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
    return new Promise((resolve) => {
      runTrial(this.jsPsych.getDisplayElement(), settings, {
        onLive: (controls) => {
          onLoad?.();
          const stillToCome = script.slice(settings.resume_from.length);
          enact(stillToCome, controls, (action, ms) =>
            this.jsPsych.pluginAPI.setTimeout(action, ms),
          );
        },
        onDone: (events) => resolve({ ...dataOf(settings, events), ...options.data }),
      });
    });
  }

  private settingsOf(trial: TrialType<Info>): Settings {
    const trialsSoFar = this.jsPsych.data.get().filter({ trial_type: info.name }).count();
    // jsPsych's types know neither the null defaults nor that every default has been filled in.
    return settingsOf(trial as unknown as TowerParameters, trialsSoFar);
  }
}
