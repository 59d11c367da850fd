// Turns a file's pegs and states into ours. Only labels that leave no doubt are taken unasked.
import { messageOf } from '../../core/errors.ts';
import { boundedMemo } from '../../core/memo.ts';
import { checkDisks, checkPegs } from '../../core/puzzle/problem.ts';
import { pegAt, PEGS, type Peg, type State } from '../../core/puzzle/state.ts';
import { counted } from '../wording.ts';
import { isMissing, parseWholeNumber, wholeNumberCell, type LogSheet } from './columns.ts';
import { mapRows } from './faults.ts';
import { pegListReader, pegListsIn } from './peg-lists.ts';
import type { SheetRow } from './rows.ts';

/** A state as it is written, and where. */
export interface StateCell {
  row: SheetRow;
  column: string;
  text: string;
}

export interface Notation {
  survey: (row: SheetRow) => void;
  /** The rest is for use after the survey. */
  pegCount: (row: SheetRow) => number;
  peg: (row: SheetRow, column: string, text: string, pegs: number) => Peg;
  /** The states of one trial, which must all have the same disks. */
  states: (cells: readonly StateCell[], pegs: number) => State[];
}

const WRITTEN_AS_NUMBER = /^(0|[1-9]\d*)(\.0)?$/;
const AROUND = /^[[(\s]+|[\])\s]+$|["']/g;
const BETWEEN = /\s*[,;|/-]\s*|\s+/;

/**
 * `AAC`, `0 0 2`, `[0,0,2]` and `left left right` all have three disks. Null if separators stand
 * anywhere but between every two disks, as they then mean something else.
 */
function symbolsIn(state: string, labels: readonly string[] = []): string[] | null {
  const words = state.toUpperCase().replace(/\.0$/, '').replace(AROUND, '').split(BETWEEN);
  const isLabel = (word: string): boolean => labels.some((label) => label.toUpperCase() === word);
  if (words.every((word) => word.length === 1 || isLabel(word))) return words;
  return words.length === 1 ? (words[0] ?? '').split('') : null;
}

function symbolOf(peg: string): string {
  const number = /^\d[.,e]/i.test(peg) ? parseWholeNumber(peg.replace(/[.,]0+$/, '')) : undefined;
  return number === undefined ? peg.toUpperCase() : String(number);
}

export const reverseDisks = (state: State): State => state.split('').reverse().join('');

export function notationOf(log: LogSheet, pegColumns: string[], stateColumns: string[]): Notation {
  const { options } = log;
  const surveyed = (columns: string[]): { texts: Set<string>; add: (row: SheetRow) => void } => {
    const cells = columns.filter(log.has).map(log.text);
    const texts = new Set<string>();
    return { texts, add: (row) => cells.forEach((cell) => texts.add(cell(row))) };
  };
  const pegTexts = surveyed(pegColumns);
  const stateTexts = surveyed(stateColumns);
  const countTexts = surveyed(['pegs']);
  const countText = log.text('pegs');
  const count = wholeNumberCell(log, 'pegs');
  const usualCount = options.pegs ?? options.labels?.length ?? 3;
  const knownStates = boundedMemo<State>(20_000);
  const listsPegs = options.notation === 'peg-lists';
  const surveyedStates = (): string[] =>
    [...stateTexts.texts, options.start ?? '', options.goal ?? ''].filter(Boolean);
  let found: PegLabels | undefined;
  let readLists: ReturnType<typeof pegListReader> | undefined;

  /** `1-0-2` alone could be either notation, so the file's states are judged together. */
  function checkNotation(): void {
    const texts = surveyedStates();
    const lists = texts.filter((text) => pegListsIn(text) !== null);
    const example = lists.find((text) => symbolsIn(text, options.labels) === null);
    if (example === undefined || lists.length <= texts.length / 2) return;
    throw log.error(
      null,
      `A state such as "${example}" does not give one peg for each disk. If it lists each peg's disks, give --notation peg-lists. The Tower of London is another puzzle, and is not scored.`,
    );
  }

  function labels(): PegLabels {
    if (found) return found;
    if (!options.notation) checkNotation();
    const written = listsPegs ? [] : surveyedStates();
    const counts = [...countTexts.texts].map((text) => Number.parseInt(text) || usualCount);
    found = pegLabelsOf(log, {
      inMoves: new Set([...pegTexts.texts].map(symbolOf)),
      inStates: new Set(written.flatMap((state) => symbolsIn(state, options.labels) ?? [])),
      pegs: counts.length > 0 ? Math.max(...counts) : usualCount,
    });
    return found;
  }

  const named = ({ column, text }: StateCell): string => `The ${log.nameOf(column)} "${text}"`;

  function pegAmong(names: readonly string[], pegs: number, symbol: string, cell: StateCell): Peg {
    const index = names.indexOf(symbol);
    if (index >= 0 && index < pegs) return pegAt(index);
    const { row, column, text } = cell;
    if (text === '') throw log.error(row, `The ${log.nameOf(column)} is empty.`);
    const subject = symbol === symbolOf(text) ? `is "${text}"` : `"${text}" has "${symbol}"`;
    const fix = index < 0 ? '--labels gives other names' : 'A pegs column or --pegs gives more';
    throw log.error(
      row,
      `The ${log.nameOf(column)} ${subject}, but the pegs are ${names.slice(0, pegs).join(', ')}. ${fix}.`,
    );
  }

  function largestFirst(state: State, cell: StateCell): State {
    if (listsPegs) return state;
    if (options.diskOrder)
      return options.diskOrder === 'largest-first' ? state : reverseDisks(state);
    const isOurNotation = labels().inStates.every((label, index) => label === pegAt(index));
    if (isOurNotation || state === reverseDisks(state)) return state;
    throw log.needsOption(
      cell.row,
      `${named(cell)} could begin with the largest disk or the smallest. Give --disk-order largest-first or --disk-order smallest-first.`,
    );
  }

  function fromPegLists({ row, text }: StateCell, pegs: number): State {
    try {
      readLists ??= pegListReader(surveyedStates(), options);
    } catch (error) {
      throw log.error(null, messageOf(error));
    }
    const read = readLists;
    return log.at(row, () => read(text, pegs));
  }

  function fromSymbols(cell: StateCell, pegs: number): State {
    const { inStates } = labels();
    const symbols = symbolsIn(cell.text, inStates);
    if (symbols) return symbols.map((symbol) => pegAmong(inStates, pegs, symbol, cell)).join('');
    throw log.error(
      cell.row,
      `${named(cell)} does not give one peg for each disk. If it lists each peg's disks, give --notation peg-lists.`,
    );
  }

  function lettersOf(cell: StateCell, pegs: number): State {
    const letters = cell.text && (listsPegs ? fromPegLists : fromSymbols)(cell, pegs);
    if (letters === '') throw log.error(cell.row, `The ${log.nameOf(cell.column)} is empty.`);
    log.at(cell.row, () => checkDisks(letters.length, pegs));
    return letters;
  }

  function states(cells: readonly StateCell[], pegs: number): State[] {
    const written = mapRows(cells, (cell) => ({
      cell,
      letters: knownStates(`${pegs}${cell.text}`, () => lettersOf(cell, pegs)),
    }));
    const longest = written.reduce((a, b) => (b.letters.length > a.letters.length ? b : a));
    const disks = longest.letters.length;
    const zero = listsPegs ? -1 : labels().inStates.indexOf('0');
    return mapRows(written, ({ cell, letters }) => {
      if (letters.length === disks) return largestFirst(letters, cell);
      if (zero >= 0 && WRITTEN_AS_NUMBER.test(cell.text)) {
        log.warn(cell.row, 'A state has lost its leading zeros, which are put back.');
        return largestFirst(letters.padStart(disks, pegAt(zero)), cell);
      }
      throw log.error(
        cell.row,
        `${named(cell)} has ${counted(letters.length, 'disk')}, but "${longest.cell.text}" in the same trial has ${disks}.`,
      );
    });
  }

  return {
    survey(row) {
      pegTexts.add(row);
      stateTexts.add(row);
      countTexts.add(row);
    },
    pegCount(row) {
      const pegs = isMissing(countText(row)) ? usualCount : count(row);
      log.at(row, () => checkPegs(pegs));
      return pegs;
    },
    peg(row, column, text, pegs) {
      const { inMoves } = labels();
      const index = inMoves.indexOf(text);
      if (index >= 0 && index < pegs) return pegAt(index);
      return pegAmong(inMoves, pegs, symbolOf(text), { row, column, text });
    },
    states,
  };
}

/** What a file has in its cells, in upper case. */
interface Symbols {
  inMoves: ReadonlySet<string>;
  inStates: ReadonlySet<string>;
  /** The most pegs that any trial has. */
  pegs: number;
}

interface PegLabels {
  inMoves: readonly string[];
  inStates: readonly string[];
}

const LETTERS: readonly string[] = PEGS;
const FROM_0 = ['0', '1', '2', '3', '4'];
const FROM_1 = ['1', '2', '3', '4', '5'];
const SOURCE_AUXILIARY_DESTINATION = ['S', 'A', 'D'];

const fitOf = (labels: readonly string[], symbols: ReadonlySet<string>): number =>
  labels.filter((label) => symbols.has(label)).length;

/** The best fit, not a perfect one, so that a typing mistake is later named by its line. */
function inferLabels(log: LogSheet, { inMoves, inStates, pegs }: Symbols): readonly string[] {
  const symbols = new Set([...inMoves, ...inStates]);
  const fit = (labels: readonly string[]): number => fitOf(labels.slice(0, pegs), symbols);
  const announce = (labels: readonly string[]): readonly string[] => {
    const names = (list: readonly string[]): string => list.slice(0, pegs).join(', ');
    log.warn(null, `Pegs ${names(labels)} are read as ${names(LETTERS)}. --labels changes that.`);
    return labels;
  };

  if (pegs === 3 && symbols.has('S') && fit(SOURCE_AUXILIARY_DESTINATION) > fit(LETTERS)) {
    return announce(SOURCE_AUXILIARY_DESTINATION);
  }
  const telling = inMoves.size > 0 ? inMoves : inStates;
  if (fitOf(LETTERS, telling) >= Math.max(fitOf(FROM_0, telling), fitOf(FROM_1, telling))) {
    return LETTERS;
  }
  if (fit(FROM_0) !== fit(FROM_1)) return announce(fit(FROM_0) > fit(FROM_1) ? FROM_0 : FROM_1);

  const found = [...symbols].filter((symbol) => /^\d$/.test(symbol)).sort();
  throw log.error(
    null,
    `The pegs are named ${found.join(', ')}, which leaves open how they are counted. List them all in order, as in --labels 0,1,2 or --labels 1,2,3.`,
  );
}

function pegLabelsOf(log: LogSheet, symbols: Symbols): PegLabels {
  const labels =
    log.options.labels?.map((label) => label.toUpperCase()) ?? inferLabels(log, symbols);
  // A log may number the pegs of its moves and yet write its states in our letters.
  const statesInLetters = fitOf(LETTERS, symbols.inStates) > fitOf(labels, symbols.inStates);
  return { inMoves: labels, inStates: statesInLetters ? LETTERS : labels };
}
