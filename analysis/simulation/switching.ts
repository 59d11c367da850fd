// A player who searches until the next subgoal is near enough, and then plans the way to it.
import type { Subgoal } from '../../core/puzzle/three-pegs.ts';
import type { Random } from '../../core/random.ts';
import { movesToPlace, type StrategyName } from '../strategies/strategies.ts';

export type Mode = 'planning' | 'searching';

// Round figures, near what the model finds in people's moves.
const STEEPNESS = 3;
const PERSISTENCE: Record<Mode, number> = { planning: 0.95, searching: 0.3 };
const AVOIDS_LAST_DISK = 0.8;

/** The chains are those before the last move and now. A plan ends when its disk is placed. */
export function nextMode(
  mode: Mode | null,
  before: readonly Subgoal[],
  chain: readonly Subgoal[],
  horizon: number,
  random: Random,
): Mode {
  const isPlanOver = mode === 'planning' && (chain[0]?.disk ?? 0) < (before[0]?.disk ?? 0);
  if (mode !== null && !isPlanOver && random() < PERSISTENCE[mode]) return mode;
  const chance = 1 / (1 + (movesToPlace(chain) / horizon) ** STEEPNESS);
  return random() < chance ? 'planning' : 'searching';
}

/** The rule by which the next move is chosen. */
export function ruleOf(mode: Mode | null, random: Random): StrategyName {
  if (mode === 'planning') return 'optimal';
  return random() < AVOIDS_LAST_DISK ? 'no-repeat' : 'random';
}
