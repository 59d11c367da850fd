import type { Board } from '../board/board.ts';
import type { TrialClock } from '../clock.ts';
import type { Act, Game } from '../../../core/trial/game.ts';

/** What an input adapter works with. */
export interface Controls {
  board: Board;
  game: Game;
  clock: TrialClock;
  /** Removes the adapter's listeners. */
  signal: AbortSignal;
}

/** The time is the input's own, so a busy page does not make it late. */
export function actOf(event: Event, clock: TrialClock, how: Pick<Act, 'input' | 'gesture'>): Act {
  return {
    time_ms: clock.at(event.timeStamp),
    ...how,
    ...(!event.isTrusted && { synthetic: true }),
  };
}
