// A row's time since the trial's onset, from whichever column the log has.
import { elapsed, sumOf } from '../statistics/descriptive.ts';
import type { SheetRow } from './files/sheet.ts';
import type { LogSheet } from './log-sheet.ts';
import { timeCells } from './time-cells.ts';

export const TIME_COLUMNS = ['time_ms', 'time_s', 'latency_ms'];
const LOOKS_LIKE_TIME = /time|latency|^\s*(rt|t|ms)(\b|_)/i;

export interface TimedRow {
  row: SheetRow;
  time_ms: number | null;
  /** Since the row before. It can be known where the time since the onset is not. */
  latency_ms?: number | null;
}

export interface Clock {
  survey: (row: SheetRow) => void;
  /** One trial's rows with their times, sorted by them if the option says so. */
  timed: (rows: readonly SheetRow[]) => TimedRow[];
}

/** Gives times to rows that have only latencies, from the onset up to the first that is missing. */
export function summed<Timed extends TimedRow>(rows: readonly Timed[]): Timed[] {
  let total: number | null = 0;
  return rows.map((timed) => ({ ...timed, time_ms: (total = sumOf(total, timed.latency_ms)) }));
}

/** A session's clock does not show when a trial began, but only how far apart its rows are. */
function spacedOut(rows: readonly TimedRow[]): TimedRow[] {
  return rows.map(({ row, time_ms }, index) => ({
    row,
    time_ms: null,
    latency_ms: elapsed(rows[index - 1]?.time_ms ?? null, time_ms),
  }));
}

function warnOfUnreadTimes(log: LogSheet): void {
  const likely = log.header.find((name) => LOOKS_LIKE_TIME.test(name));
  if (!likely || TIME_COLUMNS.some(log.has)) return;
  log.warn(
    null,
    `No times are read. If "${likely}" has them, give --columns with time_ms, time_s or latency_ms, as in "time_ms=${likely}".`,
  );
}

export function clockOf(log: LogSheet): Clock {
  const inSeconds = log.has('time_s') && !log.has('time_ms');
  const time = inSeconds ? timeCells(log, 'time_s', 1000) : timeCells(log, 'time_ms');
  const latency = log.has('latency_ms') ? timeCells(log, 'latency_ms') : null;
  warnOfUnreadTimes(log);

  function ordered(rows: TimedRow[]): TimedRow[] {
    if (log.options.order !== 'time') return rows;
    const untimed = rows.find(({ time_ms }) => time_ms === null);
    if (!untimed) return inTimeOrder(rows);
    throw log.error(untimed.row, '--order time needs a time_ms or time_s in every row.');
  }

  function timed(rows: readonly SheetRow[]): TimedRow[] {
    const times = ordered(rows.map((row) => ({ row, time_ms: time.read(row) })));
    const hasTimes = times.some(({ time_ms }) => time_ms !== null);
    if (hasTimes && log.options.clock === 'session') return spacedOut(times);
    if (!latency || times.every(({ time_ms }) => time_ms !== null)) return times;
    const spaced = times.map((each) => ({ ...each, latency_ms: latency.read(each.row) }));
    return hasTimes ? spaced : summed(spaced);
  }

  return {
    survey(row) {
      time.survey(row);
      latency?.survey(row);
    },
    timed,
  };
}

/** A move's latency takes in the rows since the move before, such as a disk put back. */
export function withLatencies<Move extends TimedRow>(
  moves: readonly Move[],
  rows: readonly TimedRow[],
): readonly Move[] {
  if (rows.every(({ latency_ms }) => latency_ms === undefined)) return moves;
  const sheetRows = rows.map(({ row }) => row);
  let next = 0;
  return moves.map((move) => {
    const first = next;
    next = sheetRows.indexOf(move.row, first) + 1;
    const steps = rows.slice(first, next).map(({ latency_ms }) => latency_ms);
    return { ...move, latency_ms: steps.reduce<number | null>(sumOf, 0) };
  });
}

export function inTimeOrder<Timed extends TimedRow>(rows: readonly Timed[]): Timed[] {
  return rows.toSorted((a, b) => (a.time_ms ?? 0) - (b.time_ms ?? 0));
}

/** The rows whose time is before the previous row's, or before the onset. */
export function backwardsRows<Timed extends Pick<TimedRow, 'time_ms'>>(
  rows: readonly Timed[],
): Timed[] {
  return rows.filter(
    ({ time_ms }, index) => time_ms !== null && time_ms < (rows[index - 1]?.time_ms ?? 0),
  );
}
