// A study's profiles: one for each participant, and what they show about the group.
import { flatGroup, group, sort } from 'd3-array';
import { InputError } from '../../core/errors.ts';
import { compare, type Comparisons } from '../measures/contrasts.ts';
import { byParticipant, factorsOf, inDesignOrder, type Factor } from '../measures/factors.ts';
import { forEachCounted, type AnalysisOptions, type Sample } from '../measures/sample.ts';
import type { ScoredSession } from '../scoring/score.ts';
import { meanOf } from '../statistics/descriptive.ts';
import { meanWithInterval } from '../statistics/inference.ts';
import type { Estimate } from '../statistics/resampling.ts';
import { MIN_MOVES } from '../strategies/evidence.ts';
import { fitProfiles } from './fit.ts';
import { modelOf } from './likelihood.ts';
import { movesIn, studyTrialsOf, type CodedMove, type StudyTrial } from './moves.ts';
import { pauseOf, pauseSumsOf, type PauseSums } from './pause.ts';
import {
  estimatesOf,
  NORMAL_975,
  readingOf,
  shiftsOf,
  type Reading,
  type Shifts,
} from './profile.ts';
import type {
  CurvePoint,
  GroupMeasures,
  Measures,
  Profile,
  ProfileAnalysis,
  ProfileFit,
  ProfileMeasure,
} from './results.ts';

export const PROFILE_MEASURES: ProfileMeasure[] = ['planned_share', 'horizon', 'skill'];

export interface ProfileOptions extends AnalysisOptions {
  /** Another sample's fit, to score these people against. Without it, their own is made. */
  fit?: ProfileFit;
}

/** Each participant's test trials, and the fit to score them with. */
export interface FittedStudy {
  sample: Sample;
  people: StudyTrial[][];
  fit: ProfileFit | null;
  saved_fit: boolean;
}

export function fitTrials(
  trials: readonly StudyTrial[],
  sample: Sample,
  options: ProfileOptions,
): FittedStudy {
  const people = byParticipant(trials);
  const { simulated } = sample;
  if (options.fit?.simulated && !simulated && people.length > 0)
    throw new InputError(
      'The saved fit is of simulated players, so people cannot be scored against it.',
    );
  const fit = options.fit ?? fitProfiles(people, { ...options, simulated });
  return { sample, people, fit, saved_fit: options.fit !== undefined };
}

export function fitStudy(
  sessions: Iterable<ScoredSession>,
  options: ProfileOptions = {},
): FittedStudy {
  const trials: StudyTrial[] = [];
  const sample = forEachCounted(
    sessions,
    (session) => trials.push(...studyTrialsOf(session)),
    options,
  );
  return fitTrials(trials, sample, options);
}

const NO_ESTIMATES = {
  planned_share: null,
  planned_share_low: null,
  planned_share_high: null,
  horizon: null,
  horizon_low: null,
  horizon_high: null,
  skill: null,
  skill_se: null,
  skill_z: null,
  horizon_capped: null,
};

export function profileOf(
  trials: readonly StudyTrial[],
  fit: ProfileFit | null,
  reading = fit && readingOf(trials, fit),
  shifts?: Shifts,
): Profile {
  const conditions = [...new Set(trials.map(({ levels }) => levels.condition))];
  const moves = movesIn(trials);
  const who = {
    participant: trials[0]?.participant ?? '',
    condition: conditions.length === 1 ? (conditions[0] ?? null) : null,
    session: trials[0]?.session ?? null,
  };
  const basis = { moves, more_peg_trials: trials.filter(({ pegs }) => pegs > 3).length };
  if (!fit || !reading) {
    const note =
      basis.more_peg_trials === trials.length
        ? 'Every trial has more than three pegs, where a profile is not defined.'
        : `Too few moves: ${moves} on three pegs, where a profile needs ${MIN_MOVES}.`;
    return { ...who, ...NO_ESTIMATES, ...basis, note };
  }
  const estimates = estimatesOf(reading, fit, shifts);
  const skill_z = (estimates.skill - fit.skill.mean) / fit.skill.sd;
  const horizon_capped = estimates.horizon >= fit.farthest;
  return { ...who, ...estimates, skill_z, horizon_capped, ...basis, note: null };
}

/** Each person is scored again in each cell of the design, on those trials alone. */
export function compareProfiles(
  { people, fit }: FittedStudy,
  factors: readonly Factor[],
): Comparisons {
  const known = new WeakMap<readonly StudyTrial[], Measures | null>();
  const measuresOf = (trials: readonly StudyTrial[]): Measures | null => {
    if (!known.has(trials)) known.set(trials, (fit && readingOf(trials, fit)?.measures) ?? null);
    return known.get(trials) ?? null;
  };
  const scores = PROFILE_MEASURES.map((measure) => ({
    measure,
    score: (trials: readonly StudyTrial[]) => measuresOf(trials)?.[measure] ?? null,
  }));
  return compare(people, factors, scores);
}

/** One person's planned share at a point of a curve. */
interface OwnPoint {
  condition: string | null;
  at: number;
  share: number | null;
}

