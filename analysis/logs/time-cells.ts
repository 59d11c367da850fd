// Times as any locale writes them. 1,234 alone could be two numbers, so the rest of the file, or
// an option, has to say which.
import { LIMITS } from '../../core/limits.ts';
import { denoised } from '../statistics/descriptive.ts';
import { isMissing } from './cells.ts';
import type { SheetRow } from './files/sheet.ts';
import type { LogSheet, ReadCell } from './log-sheet.ts';
import { DECIMAL_MARKS, type DecimalMark } from './options.ts';

export interface TimeCells {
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
    throw log.error(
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
