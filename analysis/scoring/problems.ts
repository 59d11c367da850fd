// Problems as against trials: which trials are attempts at one problem, and whether it was passed.
import { problemLabel } from '../../core/puzzle/problem.ts';
import type { Verdict } from '../../core/trial-log.ts';
import type { TrialRow } from '../tables/trials.ts';

interface Attempt {
  row: TrialRow;
}

export interface PlayedProblem<Trial extends Attempt> {
  attempts: Trial[];
  /** The last attempt's, which has the verdict. */
  row: TrialRow;
}

/** Only `attempt` makes a trial another try: a log may well draw one problem twice running. */
function isRetry(row: TrialRow, before: TrialRow): boolean {
  return (
    (row.attempt ?? 1) > (before.attempt ?? 1) &&
    row.block === before.block &&
    problemLabel(row) === problemLabel(before)
  );
}

export function problemsPlayed<Trial extends Attempt>(
  trials: readonly Trial[],
): PlayedProblem<Trial>[] {
  const problems: PlayedProblem<Trial>[] = [];
  for (const trial of trials) {
    const { row } = trial;
    const last = problems.at(-1);
    if (last && isRetry(row, last.row)) {
      last.attempts.push(trial);
      last.row = row;
    } else problems.push({ attempts: [trial], row });
  }
  return problems;
}

/** A log that states no verdict has no pass rule, so any solution passes. */
export function fillVerdicts(trials: readonly Attempt[]): void {
  const hasRule = trials.some(({ row }) => row.problem_verdict !== null);
  for (const { attempts, row } of problemsPlayed(trials)) {
    const plain: Verdict = attempts.some((attempt) => attempt.row.solved) ? 'passed' : 'failed';
    row.problem_verdict ??= hasRule ? 'undecided' : plain;
  }
}

export const isPassed = ({ row }: Attempt): boolean => row.problem_verdict === 'passed';
