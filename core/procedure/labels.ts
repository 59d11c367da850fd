// What the plan adds to a trial's log: its place in the design, and the settings in force.
import type { FrozenPlan } from '../study/study.ts';
import type { TrialLog } from '../trial-log.ts';
import { levelsReached, trialStepsByBlock, verdictsOf, type TrialResult } from './trials.ts';

/** A browser can send events for any trial of the plan, such as a second attempt after a pass. */
function trialsReached(plan: FrozenPlan, results: readonly TrialResult[]): Set<number> {
  const steps = [...trialStepsByBlock(plan, results).values()].flat();
  return new Set(steps.map(({ planned }) => planned.trial));
}

/** Demonstrations are left out: the board played them. */
export function labelledLogs<Log extends TrialLog>(
  plan: FrozenPlan,
  logs: readonly Log[],
  results: readonly TrialResult[],
): Log[] {
  const plannedAs = new Map(plan.trials.map((planned) => [planned.trial, planned]));
  const levels = levelsReached(plan, results);
  const reached = plan.trials.some(({ points }) => points) ? trialsReached(plan, results) : null;
  const verdicts = verdictsOf(plan, results);
  const played = logs.filter(({ trial }) => !plannedAs.get(trial)?.demonstrate);
  return played.map((log) => {
    const planned = plannedAs.get(log.trial);
    if (!planned) return log;
    const { round, factors } = planned;
    return {
      round,
      level_reached: levels.get(log.trial) ?? null,
      problem_verdict: verdicts.get(log.trial) ?? null,
      factors: Object.keys(factors).length > 0 ? factors : undefined,
      settings: planned,
      ...(reached?.has(log.trial) === false && { out_of_turn: true }),
      ...log,
    };
  });
}
