import { trafficOf } from '../../analysis/charts/traffic.ts';
import type { AnalysisOptions } from '../../analysis/measures/sample.ts';
import { summarise } from '../../analysis/measures/summarise.ts';
import { scoreEach } from '../../analysis/scoring/score.ts';
import { briefsOf } from '../../analysis/report/describe-strategies.ts';
import { analyseStrategies } from '../../analysis/strategies/analyse.ts';
import { sessionLogOf } from '../../core/session.ts';
import type { SessionKind, SessionLog } from '../../core/trial-log.ts';
import { countSessionsByKind, readSessions } from '../../db/session-reader.ts';
import { listVersions } from '../../db/studies.ts';
import type { Job } from './job.ts';
import { VERSION } from '../package-files.ts';
import { spaced } from './pacing.ts';

type Options = AnalysisOptions & { title: string };

const ANALYSES = {
  summary: (logs, options) => summarise(scoreEach(logs), options),
  traffic: (logs) => trafficOf(scoreEach(logs)),
  strategies(logs, options) {
    const { participants, ...group } = analyseStrategies(scoreEach(logs), options);
    return { ...group, participants: briefsOf(participants) };
  },
  async report(logs, options) {
    // Only a report needs a document to draw in, which takes a while to load.
    const { reportOf } = await import('../../analysis/report/report.ts');
    return reportOf([...logs], { ...options, version: VERSION });
  },
} satisfies Record<string, (logs: Iterable<SessionLog>, options: Options) => unknown>;

export type AnalysisName = keyof typeof ANALYSES;
export type AnalysisResult<Name extends AnalysisName> = Awaited<
  ReturnType<(typeof ANALYSES)[Name]>
>;

export const job: Job<{ study: string; kind: SessionKind; name: AnalysisName }, string> = {
  mode: 'read',
  async run({ db, progress }, { study, kind, name }) {
    const report = spaced(progress);
    const total = countSessionsByKind(db, study)[kind] ?? 0;

    function* logs(): Generator<SessionLog> {
      let done = 0;
      for (const stored of readSessions(db, study, [kind])) {
        report({ stage: 'Reading sessions', done: done++, total });
        yield sessionLogOf(stored);
      }
    }

    const options: Options = {
      title: listVersions(db, study).at(-1)?.study.title ?? study,
      // An analysis does not know how many sessions are coming.
      onProgress: (update) => report({ ...update, total: update.total ?? total }),
    };
    return JSON.stringify(await ANALYSES[name](logs(), options));
  },
};
