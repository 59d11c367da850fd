// Bytes become text here, for logs, study files and rescue files alike.
import { isAscii, isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { analyse } from 'chardet';
import { InputError } from '../core/errors.ts';

/** chardet takes about a second a megabyte, so it is shown a sample. */
const SAMPLE_BYTES = 65_536;
/** The least confidence that chardet gives to Unicode when the bytes prove it. */
const PROVEN = 80;
const UNICODE = ['UTF-8', 'UTF-16LE', 'UTF-16BE'];
/** Of text that is not Unicode. */
const USUAL = 'windows-1252';

/**
 * Only chardet's word on Unicode is taken. It tells other encodings apart by the statistics of
 * prose, so the same name in two tables could be read in two ways.
 */
function encodingOf(bytes: Uint8Array): string {
  // chardet knows UTF-16 only by its byte-order mark. Without one, the first letter has a zero.
  const unmarked = ['utf-16be', 'utf-16le'][bytes.subarray(0, 2).indexOf(0)];
  if (unmarked) return unmarked;
  const start = bytes.findIndex((byte) => byte > 127);
  if (start < 0) return 'utf-8';
  const match = analyse(bytes.subarray(start, start + SAMPLE_BYTES)).find(
    ({ name, confidence }) => UNICODE.includes(name) && confidence >= PROVEN,
  );
  return match?.name.toLowerCase() ?? USUAL;
}

const isMarked = (bytes: Uint8Array): boolean =>
  Buffer.from(bytes.subarray(0, 3)).toString() === '\uFEFF';

/** What to tell whoever gave a file that is not read as UTF-8. */
export function encodingNote(encoding: string): string {
  const name = encoding.replace(/^utf-16.*/, 'UTF-16').replace(/^windows/, 'Windows');
  return `This is not UTF-8, so it is read as ${name}.`;
}

/** The text of a file that is read whole. `onNote` hears how it was read, if not as UTF-8. */
export function decodeText(bytes: Uint8Array, onNote?: (note: string) => void): string {
  const named = encodingOf(bytes);
  const encoding = named === 'utf-8' && !isMarked(bytes) && !isUtf8(bytes) ? USUAL : named;
  if (encoding !== 'utf-8') onNote?.(encodingNote(encoding));
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1.
  return new TextDecoder(encoding).decode(bytes, { stream: true });
}

/** The encoding of a file of any size. A byte-order mark overrules the `given` one. */
export async function streamEncoding(
  chunks: () => AsyncIterable<Uint8Array>,
  given?: string,
): Promise<string> {
  // The first accent may be on the last line, so the sample passes over plain ASCII.
  let sample = Buffer.alloc(0);
  for await (const chunk of chunks()) {
    if (sample.length < 3 || !isAscii(chunk)) sample = Buffer.concat([sample, chunk]);
    if (sample.length > 2 * SAMPLE_BYTES) break;
  }
  const found = encodingOf(sample);
  if (found.startsWith('utf-16') || isMarked(sample)) return found;
  if (given !== undefined || isAscii(sample)) return given ?? found;
  // A file that was joined from several may stop being UTF-8 after the sample.
  const text = Readable.from(decodeStream('', chunks(), found)).resume();
  return finished(text).then(
    () => found,
    () => USUAL,
  );
}

/** Bytes that the encoding does not allow are an error, and never a garbled name. */
export async function* decodeStream(
  name: string,
  chunks: AsyncIterable<Uint8Array>,
  encoding: string,
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  function decode(chunk?: Uint8Array): string {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new InputError(`${name} is not valid ${encoding} text.`);
    }
  }
  for await (const chunk of chunks) yield decode(chunk);
  yield decode();
}
