// Work on all of a study's sessions at once. Each function starts a job.
import type { JobReply } from '../core/api/jobs.ts';
import { Refusal } from '../core/api/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { countSessions } from '../db/progress.ts';
import { findStudy, requireStudy } from '../db/studies.ts';
import type { ExportRequest } from './export/export.ts';
import type { LogUpload } from './jobs/add-sessions.ts';
import type { AnalysisRequest } from './jobs/analyse.ts';
import type { RunOptions } from './jobs/runner.ts';
import type { Lab } from './lab.ts';

/** The same analysis of the same data is run only once. */
export function startAnalysis({ db, jobs, tracker }: Lab, request: AnalysisRequest): JobReply {
  const { study, kind, name, participant } = request;
  const { version } = requireStudy(db, study);
  const work = (options: RunOptions): Promise<string> =>
    name === 'summary'
      ? jobs.run('summarise', request, { ...options, stay: true })
      : jobs.run('analyse', request, options);
  return tracker.start(study, work, {
    name: JSON.stringify([study, kind, name, participant]),
    revision: `${version} ${countSessions(db, study)[kind].revision}`,
  });
}

export function startSimulation({ db, design, jobs, tracker }: Lab, id: string): JobReply {
  const study = design(requireStudy(db, id));
  return tracker.start(id, (options) => jobs.run('simulate', study, options));
}

/** `receive` is called only if the study can take logs, so that a refusal comes before the upload. */
export async function startUpload(
  { db, jobs, tracker }: Lab,
  study: string,
  receive: () => Promise<Omit<LogUpload, 'study'>>,
): Promise<JobReply> {
  if (findStudy(db, study)?.version) {
    throw new Refusal(
      'id_taken',
      `"${study}" is a study with its own participants. Choose another name.`,
    );
  }
  const upload = { study, ...(await receive()) };
  return tracker.start(study, (options) => jobs.run('upload', upload, options));
}

/** Settles once `options.onOutput` has had the whole file. */
export function runExport(
  { jobs }: Lab,
  request: ExportRequest,
  options: RunOptions,
): Promise<void> {
  if (jobs.countRunning('export') >= LIMITS.exportsAtOnce) {
    throw new Refusal(
      'rate_limited',
      `${LIMITS.exportsAtOnce} downloads are under way, which is the limit. Try again when one is done.`,
    );
  }
  return jobs.run('export', request, options);
}
