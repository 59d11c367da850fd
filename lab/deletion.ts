// Deleting for good: first the rows, then the results made from them, then their traces in the file.
import type { JobReply } from '../core/api/jobs.ts';
import { Refusal } from '../core/api/errors.ts';
import type { Session } from '../core/session.ts';
import { deleteSession, logDeletions } from '../db/deletion.ts';
import { requireSession, visitsOf } from '../db/sessions.ts';
import { requireStudy, setStudyStatus } from '../db/studies.ts';
import type { RunOptions } from './jobs/runner.ts';
import type { Lab } from './lab.ts';
import type { UploadName } from './uploads.ts';

export async function removeTraces({ tracker, jobs, scrubber }: Lab): Promise<void> {
  tracker.clearCache();
  jobs.forget();
  await scrubber.request();
}

/** Runs `remove` in a write, once the log of each of the person's visits is small enough for that to be quick. */
export async function removeForGood(lab: Lab, session: Session, remove: () => void): Promise<void> {
  for (const visit of visitsOf(lab.db, session))
    for (const deletePart of logDeletions(lab.db, visit)) await lab.write(deletePart);
  await lab.write(remove);
  await removeTraces(lab);
}

/** The person's other visits go with it. */
export function removeSession(lab: Lab, code: string): Promise<void> {
  const session = requireSession(lab.db, code);
  return removeForGood(lab, session, () => {
    for (const visit of visitsOf(lab.db, session)) deleteSession(lab.db, visit);
  });
}

export function startDeletion(
  lab: Lab,
  study: string,
  job: (options: RunOptions) => Promise<string>,
): JobReply {
  return lab.tracker.start(study, async (options) => {
    const result = await job(options);
    await removeTraces(lab);
    return result;
  });
}

export function removeSimulation(lab: Lab, study: string): JobReply {
  requireStudy(lab.db, study);
  return startDeletion(lab, study, (options) =>
    lab.jobs.run('deleteMany', { study, what: 'simulation' }, options),
  );
}

export function removeUpload(lab: Lab, name: UploadName): JobReply {
  requireStudy(lab.db, name.study);
  return startDeletion(lab, name.study, (options) => lab.jobs.run('undoUpload', name, options));
}

export function checkConfirmation(study: string, confirm: string): void {
  if (confirm !== study)
    throw new Refusal('invalid_request', `Nothing was deleted. Confirm with the id "${study}".`);
}

/** The study closes first, so that nobody joins it meanwhile. */
export async function removeStudy(lab: Lab, study: string, confirm: string): Promise<JobReply> {
  requireStudy(lab.db, study);
  checkConfirmation(study, confirm);
  await lab.write(() => setStudyStatus(lab.db, study, 'closed'));
  return startDeletion(lab, study, (options) =>
    lab.jobs.run('deleteMany', { study, what: 'study' }, options),
  );
}
