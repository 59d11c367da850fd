// Scales and ratings: each person's score, how well a scale's items agree, whether conditions
// and visits differ, and how the scores go with those on the puzzles.
import { deviation, groups, mean, sum } from 'd3-array';
import { byAsking, itemScores, type Answer } from '../../core/answers.ts';
import type { ComparedMeasure } from '../../core/study/analysis-plan.ts';
import {
  correlation,
  cronbachAlpha,
  itemRestCorrelations,
  type Alpha,
  type Correlation,
  type Pair,
} from '../statistics/correlation.ts';
import { intraclass, type Intraclass } from '../statistics/intraclass.ts';
import { holm, meanWithInterval, type NotComputed } from '../statistics/inference.ts';
import type { Estimate } from '../statistics/resampling.ts';
import { compare, type Comparisons, type PersonScore } from './contrasts.ts';
import type { Factor } from './factors.ts';
import type { KeptSession, KeptTrial } from './kept.ts';

/** What a summary keeps of one session's answers to a scale or a rating. */
export interface KeptScale {
  question: string;
  type: Answer['type'];
  /** The numbers of the items in the total. */
  items: number[];
  /** One for each item, reversed where due. If it followed trials, each is the mean over them. */
  scores: number[];
  /** The blocks whose trials it followed. Null if it was asked once. */
  after_blocks: (string | null)[] | null;
}

export interface ScaleCorrelation extends Record<keyof Correlation, number | null> {
  measure: ComparedMeasure;
  n: number;
  /** By Holm's method, over every correlation of the summary. */
  p_adjusted: number | null;
  not_computed: NotComputed | null;
}

/** Against the last visit that asked the same, among those who answered at both. */
export interface ScaleRetest extends Intraclass, Comparisons {
  against: string;
}

export interface ScaleSummary extends Pick<KeptScale, 'question' | 'type'>, Comparisons {
  visit: string | null;
  /** It followed trials, so a person's total is their mean over test trials. */
  after_trials: boolean;
  /** Of the totals of those who answered every item. */
  total: Estimate;
  sd: number | null;
  alpha: Alpha | null;
  /** `r` is the item's correlation with the sum of the others. */
  items: { item: number; mean: number | null; r: number | null; r_high: number | null }[];
  by_condition: (Estimate & { condition: string | null })[];
  correlations: ScaleCorrelation[];
  retest: ScaleRetest | null;
}

/** Practice is left out, and so is any asking in which an item has no answer. */
export function keepScales(answers: readonly Answer[]): KeptScale[] {
  const askings = byAsking(answers.filter(({ practice }) => !practice)).flatMap((asking) => {
    const scores = itemScores(asking);
    return scores ? { asking, first: asking[0], scores } : [];
  });
  return groups(askings, ({ first }) => first.question).map(([question, own]) => {
    const [{ asking, first, scores }] = own as [(typeof own)[number]];
    return {
      question,
      type: first.type,
      items: asking.flatMap(({ item, score }) => (score === null ? [] : (item ?? 1))),
      scores: scores.map((_, at) => mean(own, (each) => each.scores[at]) ?? NaN),
      after_blocks: first.trial === null ? null : [...new Set(own.map((each) => each.first.block))],
    };
  });
}

/** One person's answers to one scale, at one visit. */
interface Respondent extends KeptScale, Pick<KeptTrial, 'participant' | 'levels'> {
  total: number;
  /** The test trials that the answers are set against. */
  trials: KeptTrial[];
}

function respondentsOf({ trials, scales = [] }: KeptSession): Respondent[] {
  const [first] = trials;
  if (!first) return [];
  return scales.map((scale) => ({
    ...scale,
    participant: first.participant,
    levels: first.levels,
    total: sum(scale.scores),
    trials: trials.filter(({ levels }) => scale.after_blocks?.includes(levels.block) ?? true),
  }));
}

type PuzzleScore = PersonScore<KeptTrial> & { measure: ComparedMeasure };

