// A study's report: its summary, its problem spaces and its strategies, in one HTML file.
import { InputError } from '../../core/errors.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { trafficOf } from '../charts/traffic.ts';
import { summarise } from '../measures/summarise.ts';
import { scoreEach } from '../scoring/score.ts';
import { analyseStrategies } from '../strategies/analyse.ts';
import { problemSpaceSection } from './describe-problem-space.ts';
import { describeStrategies } from './describe-strategies.ts';
import { describeSummary } from './describe-summary.ts';
import { inAppendix, leftOutNote, type Description, type Section } from './description.ts';
import { bylineOf, htmlDocument, type ReportOptions } from './html.ts';

/** The profiles under one heading, and the six rules in the appendix. */
function strategySections({ headlines, sections }: Description): Section[] {
  const shown = sections.filter(({ detail }) => !detail);
  const exhibits = shown.slice(0, -1).flatMap((section) => section.exhibits);
  const rules = shown
    .slice(-1)
    .map((last) => ({ ...last, exhibits: last.exhibits.map(inAppendix) }));
  return [{ title: 'Strategies', headlines, exhibits }, ...rules];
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
    ...strategySections(describeStrategies(analyseStrategies(scoreEach(logs), options))),
  ];
  return htmlDocument(options.title, bylineOf(options), { ...performance, sections });
}
