// The groups of a summary, and each one's means with their intervals. The people are gone through
// once for all groupings, as reaching a large study's trials takes longer than any sum on them.
import { sort } from 'd3-array';
import { seededRandom } from '../../core/random.ts';
import { COMPARED_MEASURES, type ComparedMeasure } from '../../core/study/analysis-plan.ts';
import { RunningMean } from '../statistics/inference.ts';
import { bootstrapMeans, MAX_PEOPLE_RESAMPLED, type Estimate } from '../statistics/resampling.ts';
import { byLevel, inDesignOrder, type CommonLevels, type Factor, type Level } from './factors.ts';
import { orNull, scoresOn, type KeptTrial, type Scores } from './kept.ts';
import { MEASURE_NAMES, MEASURES, type MeasureName } from './measures.ts';

/** Each measure is the mean of the participants' own scores on the group's trials. */
export type GroupSummary = { participants: number; trials: number } & Record<MeasureName, Estimate>;

type GroupingName = keyof CommonLevels;

/** A group, with the levels that its trials share. That of a study's own factor is under its name. */
export type GroupRow<Name extends GroupingName = never> = GroupSummary &
  Partial<CommonLevels> &
  Pick<CommonLevels, Name>;

type CommonTables = { [Name in GroupingName as `by_${Name}`]: GroupRow<Name>[] } & {
  /** Empty unless there are several conditions. */
  [Name in Exclude<GroupingName, 'condition'> as `by_${Name}_and_condition`]: GroupRow<
    Name | 'condition'
  >[];
};

/** Every participant's own scores, in one condition at one level of a factor. */
export interface CellScores extends Record<ComparedMeasure, (number | null)[]> {
  factor: string;
  level: string | null;
  condition: string | null;
  participants: string[];
}

export interface GroupTables extends CommonTables {
  overall: GroupSummary;
  [table: `by_${string}`]: GroupRow[] | undefined;
  participant_scores: CellScores[];
}

interface Group {
  participants: string[];
  trials: number;
  /** One for each participant. */
  scores: Scores[];
  /** One for each of `MEASURE_NAMES`, on the scale on which it is averaged. */
  means: RunningMean[];
}

/** Everyone, or a condition: whole, and divided by each grouping. */
interface Population {
  whole: Group;
  parts: Map<string, Map<Level, Group>>;
}

const IS_LOG = MEASURE_NAMES.map((name) => MEASURES[name].log === true);

const scaled = (scores: Scores, at: number): number =>
  IS_LOG[at] ? Math.log(scores[at] as number) : (scores[at] as number);

const emptyGroup = (): Group => ({
  participants: [],
  trials: 0,
  scores: [],
  means: MEASURE_NAMES.map(() => new RunningMean()),
});

const emptyPopulation = (): Population => ({ whole: emptyGroup(), parts: new Map() });

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = map.get(key);
  if (!value) map.set(key, (value = make()));
  return value;
}

function join(group: Group, trials: readonly KeptTrial[]): void {
  const scores = scoresOn(trials);
  group.participants.push(trials[0]?.participant ?? '');
  group.trials += trials.length;
  group.scores.push(scores);
  for (let at = 0; at < scores.length; at++) group.means[at]?.add(scaled(scores, at));
}

function addPerson(
  populations: readonly Population[],
  groupings: readonly string[],
  trials: readonly KeptTrial[],
): void {
  for (const { whole } of populations) join(whole, trials);
  for (const grouping of groupings) {
    for (const { level, trials: own } of byLevel(trials, grouping)) {
      for (const { parts } of populations) {
        const groups = entryOf(parts, grouping, () => new Map<Level, Group>());
        join(entryOf(groups, level, emptyGroup), own);
      }
    }
  }
}

function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key, index: number) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key, at) => [key, valueOf(key, at)])) as Record<Key, Value>;
}

function unlogged({ value, low, high, n }: Estimate): Estimate {
  const exp = (log: number | null): number | null => (log === null ? null : Math.exp(log));
  return { value: exp(value), low: exp(low), high: exp(high), n };
}

