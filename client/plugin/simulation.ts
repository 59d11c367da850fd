// A simulated player for jsPsych's simulation mode. It mostly moves closer to the goal.
import { closerOptions, positionOf } from '../../core/puzzle/position.ts';
import { topDisk } from '../../core/puzzle/state.ts';
import { pick, type Random } from '../../core/random.ts';
import { createGame, latestTimeOf } from '../../core/trial/game.ts';
import type { GameEvent } from '../../core/events.ts';
import { appearanceNamed } from './board/board.ts';
import type { LiveTrial } from './live-trial.ts';
import type { Settings } from './settings.ts';

const LAPSE = 0.1;
const THINKING_MS = 700;
const CARRYING_MS = 350;

export function simulatedEvents(settings: Settings, random: Random): readonly GameEvent[] {
  const game = createGame(settings, settings.resume_from);
  const { demonstrate } = settings;
  const how = demonstrate ? ({ input: 'demonstration' } as const) : { synthetic: true };
  const { letsAnyBeTried } = appearanceNamed(settings.appearance);
  let time_ms = latestTimeOf(settings.resume_from);
  game.begin(time_ms);
  time_ms = Math.max(time_ms, settings.planning_s * 1000);

  while (!game.now.end) {
    const position = positionOf(game.now.state, settings.goal, settings.pegs);
    const move = pick(
      random() < LAPSE && !demonstrate ? position.options : closerOptions(position),
      random,
    );
    time_ms += THINKING_MS * (0.5 + random());
    game.choose(move.from, { time_ms, ...how }, letsAnyBeTried && move.disk);
    time_ms += CARRYING_MS * (0.5 + random());
    game.choose(move.to, { time_ms, ...how });
  }
  return game.events;
}

/** Plays events on the live board, each at its time. */
export function playOnBoard(
  events: readonly GameEvent[],
  { board, game, clock, signal }: LiveTrial,
): void {
  function perform(event: GameEvent): void {
    if ('from' in event && (event.type !== 'move' || !game.now.lifted)) {
      const disk = ('disk' in event && event.disk) || topDisk(game.now.state, event.from);
      const piece = game.now.lifted ? undefined : board.pieceElements.get(disk ?? 0);
      if (piece) piece.dispatchEvent(new MouseEvent('click'));
      else board.pegElements.get(event.from)?.click();
    }
    if (event.type === 'move') board.pegElements.get(event.to)?.click();
    if (event.type === 'trial_end' && event.reason === 'gave_up') game.giveUp(clock.now());
  }

  const timers = events.map((event) =>
    setTimeout(() => perform(event), event.time_ms - clock.now()),
  );
  signal.addEventListener('abort', () => timers.forEach(clearTimeout));
}
