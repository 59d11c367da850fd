// Every measure for every group of trials, with intervals, contrasts and reliability.
import { sort } from 'd3-array';
import { seededRandom } from '../../core/random.ts';
import { COMPARED_MEASURES, type ComparedMeasure } from '../../core/study/analysis-plan.ts';
import type { ScoredSession } from '../scoring/score.ts';
import { meanWithInterval } from '../statistics/inference.ts';
import {
  bootstrapMeans,
  MAX_PEOPLE_RESAMPLED,
  MAX_PEOPLE_SPLIT,
  RESAMPLES,
  splitHalf,
  type Estimate,
  type SplitHalf,
} from '../statistics/resampling.ts';
import { compare, type Comparisons } from './contrasts.ts';
import {
  byParticipant,
  factorsOf,
  inDesignOrder,
  numbered,
  splitBy,
  type CommonLevels,
  type Factor,
  type Level,
  type People,
} from './factors.ts';
import { keepSession, scoresOn, type KeptSession, type KeptTrial, type Scores } from './kept.ts';
import { MEASURE_NAMES, MEASURES, measuresInUse, type MeasureName } from './measures.ts';
import { retestsOf, type Retest } from './retest.ts';
import { sampleOf, type AnalysisOptions, type Sample } from './sample.ts';
import { summariseScales, type ScaleSummary } from './scales.ts';

/** Each measure is the mean of the participants' own scores on the group's trials. */
export type GroupSummary = { participants: number; trials: number } & Record<MeasureName, Estimate>;

type GroupingName = keyof CommonLevels;

/** A group, with the levels that its trials share. That of a study's own factor is under its name. */
export type GroupRow<Name extends GroupingName = never> = GroupSummary &
  Partial<CommonLevels> &
  Pick<CommonLevels, Name>;

type GroupTables = { [Name in GroupingName as `by_${Name}`]: GroupRow<Name>[] } & {
  /** Empty unless there are several conditions. */
  [Name in Exclude<GroupingName, 'condition'> as `by_${Name}_and_condition`]: GroupRow<
    Name | 'condition'
  >[];
};

export interface Reliability extends SplitHalf {
  measure: MeasureName;
}

/** Every participant's own scores, in one condition at one level of a factor. */
export interface CellScores extends Record<ComparedMeasure, (number | null)[]> {
  factor: string;
  level: string | null;
  condition: string | null;
  participants: string[];
}

export interface Summary extends Sample, GroupTables, Comparisons {
  seed: number;
  resamples: number;
  /** Those with more than one level. A study's own add `by_NAME` and `by_NAME_and_condition`. */
  factors: Factor[];
  overall: GroupSummary;
  [table: `by_${string}`]: GroupRow[] | undefined;
  participant_scores: CellScores[];
  reliability: Reliability[];
  /** Empty without several visits. */
  retest: Retest[];
  scales: ScaleSummary[];
}

export interface SummaryOptions extends AnalysisOptions {
  seed?: number;
}

function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key, index: number) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key, at) => [key, valueOf(key, at)])) as Record<Key, Value>;
}

const orNull = (score = NaN): number | null => (Number.isNaN(score) ? null : score);

function scorerOf(measure: MeasureName): (trials: readonly KeptTrial[]) => number | null {
  const index = MEASURE_NAMES.indexOf(measure);
  return (trials) => orNull(scoresOn(trials)[index]);
}

/** A column for each measure, on the scale on which it is averaged. NaN is a missing score. */
function columnsOf(rows: readonly Scores[]): Float64Array[] {
  const { length } = rows;
  const table = new Float64Array(length * MEASURE_NAMES.length);
  rows.forEach((scores, who) => {
    for (let at = 0; at < scores.length; at++) table[at * length + who] = scores[at] ?? NaN;
  });
  return MEASURE_NAMES.map((name, at) => {
    const column = table.subarray(at * length, (at + 1) * length);
    return MEASURES[name].log ? column.map(Math.log) : column;
  });
}

function unscaled(measure: MeasureName, estimate: Estimate): Estimate {
  if (!MEASURES[measure].log) return estimate;
  const [value = null, low = null, high = null] = [estimate.value, estimate.low, estimate.high].map(
    (log) => (log === null ? null : Math.exp(log)),
  );
  return { value, low, high, n: estimate.n };
}

/** Every group starts from the seed, so its interval does not depend on the other groups. */
function summariseGroup(group: People<KeptTrial>, seed: number): GroupSummary {
  const people = group.map(({ trials }) => trials);
  const columns = columnsOf(people.map(scoresOn));
  const estimates =
    people.length > MAX_PEOPLE_RESAMPLED
      ? columns.map(meanWithInterval)
      : bootstrapMeans(
          columns.map((column) => Array.from(column, orNull)),
          seededRandom(seed),
        );
  return {
    participants: people.length,
    trials: people.reduce((sum, { length }) => sum + length, 0),
    ...recordOf(MEASURE_NAMES, (name, index) => unscaled(name, estimates[index] as Estimate)),
  };
}

