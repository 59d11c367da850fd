import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { describe, expect, test } from 'vitest';
import { columnsMarkdown } from '../../../analysis/formats/codebook.ts';
import { TABLE_FORMATS, type TableFormat } from '../../../analysis/formats/formats.ts';
import { unguardFormula } from '../../../analysis/formats/csv.ts';
import {
  flag,
  integer,
  number,
  optional,
  text,
  type Table,
} from '../../../analysis/tables/columns.ts';
import { bytesOf, lines } from '../../support/logs.ts';

const columns = { id: text('An ID.'), score: optional(number('A | B', 'ms')), ok: flag('Fine.') };
const write = (format: TableFormat, rows: Table['rows']) =>
  bytesOf(TABLE_FORMATS[format].write({ name: 'people', columns, rows }));

const awkwardText = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...'"\',;=+-@ \t\r\n\0<&'.split(''), '_x0041_'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  ),
  minLength: 1,
});
const anyRows = fc.array(
  fc.record(
    {
      id: awkwardText.filter((id) => id !== ''),
      score: fc.option(
        fc.oneof(
          fc.integer(),
          fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
        ),
      ),
      ok: fc.boolean(),
    },
    { noNullPrototype: true },
  ),
);

describe('CSV', () => {
  test('guards text that looks like a formula, but not a negative number', async () => {
    const rows = [
      { id: '=1+1', score: -2.5, ok: true },
      { id: "'@x", score: null, ok: false },
      { id: 'a;=b', score: Number.NaN, ok: false },
      { id: '007', score: 12, ok: true },
    ];
    expect(String(await write('csv', rows))).toBe(
      `id,score,ok\n'=1+1,-2.5,true\n''@x,,false\n"a;=b",,false\n007,12,true\n`,
    );
  });

  test("puts each cell in its column, whatever a row's own order, gaps or other fields", async () => {
    const rows = [
      { id: 'a', score: 1, ok: true },
      { ok: false, score: 1, id: 'a' },
      { id: 'b', ok: false },
      { id: 'b', secret: 'x', score: 2, ok: true },
      { id: 'c', score: 2, ok: true, secret: 'x' },
      {},
    ];
    expect(String(await write('csv', rows))).toBe(
      'id,score,ok\na,1,true\na,1,false\nb,,false\nb,2,true\nc,2,true\n,,\n',
    );
  });

  test('is read back exactly by an independent parser', async () => {
    await fc.assert(
      fc.asyncProperty(anyRows, async (rows) => {
        const read: string[][] = parse(await write('csv', rows), { from: 2 });
        for (const [id] of read) expect(id).not.toMatch(/^\s*[-=+@]/);
        expect(read.map(([id, score, ok]) => [unguardFormula(id!), score, ok])).toEqual(
          rows.map(({ id, score, ok }) => [id, String(score ?? ''), String(ok)]),
        );
      }),
    );
  });

  test('has a header even without rows, and room for a long cell', async () => {
    expect(String(await write('csv', []))).toBe('id,score,ok\n');
    const id = '語"'.repeat(50_000);
    expect(parse(await write('csv', [{ id, score: 1, ok: true }]))[1]).toEqual([id, '1', 'true']);
  });
});

test.for([
  ['csv', 'id,score,ok\na,,true\n'],
  ['jsonl', '{"id":"a","score":null,"ok":true}\n'],
] as const)(
  "%s writes the table's columns in their order, and no others",
  async ([format, expected]) => {
    expect(String(await write(format, [{ id: 'a', secret: 'x', ok: true }]))).toBe(expected);
  },
);

test.for(['csv', 'jsonl'] as const)('%s starts before its rows end', async (format) => {
  function* endless() {
    for (;;) yield { id: 'a', score: 1, ok: true };
  }
  const first = await TABLE_FORMATS[format]
    .write({ name: 'people', columns, rows: endless() })
    .next();
  expect(Buffer.from(first.value).toString()).toContain('true');
});

test('JSON Lines are exactly what JSON.stringify gives', async () => {
  await fc.assert(
    fc.asyncProperty(anyRows, async (rows) => {
      expect(String(await write('jsonl', rows))).toBe(
        lines(...rows.map((row) => JSON.stringify(row))),
      );
    }),
  );
});

describe('xlsx', () => {
  test('keeps the type and value of every cell', async () => {
    await fc.assert(
      fc.asyncProperty(anyRows, async (rows) => {
        const read = await readSheet(await write('xlsx', rows), { trim: false });
        expect(read).toEqual([['id', 'score', 'ok'], ...rows.map(Object.values)]);
      }),
      { numRuns: 30 },
    );
  });

  test('holds no formula, and no character that XML forbids', async () => {
    const workbook = unzipSync(
      await write('xlsx', [{ id: '=A1\u0001\uD800', score: -1, ok: true }]),
    );
    expect(strFromU8(workbook['xl/worksheets/sheet1.xml']!)).toContain(
      '<c r="A2" t="inlineStr"><is><t xml:space="preserve">=A1_x0001__xD800_</t></is></c><c r="B2"><v>-1</v></c>',
    );
  });

  test('refuses a cell that Excel would cut', async () => {
    await expect(write('xlsx', [{ id: 'x'.repeat(32_768) }])).rejects.toThrow(
      'Cell A2 would have 32768 characters',
    );
  });

  test('refuses one row more than Excel holds, before the first byte', async () => {
    const rows = Array.from({ length: 1_048_576 }, () => ({}));
    const chunks = TABLE_FORMATS.xlsx.write({ name: 'moves', columns: { n: integer('N.') }, rows });
    await expect(chunks.next()).rejects.toThrow('The moves table has more than 1,048,575 rows');
  });
});

test('columns become a Markdown table', () => {
  expect(columnsMarkdown(columns).split('\n')).toEqual([
    '| column | type | unit | meaning |',
    '| --- | --- | --- | --- |',
    '| `id` | text |  | An ID. |',
    '| `score` | number or empty | ms | A \\| B |',
    '| `ok` | boolean |  | Fine. |',
  ]);
});
