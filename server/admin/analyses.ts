import { holdingsOf } from '../../db/admin/progress.ts';
import { z } from 'zod';
import { requireStudy } from '../../db/studies.ts';
import { route, type Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { kindQuery, STUDY_PATH } from './cohort.ts';
import type { JobBoard } from './job-board.ts';
import type { AnalysisName } from '../../lab/jobs/analyse-job.ts';

const ANALYSIS_NAMES = ['summary', 'strategies', 'traffic', 'report'] satisfies AnalysisName[];

export function analysisRoute(lab: Lab, board: JobBoard): Route {
  return route({
    method: 'post',
    path: `${STUDY_PATH}/analyses`,
    summary: "Start an analysis of a study's sessions, or join the same one if it is under way.",
    access: 'researcher',
    query: kindQuery.extend({ name: z.enum(ANALYSIS_NAMES) }),
    returns: 'A job. Its result is the analysis; that of `report` is the HTML, as a JSON string.',
    errors: ['not_found', 'rate_limited'],
    handle({ param, query: { kind, name } }) {
      const { id: study, version } = requireStudy(lab.db, param('study'));
      const topic = {
        name: `${study} ${kind} ${name}`,
        revision: `${version} ${holdingsOf(lab.db, study)[kind].revision}`,
      };
      return board.start(
        (options) => lab.jobs.run('analyse', { study, kind, name }, options),
        topic,
      );
    },
  });
}
