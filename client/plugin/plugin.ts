// The plugin as it is published: it has every variation, checks its parameters, and can simulate.
import type { TrialType } from 'jspsych';
import type { GameEvent } from '../../core/events.ts';
import { drawInterruptions } from '../../core/study/interruptions.ts';
import './all-variations.ts';
import { BasePlugin, dataOf, type Info, type TowerData } from './base-plugin.ts';
import { runTrial } from './live-trial.ts';
import { checkedParameters } from './parameters.ts';
import type { Settings, TowerParameters } from './settings.ts';
import { playOnBoard, simulatedEvents } from './simulation.ts';

export type { GameEvent, TowerData, TowerParameters };

/**
 * One Tower of Hanoi problem, played by dragging, by tapping one peg and then another, or by
 * keyboard. Every pick-up, move and illegal attempt is saved with its time.
 */
export default class TowerOfHanoiPlugin extends BasePlugin {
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

  protected override settingsOf(trial: object): Settings {
    const settings = super.settingsOf(checkedParameters(trial as TowerParameters));
    // The trial's number serves as a seed that outlasts a reload.
    return { ...settings, interrupt: drawInterruptions(settings, settings.trial) };
  }
}
