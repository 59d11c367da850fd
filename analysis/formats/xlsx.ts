// A workbook of one sheet, compressed as its rows arrive. Written here because write-excel-file
// holds every cell in memory, and needs over a minute for 300,000 moves.
import { InputError } from '../../core/errors.ts';
import { escapeMarkup } from '../wording.ts';
import type { Cell, Table } from '../tables/columns.ts';
import { batchesOf } from './batches.ts';
import { HEADER_STYLE, sheetStart, SHEET_END, SHEET_PATH, workbookParts } from './xlsx-parts.ts';
import { zipChunks } from './zip.ts';

/** Excel's limits. The header takes one row. */
const MAX_ROWS = 1_048_576;
const MAX_CELL_LENGTH = 32_767;

const PLAIN = /^[A-Za-z0-9.-]*$/;
// What XML cannot hold, and text that would be taken for the escape that stands for it.
const NEEDS_ESCAPE = /[^\t\n\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]|_(?=x[\dA-Fa-f]{4})/gu;

function escapeCharacter(character: string): string {
  return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
}

/** An inline string is never evaluated, whatever it starts with. */
function textCell(place: string, text: string, style = ''): string {
  if (text.length > MAX_CELL_LENGTH) {
    throw new InputError(
      `Cell ${place} would have ${text.length} characters, but Excel holds at most 32,767. Use CSV instead.`,
    );
  }
  const element = PLAIN.test(text)
    ? `<t>${text}</t>`
    : `<t xml:space="preserve">${escapeMarkup(text.replace(NEEDS_ESCAPE, escapeCharacter))}</t>`;
  return `<c r="${place}"${style} t="inlineStr"><is>${element}</is></c>`;
}

function cellXml(place: string, cell: Cell | undefined): string {
  if (typeof cell === 'string') return textCell(place, cell);
  if (typeof cell === 'boolean') return `<c r="${place}" t="b"><v>${Number(cell)}</v></c>`;
  return Number.isFinite(cell) ? `<c r="${place}"><v>${cell}</v></c>` : '';
}

/** A to Z, then AA and so on. */
function columnLetters(index: number): string {
  const last = String.fromCharCode('A'.charCodeAt(0) + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

async function* sheetXml(table: Table): AsyncGenerator<string> {
  const names = Object.keys(table.columns);
  const columns = names.map((name, index) => ({ name, letters: columnLetters(index) }));
  const header = columns.map(({ name, letters }) => textCell(`${letters}1`, name, HEADER_STYLE));
  yield `${sheetStart(names)}<row r="1">${header.join('')}</row>`;

  let number = 1;
  for await (const batch of batchesOf(table.rows)) {
    if (number + batch.length > MAX_ROWS) {
      throw new InputError(
        `The ${table.name} table has more than 1,048,575 rows, which is all that Excel holds. Use CSV or JSON Lines instead.`,
      );
    }
    let xml = '';
    for (const row of batch) {
      xml += `<row r="${++number}">`;
      for (const { name, letters } of columns) xml += cellXml(letters + number, row[name]);
      xml += '</row>';
    }
    yield xml;
  }
  yield SHEET_END;
}

export async function* xlsxChunks(table: Table): AsyncGenerator<Uint8Array> {
  const entries = [...workbookParts(table.name), { path: SHEET_PATH, content: sheetXml(table) }];
  // Held back, compressed, so that a refusal comes before the first byte and not in mid-download.
  const chunks: Uint8Array[] = [];
  for await (const chunk of zipChunks(entries)) chunks.push(chunk);
  yield* chunks;
}
