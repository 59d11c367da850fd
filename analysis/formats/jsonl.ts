import { batchesOf, type Table } from '../tables/columns.ts';

/** One object a line, with the table's columns in their order and no other field. */
export async function* jsonLinesChunks({ columns, rows }: Table): AsyncGenerator<string> {
  const names = Object.keys(columns);
  const empty = Object.fromEntries(names.map((name) => [name, null]));
  for await (const batch of batchesOf(rows)) {
    yield batch.map((row) => `${JSON.stringify({ ...empty, ...row }, names)}\n`).join('');
  }
}
