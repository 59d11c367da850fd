// A study's report: its summary, its problem spaces and its strategies, in one HTML file.
import { InputError } from '../../core/errors.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { trafficOf } from '../charts/traffic.ts';
import type { AnalysisOptions } from '../measures/sample.ts';
import { summarise } from '../measures/summarise.ts';
import { scoreEach } from '../scoring/score.ts';
import { analyseStrategies } from '../strategies/analyse.ts';
import { problemSpaceSection } from './describe-problem-space.ts';
import { describeStrategies } from './describe-strategies.ts';
import { describeSummary } from './describe-summary.ts';
import { leftOutNote, type Description, type Section } from './description.ts';
import { htmlDocument } from './html.ts';

interface ReportOptions extends AnalysisOptions {
  title: string;
  /** Of Hanoi Lab. */
  version: string;
}

const TODAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long' });

/** A whole result under one heading. */
function asSection(title: string, { headlines, sections }: Description): Section {
  const exhibits = sections.flatMap((section) => (section.detail ? [] : section.exhibits));
  return { title, headlines, exhibits };
}

export function reportOf(logs: readonly SessionLog[], options: ReportOptions): string {
  const summary = summarise(scoreEach(logs), options);
  if (summary.overall.trials === 0) {
    throw new InputError(
      `There is no test trial to report on. ${leftOutNote(summary.left_out)}`.trim(),
    );
  }
  const performance = describeSummary(summary);
  const sections = [
    ...performance.sections,
    problemSpaceSection(trafficOf(scoreEach(logs))),
    asSection('Strategies', describeStrategies(analyseStrategies(scoreEach(logs), options))),
  ];
  const byline = `Made by Hanoi Lab ${options.version} on ${TODAY.format()}.`;
  return htmlDocument(options.title, byline, { ...performance, sections });
}
