// One person's report, as an HTML file that prints on one page.
import { group } from 'd3-array';
import { InputError } from '../../core/errors.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { admit } from '../measures/sample.ts';
import { fitStudy, profileOf } from '../profiles/analyse.ts';
import { studyTrialsOf } from '../profiles/moves.ts';
import { scoreEach, scoreSession } from '../scoring/score.ts';
import { listed } from '../wording.ts';
import { describePerson, scoresOf, type Other } from './describe-person.ts';
import { describeProfile } from './describe-profiles.ts';
import { bylineOf, htmlDocument, type ReportOptions } from './html.ts';

const IDS_SUGGESTED = 3;

function othersOf(people: Iterable<SessionLog[]>): Other[] {
  return Array.from(people).flatMap((logs) => {
    const trials = logs.flatMap((log) => admit(scoreSession(log)).counted);
    return trials[0] ? { condition: trials[0].row.condition, scores: scoresOf(trials) } : [];
  });
}

/** `logs` are the whole study's, as the person is shown among the others. */
export function personReportOf(
  logs: readonly SessionLog[],
  participant: string,
  options: ReportOptions,
): string {
  const people = group(logs, (log) => log.participant);
  const own = people.get(participant)?.map(scoreSession);
  if (!own) {
    const some = [...people.keys()].slice(0, IDS_SUGGESTED);
    const known = some.length > 0 ? ` The IDs include ${listed(some)}.` : '';
    throw new InputError(`There is no participant "${participant}".${known}`);
  }
  const tests = own.flatMap((session) =>
    studyTrialsOf({ ...session, trials: session.trials.filter(({ row }) => !row.practice) }),
  );
  if (tests.length === 0) throw new InputError(`${participant} has no test trial to report on.`);

  people.delete(participant);
  const { fit } = fitStudy(scoreEach(logs), options);
  const profile = describeProfile(profileOf(tests, fit), fit);
  const condition = own[0]?.condition;
  const study = condition ? `${options.title}, condition ${condition}` : options.title;
  return htmlDocument(
    `Participant ${participant}`,
    `${study}. ${bylineOf(options)}`,
    describePerson(own, othersOf(people.values()), profile),
  );
}