function correlated(
  conditions: readonly Respondent[][],
  { measure, log, score }: PuzzleScore,
): ScaleCorrelation {
  const pairs = conditions.map((people) =>
    people.flatMap(({ total, trials }): Pair[] => {
      const value = score(trials);
      return value === null ? [] : [[total, log ? Math.log(value) : value]];
    }),
  );
  const found = correlation(pairs);
  const subject = { measure, n: sum(pairs, ({ length }) => length), p_adjusted: null };
  if (typeof found !== 'string') return { ...subject, ...found, not_computed: null };
  return { ...subject, r: null, low: null, high: null, df: null, p: null, not_computed: found };
}

const totalOf = ([person]: readonly Respondent[]): number | null => person?.total ?? null;

/** `everyone` has answered the same items, at any visit. */
function retestOf(
  visit: string | null,
  everyone: readonly Respondent[],
  factors: readonly Factor[],
): ScaleRetest | null {
  const visits = factors.find(({ name }) => name === 'visit');
  const question = everyone[0]?.question;
  if (!visits || !question || visit === null) return null;
  const asked = visits.levels.filter((name) => everyone.some((one) => one.levels.visit === name));
  const against = asked[asked.indexOf(visit) - 1];
  if (against === undefined) return null;
  const twice = groups(everyone, ({ participant }) => participant).flatMap(([, own]) => {
    const [first, second] = [against, visit].map((name) =>
      own.find(({ levels }) => levels.visit === name),
    );
    return first && second ? [[first, second] as const] : [];
  });
  return {
    against,
    ...intraclass(twice.map(([first, second]) => [first.total, second.total])),
    ...compare(twice, [visits], [{ measure: question, score: totalOf }]),
  };
}

function summariseScale(
  people: Respondent[],
  factors: readonly Factor[],
  measures: readonly PuzzleScore[],
): Omit<ScaleSummary, 'retest'> {
  const [{ question, type, items, after_blocks, levels }] = people as [Respondent];
  const totalsOf = (some: readonly Respondent[]): number[] => some.map(({ total }) => total);
  const rows = people.map(({ scores }) => scores);
  const withRest = itemRestCorrelations(rows);
  const byCondition = factors.filter(({ name }) => name === 'condition');
  const order = byCondition[0]?.levels ?? [];
  const conditions = groups(people, (one) => one.levels.condition).sort(
    ([one], [other]) => order.indexOf(one ?? '') - order.indexOf(other ?? ''),
  );
  return {
    question,
    type,
    visit: levels.visit,
    after_trials: after_blocks !== null,
    total: meanWithInterval(totalsOf(people)),
    sd: deviation(totalsOf(people)) ?? null,
    alpha: cronbachAlpha(rows),
    items: items.map((item, at) => ({
      item,
      mean: mean(rows, (row) => row[at]) ?? null,
      r: withRest[at]?.r ?? null,
      r_high: withRest[at]?.high ?? null,
    })),
    by_condition: conditions.map(([condition, own]) => ({
      condition,
      ...meanWithInterval(totalsOf(own)),
    })),
    ...compare(
      people.map((person) => [person]),
      byCondition,
      [{ measure: question, score: totalOf }],
    ),
    correlations: measures.map((measure) =>
      correlated(
        conditions.map(([, own]) => own),
        measure,
      ),
    ),
  };
}

/** A scale is summarised apart for each visit, and for each set of items that its id has had. */
export function summariseScales(
  sessions: readonly KeptSession[],
  factors: readonly Factor[],
  measures: readonly PuzzleScore[],
): ScaleSummary[] {
  const scales = groups(sessions.flatMap(respondentsOf), ({ question, items }) =>
    JSON.stringify([question, items]),
  ).flatMap(([, everyone]) =>
    groups(everyone, ({ levels }) => levels.visit).map(([visit, people]) => ({
      ...summariseScale(people, factors, measures),
      retest: retestOf(visit, everyone, factors),
    })),
  );

  const correlations = scales.flatMap((scale) => scale.correlations);
  const adjusted = holm(correlations.map(({ p }) => p));
  correlations.forEach((one, at) => (one.p_adjusted = adjusted[at] ?? null));
  return scales;
}
