// However a log is saved, it gives the same scores.
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { TABLE_FORMATS } from '../../../analysis/formats/formats.ts';
import { psychDsZip } from '../../../analysis/formats/psych-ds.ts';
import { readLogs } from '../../../analysis/logs/read-logs.ts';
import { scoreSession } from '../../../analysis/scoring/score.ts';
import { MOVE_COLUMNS } from '../../../analysis/tables/moves.ts';
import { bytesOf, lines, scoreLogs } from '../../support/logs.ts';

const HEADER = 'participant,trial,start,goal,from,to,time_ms';
const CLEAN = lines(
  HEADER,
  '007,1,AA,CC,A,B,2411.9',
  '007,1,AA,CC,A,C,3500',
  'Šárka,1,AA,CC,A,C,900.25',
);
const EXPECTED = [
  ['007', 'closer', 2411.9],
  ['007', 'closer', 3500],
  ['Šárka', 'sideways', 900.25],
];
const GRID: string[][] = parse(CLEAN);
const RECORDS: object[] = parse(CLEAN, { columns: true });

const essentials = ({ moves }: Awaited<ReturnType<typeof scoreLogs>>) =>
  moves.map((move) => [move.participant, move.progress, move.time_ms]);

test.for<[string, string | Uint8Array]>([
  ['clean', CLEAN],
  ['no last line end', CLEAN.trimEnd()],
  ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
  ['tabs', CLEAN.replaceAll(',', '\t')],
  ['spaces between cells', CLEAN.replaceAll(',', ' ')],
  ['a byte-order mark', `\uFEFF${CLEAN}`],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16 without a mark', Buffer.from(CLEAN, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(CLEAN.replace('Š', '\x8A'), 'latin1')],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['CR, with LF in a cell', CLEAN.replaceAll('\n', ',"a\nb"\r')],
  ['every cell quoted, with CRLF', CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll('\n', '\r\n')],
  ['another header style', CLEAN.replace(HEADER, 'Participant,TRIAL,Start,Goal,From,To,Time (ms)')],
  ['lower case', CLEAN.replace(/[ABC]/g, (peg) => peg.toLowerCase())],
  ['stray spaces', CLEAN.replaceAll(',', ' , ')],
  ['empty rows', CLEAN.replaceAll('\n', '\n\n,,,,,,\n')],
  ['a title', `Pilot; March, 2026\n\n${CLEAN}`],
  ['two files joined', CLEAN.replace('Šárka', `\uFEFF${HEADER}\nŠárka`)],
  ['thousands separators', CLEAN.replace('2411.9', '"2,411.9"').replace('3500', '"3,500"')],
  ['whole numbers with a point', CLEAN.replaceAll(',1,', ',1.0,')],
  ['whole numbers in scientific notation', CLEAN.replaceAll(',1,', ',1E+00,')],
  ['a note', CLEAN.replace('Šárka', '# typed in later, from paper\nŠárka')],
  ['other columns', CLEAN.replaceAll('\n', ',note\n')],
  ['a quotation mark inside a cell', CLEAN.replaceAll('\n', ',a 5" disk\n')],
  ['spaces after quoted cells', CLEAN.replace(/[^,\n]+/g, '"$&" ')],
  ['a JSON list', JSON.stringify(RECORDS, null, 2)],
  ['JSON Lines', lines(...RECORDS.map((record) => JSON.stringify(record)))],
])('%s', async ([, content]) => {
  expect(essentials(await scoreLogs(content))).toEqual(EXPECTED);
});

test('a workbook with a title, a sheet of notes and numbers in its cells', async () => {
  const data = GRID.map((cells) => cells.map((cell, index) => (index > 0 && Number(cell)) || cell));
  const workbook = await writeExcelFile([
    { sheet: 'Notes', data: [['Run in March']] },
    { sheet: 'Data', data: [[null], ['Pilot'], [null], ...data] },
  ]).toBuffer();
  const result = await scoreLogs({ 'log.xlsx': workbook });
  expect(essentials(result)).toEqual(EXPECTED);
  expect(result.warnings).toEqual([
    'log.xlsx, sheet "Notes": Skipped, as it has no header of a log.',
    'log.xlsx, sheet "Data", row 2: Skipped, as it is above the header.',
  ]);
});

