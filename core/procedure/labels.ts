// What the plan adds to a trial's log: its place in the design, and the settings in force.
import { mapSettings, type TrialSettings } from '../study/settings.ts';
import type { FrozenPlan } from '../study/study.ts';
import type { TrialLog } from '../trial-log.ts';
import { levelsReached, type TrialResult } from './trials.ts';

export function labelledLogs<Log extends TrialLog>(
  plan: FrozenPlan,
  logs: readonly Log[],
  results: readonly TrialResult[],
): Log[] {
  const plannedAs = new Map(plan.trials.map((planned) => [planned.trial, planned]));
  const levels = levelsReached(plan, results);
  return logs.map((log) => {
    const planned = plannedAs.get(log.trial);
    if (!planned) return log;
    const { round, factors } = planned;
    return {
      ...log,
      round,
      level_reached: levels.get(log.trial) ?? null,
      factors: Object.keys(factors).length > 0 ? factors : undefined,
      settings: mapSettings((_, name) => planned[name]) as TrialSettings,
    };
  });
}
