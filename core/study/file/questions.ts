// Checks a study's questions and its comprehension check.
import { questionWithDefaults } from '../defaults.ts';
import type { ComprehensionQuestion, Question, Study } from '../study.ts';
import { reportRepeats, suggestion, type Path, type Report } from './mistakes.ts';
import type { QuestionEntry, StudyFile } from './schema.ts';

type Questions = Pick<Study, 'comprehension' | 'questions_before' | 'questions_after'>;

function resolveQuestion(entry: QuestionEntry, path: Path, report: Report): Question {
  const hasRange = entry.min !== undefined || entry.max !== undefined;
  const impliedType = entry.choices ? 'choice' : hasRange ? 'number' : 'text';
  const question = questionWithDefaults({ type: impliedType, ...entry });
  const { type, choices, min, max } = question;
  if (type === 'choice' && !entry.choices)
    report(path, 'A choice question needs "choices", such as [yes, no].');
  if (type !== 'choice' && entry.choices)
    report(
      [...path, 'choices'],
      `A ${type} question has no "choices". Remove them, or make its type choice.`,
    );
  if (type !== 'number' && hasRange)
    report(path, `A ${type} question has no "min" or "max". Remove them, or make its type number.`);
  if ((min ?? -Infinity) > (max ?? Infinity))
    report([...path, 'min'], `"min" is ${min}, above "max" at ${max}. Swap them.`);
  reportRepeats(choices, (index) => [...path, 'choices', index], 'choices', report);
  return question;
}

export function resolveQuestions(file: StudyFile, report: Report): Questions {
  const paths: Path[] = [];
  const form = (key: 'questions_before' | 'questions_after'): Question[] =>
    (file[key] ?? []).map((entry, index) => {
      paths.push([key, index, 'id']);
      return resolveQuestion(entry, [key, index], report);
    });
  const before = form('questions_before');
  const after = form('questions_after');
  reportRepeats(
    [...before, ...after].map(({ id }) => id),
    (index) => paths[index] ?? [],
    'questions',
    report,
  );

  const comprehension = (file.comprehension ?? []).map(
    ({ text, choices, answer }, index): ComprehensionQuestion => {
      if (!choices.includes(answer)) {
        report(
          ['comprehension', index, 'answer'],
          `"${answer}" is not among the choices. ${suggestion(answer, choices)}`,
        );
      }
      return { id: `check_${index + 1}`, text, choices, answer };
    },
  );
  return { comprehension, questions_before: before, questions_after: after };
}
