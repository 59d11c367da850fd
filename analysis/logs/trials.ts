// Rows become trials, in logs with many rows a trial, whether a row is a move or a state.
import { group, sort } from 'd3-array';
import { END_REASONS } from '../../core/events.ts';
import type { Problem } from '../../core/puzzle/state.ts';
import type { TrialLog } from '../../core/trial-log.ts';
import { clockOf, TIME_COLUMNS, timeCells, type TimedRow } from './clock.ts';
import {
  checkWidth,
  optionalCell,
  parseOneOf,
  parseWholeNumber,
  requiredLabelCell,
  wholeNumberCell,
  type LogSheet,
} from './columns.ts';
import { mapRows } from './faults.ts';
import type { LogReader } from './formats/formats.ts';
import type { Notation, StateCell } from './notation.ts';
import { checkPlay, warnOfSessionClock, type MoveOnRow } from './plausibility.ts';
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

interface Played extends Problem {
  moves: readonly MoveOnRow[];
  putbacks: number;
}

type Rows = [SheetRow, ...SheetRow[]];

/**
 * A format adds `playedIn`, which finds the problem and the moves in one trial's rows, and
 * `isPutBack`, which is given a row, and the row above if that is of the same trial.
 */
export function rowLogReader(
  log: LogSheet,
  notation: Notation,
  isPutBack: (row: SheetRow, previous: SheetRow | undefined) => boolean,
  playedIn: (trial: TrialRows) => Played,
): LogReader {
  const session = sessionCells(log, requiredLabelCell(log, 'participant'));
  const trialNumber = wholeNumberCell(log, 'trial');
  const checkAgreement = agreementChecker(log);
  const strays = strayRows(log);
  const takeGoal = goalTaker(log);
  const byCount = rowSorter(log);
  const clock = clockOf(log);
  const outcome = optionalCell(log, 'trial_outcome', parseOneOf(OUTCOMES));
  const total = timeCells(log, 'trial_total_ms');
  const startCell = problemCell(log, 'start');
  const checkIsPlay = playChecker(log);
  // Many tasks do not record put-backs, so a count of 0 needs a file that shows one.
  let recordsPutBacks = false;
  let above: { row: SheetRow; trial: string } | undefined;

  /** An exported moves table says how and when each trial ended, which its moves alone cannot. */
  function endOf(row: SheetRow): TrialLog['end'] {
    const [reason, time_ms] = [outcome(row), total.read(row)];
    return (reason ?? time_ms) === null ? undefined : { reason: reason ?? 'unfinished', time_ms };
  }

  function trialOf(trial: number, allRows: Rows): FoundTrial {
    const [row] = allRows;
    mapRows(allRows, (each) => {
      checkWidth(log, each);
      checkIsPlay(each);
      checkAgreement(trial, row, each);
      strays.checkNoneBeside(each);
    });
    const { goal: goalCell, rows } = takeGoal(allRows);
    const counted = byCount(rows);
    const played = playedIn({
      rows: clock.timed(counted ?? rows),
      pegs: notation.pegCount(row),
      start: startCell(row),
      goal: goalCell,
    });
    const { start, goal, pegs, moves, putbacks } = played;
    checkPlay(log, played, moves, counted !== null || log.options.order !== undefined);
    const end = endOf(row);
    return {
      row,
      who: session.who(row),
      log: {
        trial,
        start,
        goal,
        pegs,
        moves: loggedMoves(moves),
        end,
        ...((recordsPutBacks || putbacks > 0) && { putbacks }),
        ...session.design(row),
      },
    };
  }

  return {
    survey(row) {
      notation.survey(row);
      clock.survey(row);
      total.survey(row);
      const trial = session.sessionKey(row) + trialNumber(row);
      recordsPutBacks ||= isPutBack(row, above?.trial === trial ? above.row : undefined);
      above = { row, trial };
    },
    sessionKey(row) {
      try {
        trialNumber(row);
        return session.sessionKey(row);
      } catch (error) {
        if (isNote(row)) {
          log.warn(null, 'Rows that begin with # are skipped as notes.');
          return null;
        }
        strays.add(row);
        checkWidth(log, row);
        checkIsPlay(row);
        throw error;
      }
    },
    trialsOf(rows) {
      const byNumber = group(rows, trialNumber) as Map<number, Rows>;
      const trials: FoundTrial[] = [];
      return Array.from(byNumber, ([number, ofTrial]) => () => {
        const trial = trialOf(number, ofTrial);
        if (trials.push(trial) === byNumber.size) warnOfSessionClock(log, trials);
        return trial;
      });
    },
  };
}

