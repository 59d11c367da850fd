// A row's time since the trial's onset, from whichever column the log has, in any locale.
import { LIMITS } from '../../core/limits.ts';
import { denoised, elapsed, sumOf } from '../statistics/descriptive.ts';
import { isMissing, type LogSheet, type ReadCell } from './columns.ts';
import { mapRows } from './faults.ts';
import { DECIMAL_MARKS, type DecimalMark } from './options.ts';
import type { SheetRow } from './rows.ts';

interface TimeCells {
  survey: (row: SheetRow) => void;
  /** In milliseconds, after the survey. */
  read: ReadCell<number | null>;
}

/** Nearly every time, and the same in any locale: a point before three digits is left out. */
const PLAIN = /^\d+(\.(\d{1,2}|\d{4,}))?$/;
const GROUPS = { point: /[,'’\s]/g, comma: /[.'’\s]/g };
const NUMBER = {
  point: /^[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}([,'’\s]\d{3})+)(\.\d*)?(e[-+]?\d+)?$/i,
  comma: /^[-+]?(?=,?\d)(\d*|[1-9]\d{0,2}([.'’\s]\d{3})+)(,\d*)?(e[-+]?\d+)?$/i,
};

function valueOf(text: string, mark: DecimalMark): number {
  return Number(text.replace(GROUPS[mark], '').replace(',', '.'));
}

const marksThatFit = (text: string): DecimalMark[] =>
  DECIMAL_MARKS.filter((mark) => NUMBER[mark].test(text));

/** 1,234 alone could be two numbers, so the rest of the file, or an option, has to say which. */
export function timeCells(log: LogSheet, column: string, unitMs = 1): TimeCells {
  const cell = log.text(column);
  const shown = log.decimalMarks;
  const pointIsUsual = (log.delimiter ?? ',') === ',';

  function markFor(text: string): DecimalMark | undefined {
    if (log.options.decimal) return log.options.decimal;
    if (shown.size === 1) return [...shown][0];
    return pointIsUsual && shown.size === 0 && text.includes('.') ? 'point' : undefined;
  }

  function parse(text: string, row: SheetRow): number {
    const [first, second] = marksThatFit(text);
    if (!first) throw log.error(row, `The ${log.nameOf(column)} must be a number, not "${text}".`);
    const value = valueOf(text, first);
    if (!second || value === valueOf(text, second)) return value;
    const mark = markFor(text);
    if (mark) return valueOf(text, mark);
    throw log.needsOption(
      row,
      `The ${log.nameOf(column)} "${text}" could be ${value} or ${valueOf(text, second)}. Give --decimal ${first} or --decimal ${second}.`,
    );
  }

  return {
    survey(row) {
      const text = cell(row);
      if (!text.includes(',') && (shown.has('point') || !text.includes('.'))) return;
      const [first, second] = marksThatFit(text);
      if (first && !second) shown.add(first);
    },
    read(row) {
      const text = cell(row);
      const plain = PLAIN.test(text);
      if (!plain && isMissing(text)) return null;
      const value = plain ? Number(text) : parse(text, row);
      if (Math.abs(value * unitMs) > LIMITS.timeMs) {
        throw log.error(
          row,
          `The ${log.nameOf(column)} ${text} is too large: times run from the trial's onset.`,
        );
      }
      return unitMs === 1 ? value : denoised(value * unitMs);
    },
  };
}

export const TIME_COLUMNS = ['time_ms', 'time_s', 'latency_ms'];
export const BACKWARDS_CLOCK = 'The clock runs backwards, so the latency is left empty.';
const LOOKS_LIKE_TIME = /time|latency|^\s*(rt|t|ms)(\b|_)/i;

export interface TimedRow {
  row: SheetRow;
  time_ms: number | null;
  /** Since the row before. It can be known where the time since the onset is not. */
  latency_ms?: number | null;
}

interface Clock {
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
    const times = ordered(mapRows(rows, (row) => ({ row, time_ms: time.read(row) })));
    const hasTimes = times.some(({ time_ms }) => time_ms !== null);
    if (hasTimes && log.options.clock === 'session') return spacedOut(times);
    if (!latency || times.every(({ time_ms }) => time_ms !== null)) return times;
    const spaced = mapRows(times, (each) => ({ ...each, latency_ms: latency.read(each.row) }));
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
