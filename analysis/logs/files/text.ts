import { InputError } from '../../../core/errors.ts';
import { decodeStream, encodingNote, streamEncoding } from '../../text.ts';
import type { FileContext } from './sheet.ts';
import { chunksOf, firstBytes } from './source.ts';
import type { LogSource } from '../log-source.ts';

export interface TextFile {
  name: string;
  /** The start of the text: enough to tell what it is. */
  opening: string;
  chunks: () => AsyncIterable<string>;
}

export async function openText(source: LogSource, context: FileContext): Promise<TextFile> {
  const { name } = source;
  const encoding = await streamEncoding(chunksOf(source), context.encoding);
  const bytes = await firstBytes(source, 65_536);
  const opening = new TextDecoder(encoding).decode(bytes, { stream: true });
  if (opening.includes('\0')) {
    throw new InputError(`${name} is not a log that can be read. Save it as CSV or xlsx.`);
  }
  if (encoding !== 'utf-8') {
    context.warnings.add({ name, unit: 'line' }, null, encodingNote(encoding));
  }
  return { name, opening, chunks: () => decodeStream(chunksOf(source), encoding) };
}
