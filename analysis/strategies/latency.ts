// Regresses latency on subgoals, to tell apart strategies that make the same moves.
import { positionOf } from '../../core/puzzle/position.ts';
import { uninterruptedLatency } from '../measures/measures.ts';
import type { ScoredTrial } from '../scoring/score.ts';
import { regress, type Coefficient } from '../statistics/regression.ts';
import type { MoveRow } from '../tables/moves.ts';
import type { LatencyAccount, LatencyFit } from './results.ts';
import { fittedMoves } from './strategies.ts';

const MIN_TIMED_MOVES = 14;
/** About 10% longer for each subgoal. Effects confidently below it count as absent. */
const NEGLIGIBLE_EFFECT = 0.1;

const REASONS: Record<LatencyAccount, string> = {
  'goal-stack': 'Latency rises with the subgoals newly set, as when a goal stack is kept.',
  replanning: 'Latency rises with subgoal depth, as when each move is planned afresh.',
  both: 'Latency rises both with the subgoals newly set and with subgoal depth.',
  neither: 'Latency rises neither with new subgoals nor with depth, as when following a pattern.',
  unclear: 'The latencies are too few or too variable to show or rule out an effect of subgoals.',
};

/** Subgoals can explain a move's latency only if it is the move that subgoaling would make. */
function completesSubgoal({ state_before, goal, pegs, from, to }: MoveRow): boolean {
  const subgoal = positionOf(state_before, goal, pegs).subgoals?.at(-1);
  return subgoal?.from === from && subgoal.to === to;
}

/**
 * Leaves out a trial's first move, whose time includes reading the problem, and any move after an
 * illegal one, whose latency covers only part of the thinking.
 */
function timedMoves(trial: ScoredTrial): MoveRow[] {
  return fittedMoves(trial).filter(
    (move) =>
      trial.moves[move.move - 2]?.legal === true &&
      (uninterruptedLatency(move) ?? 0) > 0 &&
      completesSubgoal(move),
  );
}

function accountOf(newlySet: Coefficient, depth: Coefficient): LatencyAccount {
  // Without the margin, the rounding error of equal latencies could pass for an effect.
  const rises = ({ low }: Coefficient): boolean => low > 1e-9;
  if (rises(newlySet)) return rises(depth) ? 'both' : 'goal-stack';
  if (rises(depth)) return 'replanning';
  return Math.max(newlySet.high, depth.high) < NEGLIGIBLE_EFFECT ? 'neither' : 'unclear';
}

export function latencyFitOf(trials: readonly ScoredTrial[]): LatencyFit {
  const timed = trials.flatMap(timedMoves);
  const moves = timed.length;
  const unfitted = { moves, account: null, subgoals_new: null, subgoal_depth: null };
  const all = trials.flatMap((trial) => trial.moves);
  if (all.length > 0 && all.every((move) => move.latency_ms === null))
    return { ...unfitted, reason: 'The moves have no times.' };
  if (moves < MIN_TIMED_MOVES) {
    const reason = `Too few timed moves complete a subgoal: ${moves}, where the regression needs ${MIN_TIMED_MOVES}.`;
    return { ...unfitted, reason };
  }
  const [, subgoals_new, subgoal_depth] =
    regress(
      timed.map((move) => Math.log(move.net_latency_ms ?? 0)),
      [timed.map((move) => move.subgoals_new ?? 0), timed.map((move) => move.subgoal_depth ?? 0)],
    ) ?? [];
  if (!subgoals_new || !subgoal_depth)
    return { ...unfitted, reason: 'New subgoals and depth do not vary apart in these problems.' };
  const account = accountOf(subgoals_new, subgoal_depth);
  return { moves, account, reason: REASONS[account], subgoals_new, subgoal_depth };
}
