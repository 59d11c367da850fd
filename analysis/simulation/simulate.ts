// Plays a study with simulated participants, through the procedure that people go through.
import { cross } from 'd3-array';
import { InputError } from '../../core/errors.ts';
import { labelledLogs } from '../../core/procedure/labels.ts';
import { stepsLeft, type Plan } from '../../core/procedure/procedure.ts';
import type { TrialResult } from '../../core/procedure/trials.ts';
import { problemLabel } from '../../core/puzzle/problem.ts';
import { seededRandom } from '../../core/random.ts';
import { studyWithDefaults } from '../../core/study/defaults.ts';
import { balancedAssignments, planSession } from '../../core/study/plan.ts';
import type { Study, StudyProblem } from '../../core/study/study.ts';
import type { SessionLog, TrialLog } from '../../core/trial-log.ts';
import { STRATEGIES, STRATEGY_NAMES, type StrategyName } from '../strategies/strategies.ts';
import { logNormal, playTrial, type Player } from './player.ts';

export const DEFAULT_LAPSE = 0.1;
const TYPICAL_PACE_MS = 1300;
const PACE_SPREAD = 0.25;

export interface SimulationOptions {
  participants: number;
  /** Without one, players take turns through every strategy that the study's problems allow. */
  strategy?: StrategyName;
  /** The chance that a move is drawn from all legal moves, whatever the strategy says. */
  lapse?: number;
  seed?: number;
}

export function problemsOf(study: Study): StudyProblem[] {
  return study.conditions.flatMap(({ blocks }) => blocks.flatMap((block) => block.problems));
}

function strategiesToPlay(study: Study, wanted: StrategyName | undefined): StrategyName[] {
  const morePegs = problemsOf(study).find(({ pegs }) => pegs > 3);
  const playable = STRATEGY_NAMES.filter((name) => !(morePegs && STRATEGIES[name].threePegsOnly));
  if (wanted === undefined) return playable;
  if (playable.includes(wanted)) return [wanted];
  const cause =
    morePegs && STRATEGY_NAMES.includes(wanted)
      ? `${wanted} is defined for three pegs only, and ${problemLabel(morePegs)} has ${morePegs.pegs}`
      : `There is no strategy "${wanted}"`;
  throw new InputError(`${cause}. Choose from ${playable.join(', ')}.`);
}

function playSession(plan: Plan, player: Player): TrialLog[] {
  const logs: TrialLog[] = [];
  const results: TrialResult[] = [];
  for (;;) {
    const step = stepsLeft(plan, { events: [], results }).find(({ kind }) => kind === 'trial');
    if (step?.kind !== 'trial') return labelledLogs(plan, logs, results);
    const { log, result } = playTrial(step.planned, player);
    logs.push(log);
    results.push(result);
  }
}

function* playSessions(
  study: Study,
  strategies: readonly StrategyName[],
  { participants, lapse, seed }: Required<Omit<SimulationOptions, 'strategy'>>,
): Generator<SessionLog> {
  const random = seededRandom(seed);
  const crossed = cross(strategies, balancedAssignments(study));
  const lapseLabel = lapse === DEFAULT_LAPSE ? '' : `-lapse${lapse}`;
  for (let index = 0; index < participants; index++) {
    const turn = crossed[index % crossed.length];
    if (!turn) return;
    const [strategy, assignment] = turn;
    const plan = planSession(study, assignment, Math.floor(random() * 2 ** 32));
    const pace_ms = logNormal(TYPICAL_PACE_MS, PACE_SPREAD, random);
    yield {
      session: null,
      participant: `sim${seed}-${strategy}${lapseLabel}-${String(index + 1).padStart(3, '0')}`,
      condition: assignment.condition.name,
      kind: 'simulated',
      trials: playSession(plan, { strategy, lapse, pace_ms, random }),
    };
  }
}

/**
 * Players fill the study's conditions and block orders in turn. The options are checked at once,
 * and the sessions are made one at a time.
 */
export function simulateSessions(given: Study, options: SimulationOptions): Generator<SessionLog> {
  // A caller may have saved the study under an earlier release.
  const study = studyWithDefaults(given);
  const { participants, lapse = DEFAULT_LAPSE, seed = 1 } = options;
  if (!Number.isInteger(participants) || participants < 1)
    throw new InputError(`Participants are a whole number of 1 or more, not ${participants}.`);
  if (!(lapse >= 0 && lapse <= 1))
    throw new InputError(`The lapse is a probability from 0 to 1, not ${lapse}.`);
  return playSessions(study, strategiesToPlay(study, options.strategy), {
    participants,
    lapse,
    seed,
  });
}