test.for<[string, Buffer, string[]]>([
  ['UTF-8', Buffer.from(CLEAN), []],
  [
    'UTF-16',
    Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'),
    ['log.csv: This is not UTF-8, so it is read as UTF-16.'],
  ],
  [
    'Windows-1252',
    Buffer.from(CLEAN.replace('Š', '\x8A'), 'latin1'),
    ['log.csv: This is not UTF-8, so it is read as Windows-1252. --encoding names another.'],
  ],
])('a log in %s has a warning unless it is UTF-8', async ([, bytes, warnings]) => {
  expect((await scoreLogs(bytes)).warnings).toEqual(warnings);
});

test('another encoding is read once it is named', async () => {
  const bytes = Buffer.from(CLEAN.replace('Šárka', 'Ren\x8E'), 'latin1');
  expect((await scoreLogs(bytes)).warnings).toEqual([expect.stringContaining('Windows-1252')]);
  expect((await scoreLogs(bytes, { encoding: 'macintosh' })).sessions[1]!.participant).toBe('René');
});

test('a stream gives the same wherever its chunks end', async () => {
  const bytes = Buffer.from(CLEAN.replaceAll('007', '"0""0,\r\n7"').replaceAll('\n', '\r\n'));
  const { sessions } = await scoreLogs(bytes);
  for (let size = 1; size < 40; size++) {
    async function* chunks() {
      for (let start = 0; start < bytes.length; start += size)
        yield bytes.subarray(start, start + size);
    }
    const streamed = [];
    for await (const session of readLogs([{ name: 'log.csv', bytes: chunks }]))
      streamed.push(session);
    expect(streamed).toEqual(sessions);
  }
});

test('any cells that are quoted as they should be are read back, each row with its line', async () => {
  const id = fc
    .string({ unit: fc.constantFrom(...'a",;\t\n '.split('')) })
    .map((text) => `p${text}q`);
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(id, { minLength: 1 }),
      fc.constantFrom('\n', '\r\n'),
      async (ids, end) => {
        const rows = ids.map((text) => `"${text.replaceAll('"', '""')}",1,AA,CC,A,B,1`);
        const text = lines(HEADER, ...rows).replaceAll('\n', end);
        const { sessions } = await scoreLogs(text);
        expect(sessions.map(({ participant }) => participant)).toEqual(
          ids.map((each) => each.replaceAll('\n', end)),
        );
        await expect(scoreLogs(`${text}z,1,AA,CC,A,B,soon`)).rejects.toThrow(
          `line ${text.split('\n').length}: The time_ms`,
        );
      },
    ),
    { numRuns: 40, seed: 1 },
  );
});

describe('an exported moves table reads back to the same rows', () => {
  const ids = ['007', '891e3', '=1+1', "'=1+1", '-5', '@a', 'NA', 'a,"b"\nc', 'Zoë'];
  const moves = ids.flatMap((participant, index) =>
    scoreSession({
      session: `+s${index}`,
      participant,
      condition: index % 2 ? '-' : null,
      kind: 'real',
      study_version: 2,
      excluded: index === 1,
      trials: [
        {
          trial: 3,
          start: 'AA',
          goal: 'DD',
          pegs: 4,
          block: '=warm-up',
          practice: true,
          attempt: 2,
          moves: [
            { from: 'A', to: 'B', time_ms: 1.234, pickup_ms: 1.125, input: 'touch' },
            { from: 'A', to: 'B', time_ms: 2000.0999999046326, interrupted: true },
          ],
        },
      ],
    }).trials.flatMap((trial) => trial.moves),
  );
  const table = { name: 'moves', columns: MOVE_COLUMNS, rows: moves };
  const zip = () => psychDsZip({ name: 'a', description: '', tables: [table], studyVersions: [] });

  test.for([
    ...Object.entries(TABLE_FORMATS).map(([name, { write }]) => ({ name, write })),
    { name: 'psych-ds', write: zip },
  ])('from $name', async ({ write }) => {
    expect(await scoreLogs(await bytesOf(write(table)))).toMatchObject({ moves, warnings: [] });
  });
});

