// An xlsx workbook becomes sheets. Its reader fills every gap with empty cells, and holds them all
// in memory, so a workbook's size is checked before it is read.
import { greatest, sum } from 'd3-array';
import { zipSync } from 'fflate';
import { InputError, messageOf } from '../../core/errors.ts';
import { NotALog } from './faults.ts';
import {
  findHeader,
  NAMES_OF_A_LOG,
  rowsBelow,
  warnOfTitles,
  type FileContext,
  type Sheet,
  type SheetRow,
} from './rows.ts';

/** The files in a workbook's zip, by their paths. */
type Parts = Record<string, Buffer>;

/** In all sheets, from A1 to the last row and column that has a value. Excel's rows, ten wide. */
const MAX_CELLS = 10_500_000;
/** Excel allows 32,767 characters in a cell. */
const MAX_TEXT_BYTES = 1_000_000;
/** A row without values takes as much memory as this many cells. */
const CELLS_AN_EMPTY_ROW = 4;

/** The opening tag of a row, or of a cell that has more than a style. */
const ROW_OR_CELL = /<(?:\w+:)?(?:row|c)\s[^<>]*?\br=["']([A-Z]*)(\d+)["'][^<>]*>/g;

const columnNumber = (letters: string): number =>
  letters.split('').reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

/** How many cells the reader would make of a sheet, and the address of its bottom right corner. */
function extentOf(xml: string): { cells: number; corner: string } {
  let [rows, rowsWithValues, column] = [0, 0, ''];
  for (const [tag, letters = '', digits] of xml.matchAll(ROW_OR_CELL)) {
    rows = Math.max(rows, Number(digits));
    if (letters === '' || tag.endsWith('/>')) continue;
    rowsWithValues = Math.max(rowsWithValues, Number(digits));
    if ((letters.length - column.length || Number(letters > column)) > 0) column = letters;
  }
  const cells = Math.max(rows * CELLS_AN_EMPTY_ROW, rowsWithValues * columnNumber(column));
  return { cells, corner: `${column}${rowsWithValues || rows}` };
}

/** The reader's time grows with the square of a text's length. */
function checkTexts(name: string, parts: Parts): void {
  for (const part of Object.values(parts)) {
    for (let end = MAX_TEXT_BYTES; end <= part.length; end += MAX_TEXT_BYTES) {
      if (part.subarray(end - MAX_TEXT_BYTES, end).includes('<')) continue;
      throw new InputError(
        `${name} has a single text of over ${MAX_TEXT_BYTES / 1e6} MB, which no spreadsheet writes. Save it as CSV.`,
      );
    }
  }
}

function checkExtent(name: string, parts: Parts): void {
  const extents = Object.values(parts).map((part) => extentOf(part.toString('latin1')));
  if (sum(extents, ({ cells }) => cells) <= MAX_CELLS) return;
  throw new InputError(
    `${name} reaches as far as cell ${greatest(extents, ({ cells }) => cells)?.corner}, and the limit is ${MAX_CELLS.toLocaleString('en')} cells. Delete any stray cells far from the table, or save it as CSV.`,
  );
}

async function readWorkbook(name: string, parts: Parts): Promise<Map<string, SheetRow[]>> {
  checkTexts(name, parts);
  checkExtent(name, parts);
  // Zipped anew, so that the reader finds nothing but what has been checked.
  const { buffer, byteOffset, length } = zipSync(parts, { level: 0 });
  const bytes = Buffer.from(buffer, byteOffset, length);
  // Loaded on demand, as most logs are text.
  const { default: readXlsxFile } = await import('read-excel-file/node');
  const sheets = await readXlsxFile(bytes, { parseNumber: String }).catch((error: unknown) => {
    throw new InputError(`${name} cannot be read as a workbook (${messageOf(error)}).`);
  });
  const textOf = (cell: unknown): string =>
    cell instanceof Date ? cell.toISOString() : String(cell as string | boolean).trim();
  return new Map(
    sheets.map(({ sheet, data }) => [
      sheets.length > 1 ? `${name}, sheet "${sheet}"` : name,
      data.flatMap((cells, index) => {
        const filled = cells.slice(0, cells.findLastIndex((cell) => cell !== null) + 1);
        if (filled.length === 0) return [];
        return { line: index + 1, cells: filled.map((cell) => textOf(cell ?? '')) };
      }),
    ]),
  );
}

/** Every sheet of an xlsx file that looks like a log. */
export async function openWorkbook(
  fileName: string,
  parts: Parts,
  context: FileContext,
): Promise<Sheet[]> {
  const tables = [...(await readWorkbook(fileName, parts))].flatMap(([name, rows]) => {
    const header = findHeader(rows, context);
    return header ? [{ name, rows, header, known: context.knownNames(header.cells) }] : [];
  });
  if (tables.length === 0) throw new NotALog(`${fileName} is empty.`);
  const needed = Math.min(NAMES_OF_A_LOG, Math.max(...tables.map(({ known }) => known)));

  return tables.flatMap(({ name, rows, header, known }) => {
    const sheet: Sheet = {
      name,
      unit: 'row',
      header: header.cells,
      rows: () => [rowsBelow(header, rows)],
    };
    if (known < needed) {
      context.warn(sheet, null, 'Skipped, as it has no header of a log.');
      return [];
    }
    warnOfTitles(sheet, rows, header, context);
    return [sheet];
  });
}
