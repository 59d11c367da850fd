// One row a move. The exported moves table is such a log.
import { applyMove, type State } from '../../../core/puzzle/state.ts';
import type { Waits } from '../../../core/trial/waits.ts';
import { timeCells, withLatencies, type TimedRow } from '../clock.ts';
import {
  isMissing,
  optionalCell,
  parseFlag,
  wholeNumberCell,
  type LogSheet,
  type ReadCell,
} from '../columns.ts';
import { mapRows } from '../faults.ts';
import { notationOf } from '../notation.ts';
import type { MoveOnRow } from '../plausibility.ts';
import type { SheetRow } from '../rows.ts';
import { ROW_LOG_COLUMNS, rowLogReader } from '../trials.ts';
import type { LogFormat, LogReader } from './formats.ts';

/** An export says where each move was made from, which shows if rows have been taken out. */
function checkStates(
  log: LogSheet,
  stateBefore: ReadCell<string>,
  start: State,
  moves: readonly MoveOnRow[],
): void {
  if (!moves[0] || !/^[A-E]+$/.test(stateBefore(moves[0].row))) return;
  if (log.options.labels || log.options.diskOrder === 'smallest-first') return;
  let state = start;
  for (const move of moves) {
    if (stateBefore(move.row).toUpperCase() !== state) {
      throw log.error(
        move.row,
        `The state_before is "${stateBefore(move.row)}", but the trial's earlier rows lead to ${state}. A row is missing or has been changed.`,
      );
    }
    state = applyMove(state, move);
  }
}

const WAIT_COLUMNS = ['after_interruption', 'resumption_lag_ms', 'net_latency_ms'];

/** A log marks the move after an interruption, or gives its lag, or both. */
function waitCells(log: LogSheet): { survey: ReadCell<void>; read: ReadCell<Waits> } {
  const isMarked = optionalCell(log, 'after_interruption', parseFlag);
  const [lag, net] = [timeCells(log, 'resumption_lag_ms'), timeCells(log, 'net_latency_ms')];
  return {
    survey(row) {
      lag.survey(row);
      net.survey(row);
    },
    read(row) {
      const resumption_lag_ms = lag.read(row);
      const after_interruption = isMarked(row) ?? resumption_lag_ms !== null;
      return {
        net_latency_ms: net.read(row) ?? undefined,
        ...(after_interruption && { after_interruption, resumption_lag_ms }),
      };
    },
  };
}

function open(log: LogSheet): LogReader {
  const notation = notationOf(log, ['from', 'to'], ['start', 'goal']);
  const [fromCell, toCell] = [log.text('from'), log.text('to')];
  const stateBefore = log.text('state_before');
  const pickup = log.has('pickup_ms') ? timeCells(log, 'pickup_ms') : null;
  const input = log.label('input');
  const interrupted = optionalCell(log, 'interrupted', parseFlag);
  const hinted = optionalCell(log, 'hinted', parseFlag);
  const waits = WAIT_COLUMNS.some(log.has) ? waitCells(log) : null;
  const [violation, disk] = [log.text('violation'), wholeNumberCell(log, 'disk')];

  /** Logs number their disks in many ways, so a `disk` is believed only beside an export's verdict. */
  function coveredDisk(row: SheetRow): number | null {
    if (violation(row).toLowerCase() !== 'covered_disk') return null;
    if (log.has('disk') && disk(row) > 1) return disk(row);
    throw log.error(
      row,
      'The violation is covered_disk, which needs a disk of 2 or more in the disk column.',
    );
  }

  const isPutBack = (row: SheetRow): boolean =>
    !isMissing(fromCell(row)) && fromCell(row).toUpperCase() === toCell(row).toUpperCase();

  function moveOf({ row, time_ms }: TimedRow, pegs: number): MoveOnRow | null {
    if (fromCell(row) === toCell(row) && isMissing(fromCell(row))) {
      log.warn(row, 'The from and the to are empty, so the row is no move.');
      return null;
    }
    const from = notation.peg(row, 'from', fromCell(row), pegs);
    const to = notation.peg(row, 'to', toCell(row), pegs);
    if (from === to) {
      log.warn(row, 'The from and the to are one peg: a disk put back, which is no move.');
      return null;
    }
    return {
      row,
      from,
      to,
      disk: coveredDisk(row),
      time_ms,
      pickup_ms: pickup?.read(row) ?? null,
      input: input(row),
      interrupted: interrupted(row) ?? false,
      hinted: hinted(row) ?? false,
      waits: waits?.read(row),
    };
  }

  const reader = rowLogReader(log, notation, isPutBack, (trial) => {
    const { rows, pegs } = trial;
    const [start = '', goal = ''] = notation.states([trial.start, trial.goal], pegs);
    const made = mapRows(rows, (timed) => moveOf(timed, pegs)).filter((move) => move !== null);
    const moves = withLatencies(made, rows);
    checkStates(log, stateBefore, start, moves);
    const putbacks = rows.filter(({ row }) => isPutBack(row)).length;
    return { start, goal, pegs, moves, putbacks };
  });
  return {
    ...reader,
    survey(row) {
      reader.survey(row);
      pickup?.survey(row);
      waits?.survey(row);
    },
  };
}

export const MOVE_LOG: LogFormat = {
  name: 'a move log',
  required: ['participant', 'trial', 'start', 'goal', 'from', 'to'],
  optional: [
    ...ROW_LOG_COLUMNS,
    'pickup_ms',
    'input',
    'interrupted',
    'state_before',
    'hinted',
    'violation',
    'disk',
    ...WAIT_COLUMNS,
  ],
  open,
};
