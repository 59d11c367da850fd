// What `analyseProfiles` returns. It is all plain JSON.
import type { Comparisons } from '../measures/contrasts.ts';
import type { Factor } from '../measures/factors.ts';
import type { Sample } from '../measures/sample.ts';
import type { Estimate } from '../statistics/resampling.ts';
import type { GroupModel } from './likelihood.ts';
import type { Target } from './moves.ts';

/** An estimate with its 95% interval. */
export interface Interval {
  value: number;
  low: number;
  high: number;
}

export interface Measures {
  /** The share of moves that were planned. */
  planned_share: number;
  /** How many moves from the fit's `target` a new plan is as likely as not. At most its `farthest`. */
  horizon: number;
  /** Log odds of making a closer move, over every position of the four-disk puzzle. */
  skill: number;
}

export type ProfileMeasure = keyof Measures;

/** The intervals are of 95%, and the horizon's is rounded outward to whole moves. */
export interface Estimates extends Measures {
  planned_share_low: number;
  planned_share_high: number;
  horizon_low: number;
  horizon_high: number;
  skill_se: number;
}

export interface SkillModel {
  /** Of `SKILL_TERMS`, for the group's average player. */
  weights: number[];
  /** People's SD in their pull toward the closer move. */
  spread: number;
  /** How many times more trials vary than independent moves would make them. */
  dispersion: number;
}

export interface SkillScale extends SkillModel {
  /** Of people's true skill. */
  mean: number;
  sd: number;
}

export type IngredientName = 'avoiding_last_disk' | 'move_pattern' | 'hill_climbing';

export interface Ingredient {
  /** It improves the prediction of people who were left out of the fit. */
  adds: boolean;
  /** For each of their moves. */
  bits_saved: Interval;
  /** By how much it multiplies a move's odds, for someone who is searching. */
  odds_ratio: Interval;
}

export type Searching = Record<IngredientName, Ingredient>;

export interface Reliability {
  /** Split-half, with the Spearman-Brown correction. */
  value: number;
  /** If not, the measure is not printed for individuals. */
  reliable: boolean;
}

/** All that is needed to score a person. */
export interface Scoring {
  /** What horizons are measured from. It is the subgoal, unless the goal fits clearly better. */
  target: Target;
  /** The model's `PARAMETERS`, on their unbounded scales. */
  values: number[];
  /** Independent errors in those values, of one SD each. */
  errors: number[][];
  /** People's SD in each weight of searching. */
  search_spread: number[];
  /** The most moves that any position was from its target, up to the longest horizon. */
  farthest: number;
  skill: SkillScale;
}

/** A group's fit. It holds nothing about any individual. */
export interface ProfileFit extends Scoring {
  /** The version of this format. */
  hanoi_lab_fit: 1;
  simulated: boolean;
  participants: number;
  moves: number;
  /** Null with too few people to tell, as is each reliability. */
  searching: Searching | null;
  reliability: Record<ProfileMeasure, Reliability | null>;
}

type OrNull<Values> = { [Key in keyof Values]: Values[Key] | null };

/** One participant, over all their sessions. Without a profile, the estimates are null. */
export interface Profile extends OrNull<Estimates> {
  participant: string;
  /** Null also for someone who played in several. */
  condition: string | null;
  /** Their first. */
  session: string | null;
  /** Skill in SDs from the mean of the fit's group. */
  skill_z: number | null;
  /** The horizon is the farthest that the fit's problems could show, and may be longer. */
  horizon_capped: boolean | null;
  /** Those that were fitted. */
  moves: number;
  more_peg_trials: number;
  /** Why there is no profile. */
  note: string | null;
}

/** A measure's mean over participants, at some point along a curve. */
export interface CurvePoint extends Estimate {
  condition: string | null;
  at: number;
}

/** The latency of a plan's first move, as a ratio to that of like moves later in a plan. */
export interface Pause {
  /** Null if it cannot be worked out, and then `note` says why. */
  ratio: Interval | null;
  participants: number;
  note: string | null;
}

export type GroupMeasures = Record<ProfileMeasure, Estimate>;

export interface ProfileAnalysis extends Sample, Comparisons {
  participants: Profile[];
  /** Null if nobody has enough moves. */
  fit: ProfileFit | null;
  /** The fit was given, and is of another sample. */
  saved_fit: boolean;
  /** The fit's parameters on their natural scales. */
  model: GroupModel | null;
  factors: Factor[];
  overall: GroupMeasures;
  by_condition: (GroupMeasures & { condition: string | null })[];
  /** The planned share against the moves to the fit's target. */
  by_distance: CurvePoint[];
  /** The planned share against a trial's position in its session. */
  by_position: CurvePoint[];
  pause: Pause;
}
