// The analyses that the dashboard can ask of a study. Each result travels as JSON.
import type { SessionLog } from '../core/trial-log.ts';
import { trafficOf } from './charts/traffic.ts';
import { csvChunks } from './formats/csv.ts';
import type { AnalysisOptions } from './measures/sample.ts';
import { summarise } from './measures/summarise.ts';
import { analyseProfiles, fitStudy } from './profiles/analyse.ts';
import { PROFILE_TABLES } from './profiles/tables.ts';
import { briefsOf } from './report/describe-strategies.ts';
import { scoreEach } from './scoring/score.ts';
import { compareRules } from './strategies/analyse.ts';

/** A report names the study, and the version of Hanoi Lab that wrote it. */
type Options = AnalysisOptions & { title: string; version: string; participant?: string };

export const ANALYSES = {
  summary: (logs, options) => summarise(scoreEach(logs), options),
  profiles: (logs, options) => analyseProfiles(scoreEach(logs), options),
  'profile-fit': (logs, options) => fitStudy(scoreEach(logs), options).fit,
  async 'planned-moves'(logs, options) {
    const table = PROFILE_TABLES.moves(fitStudy(scoreEach(logs), options));
    let csv = '';
    for await (const chunk of csvChunks(table)) csv += chunk;
    return csv;
  },
  strategies(logs, options) {
    const { participants, ...group } = compareRules(scoreEach(logs), options);
    return { ...group, participants: briefsOf(participants) };
  },
  traffic: (logs) => trafficOf(scoreEach(logs)),
  async report(logs, options) {
    // Only a report needs a document to draw in, which takes a while to load.
    if (options.participant !== undefined) {
      const { personReportOf } = await import('./report/person-report.ts');
      return personReportOf([...logs], options.participant, options);
    }
    const { reportOf } = await import('./report/report.ts');
    return reportOf([...logs], options);
  },
} satisfies Record<string, (logs: Iterable<SessionLog>, options: Options) => unknown>;

export type AnalysisName = keyof typeof ANALYSES;
export const ANALYSIS_NAMES = Object.keys(ANALYSES) as AnalysisName[];

export type AnalysisResult<Name extends AnalysisName> = Awaited<
  ReturnType<(typeof ANALYSES)[Name]>
>;
