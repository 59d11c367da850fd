// A block's trials, under the pass rules and stopping rules of the clinical literature.
import type { ReplayedTrial } from '../trial/replay.ts';
import { passes } from '../trial/rules.ts';
import type { PlannedTrial } from '../study/study.ts';

export type TrialResult = Pick<ReplayedTrial, 'trial' | 'state' | 'legalMoves' | 'closed' | 'end'>;

export interface TrialStep {
  kind: 'trial';
  planned: PlannedTrial;
  /** Null until the trial has begun. */
  result: TrialResult | null;
  /** Set on the attempt that decides whether its problem is passed. */
  verdict: 'passed' | 'failed' | null;
  required: true;
  done: boolean;
}

/** The trials played so far and the one to play next. What follows it depends on how it goes. */
export function trialSteps(
  block: readonly PlannedTrial[],
  results: ReadonlyMap<number, TrialResult>,
): TrialStep[] {
  const steps: TrialStep[] = [];
  let decidedItem = 0;
  let passesInARow = 0;
  let failuresInARow = 0;

  for (const planned of block) {
    if (failuresInARow === planned.stop_after_failures) break;
    if (planned.item === decidedItem) continue;
    const result = results.get(planned.trial) ?? null;
    const done = result?.closed === true;
    const step: TrialStep = { kind: 'trial', planned, result, verdict: null, required: true, done };
    steps.push(step);
    if (!done) break;

    passesInARow = passes(planned, result) ? passesInARow + 1 : 0;
    const passed = passesInARow === planned.pass_streak;
    const canStillPass = passesInARow + planned.attempts - planned.attempt >= planned.pass_streak;
    if (!passed && canStillPass) continue;

    step.verdict = passed ? 'passed' : 'failed';
    failuresInARow = passed ? 0 : failuresInARow + 1;
    decidedItem = planned.item;
    passesInARow = 0;
  }
  return steps;
}
