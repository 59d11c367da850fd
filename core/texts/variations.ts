// Each variation's words, in every built-in language.
import type { VariationName } from '../study/variations.ts';
import * as cups from './variations/cups.ts';
import * as demonstration from './variations/demonstration.ts';
import * as donuts from './variations/donuts.ts';
import * as feedback from './variations/feedback.ts';
import * as goalView from './variations/goal-view.ts';
import * as hints from './variations/hints.ts';
import * as interrupt from './variations/interrupt.ts';
import * as lockout from './variations/lockout.ts';
import * as monsters from './variations/monsters.ts';
import * as oranges from './variations/oranges.ts';
import * as points from './variations/points.ts';
import * as secondary from './variations/secondary.ts';
import * as typed from './variations/typed.ts';

export const VARIATION_TEXTS = {
  cups,
  donuts,
  monsters,
  oranges,
  interrupt,
  secondary,
  typed,
  'goal-view': goalView,
  lockout,
  hints,
  feedback,
  demonstration,
  points,
} satisfies Record<VariationName, Record<'en' | 'de' | 'es' | 'fr', object>>;

type KeysOfAny<Union> = Union extends unknown ? keyof Union : never;

export type VariationTexts = Record<
  KeysOfAny<(typeof VARIATION_TEXTS)[keyof typeof VARIATION_TEXTS]['en']>,
  string
>;

/** What an isomorph that lets any piece be tried adds to a trial's words. */
export type AnyPieceTexts = Record<'piece' | 'choose_piece' | 'refused_covered_disk', string>;
