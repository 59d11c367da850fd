// A summary whose contrasts include the profile's measures. They need a fit, which the others do not.
import { admit } from '../measures/sample.ts';
import { summarise, type Summary, type SummaryOptions } from '../measures/summarise.ts';
import type { ScoredSession } from '../scoring/score.ts';
import { compareProfiles, fitTrials } from './analyse.ts';
import { movesIn, studyTrialsOf, type StudyTrial } from './moves.ts';

export interface ProfiledSummary extends Summary {
  /** False if the study had more than `mostMoves`, and then it is a plain summary. */
  profiles_compared: boolean;
}

export function summariseWithProfiles(
  sessions: Iterable<ScoredSession>,
  { mostMoves = Infinity, ...options }: SummaryOptions & { mostMoves?: number } = {},
): ProfiledSummary {
  const trials: StudyTrial[] = [];
  let moves = 0;
  function* noted(): Generator<ScoredSession> {
    for (const session of sessions) {
      const own =
        moves > mostMoves ? [] : studyTrialsOf({ ...session, trials: admit(session).counted });
      moves += movesIn(own);
      trials.push(...own);
      yield session;
    }
  }
  const summary = summarise(noted(), options);
  const profiles_compared = moves <= mostMoves;
  if (!profiles_compared || summary.factors.length === 0) return { ...summary, profiles_compared };

  const more = compareProfiles(fitTrials(trials, summary, options), summary.factors);
  return {
    ...summary,
    profiles_compared,
    contrasts: [...summary.contrasts, ...more.contrasts],
    interactions: [...summary.interactions, ...more.interactions],
    omnibus_tests: [...summary.omnibus_tests, ...more.omnibus_tests],
  };
}
