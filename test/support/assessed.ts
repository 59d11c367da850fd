import { labelledLogs } from '../../core/procedure/labels.ts';
import { stepsLeft } from '../../core/procedure/procedure.ts';
import type { TrialResult } from '../../core/procedure/trials.ts';
import { balancedAssignments, planSession } from '../../core/study/plan.ts';
import { parseStudy, solve, type SessionLog, type TrialLog } from '../../index.ts';

export const ASSESSMENT = parseStudy(`id: assessment
title: Assessment
blocks:
  - name: test
    attempts: 6
    pass: optimal
    pass_streak: 2
    stop_after_failures: 2
    allow_give_up: true
    problems: [{ start: A, goal: C }, { disks: 2 }, { disks: 3 }, { disks: 4 }, { disks: 5 }, { disks: 6 }]
`);

/** Someone who solves problems of up to `reach` moves, and gives up on others after one move. */
export function assessed(participant: string, reach: number, mostTrials = Infinity): SessionLog {
  const plan = planSession(ASSESSMENT, balancedAssignments(ASSESSMENT)[0]!, 1);
  const logs: TrialLog[] = [];
  const results: TrialResult[] = [];
  while (logs.length < mostTrials) {
    const step = stepsLeft(plan, { events: [], results }).find(({ kind }) => kind === 'trial');
    if (step?.kind !== 'trial') break;
    const { trial, start, goal, pegs, block, attempt, optimal_moves } = step.planned;
    const solves = optimal_moves <= reach;
    const moves = [...solve(step.planned)]
      .slice(0, solves ? undefined : 1)
      .map((move, at) => ({ ...move, time_ms: 1000 * (at + 1) }));
    const end = { reason: solves ? 'solved' : 'gave_up', time_ms: 1000 * moves.length } as const;
    logs.push({ trial, start, goal, pegs, block, attempt, moves, end });
    const state = solves ? goal : start;
    results.push({ trial, state, legalMoves: moves.length, end, closed: true });
  }
  return { session: null, participant, condition: null, trials: labelledLogs(plan, logs, results) };
}
