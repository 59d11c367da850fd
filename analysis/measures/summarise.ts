// Every measure for every group of trials, with intervals, contrasts and reliability.
import { seededRandom } from '../../core/random.ts';
import { COMPARED_MEASURES } from '../../core/study/analysis-plan.ts';
import type { ScoredSession } from '../scoring/score.ts';
import {
  MAX_PEOPLE_SPLIT,
  RESAMPLES,
  splitHalf,
  type SplitHalf,
} from '../statistics/resampling.ts';
import { compare, type Comparisons } from './contrasts.ts';
import { byParticipant, factorsOf, type Factor } from './factors.ts';
import { groupTables, type GroupTables } from './groups.ts';
import { keepSession, orNull, scorerOf, type KeptSession, type KeptTrial } from './kept.ts';
import { MEASURE_NAMES, MEASURES, measuresInUse, type MeasureName } from './measures.ts';
import { retestsOf, type Retest } from './retest.ts';
import { sampleOf, type AnalysisOptions, type Sample } from './sample.ts';
import { summariseScales, type ScaleSummary } from './scales.ts';

export interface Reliability extends SplitHalf {
  measure: MeasureName;
}

export interface Summary extends Sample, GroupTables, Comparisons {
  seed: number;
  resamples: number;
  /** Those with more than one level. A study's own add `by_NAME` and `by_NAME_and_condition`. */
  factors: Factor[];
  reliability: Reliability[];
  /** Empty without several visits. */
  retest: Retest[];
  scales: ScaleSummary[];
}

export interface SummaryOptions extends AnalysisOptions {
  seed?: number;
}

/** Each attempt at a problem is an item of its own. */
function itemsOf(trials: readonly KeptTrial[]): string[] {
  const attempts = new Map<string, number>();
  return trials.map(({ levels: { problem } }) => {
    const attempt = (attempts.get(problem) ?? 0) + 1;
    attempts.set(problem, attempt);
    return `${problem} ${attempt}`;
  });
}

function reliabilities(everyone: readonly KeptTrial[][], seed: number): Reliability[] {
  const step = Math.max(1, everyone.length / MAX_PEOPLE_SPLIT);
  const people = Array.from(
    { length: Math.min(everyone.length, MAX_PEOPLE_SPLIT) },
    (_, index) => everyone[Math.floor(index * step)] ?? [],
  );
  const items = people.map(itemsOf);
  return MEASURE_NAMES.flatMap((measure, index) => {
    const { skipsReliability, log } = MEASURES[measure];
    if (skipsReliability) return [];
    const scores = people.map((trials, who) =>
      trials.map(({ scores: { [index]: score = NaN } }, at) => ({
        item: items[who]?.[at] ?? '',
        score: orNull(log ? Math.log(score) : score),
      })),
    );
    return { measure, ...splitHalf(scores, seededRandom(seed)) };
  });
}

export function summariseKept(
  sessions: readonly KeptSession[],
  { seed = 1, onProgress }: SummaryOptions = {},
): Summary {
  const sample = sampleOf(sessions.map(({ arrival }) => arrival));
  const trials = sessions.flatMap((session) => session.trials);
  const people = byParticipant(trials);
  const factors = factorsOf(trials, sample.analysis_plan);
  const { participant_scores, ...tables } = groupTables(people, factors, seed, (done, total) =>
    onProgress?.({ stage: 'Resampling participants', done, total }),
  );
  const inUse = measuresInUse(COMPARED_MEASURES, tables.overall);
  const primary = sample.analysis_plan?.primary_outcome;
  const compared = COMPARED_MEASURES.filter((name) => name === primary || inUse.includes(name)).map(
    (measure) => ({ measure, log: MEASURES[measure].log, score: scorerOf(measure) }),
  );
  const main = compared.filter(({ measure }) => MEASURES[measure].main || measure === primary);
  return {
    ...sample,
    seed,
    resamples: RESAMPLES,
    factors,
    ...tables,
    ...compare(people, factors, compared),
    reliability: reliabilities(people, seed),
    retest: retestsOf(people, factors, compared),
    scales: summariseScales(sessions, factors, main),
    participant_scores,
  };
}

/** Reads the sessions once, and keeps no move. */
export function summarise(
  sessions: Iterable<ScoredSession>,
  options: SummaryOptions = {},
): Summary {
  const kept: KeptSession[] = [];
  for (const session of sessions) {
    kept.push(keepSession(session));
    options.onProgress?.({ stage: 'Reading sessions', done: kept.length, total: null });
  }
  return summariseKept(kept, options);
}