function ownCurve(
  trials: readonly StudyTrial[],
  { posterior }: Reading,
  pointOf: (trial: StudyTrial, move: CodedMove) => number,
): OwnPoint[] {
  const byCondition = new Map<string | null, Map<number, number[]>>();
  let index = 0;
  for (const trial of trials) {
    const { condition } = trial.levels;
    const byPoint = byCondition.get(condition) ?? new Map<number, number[]>();
    byCondition.set(condition, byPoint);
    for (const move of trial.moves) {
      const at = pointOf(trial, move);
      const chances = byPoint.get(at) ?? [];
      if (chances.push(posterior.planned[index++] ?? 0) === 1) byPoint.set(at, chances);
    }
  }
  return [...byCondition].flatMap(([condition, byPoint]) =>
    Array.from(byPoint, ([at, chances]) => ({ condition, at, share: meanOf(chances) })),
  );
}

/** Keeps an interval within a measure's range. */
function within(most: number, { value, low, high, n }: Estimate): Estimate {
  return { value, low: low && Math.max(0, low), high: high && Math.min(most, high), n };
}

function curveOf(points: readonly OwnPoint[]): CurvePoint[] {
  return flatGroup(
    sort(points, ({ at }) => at),
    (point) => point.condition,
    (point) => point.at,
  ).map(([condition, at, some]) => ({
    condition,
    at,
    ...within(1, meanWithInterval(some.map(({ share }) => share))),
  }));
}

interface Scored {
  profile: Profile;
  shifts?: Shifts;
}

function widened(estimate: Estimate, margin: (own: number) => number): Estimate {
  const { value, high } = estimate;
  if (value === null || high === null) return estimate;
  const wider = margin(high - value);
  return { ...estimate, low: value - wider, high: value + wider };
}

/**
 * Shrunken scores are more alike than the people are, and share the errors of the group's fit. The
 * plain interval of their mean would be too narrow, so it is widened for that.
 */
function meansOf(people: readonly Scored[], fit: ProfileFit | null): GroupMeasures {
  const plain = (measure: ProfileMeasure): Estimate =>
    meanWithInterval(people.map(({ profile }) => profile[measure]));
  const withShifts = (estimate: Estimate, of: keyof Shifts, scale: number): Estimate => {
    const shared = (fit?.errors ?? []).map(
      (_, at) => meanOf(people.map(({ shifts }) => shifts?.[of][at] ?? null)) ?? 0,
    );
    return widened(estimate, (own) => Math.hypot(own, NORMAL_975 * scale * Math.hypot(...shared)));
  };
  const horizon = plain('horizon');
  const errorVariance = meanOf(
    people.map(({ profile: { skill_se } }) => skill_se && skill_se ** 2),
  );
  const shrinkage = 1 - (errorVariance ?? 0) / (fit?.skill.sd ?? 1) ** 2;
  return {
    planned_share: within(1, withShifts(plain('planned_share'), 'share', 1)),
    horizon: within(Infinity, withShifts(horizon, 'logHorizon', horizon.value ?? 0)),
    skill: widened(plain('skill'), (own) => own / shrinkage),
  };
}

export function profilesOf(
  study: FittedStudy,
  { onProgress }: AnalysisOptions = {},
): ProfileAnalysis {
  const { sample, people, fit, saved_fit } = study;
  const byDistance: OwnPoint[] = [];
  const byPosition: OwnPoint[] = [];
  const pauses: PauseSums[] = [];
  const scored = people.map((trials, done): Scored => {
    onProgress?.({ stage: 'Scoring profiles', done, total: people.length });
    const reading = fit && readingOf(trials, fit);
    if (!fit || !reading) return { profile: profileOf(trials, fit, null) };
    byDistance.push(...ownCurve(trials, reading, (_, move) => move.movesTo[fit.target]));
    byPosition.push(...ownCurve(trials, reading, (trial) => trial.levels.position));
    const sums = pauseSumsOf(trials, reading);
    if (sums) pauses.push(sums);
    const shifts = shiftsOf(reading, fit);
    return { profile: profileOf(trials, fit, reading, shifts), shifts };
  });

  const factors = factorsOf(people.flat(), sample.analysis_plan);
  const byCondition = group(scored, ({ profile }) => profile.condition);
  return {
    participants: scored.map(({ profile }) => profile),
    fit,
    saved_fit,
    model: fit && modelOf(fit.values),
    factors,
    overall: meansOf(scored, fit),
    by_condition: inDesignOrder(byCondition.keys(), sample.conditions).map((condition) => ({
      condition,
      ...meansOf(byCondition.get(condition) ?? [], fit),
    })),
    by_distance: curveOf(byDistance),
    by_position: curveOf(byPosition),
    pause: pauseOf(pauses),
    ...compareProfiles(study, factors),
    ...sample,
  };
}

/** Reads the sessions once, and keeps about 25 bytes a move. */
export function analyseProfiles(
  sessions: Iterable<ScoredSession>,
  options: ProfileOptions = {},
): ProfileAnalysis {
  return profilesOf(fitStudy(sessions, options), options);
}
