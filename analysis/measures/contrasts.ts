// Did the levels of a factor differ, where, and by how much? The participant is the unit: each is
// scored once in every cell of the design that they played, and the tests are on those scores.
import { cross, range } from 'd3-array';
import { meanOf, total } from '../statistics/descriptive.ts';
import {
  fTest,
  holm,
  kronecker,
  tTest,
  type FTest,
  type Matrix,
  type NotComputed,
  type TTest,
} from '../statistics/inference.ts';
import { type Factor, type Labelled } from './factors.ts';

/** With more levels than this, each is compared with the first only. */
export const MAX_LEVELS_FOR_ALL_PAIRS = 6;
/** An omnibus test or an interaction with more degrees of freedom is not attempted. */
export const MAX_OMNIBUS_DF = 40;

/** Any score of a person on some of their trials. */
export interface PersonScore<Trial> {
  measure: string;
  /** The scores are above zero, and are compared as logarithms. */
  log?: boolean;
  /** Null if these trials give none. */
  score: (trials: readonly Trial[]) => number | null;
}

type OrNull<Result> = { [Key in keyof Result]: Result[Key] | null };

/** On the log scale, `difference`, `low` and `high` are in natural logarithms. */
export interface Difference extends OrNull<TTest> {
  /** Holm's, among the differences of this measure, factor and block. */
  p_adjusted: number | null;
  /** The difference and its interval as ratios, for a measure on the log scale. */
  ratio: { value: number; low: number; high: number } | null;
  /** How many participants the test rests on. */
  n: number;
  not_computed: NotComputed | null;
}

interface Subject {
  measure: string;
  factor: string;
  /** Null for all blocks together. */
  block: string | null;
}

/** `level` less `against`. */
export interface Contrast extends Subject, Difference {
  level: string;
  against: string;
  /** The same people played both levels. */
  paired: boolean;
  /** Of the people compared. Geometric means, for a measure on the log scale. */
  level_mean: number | null;
  against_mean: number | null;
}

/** `level` less `against` at `across_level`, less the same at `across_against`. */
export interface Interaction extends Subject, Difference {
  level: string;
  against: string;
  across: string;
  across_level: string;
  across_against: string;
}

/** Whether any levels of `factor` differ or, with `across`, whether the two factors interact. */
export interface OmnibusTest extends Subject, OrNull<FTest> {
  across: string | null;
  method: 'welch' | 'hotelling' | 'welch-james';
  n: number;
  not_computed: NotComputed | null;
}

export interface Comparisons {
  contrasts: Contrast[];
  interactions: Interaction[];
  omnibus_tests: OmnibusTest[];
}

/** Each person's trials. A person's place here is their number, and they may have no trial. */
type People<Trial> = readonly (readonly Trial[])[];

/** A factor in one block, or in all: the levels that were played, and everyone's trials at each. */
interface PlayedFactor<Trial = Labelled> extends Factor {
  players: People<Trial>[];
}

/** The levels of one factor that a test takes in, by number. The first is the reference. */
interface Axis {
  factor: PlayedFactor;
  levels: number[];
  within: boolean;
}

/** Each person's score, or NaN, in each cell of one factor or of two crossed. */
type Cells = Float64Array[];

/**
 * Levels are compared within people if more played both than played only the rarer one. So neither
 * drop-outs nor a person who came back in another condition change the test.
 */
function axisOf(factor: PlayedFactor, levels: number[]): Axis {
  const [first = [], ...others] = levels.map((level) => factor.players[level] ?? []);
  const size = (people: People<Labelled>): number =>
    total(people, ({ length }) => Number(length > 0));
  const within = others.every((other) => {
    const both = size(other.filter((_, who) => first[who]?.length));
    return both > Math.min(size(first), size(other)) - both;
  });
  return { factor, levels, within };
}

function pairsOf(factor: PlayedFactor): Axis[] {
  const all = range(factor.levels.length);
  const references = all.length > MAX_LEVELS_FOR_ALL_PAIRS ? [0] : all;
  return cross(references, all)
    .filter(([against, level]) => against < level)
    .map((levels) => axisOf(factor, levels));
}

/** A row for each level but the first: that level less the first. */
function lessFirst({ levels }: Axis): Matrix {
  return levels.slice(1).map((level) => levels.map((one, at) => (at ? Number(one === level) : -1)));
}

