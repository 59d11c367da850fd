// Fits the strategies to each session: as a whole, block by block, over a moving window of trials,
// and to the wandering before each trial's final run.
import { groups } from 'd3-array';
import { InputError } from '../../core/errors.ts';
import { forEachCounted } from '../measures/sample.ts';
import { wasInterrupted } from '../measures/measures.ts';
import { playedTrial, type PlayedTrial } from '../prediction/observations.ts';
import { predictMoves } from '../prediction/predict.ts';
import { fitTrials, profilesOf, type ProfileOptions } from '../profiles/analyse.ts';
import { studyTrialsOf, type StudyTrial } from '../profiles/moves.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';
import { elapsed } from '../statistics/descriptive.ts';
import { decisionsOf, fittedMoves, type Decision } from './strategies.ts';
import { asPeriod, evidenceOf, verdictOf } from './evidence.ts';
import { groupOf } from './group.ts';
import { latencyFitOf } from './latency.ts';
import type {
  ParticipantStrategies,
  Period,
  RuleAnalysis,
  StrategyAnalysis,
  TrialPhases,
} from './results.ts';

export const DEFAULT_WINDOW = 5;

interface DecidedTrial extends ScoredTrial {
  decisions: Decision[];
}

function periodOf(period: string, trials: readonly DecidedTrial[]): Period {
  return asPeriod(period, evidenceOf(trials.flatMap((trial) => trial.decisions)));
}

function byBlock(trials: readonly DecidedTrial[]): Period[] {
  const blocks = groups(trials, ({ row }) => row.block ?? '');
  if (blocks.length < 2) return [];
  return blocks.map(([block, ofBlock]) => periodOf(block, ofBlock));
}

/** Every run of `size` trials. */
function byWindow(trials: readonly DecidedTrial[], size: number): Period[] {
  if (trials.length <= size) return [];
  return trials.slice(size - 1).map((_, first) => {
    const label = size === 1 ? String(first + 1) : `${first + 1}-${first + size}`;
    return periodOf(label, trials.slice(first, first + size));
  });
}

function phasesOf(trial: ScoredTrial): TrialPhases {
  const { row } = trial;
  const legal = trial.moves.filter((move) => move.legal);
  const wandering = row.moves - row.final_run;
  const last = wasInterrupted(trial) ? null : (legal.at(-1)?.time_ms ?? null);
  const turningPoint = wandering === 0 ? 0 : (legal[wandering - 1]?.time_ms ?? null);
  return {
    trial: row.trial,
    position: row.position ?? row.trial,
    solved: row.solved,
    wandering_moves: wandering,
    final_run: row.final_run,
    wandering_ms: last === null ? null : elapsed(0, turningPoint),
    final_run_ms: elapsed(turningPoint, last),
  };
}

function wanderingDecisions(trial: DecidedTrial): Decision[] {
  const { row, moves, decisions } = trial;
  const lastError = moves.filter(({ legal }) => legal)[row.moves - row.final_run - 1];
  const wandering = fittedMoves(trial).filter(({ move }) => move <= (lastError?.move ?? 0));
  return decisions.slice(0, wandering.length);
}

export interface StrategyOptions extends ProfileOptions {
  /** Trials in a moving window. */
  window?: number;
}

const MORE_PEGS_ONLY =
  'Every trial has more than three pegs, where the strategies are not defined.';

const hasThreePegs = ({ row }: ScoredTrial): boolean => row.pegs === 3;

function strategiesOf(
  { session, session_label = null, participant, condition, trials }: ScoredSession,
  window: number,
): Omit<ParticipantStrategies, 'prediction'> {
  const decided = trials.map((trial) => ({ ...trial, decisions: decisionsOf(trial) }));
  const threePegs = decided.filter(hasThreePegs);
  const evidence = evidenceOf(decided.flatMap((trial) => trial.decisions));
  return {
    session,
    session_label,
    participant,
    condition,
    ...evidence,
    reason: threePegs.length > 0 ? evidence.reason : MORE_PEGS_ONLY,
    more_peg_trials: trials.length - threePegs.length,
    latency: latencyFitOf(threePegs),
    by_block: byBlock(decided),
    by_window: byWindow(decided, window),
    phases: trials.map(phasesOf),
    wandering: verdictOf(evidenceOf(decided.flatMap(wanderingDecisions))),
  };
}

/** Reads the sessions once, and keeps five bytes a move for the predictive model. */
export function compareRules(
  sessions: Iterable<ScoredSession>,
  options: StrategyOptions = {},
  onCounted?: (session: ScoredSession) => void,
): RuleAnalysis {
  const { window = DEFAULT_WINDOW } = options;
  if (!Number.isInteger(window) || window < 1)
    throw new InputError(`A window is a whole number of trials, not ${window}.`);
  const fitted: Omit<ParticipantStrategies, 'prediction'>[] = [];
  const played: PlayedTrial[][] = [];
  const take = (session: ScoredSession): void => {
    fitted.push(strategiesOf(session, window));
    played.push(session.trials.filter(hasThreePegs).map(playedTrial));
    onCounted?.(session);
  };
  const sample = forEachCounted(sessions, take, options);

  const { prediction, individuals } = predictMoves(played, options);
  const participants = fitted.map((one, at) => ({ ...one, prediction: individuals[at] ?? null }));
  return { participants, group: groupOf(participants, sample.conditions), prediction, ...sample };
}

/** The six rules and the profiles, from one reading of the sessions. */
export function analyseStrategies(
  sessions: Iterable<ScoredSession>,
  options: StrategyOptions = {},
): StrategyAnalysis {
  const trials: StudyTrial[] = [];
  const rules = compareRules(sessions, options, (one) => trials.push(...studyTrialsOf(one)));
  const { participants, group, prediction, ...sample } = rules;
  const profiles = profilesOf(fitTrials(trials, sample, options), options);
  return { participants, group, prediction, profiles, ...sample };
}
