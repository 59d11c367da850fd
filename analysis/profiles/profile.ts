// One person's profile, from their moves and a group's fit. They need not be of that group.
import { greatest } from 'd3-array';
import { fitChoices, type Choice } from '../statistics/choice-model.ts';
import { total } from '../statistics/descriptive.ts';
import { plus } from '../statistics/maximise.ts';
import { MIN_MOVES } from '../strategies/evidence.ts';
import { HORIZONS, horizonQuantile, LONGEST_HORIZON, type Posterior } from './horizons.ts';
import {
  chainFor,
  horizonsFor,
  modeCounts,
  modelOf,
  posteriorFor,
  type GroupModel,
  type Person,
} from './likelihood.ts';
import { backward, forward, sequenceOf, type Sequence } from './modes.ts';
import { movesIn, type CodedTrial } from './moves.ts';
import type { Estimates, Measures, Scoring } from './results.ts';
import { skillOf } from './skill.ts';

export const NORMAL_975 = 1.96;

/** Someone's likeliest horizon, which is near enough to tell which of their moves were searching. */
function likeliestHorizon(person: Person, model: GroupModel): number {
  const { candidates } = horizonsFor(person, model);
  return greatest(candidates, ({ probability }) => probability)?.pass.horizon ?? 0;
}

/** A person's choices, each counted as often as it was probably made while searching. */
export function searchChoices(
  person: Person,
  model: GroupModel,
  horizon = likeliestHorizon(person, model),
): Choice[] {
  const chain = chainFor(person, model);
  const { planned } = backward(chain, [{ pass: forward(chain, horizon), probability: 1 }]);
  const { searching } = modeCounts(person.sequence, planned);
  return person.sequence.alternatives.map(({ rivals }, at) => ({
    rivals,
    count: searching[at] ?? 0,
  }));
}

const SEARCH_ROUNDS = 2;

/** Gives a person their own weights in searching, which differ from the group's by about `spread`. */
export function personOf(sequence: Sequence, model: GroupModel, spread: readonly number[]): Person {
  const prior = {
    mean: new Float64Array(model.search),
    precision: new Float64Array(spread.map((sd) => sd ** -2)),
  };
  let person: Person = { sequence, offsets: [] };
  const horizon = likeliestHorizon(person, model);
  for (let round = 0, weights: Float64Array = prior.mean; round < SEARCH_ROUNDS; round++) {
    ({ weights } = fitChoices(searchChoices(person, model, horizon), prior, { start: weights }));
    person = { sequence, offsets: [...plus(weights, -1, prior.mean)] };
  }
  return person;
}

/** What the model makes of someone's trials. */
export interface Reading {
  person: Person;
  posterior: Posterior;
  measures: Measures;
  skill_se: number;
}

/** Null with too few moves. */
export function readingOf(trials: readonly CodedTrial[], fit: Scoring): Reading | null {
  if (movesIn(trials) < MIN_MOVES) return null;
  const model = modelOf(fit.values);
  const person = personOf(sequenceOf(trials, fit.target), model, fit.search_spread);
  const posterior = posteriorFor(person, model);
  const { skill, se } = skillOf(trials, fit.skill);
  const measures = {
    planned_share: posterior.count / person.sequence.length,
    horizon: Math.min(fit.farthest, horizonQuantile(posterior, 0.5)),
    skill,
  };
  return { person, posterior, measures, skill_se: se };
}

/** A horizon's log, kept finite at the ends of the grid. */
const logOf = (horizon: number): number =>
  Math.log(Math.min(LONGEST_HORIZON, Math.max(HORIZONS[1] ?? 0, horizon)));

const meanLogHorizon = ({ candidates }: Posterior): number =>
  total(candidates, ({ probability, index }) => probability * logOf(HORIZONS[index] ?? 0));

/** How far each of the fit's `errors` moves a person's planned share, and their log horizon. */
export type Shifts = Record<'share' | 'logHorizon', number[]>;

export function shiftsOf({ person, posterior }: Reading, fit: Scoring): Shifts {
  const others = fit.errors.map((error) =>
    posteriorFor(person, modelOf(fit.values.map((value, at) => value + (error[at] ?? 0)))),
  );
  const moves = person.sequence.length;
  return {
    share: others.map((other) => (other.count - posterior.count) / moves),
    logHorizon: others.map((other) => meanLogHorizon(other) - meanLogHorizon(posterior)),
  };
}

/** An interval has three sources: which moves were planned, the person's horizon, and the group's fit. */
export function estimatesOf(
  reading: Reading,
  fit: Scoring,
  shifts = shiftsOf(reading, fit),
): Estimates {
  const { person, posterior, measures, skill_se } = reading;
  const moves = person.sequence.length;
  const ownVariance = Math.max(0, posterior.squaredCount - posterior.count ** 2);
  // Half a move is added, as the number planned is whole.
  const margin =
    NORMAL_975 * Math.hypot(Math.sqrt(ownVariance) / moves, ...shifts.share) + 0.5 / moves;

  const median = logOf(horizonQuantile(posterior, 0.5));
  const groupMargin = NORMAL_975 * Math.hypot(...shifts.logHorizon);
  const reach = (share: number): number =>
    Math.hypot(logOf(horizonQuantile(posterior, share)) - median, groupMargin);
  return {
    planned_share: measures.planned_share,
    planned_share_low: Math.max(0, measures.planned_share - margin),
    planned_share_high: Math.min(1, measures.planned_share + margin),
    horizon: measures.horizon,
    horizon_low: Math.min(fit.farthest, Math.floor(Math.exp(median - reach(0.025)))),
    horizon_high: Math.min(LONGEST_HORIZON, Math.ceil(Math.exp(median + reach(0.975)))),
    skill: measures.skill,
    skill_se,
  };
}

/** For each trial, each fitted move's chance of having been planned, or of having begun a plan. */
export function chancesByTrial(
  trials: readonly CodedTrial[],
  { posterior }: Reading,
  of: 'planned' | 'begun',
): Float64Array[] {
  let end = 0;
  return trials.map(({ moves }) => posterior[of].subarray(end, (end += moves.length)));
}

/**
 * The number of the move that began a trial's last run of moves that were probably planned. Null if
 * its last move was not one. `planned` has each move's chance by its number, in order.
 */
export function finalPlanOf(planned: ReadonlyMap<number, number>): number | null {
  const moves = [...planned];
  return moves[moves.findLastIndex(([, chance]) => chance < 0.5) + 1]?.[0] ?? null;
}
