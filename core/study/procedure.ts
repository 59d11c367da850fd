// Which trial comes next, under the pass rules and stopping rules of the clinical literature.
import type { ReplayedTrial } from '../trial/replay.ts';
import type { PlannedTrial } from './study.ts';

export type TrialResult = Pick<ReplayedTrial, 'trial' | 'state' | 'legalMoves' | 'closed'>;

export interface Standing {
  /** Null when no trial is left. A trial that has begun and is not closed is still the next. */
  next: PlannedTrial | null;
  passed: PlannedTrial[];
  failed: PlannedTrial[];
}

function passes(planned: PlannedTrial, result: TrialResult): boolean {
  if (result.state !== planned.goal) return false;
  return planned.pass === 'solved' || result.legalMoves === planned.optimal_moves;
}

/** `passed` and `failed` hold the attempt that settled each problem so far. */
export function standingOf(
  plan: readonly PlannedTrial[],
  results: readonly TrialResult[],
): Standing {
  const resultOf = new Map(results.map((result) => [result.trial, result]));
  const standing: Standing = { next: null, passed: [], failed: [] };
  const failuresRunning = new Map<string, number>();
  let settledItem = 0;
  let streak = 0;

  for (const planned of plan) {
    const failures = failuresRunning.get(planned.block) ?? 0;
    if (planned.item === settledItem || failures === planned.stop_after_failures) continue;
    const result = resultOf.get(planned.trial);
    if (!result?.closed) return { ...standing, next: planned };

    streak = passes(planned, result) ? streak + 1 : 0;
    const passed = streak === planned.pass_streak;
    const canStillPass = streak + planned.attempts - planned.attempt >= planned.pass_streak;
    if (!passed && canStillPass) continue;

    (passed ? standing.passed : standing.failed).push(planned);
    failuresRunning.set(planned.block, passed ? 0 : failures + 1);
    settledItem = planned.item;
    streak = 0;
  }
  return standing;
}
