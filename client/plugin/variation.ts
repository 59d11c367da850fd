// What a file in variations/ exports, and the variations that have been loaded. The standalone
// plugin has them all (all-variations.ts); a study's page fetches those that its plan needs.
import type { TrialSettings } from '../../core/study/settings.ts';
import { variationsIn, type VariationName } from '../../core/study/variations.ts';
import type { VariationTexts } from '../../core/texts/variations.ts';
import type { Appearance } from './board/appearance.ts';
import type { TrialPart } from './live-trial.ts';
import type { Settings } from './settings.ts';

export interface Variation {
  /** Its English words. A study's page gets its own language from the server. */
  texts: Partial<VariationTexts>;
  /** Runs in each trial that has the variation, after the parts that every trial has. */
  part?: TrialPart;
  /** An isomorph's drawing. */
  appearance?: Appearance;
  /** May use the display before each such trial. The trial's clock starts when it resolves. */
  prepare?(display: HTMLElement, settings: Settings): Promise<void>;
  /** In the lab, one person follows another without a reload. */
  forgetParticipant?(): void;
}

const loaded = new Map<string, Variation>();

export const variationNameOf = (path: string): string => path.replace(/^.*\/|\.ts$/g, '');

export function addVariation(name: string, variation: Variation): void {
  loaded.set(name, variation);
}

export function variationNamed(name: VariationName): Variation {
  const variation = loaded.get(name);
  if (!variation) throw new Error(`The variation "${name}" has not been loaded.`);
  return variation;
}

export function variationsOf(settings: Partial<TrialSettings>): Variation[] {
  return variationsIn([settings]).map(variationNamed);
}
