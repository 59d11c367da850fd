// The plugin as it is published: it has every variation, checks its parameters, can simulate, and
// saves its moves however an experiment ends it.
import type { TrialType } from 'jspsych';
import type { GameEvent } from '../../core/events.ts';
import { drawInterruptions } from '../../core/study/interruptions.ts';
import './all-variations.ts';
import { BasePlugin, dataOf, type Info, type TowerData } from './base-plugin.ts';
import type { LiveTrial } from './live-trial.ts';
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
    const played = this.play(this.jsPsych.getDisplayElement(), settings, (live) => {
      onLoad?.();
      playOnBoard(script.slice(settings.resume_from.length), live);
    });
    return played.then((data) => ({ ...data, ...options.data }));
  }

  /**
   * When an experiment ends a trial itself, jsPsych saves only what `finishTrial` is given, and
   * offers the plugin no hook. So while the trial runs, that function adds the moves so far.
   */
  protected override play(
    display: HTMLElement,
    settings: Settings,
    onLive: (trial: LiveTrial) => void,
  ): Promise<TowerData> {
    const { jsPsych } = this;
    const finishTrial = jsPsych.finishTrial.bind(jsPsych);
    let events = settings.resume_from;
    let isRunning = true;
    function stop(): void {
      isRunning = false;
      jsPsych.finishTrial = finishTrial;
    }
    jsPsych.finishTrial = (data) => {
      // A timer may keep this function, and call it in a later trial.
      if (!isRunning) return jsPsych.finishTrial(data);
      stop();
      finishTrial({ ...dataOf(settings, events), ...data });
    };
    const played = super.play(display, settings, (live) => {
      events = live.game.events;
      onLive(live);
    });
    return played.finally(stop);
  }

  protected override settingsOf(trial: object): Settings {
    const settings = super.settingsOf(checkedParameters(trial as TowerParameters));
    // The trial's number serves as a seed that outlasts a reload.
    return { ...settings, interrupt: drawInterruptions(settings, settings.trial) };
  }
}
