// The plugin's parameters, and the settings of the trial that they describe.
import type { GameEvent } from '../../core/events.ts';
import { minimumMoves } from '../../core/puzzle/distance.ts';
import type { Problem } from '../../core/puzzle/state.ts';
import { inWordsOf } from '../../core/study/appearances.ts';
import type { TrialSettings } from '../../core/study/settings.ts';
import { enBoard, type BoardTexts } from '../../core/texts/en-board.ts';
import type { AnyPieceTexts, VariationTexts } from '../../core/texts/variations.ts';
import { summarisesTrial } from '../../core/trial/help.ts';
import type { PluginSettingName } from './info.ts';
import { variationsOf } from './variation.ts';

export interface Settings extends Problem, Pick<TrialSettings, PluginSettingName> {
  trial: number;
  optimal_moves: number;
  attempt: number;
  points_before: number;
  /** How long the finished board stays in view. A study's `pause_s` comes after this. */
  pause_s: number;
  prompt: string | null;
  /** It has a variation's words only if the trial has that variation. */
  texts: BoardTexts & VariationTexts & AnyPieceTexts;
  resume_from: readonly GameEvent[];
  resume_min_ms: number;
  on_event: ((event: GameEvent) => void) | null;
}

/** The parameters as jsPsych hands them over, with the defaults filled in. */
export interface TowerParameters extends Omit<
  Settings,
  'trial' | 'texts' | 'pause_s' | 'optimal_moves' | 'prompt'
> {
  trial_number: number | null;
  texts: Partial<Settings['texts']>;
  pause_s: number | null;
  prompt?: string | null;
}

const PAUSE_S = 1;
const FEEDBACK_PAUSE_S = 3;

export function settingsOf(parameters: TowerParameters, trialsSoFar: number): Settings {
  const settings: Settings = {
    ...parameters,
    trial: parameters.trial_number ?? trialsSoFar + 1,
    // With four or five pegs this searches, which must be over before the clock starts.
    optimal_moves: minimumMoves(parameters),
    pause_s:
      parameters.pause_s ??
      (summarisesTrial(parameters) || parameters.points ? FEEDBACK_PAUSE_S : PAUSE_S),
    prompt: parameters.prompt ?? null,
    texts: { ...enBoard } as Settings['texts'],
  };
  const added = variationsOf(settings).map(({ texts }) => texts);
  Object.assign(settings.texts, ...added, parameters.texts);
  return { ...settings, texts: inWordsOf(settings.appearance, settings.texts) };
}