/** Asked only of a row that is no part of a trial, as an ID may begin with # too. */
const isNote = ({ cells }: SheetRow): boolean => /^#(?!\d)/.test(cells[0] ?? '');

/** A spreadsheet often has a row of units below its header, or of totals at its foot. */
function playChecker(log: LogSheet): (row: SheetRow) => void {
  const boards = ['start', 'goal', 'state'].filter(log.has).map(log.text);
  return (row) => {
    if (boards.length === 0 || boards.some((cell) => cell(row) !== '')) return;
    throw log.error(
      row,
      'The row has no board. If it holds totals, units or a note, delete it. If it is a move, fill in its empty cells.',
    );
  };
}

/** Up to one empty line may lie between two rows. */
const BESIDE = [-2, -1, 1, 2];

/**
 * Rows whose participant or trial number cannot be read. Leaving out just such a row would take a
 * move from its trial, so a trial beside it is bad too, unless the row is clearly of another.
 */
function strayRows(log: LogSheet): {
  add: (row: SheetRow) => void;
  checkNoneBeside: (row: SheetRow) => void;
} {
  const strays = new Map<number, SheetRow>();
  const cells = ['participant', 'session', 'trial', 'start', 'goal'].map(log.text);
  const mayShareTrial = (stray: SheetRow, row: SheetRow): boolean =>
    log.isTooWide(stray) || cells.filter((cell) => cell(stray) !== cell(row)).length <= 1;
  return {
    add: (row) => strays.set(row.line, row),
    checkNoneBeside(row) {
      if (strays.size === 0) return;
      for (const stray of BESIDE.map((offset) => strays.get(row.line + offset))) {
        if (!stray || !mayShareTrial(stray, row)) continue;
        throw log.error(stray, `The row may belong to ${trialName(log, row)}, which is not whole.`);
      }
    },
  };
}

const trialName = (log: LogSheet, row: SheetRow): string =>
  `trial ${log.text('trial')(row)} of ${log.text('participant')(row)}`;

/** Finds a trial's goal. Where it has a row of its own, the other rows are the play. */
function goalTaker(log: LogSheet): (rows: Rows) => { goal: StateCell; rows: Rows } {
  const { goalRow } = log.options;
  const goalCell = problemCell(log, 'goal');
  if (goalRow === undefined) return (rows) => ({ goal: goalCell(rows[0]), rows });
  if (!log.has('step') || !log.has('state')) {
    throw log.error(null, '--goal-row needs a step column and a state column.');
  }
  const [step, state] = [log.text('step'), log.text('state')];
  return (all) => {
    const [row, second] = all.filter((each) => sameValue(step(each), goalRow));
    const [first, ...others] = all.filter((each) => each !== row);
    if (row && first && !second) {
      return { goal: { row, column: 'state', text: state(row) }, rows: [first, ...others] };
    }
    throw log.error(
      second ?? all[0],
      `A trial needs one row whose ${log.nameOf('step')} is "${goalRow}", and a row for its start.`,
    );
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

function agreementChecker(log: LogSheet): (trial: number, first: SheetRow, row: SheetRow) => void {
  const constants = [...CONSTANT_COLUMNS.filter(log.has), ...factorColumnsIn(log).values()].map(
    (column) => ({
      column,
      cell: log.text(column),
    }),
  );

  return (trial, first, row) => {
    for (const { column, cell } of constants) {
      if (sameValue(cell(row), cell(first))) continue;
      throw log.error(
        row,
        `Trial ${trial} has the ${log.nameOf(column)} "${cell(row)}" here but "${cell(first)}" on ${log.unit} ${first.line}. If trial numbers start again, name the column that tells the trials apart, as in --columns session=block.`,
      );
    }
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

/** Lets go of the rows, which would otherwise keep the file in memory. */
function loggedMoves(moves: readonly MoveOnRow[]): TrialLog['moves'] {
  return moves.map(
    ({ from, to, disk, time_ms, latency_ms, pickup_ms, input, interrupted, hinted, waits }) => ({
      from,
      to,
      time_ms,
      latency_ms,
      pickup_ms,
      input,
      interrupted,
      ...(disk && { disk }),
      ...(hinted && { hinted }),
      ...waits,
    }),
  );
}
