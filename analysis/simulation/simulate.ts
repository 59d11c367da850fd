// Plays a study with simulated participants, through the procedure that people go through.
import { InputError } from '../../core/errors.ts';
import { labelledLogs } from '../../core/procedure/labels.ts';
import { stepsLeft, type Plan } from '../../core/procedure/procedure.ts';
import type { TrialResult } from '../../core/procedure/trials.ts';
import { problemLabel } from '../../core/puzzle/problem.ts';
import { pick, seededRandom, type Random } from '../../core/random.ts';
import { analysisPlanOf } from '../../core/study/analysis-plan.ts';
import { studyWithDefaults } from '../../core/study/defaults.ts';
import { balancedAssignments, planSession } from '../../core/study/plan.ts';
import type { Study, StudyProblem } from '../../core/study/study.ts';
import type { SessionLog, TrialLog } from '../../core/trial-log.ts';
import { STRATEGIES, STRATEGY_NAMES } from '../strategies/strategies.ts';
import { simulatedAnswers } from './answers.ts';
import { logNormal, PLAYER_NAMES, playTrial, type Player, type PlayerName } from './player.ts';

export const DEFAULT_LAPSE = 0.1;
const USUAL_HORIZONS = [0, 1, 2, 3, 4, 6, 8, 12, 16, 32];
const TYPICAL_PACE_MS = 1300;
const PACE_SPREAD = 0.25;

export interface PlayerOptions {
  /** Without one, players take turns through each of the six rules that the problems allow. */
  strategy?: PlayerName;
  /** Of switching players, in moves. Without one, each gets one of `USUAL_HORIZONS` at random. */
  horizon?: number;
  /** The chance that a move is drawn from all legal moves, whatever the strategy says. */
  lapse?: number;
}

export interface SimulationOptions extends PlayerOptions {
  participants: number;
  /** What differs for the players of a condition, by its name. */
  conditions?: Record<string, PlayerOptions>;
  seed?: number;
}

export function problemsOf(study: Study): StudyProblem[] {
  return study.conditions.flatMap(({ blocks }) => blocks.flatMap((block) => block.problems));
}

function strategiesToPlay(study: Study, wanted: PlayerName | undefined): PlayerName[] {
  const morePegs = problemsOf(study).find(({ pegs }) => pegs > 3);
  const isPlayable = (name: PlayerName): boolean =>
    !(morePegs && (name === 'switching' || STRATEGIES[name].threePegsOnly));
  if (wanted === undefined) return STRATEGY_NAMES.filter(isPlayable);
  const playable = PLAYER_NAMES.filter(isPlayable);
  if (playable.includes(wanted)) return [wanted];
  const cause =
    morePegs && PLAYER_NAMES.includes(wanted)
      ? `${wanted} is defined for three pegs only, and ${problemLabel(morePegs)} has ${morePegs.pegs}`
      : `There is no strategy "${wanted}"`;
  throw new InputError(`${cause}. Choose from ${playable.join(', ')}.`);
}

function playSession(
  plan: Plan,
  player: Player,
): { trials: TrialLog[]; results: TrialResult[]; plannedMoves: number } {
  const logs: TrialLog[] = [];
  const results: TrialResult[] = [];
  for (let plannedMoves = 0; ;) {
    const step = stepsLeft(plan, { events: [], results }).find(({ kind }) => kind === 'trial');
    if (step?.kind !== 'trial')
      return { trials: labelledLogs(plan, logs, results), results, plannedMoves };
    const board: Player = { ...player, strategy: 'optimal', lapse: 0 };
    const played = playTrial(step.planned, step.planned.demonstrate ? board : player);
    logs.push(played.log);
    results.push(played.result);
    plannedMoves += played.plannedMoves;
  }
}

/** A session, with what no log shows of a switching player. */
export interface PlayedSession {
  log: SessionLog;
  horizon: number;
  plannedMoves: number;
}

interface Players {
  strategies: readonly PlayerName[];
  horizonOf: (random: Random) => number;
  lapse: number;
}

interface Cast extends Players {
  participants: number;
  /** The conditions whose players are not these. */
  byCondition?: ReadonlyMap<string | null, Players>;
  seed: number;
}

