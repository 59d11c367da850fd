import { Readable } from 'node:stream';
import { text as wholeText } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { decodeStream, decodeText, streamEncoding } from '../../analysis/text.ts';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const latin = (text: string) => Buffer.from(text, 'latin1');
const PLAIN = 'p01,1,AA,CC,A,B\n'.repeat(20_000);

function streamOf(bytes: Buffer, size = 65_536) {
  const starts = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => index * size);
  return Readable.from(starts.map((start) => bytes.subarray(start, start + size)));
}

describe.for<[string, Buffer, string, string?]>([
  ['nothing', latin(''), ''],
  ['ASCII', latin('id: a'), 'id: a'],
  ['UTF-8 with one accent', Buffer.from('é'), 'é'],
  ['UTF-8 with a mark', Buffer.from('\uFEFFid'), 'id'],
  ['UTF-8 with its first accent on the last line', Buffer.from(`${PLAIN}Zoë`), `${PLAIN}Zoë`],
  ['long Japanese in UTF-8', Buffer.from('語'.repeat(90_000)), '語'.repeat(90_000)],
  ['UTF-16 with a mark', utf16('\uFEFF語é'), '語é', 'UTF-16'],
  ['big-endian UTF-16 with a mark', utf16('\uFEFFid').swap16(), 'id', 'UTF-16'],
  ['UTF-16 without a mark', utf16('id'), 'id', 'UTF-16'],
  ['big-endian UTF-16 without a mark', utf16('Zoë').swap16(), 'Zoë', 'UTF-16'],
  ['Windows-1252 beyond Latin-1', latin('\x8Aa \x80 \x93x\x94'), 'Ša € “x”', 'Windows-1252'],
  ['Windows-1252 that ends in an accent', latin(`${PLAIN}René`), `${PLAIN}René`, 'Windows-1252'],
  [
    'UTF-8 that turns out late not to be',
    Buffer.concat([Buffer.from('é\n'.repeat(90_000)), latin('René\n')]),
    `${'Ã©\n'.repeat(90_000)}René\n`,
    'Windows-1252',
  ],
  ['Windows-1252 that could be Latin-2', latin('è ñ ø ò'), 'è ñ ø ò', 'Windows-1252'],
])('%s', ([, bytes, text, name]) => {
  test('is read whole, with a note unless it is UTF-8', () => {
    const notes: string[] = [];
    expect(decodeText(bytes, (note) => notes.push(note))).toBe(text);
    expect(notes).toEqual(name ? [`This is not UTF-8, so it is read as ${name}.`] : []);
  });

  test('is read the same as a stream', async () => {
    for (const size of bytes.length < 100 ? [1, 2, 65_536] : [65_536]) {
      const encoding = await streamEncoding(() => streamOf(bytes, size));
      expect(await wholeText(decodeStream('log.csv', streamOf(bytes, size), encoding))).toBe(text);
    }
  });
});

test('a named encoding is used, unless the file has a byte-order mark', async () => {
  const encodingOf = (bytes: Buffer) => streamEncoding(() => streamOf(bytes), 'macintosh');
  expect(await encodingOf(Buffer.from('Zoë'))).toBe('macintosh');
  expect(await encodingOf(Buffer.from('\uFEFFZoë'))).toBe('utf-8');
  expect(await encodingOf(utf16('\uFEFFZoë'))).toBe('utf-16le');
});
