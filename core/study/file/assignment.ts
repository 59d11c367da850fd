// Checks that `assign_by` can put everyone in a condition.
import { PREVIEW_PARAM, REENTRY_PARAM } from '../../recruiters/link.ts';
import type { RecruiterSettings } from '../../recruiters/recruiters.ts';
import type { Report } from './mistakes.ts';
import type { StudyFile } from './schema.ts';

export function checkAssignment(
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
  conditions.forEach(({ weight }, index) => {
    if (weight === undefined) return;
    report(
      ['conditions', index, 'weight'],
      'With "assign_by", groups are not balanced, so a weight does nothing. Remove it.',
    );
  });
}
