import { ANALYSES, type AnalysisName } from '../../analysis/analyses.ts';
import { sessionLogOf } from '../../core/session.ts';
import type { SessionKind, SessionLog } from '../../core/trial-log.ts';
import { countSessionsByKind, readSessions } from '../../db/session-reader.ts';
import { titleOf } from '../../db/studies.ts';
import { VERSION } from '../package-files.ts';
import type { Job } from './jobs.ts';

export interface AnalysisRequest {
  study: string;
  kind: SessionKind;
  name: AnalysisName;
  /** Makes the report that of one person. */
  participant?: string;
}

export const analyseJob: Job<AnalysisRequest, string> = {
  mode: 'read',
  async run({ db, progress }, { study, kind, name, participant }) {
    const total = countSessionsByKind(db, study)[kind] ?? 0;

    function* logs(): Generator<SessionLog> {
      let done = 0;
      for (const stored of readSessions(db, study, [kind])) {
        progress({ stage: 'Reading sessions', done: done++, total });
        yield sessionLogOf(stored);
      }
    }

    const result = await ANALYSES[name](logs(), {
      title: titleOf(db, study),
      version: VERSION,
      participant,
      // An analysis does not know how many sessions are coming.
      onProgress: (update) => progress({ ...update, total: update.total ?? total }),
    });
    return JSON.stringify(result);
  },
};
