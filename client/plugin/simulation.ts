// A simulated player for jsPsych's simulation mode. It mostly moves closer to the goal.
import { closerOptions, positionOf } from '../../core/puzzle/position.ts';
import type { Peg } from '../../core/puzzle/state.ts';
import { pick, type Random } from '../../core/random.ts';
import { allowedBy } from '../../core/study/appearances.ts';
import { createGame, latestTimeOf } from '../../core/trial/game.ts';
import type { GameEvent } from '../../core/events.ts';
import { isInterrupted } from '../../core/trial/waits.ts';
import type { LiveTrial } from './live-trial.ts';
import type { Settings } from './settings.ts';

const LAPSE = 0.1;
const THINKING_MS = 700;
const CARRYING_MS = 350;

export function simulatedEvents(settings: Settings, random: Random): readonly GameEvent[] {
  const game = createGame(settings, settings.resume_from);
  const { demonstrate } = settings;
  const how = demonstrate ? ({ input: 'demonstration' } as const) : { synthetic: true };
  const { anyPiece } = allowedBy(settings.appearance);
  let time_ms = latestTimeOf(settings.resume_from);
  game.begin(time_ms);

  while (!game.now.end) {
    if (isInterrupted(game.now)) {
      time_ms += (settings.interrupt?.duration_s ?? 0) * 1000;
      game.log({ type: 'interruption_end', time_ms });
    }
    time_ms = Math.max(time_ms, game.now.lock?.until_ms ?? 0);
    const position = positionOf(game.now.state, settings.goal, settings.pegs);
    const move = pick(
      random() < LAPSE && !demonstrate ? position.options : closerOptions(position),
      random,
    );
    time_ms += THINKING_MS * (0.5 + random());
    game.choose(move.from, { time_ms, ...how }, anyPiece ? move.disk : undefined);
    time_ms += CARRYING_MS * (0.5 + random());
    game.choose(move.to, { time_ms, ...how });
  }
  return game.events;
}

/** Plays events on the live board, each at its time. */
export function playOnBoard(
  events: readonly GameEvent[],
  { game, clock, signal }: LiveTrial,
): void {
  function choose(peg: Peg, disk?: number): void {
    game.choose(
      peg,
      { time_ms: clock.now(), input: 'assistive', gesture: 'tap', synthetic: true },
      disk,
    );
  }

  function perform(event: GameEvent): void {
    if ('from' in event && (event.type !== 'move' || !game.now.lifted)) {
      choose(event.from, 'disk' in event ? event.disk : undefined);
    }
    if (event.type === 'move') choose(event.to);
    if (event.type === 'trial_end' && event.reason === 'gave_up') game.giveUp(clock.now());
  }

  const timers = events.map((event) =>
    setTimeout(() => perform(event), event.time_ms - clock.now()),
  );
  signal.addEventListener('abort', () => timers.forEach(clearTimeout));
}
