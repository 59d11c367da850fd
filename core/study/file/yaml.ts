// Reads a study file's YAML, finds the mistakes in how it is typed, and traces a key to its line.
import {
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  Scalar,
  visit,
  type Document,
  type Pair,
  type YAMLSeq,
} from 'yaml';
import { messageOf } from '../../errors.ts';
import { SETTING_ENTRIES } from '../settings.ts';
import type { Mistake, Path } from './mistakes.ts';
import { explainSyntaxErrors, type MistakeAtOffset } from './syntax.ts';

interface StudyYaml {
  yaml: Document;
  syntaxMistakes: Mistake[];
  /** Valid YAML that is not what its writer meant. The rest of the file can still be checked. */
  punctuationMistakes: Mistake[];
  /** At the key or entry, or at the nearest enclosing one that exists. */
  mistakeAt: (path: Path, message: string, quoted?: string) => Mistake;
}

const SWITCHED_OFF_BY_NULL = SETTING_ENTRIES.flatMap(([name, setting]): string[] =>
  setting.default === null ? [name] : [],
);

export function pairOf(node: unknown, key: PropertyKey | undefined): Pair | undefined {
  return isMap(node)
    ? node.items.find((pair) => isScalar(pair.key) && pair.key.value === key)
    : undefined;
}

