// What `analyseStrategies` returns. It is all plain JSON.
import type { Sample } from '../measures/sample.ts';
import type { ProfileAnalysis } from '../profiles/results.ts';
import type { Coefficient } from '../statistics/regression.ts';
import type { StrategyName } from './strategies.ts';

export interface StrategyFit {
  strategy: StrategyName;
  /** Log odds in favour of a move that the rule allows. Null for no-repeat and random. */
  pull: number | null;
  /** Log odds against moving the same disk twice running. Null for random. */
  reluctance: number | null;
  /** The share of moves that the rule allows. Always 1 for random, which allows all. */
  agreement: number;
  /** How far that share exceeds the baseline's: 0 is not at all, 1 is every move. Null for random. */
  adherence: number | null;
  log_likelihood: number;
  bic: number;
  /** The strategy's probability among the six, from the BICs. */
  weight: number;
}

/** How closely the winning rule is followed. A weak winner fits poorly, and the others worse. */
export type Strength = 'firm' | 'partial' | 'weak';

/** Which strategies some moves point to. */
export interface Verdict {
  /** Legal moves on three pegs. */
  moves: number;
  /** The winner, and every strategy that the evidence cannot separate from it. Empty with too few moves. */
  best: StrategyName[];
  /** The winner's. Null if there is none, or it is random. */
  adherence: number | null;
  strength: Strength | null;
}

export interface Evidence extends Verdict {
  /** Why `best` is what it is, in a sentence. */
  reason: string;
  /** Best first. Empty with too few moves. */
  fits: StrategyFit[];
}

export type LatencyAccount = 'goal-stack' | 'replanning' | 'both' | 'neither' | 'unclear';

export interface LatencyFit {
  moves: number;
  /** Null when the regression cannot be run. `neither` is what following a pattern predicts. */
  account: LatencyAccount | null;
  reason: string;
  /** In natural-log units of latency: 0.1 is about 10% longer for each subgoal. */
  subgoals_new: Coefficient | null;
  subgoal_depth: Coefficient | null;
}

/** A block, or a moving window of test trials. */
export interface Period extends Verdict {
  /** The block's name, or the window's trial positions, such as `3-7`. */
  period: string;
  /** Adherence to `optimal`, whichever strategy won. */
  optimal_adherence: number | null;
}

/** A trial is its wandering, up to and including the last error, and then its final run. */
export interface TrialPhases {
  trial: number;
  position: number;
  solved: boolean;
  wandering_moves: number;
  final_run: number;
  /** Null without times, or if the trial was interrupted. */
  wandering_ms: number | null;
  final_run_ms: number | null;
}

/** A participant's traits under the predictive model. */
export interface Traits {
  /** Up to how many moves from placing the largest misplaced disk they find the way reliably. */
  look_ahead: number;
  /** Log odds in favour of putting a disk on its goal peg, whether or not that helps. */
  hill_climbing: number;
  /** Log odds against taking back the last move. */
  undo_reluctance: number;
}

export interface ParticipantPrediction extends Traits {
  /** Cross-validated. */
  bits_per_move: number | null;
}

export interface ParticipantStrategies extends Evidence {
  session: string | null;
  session_label: string | null;
  participant: string;
  condition: string | null;
  /** Trials with four or five pegs, for which the strategies are not defined. */
  more_peg_trials: number;
  latency: LatencyFit;
  /** Empty with only one block. */
  by_block: Period[];
  /** Empty unless there are more trials than fit in one window. */
  by_window: Period[];
  phases: TrialPhases[];
  /** The fit to the wandering moves alone. */
  wandering: Verdict;
  /** Null with too few moves. */
  prediction: ParticipantPrediction | null;
}

export interface FeatureWeight {
  feature: string;
  meaning: string;
  /** The group's, in log odds. */
  weight: number;
  /** How much participants differ in it. */
  sd: number;
}

export interface Prediction {
  /** Cross-validated. Null when the data do not allow that; `note` says why. */
  bits_per_move: number | null;
  /** For a uniform guess among the legal moves. */
  chance_bits_per_move: number | null;
  moves: number;
  note: string | null;
  group: Traits | null;
  /** Averaged over the folds. Empty without cross-validation. */
  weights: FeatureWeight[];
}

export interface LabelCount {
  /** In the order of the strategies' list. Empty for participants who were not fitted. */
  best: StrategyName[];
  participants: number;
}

export interface GroupPeriod {
  period: string;
  /** Those with enough moves for a fit. */
  participants: number;
  /** The share of them for each strategy. A tie is divided evenly. */
  shares: Record<StrategyName, number>;
  /** Their mean. */
  optimal_adherence: number | null;
}

export interface GroupPhases {
  position: number;
  participants: number;
  /** Means, in moves. */
  wandering_moves: number;
  final_run: number;
}

export interface GroupStrategies {
  /** What every count below is of: sessions, if anyone has more than one, as each is fitted apart. */
  unit: 'participant' | 'session';
  /** Commonest first. */
  labels: LabelCount[];
  /** What a reader should know before reporting the labels. */
  notes: string[];
  /** Empty unless there are several conditions. A row's `period` is its condition. */
  by_condition: GroupPeriod[];
  by_block: GroupPeriod[];
  by_window: GroupPeriod[];
  phases: GroupPhases[];
}

/** The comparison of the six rules, and the prediction of moves. */
export interface RuleAnalysis extends Sample {
  /** One entry a session. */
  participants: ParticipantStrategies[];
  group: GroupStrategies;
  prediction: Prediction;
}

export interface StrategyAnalysis extends RuleAnalysis {
  profiles: ProfileAnalysis;
}
