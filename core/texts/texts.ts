import { de } from './de.ts';
import { en } from './en.ts';
import { es } from './es.ts';
import { fr } from './fr.ts';
import * as questions from './questions.ts';
import * as task from './task.ts';
import { VARIATION_TEXTS } from './variations.ts';
import { VISIT_TEXTS, type VisitTexts } from './visits.ts';

export type Texts = Record<keyof typeof en, string>;

/** What a session that asks questions has. */
export type QuestionTexts = Texts & typeof questions.en;

export type TaskTexts = typeof task.en;

/** Words that are sent only to a session that needs them. */
const ON_DEMAND = { ...VARIATION_TEXTS, questions, task };
type TextGroup = keyof typeof ON_DEMAND;
export const TEXT_GROUPS = Object.keys(ON_DEMAND) as TextGroup[];

const BUILT_IN_TEXTS = { en, de, es, fr };

const isBuiltIn = (language: string): language is keyof typeof BUILT_IN_TEXTS =>
  Object.hasOwn(BUILT_IN_TEXTS, language);

function builtInLanguage(tag: string): keyof typeof BUILT_IN_TEXTS {
  const { language } = new Intl.Locale(tag);
  return isBuiltIn(language) ? language : 'en';
}

export const visitTextsFor = (tag: string): VisitTexts => VISIT_TEXTS[builtInLanguage(tag)];

/** A language that is not built in falls back to English for the words that are not replaced. */
export function textsFor(
  tag: string,
  replaced: Partial<Texts>,
  groups: readonly TextGroup[] = [],
): Texts {
  const known = builtInLanguage(tag);
  const texts = { ...BUILT_IN_TEXTS[known] };
  for (const name of groups) Object.assign(texts, ON_DEMAND[name][known]);
  return { ...texts, ...replaced };
}

/** Every text that a study can replace. */
export const ALL_ENGLISH: Record<string, string> = {
  ...textsFor('en', {}, TEXT_GROUPS),
  ...VISIT_TEXTS.en,
};