/** Every group starts from the seed, so its interval does not depend on the other groups. */
function summariseGroup(
  { participants, trials, scores, means }: Group,
  seed: number,
): GroupSummary {
  const estimates =
    participants.length > MAX_PEOPLE_RESAMPLED
      ? means.map((mean) => mean.estimate())
      : bootstrapMeans(
          MEASURE_NAMES.map((_, at) => scores.map((own) => orNull(scaled(own, at)))),
          seededRandom(seed),
        );
  return {
    participants: participants.length,
    trials,
    ...recordOf(MEASURE_NAMES, (name, at) => {
      const estimate = estimates[at] as Estimate;
      return MEASURES[name].log ? unlogged(estimate) : estimate;
    }),
  };
}

function cellScores(factor: string, level: Level, condition: Level, group: Group): CellScores {
  return {
    factor,
    level: level as string | null,
    condition: condition as string | null,
    participants: group.participants,
    ...recordOf(COMPARED_MEASURES, (name) => {
      const at = MEASURE_NAMES.indexOf(name);
      return group.scores.map((own) => orNull(own[at]));
    }),
  };
}

/** `people` has each participant's trials. `onGrouping` is told of the progress. */
export function groupTables(
  people: readonly (readonly KeptTrial[])[],
  factors: readonly Factor[],
  seed: number,
  onGrouping: (done: number, total: number) => void,
): GroupTables {
  const compared = factors.map(({ name }) => name).filter((name) => name !== 'condition');
  const groupings = [...new Set(['problem', 'position', 'block', 'visit', ...compared])];
  const everyone = emptyPopulation();
  const byCondition = new Map<Level, Population>();
  for (const trials of people) {
    const own = byLevel(trials, 'condition');
    const populations = own.map(({ level }) => entryOf(byCondition, level, emptyPopulation));
    if (own.length === 1) {
      addPerson([everyone, ...populations], groupings, trials);
      continue;
    }
    addPerson([everyone], groupings, trials);
    own.forEach((part, at) => addPerson(populations.slice(at, at + 1), groupings, part.trials));
  }

  function inOrder<Value>(grouping: string, found = new Map<Level, Value>()): [Level, Value][] {
    const design = factors.find(({ name }) => name === grouping)?.levels;
    const levels =
      grouping === 'position' ? sort(found.keys()) : inDesignOrder(found.keys(), design);
    return levels.map((level) => [level, found.get(level) as Value]);
  }
  const summarised = (population: Population): Population & { summary: GroupSummary } => ({
    ...population,
    summary: summariseGroup(population.whole, seed),
  });
  const all = summarised(everyone);
  const conditions = inOrder('condition', byCondition).map(([condition, population]) => ({
    condition,
    ...(byCondition.size > 1 ? summarised(population) : all),
  }));

  const rowsOf = ({ parts, summary }: typeof all, name: string): GroupRow[] =>
    inOrder(name, parts.get(name)).map(([level, group], _, { length }) => ({
      [name]: level,
      ...(length > 1 ? summariseGroup(group, seed) : summary),
    }));
  const tables = groupings.flatMap((name, index) => {
    onGrouping(index + 1, groupings.length);
    const split = (conditions.length > 1 ? conditions : []).flatMap((one) =>
      rowsOf(one, name).map((row) => ({ condition: one.condition, ...row })),
    );
    return [
      [`by_${name}`, rowsOf(all, name)],
      [`by_${name}_and_condition`, split],
    ];
  });
  return {
    overall: all.summary,
    by_condition: conditions.map(({ condition, summary }) => ({ condition, ...summary })),
    ...Object.fromEntries(tables),
    participant_scores: [
      ...conditions.map(({ condition, whole }) =>
        cellScores('condition', condition, condition, whole),
      ),
      ...compared.flatMap((factor) =>
        conditions.flatMap(({ condition, parts }) =>
          inOrder(factor, parts.get(factor)).map(([level, group]) =>
            cellScores(factor, level, condition, group),
          ),
        ),
      ),
    ],
  } as GroupTables;
}
