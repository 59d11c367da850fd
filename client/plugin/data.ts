import type { State } from '../../core/puzzle/state.ts';
import type { Outcome } from '../../core/trial-log.ts';
import type { GameEvent } from '../../core/events.ts';
import { replayTrial } from '../../core/trial/replay.ts';
import { passes } from '../../core/trial/rules.ts';
import type { Settings } from './settings.ts';

type SavedSetting =
  | 'start'
  | 'goal'
  | 'pegs'
  | 'time_limit_s'
  | 'move_limit'
  | 'planning_s'
  | 'optimal_moves';

/** What a trial saves. Each field is described in `info.data`. */
export interface TowerData extends Pick<Settings, SavedSetting> {
  outcome: Outcome;
  passed: boolean;
  moves: number;
  violations: number;
  final_state: State;
  rt: number | null;
  events: GameEvent[];
}

/** The summary comes from the replay that the scorer uses, so the two agree. */
export function dataOf(settings: Settings, events: readonly GameEvent[]): TowerData {
  const { start, goal, pegs, time_limit_s, move_limit, planning_s, optimal_moves } = settings;
  const { state, legalMoves, moves, end } = replayTrial(settings, events);
  return {
    start,
    goal,
    pegs,
    time_limit_s,
    move_limit,
    planning_s,
    outcome: end?.reason ?? 'unfinished',
    passed: passes(settings, { state, legalMoves }),
    moves: legalMoves,
    optimal_moves,
    violations: moves.length - legalMoves,
    final_state: state,
    rt: end?.time_ms ?? null,
    events: [...events],
  };
}
