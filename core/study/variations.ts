// The variations of a trial that have code, styles or words of their own, and the settings that call
// for each. A study's page loads only those that its plan needs. Each name is that of a file in
// client/plugin/variations/ and of one in core/texts/variations/.
import { ISOMORPH_NAMES, type IsomorphName } from './appearances.ts';
import type { TrialSettings } from './settings.ts';

/** A plan that an earlier release left in a browser lacks the newer settings. */
type SomeSettings = Partial<TrialSettings>;

type IsNeeded = (settings: SomeSettings) => boolean;

const IS_DRAWN = Object.fromEntries(
  ISOMORPH_NAMES.map((name): [string, IsNeeded] => [name, ({ appearance }) => appearance === name]),
) as Record<IsomorphName, IsNeeded>;

const IS_NEEDED = {
  ...IS_DRAWN,
  interrupt: ({ interrupt }) => Boolean(interrupt),
  secondary: ({ secondary }) => Boolean(secondary),
  typed: ({ input }) => input === 'typed',
  'goal-view': ({ goal_view }) => goal_view === 'on-request',
  lockout: ({ lockout_s }) => Boolean(lockout_s),
  hints: ({ hints }) => Boolean(hints),
  feedback: ({ feedback }) => feedback === 'on-request',
  demonstration: ({ demonstrate }) => Boolean(demonstrate),
  points: ({ points }) => Boolean(points),
} satisfies Record<string, IsNeeded>;

export type VariationName = keyof typeof IS_NEEDED;

export const VARIATION_NAMES = Object.keys(IS_NEEDED) as VariationName[];

export function variationsIn(trials: readonly SomeSettings[]): VariationName[] {
  return VARIATION_NAMES.filter((name) => trials.some(IS_NEEDED[name]));
}