export function* playSessions(study: Study, cast: Cast): Generator<PlayedSession> {
  const { participants, byCondition, seed } = cast;
  const random = seededRandom(seed);
  const assignments = balancedAssignments(study);
  const visits = study.visits.length > 0 ? study.visits : [null];
  for (let index = 0; index < participants; index++) {
    const assignment = assignments[index % assignments.length];
    if (!assignment) return;
    const { strategies, horizonOf, lapse } = byCondition?.get(assignment.condition.name) ?? cast;
    const strategy = strategies[Math.floor(index / assignments.length) % strategies.length];
    if (!strategy) return;
    const lapseLabel = lapse === DEFAULT_LAPSE ? '' : `-lapse${lapse}`;
    const planSeed = Math.floor(random() * 2 ** 32);
    const pace_ms = logNormal(TYPICAL_PACE_MS, PACE_SPREAD, random);
    const horizon = strategy === 'switching' ? horizonOf(random) : 0;
    const name = strategy === 'switching' ? `switching-horizon${horizon}` : strategy;
    const player = { strategy, horizon, lapse, pace_ms, random };
    // Answers draw their own random numbers, so adding a question changes nobody's play.
    const answerer = { lapse, random: seededRandom(~planSeed) };
    for (const [number, visit] of visits.entries()) {
      const plan = planSession(study, assignment, planSeed, visit?.name);
      const { trials, results, plannedMoves } = playSession(plan, player);
      const answers = simulatedAnswers({ ...plan, content: study }, results, answerer);
      const log: SessionLog = {
        session: null,
        participant: `sim${seed}-${name}${lapseLabel}-${String(index + 1).padStart(3, '0')}`,
        condition: assignment.condition.name,
        ...(visit && { visit: visit.name }),
        ...(visit && number > 0 && { days_since_last_visit: visit.after_days }),
        kind: 'simulated',
        ...(answers.length > 0 && { answers }),
        trials,
      };
      yield { log, horizon, plannedMoves };
    }
  }
}

function playersOf(study: Study, options: PlayerOptions): Players {
  const { strategy, horizon, lapse = DEFAULT_LAPSE } = options;
  if (!(lapse >= 0 && lapse <= 1))
    throw new InputError(`The lapse is a probability from 0 to 1, not ${lapse}.`);
  if (horizon !== undefined && strategy !== 'switching')
    throw new InputError('Only the switching strategy has a horizon.');
  if (horizon !== undefined && !(horizon >= 0))
    throw new InputError(`A horizon is 0 or more moves, not ${horizon}.`);
  const strategies = strategiesToPlay(study, strategy);
  const horizonOf = (random: Random): number => horizon ?? pick(USUAL_HORIZONS, random);
  return { strategies, horizonOf, lapse };
}

function playersIn(
  study: Study,
  condition: string,
  own: PlayerOptions,
  others: PlayerOptions,
): Players {
  const names = study.conditions.flatMap(({ name }) => name ?? []);
  if (!names.includes(condition)) {
    const known = names.length > 0 ? `Choose from ${names.join(', ')}.` : 'It names none.';
    throw new InputError(`The study has no condition "${condition}". ${known}`);
  }
  const { strategy = others.strategy, lapse = others.lapse } = own;
  const horizon = own.horizon ?? (strategy === 'switching' ? others.horizon : undefined);
  return playersOf(study, { strategy, lapse, horizon });
}

function* logsOf(study: Study, cast: Cast): Generator<SessionLog> {
  const analysis_plan = analysisPlanOf(study);
  for (const { log } of playSessions(study, cast)) yield { ...log, analysis_plan };
}

/**
 * Players fill the study's conditions and block orders in turn, and come to every visit unchanged.
 * The options are checked at once, and the sessions are made one at a time.
 */
export function simulateSessions(given: Study, options: SimulationOptions): Generator<SessionLog> {
  // A caller may have saved the study under an earlier release.
  const study = studyWithDefaults(given);
  const { participants, conditions = {}, seed = 1 } = options;
  if (!Number.isInteger(participants) || participants < 1)
    throw new InputError(`Participants are a whole number of 1 or more, not ${participants}.`);
  const byCondition = new Map(
    Object.entries(conditions).map(([name, own]) => [name, playersIn(study, name, own, options)]),
  );
  return logsOf(study, { ...playersOf(study, options), participants, byCondition, seed });
}