const weightsOf = (axes: readonly Axis[]): Matrix => axes.map(lessFirst).reduce(kronecker, [[1]]);

/** What each combination of these axes' levels adds to a cell's number. The first changes slowest. */
function offsetsOf(some: readonly Axis[], all: readonly Axis[]): number[] {
  return some.reduce(
    (offsets, axis) => {
      const stride = axis === all[0] ? (all[1]?.factor.levels.length ?? 1) : 1;
      return cross(offsets, axis.levels, (offset, level) => offset + stride * level);
    },
    [0],
  );
}

interface Groups {
  /** For each independent group, a column of its people's scores for each cell that they played. */
  scores: Matrix[];
  /** The same, with the cells made into differences within each person. */
  differences: Matrix[];
  /** Of the groups. */
  weights: Matrix;
  n: number;
}

/** Takes the people who have a score in every cell of one group, and in no other group. */
function groupsOf(cells: Cells, axes: readonly Axis[]): Groups {
  const within = axes.filter((axis) => axis.within);
  const between = axes.filter((axis) => !axis.within);
  const groups = offsetsOf(between, axes).map((group) =>
    offsetsOf(within, axes).map((cell) => cells[group + cell] ?? new Float64Array()),
  );
  const scores = groups.map((own) => {
    const elsewhere = groups.filter((group) => group !== own).flat();
    const people = range(cells[0]?.length ?? 0).filter((who) => {
      const has = (cell: Float64Array): boolean => !Number.isNaN(cell[who]);
      return own.every(has) && !elsewhere.some(has);
    });
    return own.map((cell) => people.map((who) => cell[who] ?? NaN));
  });
  const differences = scores.map((columns) =>
    weightsOf(within).map((row) =>
      (columns[0] ?? []).map((_, who) =>
        row.reduce((sum, weight, cell) => sum + weight * (columns[cell]?.[who] ?? NaN), 0),
      ),
    ),
  );
  const n = total(scores, ([column]) => column?.length ?? 0);
  return { scores, differences, weights: weightsOf(between), n };
}

function differenceOf({ differences, weights, n }: Groups, log = false): Difference {
  const test = tTest(differences.flat(), weights.flat());
  const common = { p_adjusted: null, ratio: null, n, not_computed: null };
  if (typeof test === 'string') {
    const none = { difference: null, low: null, high: null, t: null, df: null, p: null };
    return { ...none, effect_size: null, ...common, not_computed: test };
  }
  const { difference, low, high } = test;
  const ratio = { value: Math.exp(difference), low: Math.exp(low), high: Math.exp(high) };
  return { ...test, ...common, ratio: log ? ratio : null };
}

function adjusted<One extends Difference>(family: One[]): One[] {
  const ps = holm(family.map(({ p }) => p));
  return family.map((one, at) => ({ ...one, p_adjusted: ps[at] ?? null }));
}

function namesOf({ factor, levels }: Axis): { level: string; against: string } {
  const [against = '', level = ''] = levels.map((at) => factor.levels[at]);
  return { level, against };
}

function contrastOf(subject: Subject, cells: Cells, axis: Axis, log = false): Contrast {
  const groups = groupsOf(cells, [axis]);
  const [against_mean = null, level_mean = null] = groups.scores
    .flat()
    .map(meanOf)
    .map((mean) => (log && mean !== null ? Math.exp(mean) : mean));
  const pair = { ...namesOf(axis), paired: axis.within };
  return { ...subject, ...pair, ...differenceOf(groups, log), level_mean, against_mean };
}

function interactionOf(
  subject: Subject,
  cells: Cells,
  axes: [Axis, Axis],
  log?: boolean,
): Interaction {
  const { level: across_level, against: across_against } = namesOf(axes[1]);
  const across = { across: axes[1].factor.name, across_level, across_against };
  return {
    ...subject,
    ...namesOf(axes[0]),
    ...across,
    ...differenceOf(groupsOf(cells, axes), log),
  };
}

function omnibusOf(subject: Subject, cells: Cells, axes: readonly Axis[]): OmnibusTest {
  const { differences, weights, n } = groupsOf(cells, axes);
  const test = fTest(differences, weights);
  const isOneColumn = differences[0]?.length === 1;
  const between =
    isOneColumn && weights.length + 1 === differences.length ? 'welch' : 'welch-james';
  return {
    ...subject,
    across: axes[1]?.factor.name ?? null,
    method: differences.length === 1 ? 'hotelling' : between,
    ...(typeof test === 'string'
      ? { f: null, df1: null, df2: null, p: null, not_computed: test }
      : { ...test, not_computed: null }),
    n,
  };
}

