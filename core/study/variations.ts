// The variations of a trial that have code, styles or words of their own, and the settings that call
// for each. A study's page loads only those that its plan needs. Each name is that of a file in
// client/plugin/variations/ and of one in core/texts/variations/.
import type { TrialSettings } from './settings.ts';

/** A plan that an earlier release left in a browser lacks the newer settings. */
type SomeSettings = Partial<TrialSettings>;

const IS_NEEDED = {
  lockout: ({ lockout_s }) => Boolean(lockout_s),
  hints: ({ hints }) => Boolean(hints),
  feedback: ({ feedback }) => feedback === 'on-request',
  demonstration: ({ demonstrate }) => Boolean(demonstrate),
  points: ({ points }) => Boolean(points),
} satisfies Record<string, (settings: SomeSettings) => boolean>;

export type VariationName = keyof typeof IS_NEEDED;

export const VARIATION_NAMES = Object.keys(IS_NEEDED) as VariationName[];

export function variationsIn(trials: readonly SomeSettings[]): VariationName[] {
  return VARIATION_NAMES.filter((name) => trials.some(IS_NEEDED[name]));
}
