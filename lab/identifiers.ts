// Removing a finished study's recruiter IDs for good, and keeping its data.
import { Refusal } from '../core/api/errors.ts';
import type { JobReply } from '../core/api/jobs.ts';
import { countStages } from '../db/progress.ts';
import { requireStudy } from '../db/studies.ts';
import { checkConfirmation, startDeletion } from './deletion.ts';
import type { Lab } from './lab.ts';
import { scopeOf } from './progress.ts';

/** Whoever still plays needs their ID to be paid, and in an open study an ID could play again. */
export function removeRecruiterIds(lab: Lab, study: string, confirm: string): JobReply {
  const { status } = requireStudy(lab.db, study);
  checkConfirmation(study, confirm);
  if (status !== 'closed')
    throw new Refusal('invalid_request', 'Nothing was removed. Close the study first.');
  if (countStages(lab.db, scopeOf(lab, study, 'real')).some(({ stage }) => stage === 'playing')) {
    throw new Refusal(
      'invalid_request',
      'Nothing was removed, as someone is still playing. Try again when they have finished.',
    );
  }
  return startDeletion(lab, study, (options) => lab.jobs.run('removeIds', study, options));
}
