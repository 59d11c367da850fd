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
import { studyTrialsOf, type StudyTrial } from './moves.ts';
import { pauseOf, pauseSumsOf, type PauseSums } from './pause.ts';
import { chancesByTrial, estimatesOf, movesIn, readingOf, type Reading } from './profile.ts';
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
  const estimates = estimatesOf(reading, fit);
  const skill_z = (estimates.skill - (fit.skill.weights[0] ?? 0)) / fit.skill.sd;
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

function ownCurves(trials: readonly StudyTrial[], reading: Reading): [OwnPoint[], OwnPoint[]] {
  const chances = chancesByTrial(trials, reading, 'planned');
  const moves = trials.flatMap(({ moves: own, levels: { condition, position } }, trial) =>
    own.map(({ toPlace }, at) => ({
      condition,
      position,
      toPlace,
      planned: chances[trial]?.[at] ?? 0,
    })),
  );
  const along = (axis: 'toPlace' | 'position'): OwnPoint[] =>
    flatGroup(
      moves,
      (move) => move.condition,
      (move) => move[axis],
    ).map(([condition, at, some]) => ({
      condition,
      at,
      share: meanOf(some.map(({ planned }) => planned)),
    }));
  return [along('toPlace'), along('position')];
}

/** A share's interval cannot leave 0 to 1. */
function meanShare(shares: readonly (number | null)[]): Estimate {
  const { value, low, high, n } = meanWithInterval(shares);
  return { value, low: low && Math.max(0, low), high: high && Math.min(1, high), n };
}

function curveOf(points: readonly OwnPoint[]): CurvePoint[] {
  return flatGroup(
    sort(points, ({ at }) => at),
    (point) => point.condition,
    (point) => point.at,
  ).map(([condition, at, some]) => ({
    condition,
    at,
    ...meanShare(some.map(({ share }) => share)),
  }));
}

function meansOf(profiles: readonly Profile[]): GroupMeasures {
  return {
    planned_share: meanShare(profiles.map((one) => one.planned_share)),
    horizon: meanWithInterval(profiles.map((one) => one.horizon)),
    skill: meanWithInterval(profiles.map((one) => one.skill)),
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
  const participants = people.map((trials, done) => {
    onProgress?.({ stage: 'Scoring profiles', done, total: people.length });
    const reading = fit && readingOf(trials, fit);
    if (reading) {
      const [distances, positions] = ownCurves(trials, reading);
      byDistance.push(...distances);
      byPosition.push(...positions);
      const sums = pauseSumsOf(trials, reading);
      if (sums) pauses.push(sums);
    }
    return profileOf(trials, fit, reading);
  });

  const factors = factorsOf(people.flat(), sample.analysis_plan);
  const byCondition = group(participants, ({ condition }) => condition);
  return {
    participants,
    fit,
    saved_fit,
    model: fit && modelOf(fit.values),
    factors,
    overall: meansOf(participants),
    by_condition: inDesignOrder(byCondition.keys(), sample.conditions).map((condition) => ({
      condition,
      ...meansOf(byCondition.get(condition) ?? []),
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
