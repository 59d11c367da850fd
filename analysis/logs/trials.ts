// Rows become trials, in logs with many rows a trial, whether a row is a move or a state.
import { group, sort } from 'd3-array';
import { END_REASONS } from '../../core/events.ts';
import { applyMove, type Problem } from '../../core/puzzle/state.ts';
import type { LoggedMove, TrialLog } from '../../core/trial-log.ts';
import {
  backwardsRows,
  BACKWARDS_CLOCK,
  clockOf,
  inTimeOrder,
  TIME_COLUMNS,
  timeCells,
  type TimedRow,
} from './clock.ts';
import {
  optionalCell,
  parseOneOf,
  parseWholeNumber,
  requiredLabelCell,
  wholeNumberCell,
  type LogSheet,
} from './columns.ts';
import type { LogReader } from './formats/formats.ts';
import type { Notation, StateCell } from './notation.ts';
import type { SheetRow } from './rows.ts';
import {
  DESIGN_COLUMNS,
  factorColumnsIn,
  SESSION_COLUMNS,
  sessionCells,
  type FoundTrial,
} from './sessions.ts';

const COUNT_COLUMNS = ['step', 'move'];
/** Rows that differ in one of these are really of two trials. */
const CONSTANT_COLUMNS = ['start', 'goal', 'pegs', 'condition', 'block', 'attempt'];
const OUTCOMES = [...END_REASONS, 'unfinished'] as const;

export const ROW_LOG_COLUMNS = [
  'pegs',
  ...COUNT_COLUMNS,
  ...TIME_COLUMNS,
  ...SESSION_COLUMNS,
  ...DESIGN_COLUMNS,
  'trial_outcome',
  'trial_total_ms',
];

interface TrialRows {
  /** In order. */
  rows: TimedRow[];
  pegs: number;
  start: StateCell;
  goal: StateCell;
}

export type MoveOnRow = LoggedMove & TimedRow;

interface Played extends Problem {
  moves: readonly MoveOnRow[];
}

type Rows = [SheetRow, ...SheetRow[]];

/** `playedIn` is all that a format adds: it finds the problem and the moves in one trial's rows. */
export function rowLogReader(
  log: LogSheet,
  notation: Notation,
  playedIn: (trial: TrialRows) => Played,
): LogReader {
  const session = sessionCells(log, requiredLabelCell(log, 'participant'));
  const byTrial = trialGrouper(log);
  const byCount = rowSorter(log);
  const clock = clockOf(log);
  const outcome = optionalCell(log, 'trial_outcome', parseOneOf(OUTCOMES));
  const total = timeCells(log, 'trial_total_ms');
  const [startCell, goalCell] = [problemCell(log, 'start'), problemCell(log, 'goal')];

  /** An exported moves table says how and when each trial ended, which its moves alone cannot. */
  function endOf(row: SheetRow): TrialLog['end'] {
    const [reason, time_ms] = [outcome(row), total.read(row)];
    return (reason ?? time_ms) === null ? undefined : { reason: reason ?? 'unfinished', time_ms };
  }

  function trialOf([trial, rows]: [number, Rows]): FoundTrial {
    const [row] = rows;
    const counted = byCount(rows);
    const played = playedIn({
      rows: clock.timed(counted ?? rows),
      pegs: notation.pegCount(row),
      start: startCell(row),
      goal: goalCell(row),
    });
    const { start, goal, pegs, moves } = played;
    checkPlay(log, played, moves, counted !== null || log.options.order !== undefined);
    const end = endOf(row);
    return {
      row,
      who: session.who(row),
      log: { trial, start, goal, pegs, moves: loggedMoves(moves), end, ...session.design(row) },
    };
  }

  return {
    survey(row) {
      notation.survey(row);
      clock.survey(row);
      total.survey(row);
    },
    sessionKey: session.sessionKey,
    trialsOf(rows) {
      const trials = Array.from(byTrial(rows), trialOf);
      warnOfSessionClock(log, trials);
      return trials;
    },
  };
}

/** A trial's start or goal, from its column or else from the option. */
function problemCell(log: LogSheet, column: 'start' | 'goal'): (row: SheetRow) => StateCell {
  const cell = log.text(column);
  const given = log.options[column];
  if (!log.has(column)) return (row) => ({ row, column, text: given ?? '' });
  if (given !== undefined) {
    log.warn(null, `The file has a ${column} column, so --${column} is not used.`);
  }
  return (row) => ({ row, column, text: cell(row) });
}

const sameValue = (a: string, b: string): boolean =>
  a === b || a.localeCompare(b, 'en', { sensitivity: 'accent' }) === 0;

function trialGrouper(log: LogSheet): (rows: readonly SheetRow[]) => Map<number, Rows> {
  const trialOf = wholeNumberCell(log, 'trial');
  const constants = [...CONSTANT_COLUMNS.filter(log.has), ...factorColumnsIn(log).values()].map(
    (column) => ({
      column,
      cell: log.text(column),
    }),
  );

  function checkAgreement(trial: number, first: SheetRow, row: SheetRow): void {
    for (const { column, cell } of constants) {
      if (sameValue(cell(row), cell(first))) continue;
      throw log.error(
        row,
        `Trial ${trial} has the ${log.nameOf(column)} "${cell(row)}" here but "${cell(first)}" on ${log.unit} ${first.line}. If trial numbers start again, name the column that tells the trials apart, as in --columns session=block.`,
      );
    }
  }

  return (rows) => {
    const trials = group(rows, trialOf) as Map<number, Rows>;
    for (const [trial, ofTrial] of trials) {
      for (const row of ofTrial) checkAgreement(trial, ofTrial[0], row);
    }
    return trials;
  };
}

/** Orders a trial's rows by a column that counts them. Gives null if there is no such count. */
function rowSorter(log: LogSheet): (rows: Rows) => Rows | null {
  const column = COUNT_COLUMNS.find(log.has);
  if (column === undefined || log.options.order) return () => null;
  const cell = log.text(column);
  const name = log.nameOf(column);

  return (rows) => {
    const numbered = rows.map((row) => ({
      row,
      number: parseWholeNumber(cell(row)) ?? Number.NaN,
    }));
    if (numbered.some(({ number }) => Number.isNaN(number))) return null;
    const sorted = sort(numbered, ({ number }) => number);
    const first = sorted[0]?.number === 0 ? 0 : 1;
    if (sorted.every(({ number }, index) => number === first + index)) {
      return sorted.map(({ row }) => row) as Rows;
    }

    let previous = first - 1;
    for (const { row, number } of numbered) {
      if (number < previous) {
        throw log.error(
          row,
          `The ${name} goes from ${previous} back to ${number}, and does not count the trial's rows once each. If none is missing or doubled, give --order file or --order time.`,
        );
      }
      if (number !== previous + 1) {
        log.warn(row, `The ${name} skips or repeats a number. Check for missing or doubled rows.`);
      }
      previous = number;
    }
    return null;
  };
}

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
function checkPlay(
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

/** Lets go of the rows, which would otherwise keep the file in memory. */
function loggedMoves(moves: readonly MoveOnRow[]): TrialLog['moves'] {
  return moves.map(({ from, to, time_ms, latency_ms, pickup_ms, input, interrupted }) => ({
    from,
    to,
    time_ms,
    latency_ms,
    pickup_ms,
    input,
    interrupted,
  }));
}

/** Fewer trials could each begin later than the last one ended by chance. */
const TELLING_TRIALS = 3;

function warnOfSessionClock(log: LogSheet, trials: readonly FoundTrial[]): void {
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
