// From a study file's text to a `Study`: read the YAML, check its shape, then check its meaning.
import { PREVIEW_PARAM, REENTRY_PARAM } from '../recruiters/link.ts';
import type { RecruiterSettings } from '../recruiters/recruiters.ts';
import { studyWithDefaults } from './defaults.ts';
import { checkAnalysis } from './file/analysis.ts';
import { checkShape } from './file/check-shape.ts';
import { resolveConditions, withoutSettings } from './file/design.ts';
import { StudyError, type Mistake, type Report } from './file/mistakes.ts';
import { resolveFiles, type FindFiles } from './file/named-files.ts';
import { resolveQuestions } from './file/questions.ts';
import { resolveRecruiter } from './file/recruiter.ts';
import type { StudyFile } from './file/schema.ts';
import { resolveLanguage } from './file/texts.ts';
import { checkVisits } from './file/visits.ts';
import { readYaml } from './file/yaml.ts';
import type { StudyFiles } from './files.ts';
import type { Study } from './study.ts';

export { StudyError, type Mistake } from './file/mistakes.ts';

function checkConsent({ consent = '' }: StudyFile, report: Report): void {
  if (!/^(true|false|yes|no|on|off|none)$/i.test(consent)) return;
  const fix = 'Write the wording itself, or remove the line to ask for no consent.';
  report(['consent'], `Participants would be asked to agree to the word "${consent}". ${fix}`);
}

/** `assign_by` must be able to put everyone in a condition. */
function checkAssignment(
  { assign_by, conditions = [] }: StudyFile,
  { id_param }: RecruiterSettings,
  report: Report,
): void {
  if (assign_by === undefined) return;
  if (conditions.length === 0) {
    report(
      ['assign_by'],
      'There are no groups to assign people to. Add "conditions", with one for each group.',
    );
  }
  if ([PREVIEW_PARAM, REENTRY_PARAM, id_param?.toLowerCase()].includes(assign_by.toLowerCase())) {
    report(
      ['assign_by'],
      `The link uses "${assign_by}" for something else. Choose another name, such as group.`,
    );
  }
}

function checkBonus({ bonus, conditions }: Study, report: Report): void {
  const tested = conditions.flatMap(({ blocks }) => blocks.filter(({ practice }) => !practice));
  const problems = tested.flatMap((block) => block.problems);
  if (!bonus || problems.some(({ points }) => points)) return;
  report(
    ['bonus'],
    'Nobody can earn this bonus, as no test problem has "points". Add some, such as "points: { solved: 10 }".',
  );
}

/** A key that needs no check of its meaning passes straight through. */
function resolve(file: StudyFile, files: StudyFiles, report: Report): Study {
  checkConsent(file, report);
  checkAnalysis(file, report);
  const recruiter = resolveRecruiter(file, report);
  checkAssignment(file, recruiter, report);
  checkVisits(file, report);
  // Each condition gets its own blocks and instructions.
  const { blocks: _blocks, instructions: _instructions, ...own } = withoutSettings(file);
  return studyWithDefaults({
    ...own,
    recruiter,
    ...resolveLanguage(file, report),
    ...resolveQuestions(file, report),
    conditions: resolveConditions(file, report),
    files,
  });
}

/**
 * Reads a study from YAML or JSON. Throws a `StudyError` that lists every mistake, by line. The
 * pictures and tasks that it names are looked for only with `findFiles`.
 */
export function parseStudy(
  source: string,
  fileName = 'study',
  findFiles?: FindFiles,
  needsPictures = findFiles !== undefined,
): Study {
  const { yaml, syntaxMistakes, punctuationMistakes, mistakeAt } = readYaml(source);
  if (syntaxMistakes.length > 0) throw new StudyError(fileName, syntaxMistakes);

  // Keyed, because a shared setting is checked once for each condition.
  const mistakes = new Map<string, Mistake>(
    punctuationMistakes.map((mistake) => [JSON.stringify(mistake), mistake]),
  );
  const report: Report = (path, message, quoted) => {
    const mistake = mistakeAt(path, message, quoted);
    mistakes.set(JSON.stringify(mistake), { ...mistake, path });
  };
  const file = checkShape(yaml, report);
  const study =
    file && resolve(file, resolveFiles(file, { find: findFiles, needsPictures }, report), report);
  // Another mistake may be why there are no points.
  if (study && mistakes.size === 0) checkBonus(study, report);
  if (study && mistakes.size === 0) return study;
  throw new StudyError(
    fileName,
    [...mistakes.values()].sort((a, b) => a.line - b.line || a.column - b.column),
  );
}