function atLevel<Trial extends Labelled>(
  people: People<Trial>,
  factor: string,
  level: string,
): People<Trial> {
  return people.map((trials) => trials.filter(({ levels }) => levels[factor] === level));
}

function played<Trial extends Labelled>(
  people: People<Trial>,
  { name, levels }: Factor,
): PlayedFactor<Trial> {
  const met = levels
    .map((level) => ({ level, own: atLevel(people, name, level) }))
    .filter(({ own }) => hasTrials(own));
  return { name, levels: met.map(({ level }) => level), players: met.map(({ own }) => own) };
}

const hasTrials = (people: People<Labelled>): boolean => people.some(({ length }) => length > 0);

/** For each measure. A person is scored on all of them at once, while their trials are at hand. */
function scoresIn<Trial>(
  cells: readonly People<Trial>[],
  measures: readonly PersonScore<Trial>[],
): Cells[] {
  const byCell = cells.map((people) => {
    const columns = measures.map((one) => ({ ...one, column: new Float64Array(people.length) }));
    people.forEach((trials, who) => {
      for (const { score, log, column } of columns) {
        const value = trials.length > 0 ? (score(trials) ?? NaN) : NaN;
        column[who] = log ? Math.log(value) : value;
      }
    });
    return columns;
  });
  return measures.map((_, at) => byCell.flatMap((columns) => columns[at]?.column ?? []));
}

/** Tests one factor, or the interaction of two, on every measure. */
function compareEffect<Trial extends Labelled>(
  effect: [PlayedFactor<Trial>] | [PlayedFactor<Trial>, PlayedFactor<Trial>],
  block: string | null,
  measures: readonly PersonScore<Trial>[],
): Comparisons[] {
  const [factor, across] = effect;
  const df = effect.reduce((product, { levels }) => product * (levels.length - 1), 1);
  if (across && df > MAX_OMNIBUS_DF) return [];
  const trials = factor.players.flatMap((people) =>
    across ? across.levels.map((level) => atLevel(people, across.name, level)) : [people],
  );
  // A factor that only regroups the conditions, or the blocks, does not cross them.
  if (!trials.every(hasTrials)) return [];

  const whole = effect.map((one) => axisOf(one, range(one.levels.length)));
  const pairs = pairsOf(factor);
  const squares = across ? cross(pairs, pairsOf(across)) : [];
  const scores = scoresIn(trials, measures);
  return measures.map((one, at) => {
    const subject = { measure: one.measure, factor: factor.name, block };
    const cells = scores[at] ?? [];
    return {
      contrasts: across
        ? []
        : adjusted(pairs.map((axis) => contrastOf(subject, cells, axis, one.log))),
      interactions: adjusted(squares.map((axes) => interactionOf(subject, cells, axes, one.log))),
      omnibus_tests: df > MAX_OMNIBUS_DF ? [] : [omnibusOf(subject, cells, whole)],
    };
  });
}

/**
 * Compares the levels of each factor, and crosses each two factors: over all blocks, and then in
 * each of several. `people` has each participant's trials, from `byParticipant`.
 */
export function compare<Trial extends Labelled>(
  people: People<Trial>,
  factors: readonly Factor[],
  measures: readonly PersonScore<Trial>[],
): Comparisons {
  const blocks = factors.find(({ name }) => name === 'block')?.levels ?? [];
  const results = [null, ...blocks].flatMap((block) => {
    const here = block === null ? people : atLevel(people, 'block', block);
    const varied = factors.map((one) => played(here, one)).filter((one) => one.levels.length > 1);
    const crossed = varied.flatMap((one, at) => cross([one], varied.slice(at + 1)));
    return [
      ...varied.flatMap((one) => compareEffect([one], block, measures)),
      ...crossed.flatMap((two) => compareEffect(two, block, measures)),
    ];
  });
  return {
    contrasts: results.flatMap(({ contrasts }) => contrasts),
    interactions: results.flatMap(({ interactions }) => interactions),
    omnibus_tests: results.flatMap(({ omnibus_tests }) => omnibus_tests),
  };
}