test.for<[string | Uint8Array, string]>([
  ['', 'log.csv is empty.'],
  [lines(HEADER), 'There is nothing to score.\nlog.csv: There is no Tower of Hanoi trial in it.'],
  [Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 0, 0]), 'log.csv is not a log that can be read'],
  [zipSync({ 'a.txt': Buffer.from('a') }), 'neither an xlsx workbook nor a Psych-DS export'],
  [zipSync({ 'a.txt': Buffer.from('a') }).subarray(0, 40), 'damaged or incomplete zip'],
  [CLEAN.replace('Šárka', '"Šárka'), 'log.csv, line 4: A cell opens with a quotation mark'],
  [CLEAN.replaceAll('007', '"007'), 'log.csv, line 2: A cell opens with a quotation mark'],
  [`"${CLEAN}`, 'log.csv, line 1: A cell opens with a quotation mark'],
  [`${CLEAN}${'p,1,A,C,A,C,1\n'.repeat(9000)}"p"q\n${CLEAN}`, 'line 9005: A cell opens with'],
  [
    Buffer.concat([Buffer.from(`\uFEFF${CLEAN.repeat(9)}`), Buffer.of(0xe9, 10)]),
    'log.csv is not valid utf-8 text.',
  ],
  [CLEAN.replace('900.25', '900,25'), 'log.csv, line 4: The row has 8 cells but the header has 7'],
  [
    CLEAN.replaceAll('007', '"0\n7"').replace('900.25', 'soon'),
    'line 6: The time_ms must be a number',
  ],
  [CLEAN.replace('time_ms', 'to'), 'Columns 6 and 7 are both "to"'],
  [lines(JSON.stringify(RECORDS[0]), '{"participant":'), 'log.csv, line 2: This is not valid JSON'],
])('a broken file is named with its fault: %#', async ([content, message]) => {
  await expect(scoreLogs(content)).rejects.toThrow(message);
});

describe('a workbook past the limits is refused before it is read', () => {
  const SHEET = 'xl/worksheets/sheet1.xml';
  async function workbookWith(row: string) {
    const parts = unzipSync(await writeExcelFile(GRID).toBuffer());
    const xml = Buffer.from(parts[SHEET]!).toString().replace('</sheetData>', `${row}$&`);
    return Buffer.from(zipSync({ ...parts, [SHEET]: Buffer.from(xml) }));
  }
  /** Rewrites the sheet's unpacked size in the zip's directory. */
  function claiming(size: number, zip: Buffer) {
    zip.writeUInt32LE(size, zip.lastIndexOf(SHEET) - 22);
    return zip;
  }

  test.for([
    ['<row r="20000"><c r="XFD20000"><v>1</v></c></row>', 'as far as cell XFD20000'],
    ['<row r="2000000000"/>', 'the limit is 10,500,000 cells'],
  ])('%s', async ([row, message]) => {
    await expect(scoreLogs(await workbookWith(row!))).rejects.toThrow(message);
  });

  test('one that unpacks to too much, whether or not it says so', async () => {
    const zip = await workbookWith(' '.repeat(100_000));
    await expect(scoreLogs(claiming(600e6, zip))).rejects.toThrow('the limit is 200 MB');
    await expect(scoreLogs(claiming(2000, zip))).rejects.toThrow('damaged or incomplete zip');
  });

  test('one with an endless text', async () => {
    await expect(scoreLogs(await workbookWith(' '.repeat(2e6)))).rejects.toThrow('over 1 MB');
  });

  test('a far cell that has only a style is no matter', async () => {
    const zip = await workbookWith('<row r="20000"><c r="XFD20000" s="0"/></row>');
    expect(essentials(await scoreLogs(zip))).toEqual(EXPECTED);
  });
});

test('a signed number is exported as it is, and a clock reading without noise', async () => {
  const log = lines(`${HEADER},pickup_ms`, '-2,1,A,C,A,C,400.1000000000004,292.9800000000005');
  const { trials, moves } = await scoreLogs(log);
  expect(trials).toMatchObject([{ first_pickup_ms: 292.98 }]);
  const rows = [...moves, { ...moves[0]!, participant: '-2+3' }];
  const csv = await bytesOf(TABLE_FORMATS.csv.write({ name: '', columns: MOVE_COLUMNS, rows }));
  expect(parse(csv, { columns: true })).toMatchObject([
    { participant: '-2', time_ms: '400.1', pickup_ms: '292.98' },
    { participant: "'-2+3" },
  ]);
});
