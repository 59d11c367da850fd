// An Office Open XML workbook (ECMA-376) of one sheet, compressed as its rows arrive. Written here
// because write-excel-file holds every cell in memory.
import { InputError } from '../../core/errors.ts';
import { batchesOf, type Cell, type Table } from '../tables/columns.ts';
import { escapeMarkup } from '../wording.ts';
import { zipChunks, type ZipEntry } from './zip.ts';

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
function textCell(address: string, text: string, style = ''): string {
  if (text.length > MAX_CELL_LENGTH) {
    throw new InputError(
      `Cell ${address} would have ${text.length} characters, but Excel holds at most 32,767. Use CSV instead.`,
    );
  }
  const element = PLAIN.test(text)
    ? `<t>${text}</t>`
    : `<t xml:space="preserve">${escapeMarkup(text.replace(NEEDS_ESCAPE, escapeCharacter))}</t>`;
  return `<c r="${address}"${style} t="inlineStr"><is>${element}</is></c>`;
}

function cellXml(address: string, cell: Cell | undefined): string {
  if (typeof cell === 'string') return textCell(address, cell);
  if (typeof cell === 'boolean') return `<c r="${address}" t="b"><v>${Number(cell)}</v></c>`;
  return Number.isFinite(cell) ? `<c r="${address}"><v>${cell}</v></c>` : '';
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

// The workbook's fixed parts

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const SHEET_PATH = 'xl/worksheets/sheet1.xml';
const SHEET_END = '</sheetData></worksheet>';
/** The second format in STYLES, which is bold. */
const HEADER_STYLE = ' s="1"';

const CONTENT_TYPES = `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>
<Override PartName="/${SHEET_PATH}" ContentType="${TYPE}.worksheet+xml"/>
</Types>`;

const STYLES = `<styleSheet xmlns="${MAIN}">
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="2">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

function relationships(targets: Record<string, string>): string {
  const links = Object.entries(targets).map(
    ([type, target]) =>
      `<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join('')}</Relationships>`;
}

function workbookParts(sheetName: string): ZipEntry[] {
  const parts = {
    '[Content_Types].xml': CONTENT_TYPES,
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets><sheet name="${escapeMarkup(sheetName)}" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships({
      worksheet: 'worksheets/sheet1.xml',
      styles: 'styles.xml',
    }),
    'xl/styles.xml': STYLES,
  };
  return Object.entries(parts).map(([path, xml]) => ({ path, content: DECLARATION + xml }));
}

/** The header stays in view, and each column is wide enough for its name. */
function sheetStart(columnNames: readonly string[]): string {
  const widths = columnNames.map(
    (name, index) =>
      `<col min="${index + 1}" max="${index + 1}" width="${Math.max(10, name.length + 3)}" customWidth="1"/>`,
  );
  return `${DECLARATION}<worksheet xmlns="${MAIN}">
<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>
<cols>${widths.join('')}</cols><sheetData>`;
}
