// One row a state: the board after each move. Without a start column, the first row is the start.
import { applyMove, pegOf, type Move, type State } from '../../../core/puzzle/state.ts';
import { backwardsRows, summed, withLatencies, type TimedRow } from '../clock.ts';
import type { LogSheet } from '../columns.ts';
import { mapRows } from '../faults.ts';
import { notationOf, reverseDisks } from '../notation.ts';
import type { MoveOnRow } from '../plausibility.ts';
import type { SheetRow } from '../rows.ts';
import { ROW_LOG_COLUMNS, rowLogReader } from '../trials.ts';
import type { LogFormat, LogReader } from './formats.ts';

interface StateOnRow extends TimedRow {
  state: State;
}

function moveBetween(before: State, after: State): Move | null {
  const disk = before.length - before.split('').findIndex((peg, index) => peg !== after[index]);
  const move = { from: pegOf(before, disk), to: pegOf(after, disk) };
  return applyMove(before, move) === after ? move : null;
}

/** Whether each state is the one before it, or one legal move from it. */
function isPlayable(states: readonly State[]): boolean {
  return states.every((state, index) => {
    const before = states[index - 1] ?? state;
    return state === before || moveBetween(before, state) !== null;
  });
}

/** A state cannot show an illegal move, so any other change means a wrong or misread log. */
function movesBetween(log: LogSheet, start: State, rows: readonly StateOnRow[]): MoveOnRow[] {
  const moves = mapRows(rows, ({ row, state, time_ms }, index) => {
    const before = rows[index - 1]?.state ?? start;
    if (state === before) {
      log.warn(row, 'The state is unchanged: a disk put back, which is no move.');
      return null;
    }
    const move = moveBetween(before, state);
    if (move) return { row, from: move.from, to: move.to, time_ms };
    const cause =
      backwardsRows(rows).length > 0
        ? 'If the rows are out of order, give --order time.'
        : 'A row may be missing or mistyped.';
    throw log.error(
      row,
      `No legal move leads from ${before} to ${state} (in peg letters, largest disk first). ${cause}`,
    );
  });
  return moves.filter((move) => move !== null);
}

/** The rows after the one that shows the start. If no row has a time, that one is the onset. */
function afterOnset(steps: readonly StateOnRow[]): StateOnRow[] {
  return steps.every(({ time_ms }) => time_ms === null) ? summed(steps.slice(1)) : steps.slice(1);
}

export function openStateLog(log: LogSheet): LogReader {
  const notation = notationOf(log, [], ['start', 'goal', 'state']);
  const stateText = log.text('state');
  const hasStart = log.has('start') || log.options.start !== undefined;

  // Whether some trial can be played only with its disks as they are read, or only reversed.
  const fitsOnly = { asRead: false, reversed: false };

  function noteDiskOrder(states: readonly State[]): void {
    if (fitsOnly.asRead) return;
    const asRead = isPlayable(states);
    if (asRead !== isPlayable(states.map(reverseDisks)))
      fitsOnly[asRead ? 'asRead' : 'reversed'] = true;
  }

  const isPutBack = (row: SheetRow, previous: SheetRow | undefined): boolean =>
    previous !== undefined && stateText(row) === stateText(previous);

  const reader = rowLogReader(log, notation, isPutBack, ({ rows, pegs, ...given }) => {
    const cells = rows.map(({ row }) => ({ row, column: 'state', text: stateText(row) }));
    const startCells = hasStart ? [given.start] : cells.slice(0, 1);
    const [goal = '', start = '', ...states] = notation.states(
      [given.goal, ...startCells, ...cells],
      pegs,
    );
    noteDiskOrder([start, ...states]);
    const steps = rows.map((timed, index) => ({ ...timed, state: states[index] ?? '' }));

    const [first] = steps;
    if (!hasStart && first?.time_ms) {
      log.warn(
        first.row,
        'This state is taken as the start, though its time is not 0. If it follows the first move, give a start column or --start.',
      );
    }
    const played = first?.state === start ? afterOnset(steps) : steps;
    const moves = withLatencies(movesBetween(log, start, played), played);
    return { start, goal, pegs, moves, putbacks: played.length - moves.length };
  });
  return {
    ...reader,
    advice: () =>
      fitsOnly.reversed && !fitsOnly.asRead
        ? `${log.name}: Some of these moves are legal if the disks are written the other way round: see --disk-order.`
        : null,
  };
}

export const STATE_LOG: LogFormat = {
  name: 'a log of states',
  required: ['participant', 'trial', 'goal', 'state'],
  optional: ['start', ...ROW_LOG_COLUMNS],
  open: openStateLog,
};