function offsetOf(yaml: Document, path: Path): number {
  let node: unknown = yaml.contents;
  let offset = yaml.contents?.range?.[0] ?? 0;
  for (const key of path) {
    const pair = pairOf(node, key);
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const marker = pair?.key ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

/**
 * `key: null` is as if left out, where null has no meaning of its own. `key:` alone stays, to be
 * reported: it is more often unfinished than meant. Only an empty description changes nothing.
 */
function isLeftOut({ key, value }: Pair): boolean {
  if (!isScalar(value)) return value === null;
  const name = isScalar(key) ? String(key.value) : '';
  const written = String(value.value);
  if (written === '') return name === 'description';
  const isNull = value.type === 'PLAIN' && /^(null|~)$/i.test(written);
  return isNull && !SWITCHED_OFF_BY_NULL.includes(name);
}

/** Writes aliases out, so that every path leads to a node, and drops what is left out. */
function simplify(yaml: Document): void {
  // Throws on an alias without an anchor, a circle of aliases, or an explosion of them.
  JSON.stringify(yaml.toJS());
  visit(yaml, {
    Alias: (_, alias) => {
      const copy: unknown = alias.resolve(yaml)?.clone();
      return isNode(copy) ? copy : undefined;
    },
  });
  visit(yaml, { Pair: (_, pair) => (isLeftOut(pair) ? visit.REMOVE : undefined) });
}

const PROSE_KEYS = new Set([
  'title',
  'description',
  'consent',
  'instructions',
  'debrief',
  'texts',
  'text',
  'choices',
]);

/** `{ disks:3 }` and the tail of `{ text: Left, or right? }` are both keys without a value. */
function loneKey(pair: Pair, key: Scalar): MistakeAtOffset {
  const offset = key.range?.[0] ?? 0;
  const written = String(key.value);
  const [, name, value] = /^(\w+):(\S.*)$/.exec(written) ?? [];
  if (name === undefined) {
    const fix = 'If it goes on from the text before the comma, put that whole text in quotes.';
    return { offset, message: `"${written}" stands alone between the braces. ${fix}` };
  }
  // Mended in our copy, so that the key is not reported as missing too.
  key.value = name;
  pair.value = new Scalar(value);
  return { offset, message: `"${written}" needs a space after its colon: ${name}: ${value}` };
}

/** `[under 10,000, more]` has three entries. `[1,2,3]`, without any space, is meant that way. */
function splitNumbers({ items, range }: YAMLSeq, source: string): MistakeAtOffset[] {
  if (!range || !source.slice(range[0], range[1]).includes(', ')) return [];
  return items.filter(isScalar).flatMap(({ range: itemRange, value }) => {
    const offset = itemRange?.[0] ?? 0;
    if (!/^\d,\d$/.test(source.slice(offset - 2, offset + 1))) return [];
    const fix = 'Put the whole entry in quotes, or a space after the comma.';
    return { offset, message: `The comma before "${String(value)}" starts a new entry. ${fix}` };
  });
}

/** A comment has a space after its #; `approval #2024-17` was meant as text. */
function cutText({ type, range }: Scalar, source: string): MistakeAtOffset[] {
  if (type !== 'PLAIN' || !/^[ \t]+#\S/.test(source.slice(range?.[1]))) return [];
  const fix = 'Put the whole text in quotes, or a space after the # if it is a comment.';
  return [{ offset: range?.[1] ?? 0, message: `The text is cut off at the #. ${fix}` }];
}

/**
 * What a wrong encoding leaves: U+FFFD for a lost letter, or, where Cyrillic, Greek, Hebrew or
 * Chinese was read as Western text, more accented letters in a row than any language has.
 */
const GARBLED = /\uFFFD|(?!(.)\1{3})(?=.{0,3}[À-ÿ])[¢-ª¬-º¼-ÿ]{4}/;

function garbledText({ range }: Scalar, source: string): MistakeAtOffset[] {
  const found = range && GARBLED.exec(source.slice(range[0], range[1]));
  if (!found) return [];
  const fix = 'Save the file as UTF-8, and if the text is still wrong there, type it again.';
  return [
    { offset: range[0] + found.index, message: `This text is garbled ("${found[0]}"). ${fix}` },
  ];
}

const isProse = (node: unknown): boolean =>
  isPair(node) && isScalar(node.key) && PROSE_KEYS.has(String(node.key.value));

/** Left alone, each of these would change a study silently. */
function findPunctuationMistakes(yaml: Document, source: string): MistakeAtOffset[] {
  const found: MistakeAtOffset[] = [];
  visit(yaml, {
    Pair(_, pair) {
      if (pair.value === null && isScalar(pair.key)) found.push(loneKey(pair, pair.key));
    },
    Seq(_, list) {
      if (list.flow) found.push(...splitNumbers(list, source));
    },
    Scalar(_, scalar, path) {
      found.push(...garbledText(scalar, source));
      if (path.some(isProse)) found.push(...cutText(scalar, source));
    },
  });
  return found;
}

export function readYaml(source: string): StudyYaml {
  const lineCounter = new LineCounter();
  const text = source
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    // Text copied from a web page can have no-break spaces where YAML needs plain ones.
    .replace(/^[ \u00A0-]*(\w+:\u00A0)?/gm, (lead) => lead.replaceAll('\u00A0', ' '));
  const yaml = parseDocument(text, {
    schema: 'failsafe',
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
  });
  const mistake = (offset: number, message: string): Mistake => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: Math.max(line, 1), column: Math.max(col, 1), message };
  };

  // One mistake of syntax often sets off several errors on its line.
  const syntaxMistakes = explainSyntaxErrors(yaml, text)
    .map(({ offset, message }) => mistake(offset, message))
    .filter(({ line }, index, all) => all[index - 1]?.line !== line);
  const punctuationMistakes = findPunctuationMistakes(yaml, text).map(({ offset, message }) =>
    mistake(offset, message),
  );
  try {
    if (syntaxMistakes.length === 0) simplify(yaml);
  } catch (error) {
    syntaxMistakes.push(
      mistake(0, `An alias (*name) cannot be filled in: ${messageOf(error).split('\n')[0]}.`),
    );
  }
  return {
    yaml,
    syntaxMistakes,
    punctuationMistakes,
    mistakeAt(path, message, quoted) {
      // A single text stands for a list of one.
      const node = [path, path.slice(0, -1)].map((at) => yaml.getIn(at, true)).find(isScalar);
      const [from = 0, to = 0] = node?.range ?? [];
      const within = quoted ? text.slice(from, to).indexOf(quoted) : -1;
      return mistake(within < 0 ? offsetOf(yaml, path) : from + within, message);
    },
  };
}
