// Checks a study's language, and the built-in words that it replaces.
import { ALL_ENGLISH } from '../../texts/texts.ts';
import { STUDY_DEFAULTS } from '../defaults.ts';
import type { Study } from '../study.ts';
import { suggestion, type Path, type Report } from './mistakes.ts';
import type { StudyFile } from './schema.ts';

const RIGHT_TO_LEFT_SCRIPTS = ['Adlm', 'Arab', 'Hebr', 'Nkoo', 'Rohg', 'Syrc', 'Thaa'];

function localeOf(tag: string, report: Report): Intl.Locale {
  try {
    const locale = new Intl.Locale(tag.replace('_', '-'));
    // "German" has the form of a tag, but no language is registered with more than three letters.
    if (locale.language.length <= 3) return locale;
  } catch {
    // Reported below.
  }
  report(
    ['language'],
    `"${tag}" is not a language tag. Write one such as en, de, es, fr or pt-BR.`,
  );
  return new Intl.Locale('en');
}

const placeholdersIn = (text: string): string[] => text.match(/\{\w+\}/g) ?? [];

export function checkPlaceholders(texts: StudyFile['texts'], path: Path, report: Report): void {
  for (const [key, text = ''] of Object.entries(texts ?? {})) {
    const known = placeholdersIn(ALL_ENGLISH[key] ?? '');
    for (const placeholder of placeholdersIn(text).filter((used) => !known.includes(used))) {
      const fix = known.length === 0 ? 'Remove it.' : suggestion(placeholder, known);
      report([...path, key], `${placeholder} is never filled in here. ${fix}`);
    }
  }
}

export function resolveLanguage(
  file: StudyFile,
  report: Report,
): Pick<Study, 'language' | 'direction' | 'texts'> {
  const { language = STUDY_DEFAULTS.language, direction, texts = {} } = file;
  const locale = localeOf(language, report);
  checkPlaceholders(texts, ['texts'], report);
  const isRightToLeft = RIGHT_TO_LEFT_SCRIPTS.includes(locale.maximize().script ?? '');
  return {
    language: locale.toString(),
    direction: direction ?? (isRightToLeft ? 'rtl' : 'ltr'),
    texts,
  };
}
