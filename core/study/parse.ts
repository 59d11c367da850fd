// From a study file's text to a `Study`: read the YAML, check its shape, then check its meaning.
import { en } from '../texts/en.ts';
import { STUDY_DEFAULTS, studyWithDefaults } from './defaults.ts';
import { checkAnalysis } from './file/analysis.ts';
import { checkShape } from './file/check-shape.ts';
import { resolveConditions, withoutSettings } from './file/design.ts';
import { StudyError, suggestion, type Mistake, type Report } from './file/mistakes.ts';
import { resolveQuestions } from './file/questions.ts';
import { resolveRecruiter } from './file/recruiter.ts';
import type { StudyFile } from './file/schema.ts';
import { readYaml } from './file/yaml.ts';
import type { Study } from './study.ts';

export { StudyError, type Mistake } from './file/mistakes.ts';

const RIGHT_TO_LEFT_SCRIPTS = ['Adlm', 'Arab', 'Hebr', 'Nkoo', 'Rohg', 'Syrc', 'Thaa'];
const english: Record<string, string> = en;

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

function checkPlaceholders(key: string, text: string, report: Report): void {
  const known = placeholdersIn(english[key] ?? '');
  for (const placeholder of placeholdersIn(text).filter((used) => !known.includes(used))) {
    const fix = known.length === 0 ? 'Remove it.' : suggestion(placeholder, known);
    report(['texts', key], `${placeholder} is never filled in here. ${fix}`);
  }
}

function resolveLanguage(
  file: StudyFile,
  report: Report,
): Pick<Study, 'language' | 'direction' | 'texts'> {
  const { language = STUDY_DEFAULTS.language, direction, texts = {} } = file;
  const locale = localeOf(language, report);
  for (const [key, text = ''] of Object.entries(texts)) checkPlaceholders(key, text, report);
  const isRightToLeft = RIGHT_TO_LEFT_SCRIPTS.includes(locale.maximize().script ?? '');
  return {
    language: locale.toString(),
    direction: direction ?? (isRightToLeft ? 'rtl' : 'ltr'),
    texts,
  };
}

function checkConsent({ consent = '' }: StudyFile, report: Report): void {
  if (!/^(true|false|yes|no|on|off|none)$/i.test(consent)) return;
  const fix = 'Write the wording itself, or remove the line to ask for no consent.';
  report(['consent'], `Participants would be asked to agree to the word "${consent}". ${fix}`);
}

/** A key that needs no check of its meaning passes straight through. */
function resolve(file: StudyFile, report: Report): Study {
  checkConsent(file, report);
  checkAnalysis(file, report);
  // Each condition gets its own blocks and instructions.
  const { blocks: _blocks, instructions: _instructions, ...own } = withoutSettings(file);
  return studyWithDefaults({
    ...own,
    recruiter: resolveRecruiter(file, report),
    ...resolveLanguage(file, report),
    ...resolveQuestions(file, report),
    conditions: resolveConditions(file, report),
  });
}

/** Reads a study from YAML or JSON. Throws a `StudyError` that lists every mistake, by line. */
export function parseStudy(source: string, fileName = 'study'): Study {
  const { yaml, syntaxMistakes, punctuationMistakes, mistakeAt } = readYaml(source);
  if (syntaxMistakes.length > 0) throw new StudyError(fileName, syntaxMistakes);

  // Keyed, because a shared setting is checked once for each condition.
  const mistakes = new Map<string, Mistake>(
    punctuationMistakes.map((mistake) => [JSON.stringify(mistake), mistake]),
  );
  const report: Report = (path, message) => {
    const mistake = mistakeAt(path, message);
    mistakes.set(JSON.stringify(mistake), mistake);
  };
  const file = checkShape(yaml, report);
  const study = file && resolve(file, report);
  if (study && mistakes.size === 0) return study;
  throw new StudyError(
    fileName,
    [...mistakes.values()].sort((a, b) => a.line - b.line || a.column - b.column),
  );
}
