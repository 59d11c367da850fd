// Each variation's words, in every built-in language.
import type { VariationName } from '../study/variations.ts';
import * as lockout from './variations/lockout.ts';

export const VARIATION_TEXTS = {
  lockout,
} satisfies Record<VariationName, Record<'en' | 'de' | 'es' | 'fr', object>>;

type KeysOfAny<Union> = Union extends unknown ? keyof Union : never;

export type VariationTexts = Record<
  KeysOfAny<(typeof VARIATION_TEXTS)[VariationName]['en']>,
  string
>;
