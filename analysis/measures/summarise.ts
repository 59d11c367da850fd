// Every measure for every group of trials, with intervals and reliability.
import { groups, sort } from 'd3-array';
import { seededRandom } from '../../core/random.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';
import {
  bootstrapMeans,
  RESAMPLES,
  splitHalf,
  type Estimate,
  type SplitHalf,
} from '../statistics/resampling.ts';
import {
  GROUPING_NAMES,
  GROUPINGS,
  MEASURE_NAMES,
  MEASURES,
  type GroupingName,
  type Levels,
  type MeasureName,
} from './measures.ts';
import { forEachCounted, type AnalysisOptions, type Sample } from './sample.ts';

/** Each measure is the mean of the participants' own scores on the group's trials. */
export type GroupSummary = { participants: number; trials: number } & Record<MeasureName, Estimate>;

/** A group, with the levels that its trials share. */
export type GroupRow<Name extends GroupingName = never> = GroupSummary &
  Partial<Levels> &
  Pick<Levels, Name>;

type GroupTables = { [Name in GroupingName as `by_${Name}`]: GroupRow<Name>[] } & {
  /** Empty unless there are several conditions. */
  [Name in Exclude<GroupingName, 'condition'> as `by_${Name}_and_condition`]: GroupRow<
    Name | 'condition'
  >[];
};

export interface Reliability extends SplitHalf {
  measure: MeasureName;
}

export interface Summary extends Sample, GroupTables {
  seed: number;
  resamples: number;
  overall: GroupSummary;
  reliability: Reliability[];
}

export interface SummaryOptions extends AnalysisOptions {
  seed?: number;
}

/** The groupings that are also split by condition. */
export const WITHIN_CONDITION = GROUPING_NAMES.filter((name) => name !== 'condition');

/** All that is kept of a trial while a study is summarised. */
interface KeptTrial {
  participant: string;
  levels: Levels;
  kept: Record<MeasureName, unknown>;
}

function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key, index: number) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key, at) => [key, valueOf(key, at)])) as Record<Key, Value>;
}

function keepTrial(trial: ScoredTrial): KeptTrial {
  return {
    participant: trial.row.participant,
    levels: recordOf(GROUPING_NAMES, (name) => GROUPINGS[name].levelOf(trial.row)) as Levels,
    kept: recordOf(MEASURE_NAMES, (name) => MEASURES[name].scoring.keep(trial)),
  };
}

function scoreOn(trials: readonly KeptTrial[], measure: MeasureName): number | null {
  return MEASURES[measure].scoring.score(trials.map(({ kept }) => kept[measure]));
}

/** Sessions under one participant's ID are resampled together. */
function byParticipant(trials: readonly KeptTrial[]): KeptTrial[][] {
  return groups(trials, (trial) => trial.participant).map(([, own]) => own);
}

/** Every group starts from the seed, so its interval does not depend on the other groups. */
function summariseGroup(trials: readonly KeptTrial[], seed: number): GroupSummary {
  const participants = byParticipant(trials);
  const columns = MEASURE_NAMES.map((name) => participants.map((own) => scoreOn(own, name)));
  const estimates = bootstrapMeans(columns, seededRandom(seed));
  return {
    participants: participants.length,
    trials: trials.length,
    ...recordOf(MEASURE_NAMES, (_, index) => estimates[index] as Estimate),
  };
}

/** A row for each combination of levels that occurs. The first grouping changes slowest. */
function groupRows(
  trials: readonly KeptTrial[],
  [name, ...inner]: readonly GroupingName[],
  measure: (group: readonly KeptTrial[]) => GroupSummary,
): GroupRow[] {
  if (name === undefined) return [measure(trials)];
  const found = groups(trials, ({ levels }) => levels[name]);
  const ordered = GROUPINGS[name].numeric ? sort(found, ([level]) => level) : found;
  return ordered.flatMap(([level, group]) =>
    groupRows(group, inner, measure).map((row) => ({ [name]: level, ...row })),
  );
}

function reliabilityOf(
  measure: MeasureName,
  participants: readonly KeptTrial[][],
  seed: number,
): Reliability {
  const scores = participants.map((trials) => {
    // Each attempt at a problem is an item of its own.
    const attempts = new Map<string, number>();
    return trials.map((trial) => {
      const { problem } = trial.levels;
      const attempt = (attempts.get(problem) ?? 0) + 1;
      attempts.set(problem, attempt);
      return { item: `${problem} ${attempt}`, score: scoreOn([trial], measure) };
    });
  });
  return { measure, ...splitHalf(scores, seededRandom(seed)) };
}

/** Reads the sessions once, and keeps no move. */
export function summarise(
  sessions: Iterable<ScoredSession>,
  options: SummaryOptions = {},
): Summary {
  const { seed = 1, onProgress } = options;
  const trials: KeptTrial[] = [];
  const sample = forEachCounted(
    sessions,
    (session) => trials.push(...session.trials.map(keepTrial)),
    options,
  );

  const isSplit = new Set(trials.map(({ levels }) => levels.condition)).size > 1;
  // Every trial is resampled once overall, and once in each table.
  const passes = 1 + GROUPING_NAMES.length + (isSplit ? WITHIN_CONDITION.length : 0);
  let done = 0;
  const measure = (group: readonly KeptTrial[]): GroupSummary => {
    const summary = summariseGroup(group, seed);
    done += group.length;
    onProgress?.({ stage: 'Resampling participants', done, total: passes * trials.length });
    return summary;
  };
  const overall = measure(trials);
  const tables = Object.fromEntries([
    ...GROUPING_NAMES.map((name) => [`by_${name}`, groupRows(trials, [name], measure)]),
    ...WITHIN_CONDITION.map((name) => [
      `by_${name}_and_condition`,
      isSplit ? groupRows(trials, ['condition', name], measure) : [],
    ]),
  ]) as GroupTables;

  const participants = byParticipant(trials);
  const reliability = MEASURE_NAMES.filter((name) => !MEASURES[name].skipsReliability).map(
    (name, index, all) => {
      const row = reliabilityOf(name, participants, seed);
      onProgress?.({ stage: 'Splitting halves', done: index + 1, total: all.length });
      return row;
    },
  );
  return { ...sample, seed, resamples: RESAMPLES, overall, ...tables, reliability };
}
