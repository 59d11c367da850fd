// What a trial earns. The page shows, and the scorer pays, what this one function says.
import type { State } from '../puzzle/state.ts';
import type { TrialSettings } from '../study/settings.ts';
import { passes, type TrialState } from './rules.ts';

interface PointRules extends Pick<TrialSettings, 'points' | 'pass'> {
  goal: State;
  optimal_moves: number;
  attempt: number;
}

/** In binary, 0.1 + 0.2 is a little over 0.3. */
export const sumOfPoints = (...terms: number[]): number =>
  Math.round(terms.reduce((sum, term) => sum + term, 0) * 1e6) / 1e6;

/** Null for a trial without `points`. */
export function pointsOf(
  rules: PointRules,
  result: Pick<TrialState, 'state' | 'legalMoves' | 'hints'>,
): number | null {
  const { points, goal, optimal_moves, attempt } = rules;
  if (!points) return null;
  if (result.state !== goal) return 0;
  const sum = sumOfPoints(
    points.solved,
    points.per_excess_move * (result.legalMoves - optimal_moves),
    points.per_hint * result.hints,
    passes(rules, result) ? (points.by_attempt?.[attempt - 1] ?? 0) : 0,
  );
  return Math.max(0, sum);
}
