// When each move of a replay happens, on the participant's own clock or at an even pace.
import { isTimed } from '../../../../analysis/charts/trial-charts.ts';
import type { ScoredTrial } from '../../../../analysis/scoring/score.ts';
import type { Peg } from '../../../../core/puzzle/state.ts';

const EVEN_STEP_MS = 700;

export interface Timeline {
  moves: { from: Peg; pickup: number | null; drop: number }[];
  end: number;
}

export function timelineOf({ row, moves }: ScoredTrial, pace: 'recorded' | 'even'): Timeline {
  if (pace === 'even' || !isTimed(moves)) {
    return {
      moves: moves.map(({ from, move }) => ({ from, pickup: null, drop: move * EVEN_STEP_MS })),
      end: moves.length * EVEN_STEP_MS,
    };
  }
  return {
    moves: moves.map(({ from, pickup_ms, time_ms }) => ({
      from,
      pickup: pickup_ms,
      drop: time_ms ?? 0,
    })),
    end: Math.max(row.total_ms ?? 0, moves.at(-1)?.time_ms ?? 0),
  };
}

/** The time at which this many moves have been made. */
export const timeOfStep = ({ moves }: Timeline, step: number): number => moves[step - 1]?.drop ?? 0;

/** How many moves have been made by this time. */
export const stepAt = ({ moves }: Timeline, time: number): number =>
  moves.findLastIndex(({ drop }) => drop <= time) + 1;

/** The peg whose disk is in the air, on its way to the next move. */
export function heldAt({ moves }: Timeline, time: number): Peg | null {
  const next = moves.find(({ drop }) => drop > time);
  return next && next.pickup !== null && next.pickup <= time ? next.from : null;
}