/** Splits a group by a grouping, with the levels in the order that they are shown in. */
type Splitter = (group: People<KeptTrial>, grouping: string) => [Level, People<KeptTrial>][];

function splitterOf(factors: readonly Factor[]): Splitter {
  return (group, grouping) => {
    const found = splitBy(group, grouping);
    const design = factors.find(({ name }) => name === grouping)?.levels;
    const levels =
      grouping === 'position' ? sort(found.keys()) : inDesignOrder(found.keys(), design);
    // An undivided group stays the same object, so that it is not summarised again.
    return levels.map((level) => [level, found.size > 1 ? (found.get(level) ?? group) : group]);
  };
}

function groupTables(
  everyone: People<KeptTrial>,
  factors: readonly Factor[],
  { seed = 1, onProgress }: SummaryOptions,
): GroupTables & Pick<Summary, 'overall' | `by_${string}`> {
  const split = splitterOf(factors);
  const known = new WeakMap<People<KeptTrial>, GroupSummary>();
  const summaryOf = (group: People<KeptTrial>): GroupSummary => {
    const summary = known.get(group) ?? summariseGroup(group, seed);
    known.set(group, summary);
    return summary;
  };
  const rowsOf = (group: People<KeptTrial>, name: string): GroupRow[] =>
    split(group, name).map(([level, part]) => ({ [name]: level, ...summaryOf(part) }));

  const conditions = split(everyone, 'condition');
  const names = new Set(['problem', 'position', 'block', 'visit', ...factors.map((f) => f.name)]);
  names.delete('condition');
  const tables = [...names].flatMap((name, index) => {
    const byCondition = (conditions.length > 1 ? conditions : []).flatMap(([condition, group]) =>
      rowsOf(group, name).map((row) => ({ condition, ...row })),
    );
    const pooled = rowsOf(everyone, name);
    onProgress?.({ stage: 'Resampling participants', done: index + 1, total: names.size });
    return [
      [`by_${name}`, pooled],
      [`by_${name}_and_condition`, byCondition],
    ];
  });
  return {
    overall: summaryOf(everyone),
    by_condition: conditions.map(([condition, group]) => ({ condition, ...summaryOf(group) })),
    ...Object.fromEntries(tables),
  } as ReturnType<typeof groupTables>;
}

/** For each condition, and for each level of every other factor within it. */
function participantScores(everyone: People<KeptTrial>, factors: readonly Factor[]): CellScores[] {
  const split = splitterOf(factors);
  const conditions = split(everyone, 'condition');
  return [...new Set(['condition', ...factors.map(({ name }) => name)])].flatMap((factor) =>
    conditions.flatMap(([condition, group]) =>
      split(group, factor).map(([level, cell]) => {
        const people = cell.map(({ trials }) => trials);
        return {
          factor,
          level: level as string | null,
          condition: condition as string | null,
          participants: people.map(([trial]) => trial?.participant ?? ''),
          ...recordOf(COMPARED_MEASURES, (name) => people.map(scorerOf(name))),
        };
      }),
    ),
  );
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
  const columns = people.map((trials) => columnsOf(trials.map(({ scores }) => scores)));
  return MEASURE_NAMES.flatMap((measure, index) => {
    if (MEASURES[measure].skipsReliability) return [];
    const scores = items.map((own, who) =>
      own.map((item, at) => ({ item, score: orNull(columns[who]?.[index]?.[at]) })),
    );
    return { measure, ...splitHalf(scores, seededRandom(seed)) };
  });
}

export function summariseKept(
  sessions: readonly KeptSession[],
  options: SummaryOptions = {},
): Summary {
  const { seed = 1 } = options;
  const sample = sampleOf(sessions.map(({ arrival }) => arrival));
  const trials = sessions.flatMap((session) => session.trials);
  const people = byParticipant(trials);
  const everyone = numbered(people);
  const factors = factorsOf(trials, sample.analysis_plan);
  const tables = groupTables(everyone, factors, options);
  const inUse = measuresInUse(COMPARED_MEASURES, tables.overall);
  const primary = sample.analysis_plan?.primary_outcome;
  const compared = COMPARED_MEASURES.filter((name) => name === primary || inUse.includes(name)).map(
    (measure) => ({
      measure,
      log: MEASURES[measure].log,
      score: scorerOf(measure),
    }),
  );
  return {
    ...sample,
    seed,
    resamples: RESAMPLES,
    factors,
    ...tables,
    ...compare(people, factors, compared),
    reliability: reliabilities(people, seed),
    retest: retestsOf(people, factors, compared),
    scales: summariseScales(
      sessions,
      factors,
      compared.filter(
        ({ measure }) =>
          MEASURES[measure].main || measure === sample.analysis_plan?.primary_outcome,
      ),
    ),
    participant_scores: participantScores(everyone, factors),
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
