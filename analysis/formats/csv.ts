// RFC 4180 with LF line ends, in UTF-8 without a byte-order mark.
import { batchesOf, type Cell, type Row, type Table } from '../tables/columns.ts';

// A spreadsheet runs a CSV cell that starts with =, +, - or @, unless an apostrophe comes first.
// Text that already has apostrophes there gets one more, so that the guard can always be undone.

/** The same pattern serves JavaScript, R and Python. */
export const FORMULA_START = String.raw`'*\s*[-=+@]`;

const NEEDS_GUARD = new RegExp(`^${FORMULA_START}`);
const GUARDED = new RegExp(`^'${FORMULA_START}`);

/** A number, such as the answer -2, is no formula. */
const SIGNED_NUMBER = /^[-+]\d+(\.\d+)?$/;

function guardFormula(text: string): string {
  return NEEDS_GUARD.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && GUARDED.test(text) ? text.slice(1) : text;
}

const PLAIN = /^[\w.]*$/;
// Semicolons and tabs too: a spreadsheet that splits at them would find a formula in mid-text.
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

function field(cell: Cell | undefined): string {
  if (typeof cell === 'boolean' || Number.isInteger(cell)) return String(cell);
  // The same text as `String` gives, which is slower for fractions.
  if (Number.isFinite(cell)) return JSON.stringify(cell);
  if (typeof cell !== 'string') return '';
  if (PLAIN.test(cell)) return cell;
  const text = guardFormula(cell);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Most cells repeat the one above, so each column keeps its latest field. */
function lineWriter(names: readonly string[]): (row: Row) => string {
  const above: (Cell | undefined)[] = names.map(() => null);
  const fields = names.map(() => '');

  function update(at: number, cell: Cell | undefined): void {
    if (cell !== above[at]) fields[at] = field((above[at] = cell));
  }

  return (row) => {
    let at = 0;
    // While a row is in the columns' order, walking it is far quicker than looking each cell up.
    for (const name in row) {
      if (name !== names[at]) break;
      update(at++, row[name]);
    }
    for (const name of names.slice(at)) update(at++, row[name]);
    return `${fields.join(',')}\n`;
  };
}

/** Without the header. */
export async function* csvRowChunks({ columns, rows }: Table): AsyncGenerator<string> {
  const lineOf = lineWriter(Object.keys(columns));
  for await (const batch of batchesOf(rows)) yield batch.map(lineOf).join('');
}

export async function* csvChunks(table: Table): AsyncGenerator<string> {
  // The header waits for the first rows, so that a failure to get them writes nothing.
  let header = `${Object.keys(table.columns).map(field).join(',')}\n`;
  for await (const chunk of csvRowChunks(table)) {
    yield header + chunk;
    header = '';
  }
  if (header) yield header;
}
