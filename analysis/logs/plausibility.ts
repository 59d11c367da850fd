// Signs that trials were misread, though each of their rows is possible.
import { applyMove, type Problem } from '../../core/puzzle/state.ts';
import type { LoggedMove } from '../../core/trial-log.ts';
import type { Waits } from '../../core/trial/waits.ts';
import { backwardsRows, BACKWARDS_CLOCK, inTimeOrder, type TimedRow } from './clock.ts';
import type { LogSheet } from './columns.ts';
import type { FoundTrial } from './sessions.ts';

export type MoveOnRow = LoggedMove & TimedRow & { waits?: Waits | null };

const MANY_ILLEGAL = 3;

interface Play {
  illegal: number;
  /** The first move made from the goal. */
  afterGoal: MoveOnRow | undefined;
}

function play({ start, goal }: Problem, moves: readonly MoveOnRow[]): Play {
  const result: Play = { illegal: 0, afterGoal: undefined };
  let state = start;
  for (const move of moves) {
    if (state === goal) result.afterGoal ??= move;
    const after = applyMove(state, move);
    if (after === state) result.illegal++;
    state = after;
  }
  return result;
}

/**
 * An illegal move is data. But rows that are out of order or misread show up as illegal moves too,
 * and must not be scored as if someone had made them. `ordered`: a count in the file, or an option,
 * vouches for the order of the rows.
 */
export function checkPlay(
  log: LogSheet,
  problem: Problem,
  moves: readonly MoveOnRow[],
  ordered: boolean,
): void {
  const { illegal, afterGoal } = play(problem, moves);
  const backwards = backwardsRows(moves);
  if (backwards[0] && !ordered) {
    if (afterGoal && backwards.includes(afterGoal)) {
      throw log.error(
        afterGoal.row,
        'The trial is solved, and here its clock starts again. Give a second go its own trial number or session, or give --order file or --order time if it is all one trial.',
      );
    }
    // States in reverse order are all legal, so the clock alone has to show that.
    const mostlyBackwards = backwards.length > 1 && backwards.length >= moves.length / 2;
    if (mostlyBackwards || play(problem, inTimeOrder(moves)).illegal < illegal) {
      throw log.error(
        backwards[0].row,
        "The trial's rows seem to be out of order. Give --order time to sort them, or --order file to take them as they stand. If each time is since the move before, name its column as latency_ms in --columns.",
      );
    }
  }
  for (const { row } of backwards) log.warn(row, BACKWARDS_CLOCK);
  const untimed = moves.find(({ time_ms }) => time_ms === null);
  const expectsTimes =
    log.options.clock !== 'session' && moves.some((move) => move.time_ms ?? move.latency_ms);
  if (untimed && expectsTimes) {
    log.warn(untimed.row, 'A time is missing here, so those that depend on it are left empty.');
  }
  if (afterGoal) {
    log.warn(afterGoal.row, 'The trial goes on after reaching its goal. Every move is scored.');
  }
  if (moves[0] && illegal >= MANY_ILLEGAL && illegal >= moves.length / 2) {
    log.warn(
      moves[0].row,
      'Half or more of the moves of the trial that starts here are illegal. Check --labels, --disk-order and the order of the rows.',
    );
  }
  moves.forEach(({ row, from, to, time_ms }, index) => {
    const previous = moves[index - 1];
    if (
      time_ms !== null &&
      previous?.time_ms === time_ms &&
      previous.from === from &&
      previous.to === to
    ) {
      log.warn(row, 'The row repeats the move and the time before it, and is scored again.');
    }
  });
}

/** Fewer trials could each begin later than the last one ended by chance. */
const TELLING_TRIALS = 3;

export function warnOfSessionClock(log: LogSheet, trials: readonly FoundTrial[]): void {
  if (log.options.clock || trials.length < TELLING_TRIALS) return;
  const runsOn = trials.slice(1).every(({ log: { moves } }, index) => {
    const previousEnd = trials[index]?.log.moves.at(-1)?.time_ms;
    return (moves[0]?.time_ms ?? 0) > (previousEnd ?? Infinity);
  });
  if (!runsOn) return;
  log.warn(
    trials[1]?.row ?? null,
    "Each trial's times carry on from the last one's, but are read as since its onset. If one clock runs through the session, give --clock session: planning times are wrong otherwise. If not, give --clock trial.",
  );
}
