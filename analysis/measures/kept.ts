// What a summary keeps of each session, so that a large study fits in memory, and a summary can be
// brought up to date without reading every session again.
import type { ScoredSession } from '../scoring/score.ts';
import { levelsOf, type Labelled } from './factors.ts';
import { MEASURE_NAMES, MEASURES, type MeasureName } from './measures.ts';
import { admit, type Arrival } from './sample.ts';
import { keepScales, type KeptScale } from './scales.ts';

/** One for each of `MEASURE_NAMES`, and NaN where there is none. */
export type Scores = readonly number[];

export interface KeptTrial extends Labelled {
  /** What each measure keeps. */
  kept: unknown[];
  /** On this trial alone. */
  scores: Scores;
  /** On sets of trials that begin with this one. The same sets come up in table after table. */
  scored: { trials: readonly KeptTrial[]; scores: Scores }[];
}

/** Plain data that does not depend on any other session. */
export interface KeptSession {
  arrival: Arrival;
  trials: KeptTrial[];
  scales?: KeptScale[];
}

const SCORINGS = MEASURE_NAMES.map((name) => MEASURES[name].scoring);

function scoresFrom(kept: readonly unknown[][]): Scores {
  return SCORINGS.map((scoring, at) => scoring.score(kept.map((values) => values[at])) ?? NaN);
}

/** One participant's scores on these trials. */
export function scoresOn(trials: readonly KeptTrial[]): Scores {
  const [first] = trials;
  if (!first || trials.length === 1) return first?.scores ?? [];
  const known = first.scored.find(
    (one) =>
      one.trials.length === trials.length && one.trials.every((own, at) => own === trials[at]),
  );
  if (known) return known.scores;
  const scores = scoresFrom(trials.map(({ kept }) => kept));
  first.scored.push({ trials, scores });
  return scores;
}

export const orNull = (score = NaN): number | null => (Number.isNaN(score) ? null : score);

export function scorerOf(measure: MeasureName): (trials: readonly KeptTrial[]) => number | null {
  const index = MEASURE_NAMES.indexOf(measure);
  return (trials) => orNull(scoresOn(trials)[index]);
}

export function keepSession(session: ScoredSession): KeptSession {
  const { arrival, counted } = admit(session);
  const trials = counted.map((trial): KeptTrial => {
    const kept = SCORINGS.map((scoring) => scoring.keep(trial));
    const levels = levelsOf(session, trial);
    return {
      participant: session.participant,
      levels,
      kept,
      scores: scoresFrom([kept]),
      scored: [],
    };
  });
  return { arrival, trials, ...(session.answers && { scales: keepScales(session.answers) }) };
}
