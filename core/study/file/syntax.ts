// Explains why a text is not YAML. The parser says where it gave up, which is often a line or a
// page away from the mistake, so the usual causes are looked for first.
import { visit, type Document, type Scalar, type YAMLError } from 'yaml';

export interface MistakeAtOffset {
  offset: number;
  message: string;
}

const NEEDS_QUOTES = 'Check the indentation, and put quotes around text that has a colon.';
const INDENT_TEXT = 'If this is part of a longer text, indent it further than its key.';
const FIXES: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  MULTILINE_IMPLICIT_KEY: `${INDENT_TEXT} A key needs a colon and a space after it.`,
  DUPLICATE_KEY: 'Remove one of the two.',
  MISSING_CHAR: `${INDENT_TEXT} Check that every quote and bracket is closed.`,
  MULTIPLE_DOCS: 'A file holds one study: remove the --- line.',
  BAD_DQ_ESCAPE: 'Between double quotes, write a backslash twice.',
};

const ENDED_EARLY: Record<string, string> = {
  "'": `An apostrophe ends this text early. Write it twice (''), or put the text in double quotes.`,
  '"': 'A quotation mark ends this text early. Put the whole text in single quotes.',
};

function quoteMistake({ type, range }: Scalar, source: string): MistakeAtOffset[] {
  if (!range || !type?.startsWith('QUOTE')) return [];
  const [offset, end] = range;
  const written = source.slice(offset, end);
  const quote = written.charAt(0);
  const isClosed = written.length > 1 && written.endsWith(quote);
  if (isClosed && /^[ \t]*([\n,:\]}#]|$)/.test(source.slice(end))) return [];
  if (isClosed && !written.includes('\n'))
    return [{ offset: end - 1, message: ENDED_EARLY[quote] ?? '' }];
  return [{ offset, message: `The ${quote} that starts this text is never closed. Add one.` }];
}

const CLOSERS: Record<string, string> = { '[': ']', '{': '}' };

/** Quotes come first, as a stray one also swallows the bracket that follows it. */
function unclosed(yaml: Document, source: string): MistakeAtOffset[] {
  const quotes: MistakeAtOffset[] = [];
  const brackets: MistakeAtOffset[] = [];
  visit(yaml, {
    Scalar: (_, scalar) => void quotes.push(...quoteMistake(scalar, source)),
    Collection(_, { flow, range }) {
      const [offset = 0, end] = range ?? [];
      const opener = source.charAt(offset);
      const closer = CLOSERS[opener];
      if (flow && closer && !source.slice(offset, end).endsWith(closer))
        brackets.push({ offset, message: `This ${opener} is never closed. Add a ${closer}.` });
    },
  });
  return quotes.length > 0 ? quotes : brackets;
}

/** Blanks out comments, and what lies between quotes or brackets, and keeps every offset. */
function outline(yaml: Document, source: string): string {
  const blank = (text: string): string => text.replace(/[^\n]/g, ' ');
  const parts: string[] = [];
  let done = 0;
  visit(yaml, {
    Node(_, { range }) {
      const [start = 0, end = 0] = range ?? [];
      if (start < done || end <= start || !`'"[{`.includes(source.charAt(start))) return;
      parts.push(source.slice(done, start + 1), blank(source.slice(start + 1, end)));
      done = end;
    },
  });
  return [...parts, source.slice(done)].join('').replace(/(?<=^| )#.*/gm, blank);
}

function misalignment(indent: number, columns: readonly number[]): string {
  const distance = Math.min(...columns.map((column) => Math.abs(column - indent)));
  const spaces = distance === 1 ? 'a space' : `${distance} spaces`;
  const fix = columns.includes(indent - distance) ? `Remove ${spaces}` : `Add ${spaces}`;
  return `This line is not in line with the keys above it. ${fix} at its start.`;
}

/** The keys and entries that start in a column where nothing above them does. */
function misaligned(text: string): MistakeAtOffset[] {
  const found: MistakeAtOffset[] = [];
  let columns = [0];
  let isSectionStart = false;
  /** Inside a text that follows `|` or `>`: how far its lines are indented. */
  let textIndent: number | 'unknown' | null = null;
  const lines = text.matchAll(/^( *)(?=\S)((?:- +)*)([\w-]+:(?= |$))?(.*)/gm);
  for (const { index, 1: spaces = '', 2: dashes = '', 3: key, 4: value = '' } of lines) {
    const indent = spaces.length;
    const isDeeper = indent > (columns.at(-1) ?? 0);
    if (textIndent === 'unknown') textIndent = isDeeper ? indent : null;
    if ((textIndent !== null && indent >= textIndent) || (!dashes && !key)) continue;
    if (!columns.includes(indent) && !(isSectionStart && isDeeper))
      found.push({ offset: index + indent, message: misalignment(indent, columns) });
    columns = [...columns.filter((column) => column < indent), indent];
    if (dashes && key) columns.push(indent + dashes.length);
    // A line that lost only its # may be followed by one that is where it should be.
    if (columns[0] !== 0) columns.unshift(0);
    isSectionStart = /^ *(&\S+ *)?$/.test(value);
    textIndent = /^ *[|>]/.test(value) ? 'unknown' : null;
  }
  return found;
}

const BAD_LINES: [RegExp, string][] = [
  [/^ *\t[ \t]*(- |[a-z_]+:)/m, 'This line is indented with a tab. Indent with spaces.'],
  [/^```/m, 'This line marks code in a chat or on a web page. Remove it, and the one at the end.'],
];

function badLines(text: string): MistakeAtOffset[] {
  return BAD_LINES.flatMap(([pattern, message]) => {
    const offset = text.search(pattern);
    return offset < 0 ? [] : { offset, message };
  });
}

/** What follows the first cause that is found is left unsaid, as it may only be its effect. */
export function explainSyntaxErrors(yaml: Document, source: string): MistakeAtOffset[] {
  if (yaml.errors.length === 0) return [];
  const errors = yaml.errors.map(({ pos, code, message }) => ({
    offset: pos[0],
    // After a semicolon, the parser speaks to programmers.
    message: `${message.split(';')[0]}. ${FIXES[code] ?? NEEDS_QUOTES}`,
  }));
  const text = outline(yaml, source);
  const [cause] = [...unclosed(yaml, source), ...badLines(text), ...misaligned(text)].sort(
    (one, other) => one.offset - other.offset,
  );
  if (!cause) return errors;
  // The parser may blame the line before the cause.
  const lineStart = text.lastIndexOf('\n', cause.offset);
  const lineBefore = text.slice(0, Math.max(lineStart, 0)).trimEnd().lastIndexOf('\n');
  return [...errors.filter(({ offset }) => offset < lineBefore), cause];
}
