// Deleting for good: first the rows, then the results made from them, then their traces in the file.
import type { JobReply } from '../core/api/jobs.ts';
import { Refusal } from '../core/api/errors.ts';
import { deleteSession } from '../db/deletion.ts';
import { requireStoredSession } from '../db/session-reader.ts';
import { requireStudy, setStudyStatus } from '../db/studies.ts';
import type { Deletion } from './jobs/delete.ts';
import type { Lab } from './lab.ts';

async function removeTraces({ tracker, scrub }: Lab): Promise<void> {
  tracker.clearCache();
  await scrub();
}

export async function removeSession(lab: Lab, code: string): Promise<void> {
  await lab.write(() => deleteSession(lab.db, requireStoredSession(lab.db, code).id));
  await removeTraces(lab);
}

function startDeletion(lab: Lab, deletion: Deletion): JobReply {
  return lab.tracker.start(async (options) => {
    const result = await lab.jobs.run('deleteMany', deletion, options);
    await removeTraces(lab);
    return result;
  });
}

export function removeSimulation(lab: Lab, study: string): JobReply {
  requireStudy(lab.db, study);
  return startDeletion(lab, { study, what: 'simulation' });
}

/** `confirm` must repeat the id. The study closes first, so that nobody joins it meanwhile. */
export async function removeStudy(lab: Lab, study: string, confirm: string): Promise<JobReply> {
  requireStudy(lab.db, study);
  if (confirm !== study)
    throw new Refusal('invalid_request', `Nothing was deleted. Confirm with the id "${study}".`);
  await lab.write(() => setStudyStatus(lab.db, study, 'closed'));
  return startDeletion(lab, { study, what: 'study' });
}
