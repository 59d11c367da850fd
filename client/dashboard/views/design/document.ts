// What a form does to a study's text. Every edit goes through the YAML document, so the result is
// well formed whatever was typed, and comments and the layout of other keys stay.
import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  parseDocument,
  Scalar,
  visit,
  type Document,
  type Node,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { pairOf, readYaml } from '../../../../core/study/file/yaml.ts';
import { shapeAt } from './shapes.ts';

/** As in the file, every plain value is a text. */
export type Value = string | Value[] | Entry;
export interface Entry {
  [key: string]: Value | undefined;
}
export type Edit = (yaml: Document) => void;

export const isEntry = (value: Value | undefined): value is Entry =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const asEntry = (value: Value | undefined): Entry => (isEntry(value) ? value : {});
export const asList = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : []);
export const asText = (value: Value | undefined): string =>
  typeof value === 'string' ? value : '';
export const isYes = (value: Value | undefined): boolean => /^(true|yes|on)$/i.test(asText(value));

export function valueAt(study: Value, path: Path): Value | undefined {
  return path.reduce<Value | undefined>(
    (value, key) =>
      typeof value === 'object' && value !== null && Object.hasOwn(value, key)
        ? (value as Entry)[String(key)]
        : undefined,
    study,
  );
}

const parse = (source: string): Document =>
  parseDocument(source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), { schema: 'failsafe' });

/** Null if the text is too broken for forms. */
export function writtenStudy(source: string): Entry | null {
  const { yaml, syntaxMistakes } = readYaml(source);
  const isWhole = syntaxMistakes.length === 0 && parse(source).errors.length === 0;
  return isWhole && isMap(yaml.contents) ? (yaml.toJS() as Entry) : null;
}

/** The library pads `{ a: 1 }` and `[a, b]` alike, and study files pad only the first. */
function withTightLists(text: string): string {
  const spaces = new Set<number>();
  visit(parse(text), {
    Seq(_, { flow, range }) {
      if (flow && range && text[range[0] + 1] === ' ') spaces.add(range[0] + 1).add(range[1] - 2);
    },
  });
  return text.replace(/ /g, (space, at: number) => (spaces.has(at) ? '' : space));
}

export function edited(source: string, ...edits: Edit[]): string {
  const yaml = parse(source);
  // Aliases are written out, so that an edit changes only the part whose form it came from.
  visit(yaml, {
    Alias(_, alias) {
      const copy = alias.resolve(yaml)?.clone() as Node | undefined;
      if (copy) copy.anchor = undefined;
      return copy;
    },
  });
  for (const edit of edits) edit(yaml);
  return withTightLists(yaml.toString({ lineWidth: 0 }));
}

const LONGEST_INLINE = 70;

function nodeOf(yaml: Document, value: Value): Node {
  const node = yaml.createNode(value, { aliasDuplicateObjects: false }) as Node;
  visit(node, {
    Scalar(_, scalar) {
      // Unquoted, these would mean that the key is left out.
      if (/^(null|~)$/i.test(String(scalar.value))) scalar.type = Scalar.QUOTE_SINGLE;
    },
    Seq(_, list) {
      const text = JSON.stringify(list);
      list.flow = list.items.every(isScalar) && text.length < LONGEST_INLINE && !/\\n/.test(text);
    },
  });
  return node;
}

const nodeAt = (yaml: Document, path: Path): unknown =>
  path.length === 0 ? yaml.contents : yaml.getIn(path, true);

/** The section or list at a path, made if it is missing or is something else. */
function collectionAt(yaml: Document, path: Path, empty: Value): YAMLMap | YAMLSeq {
  const found = nodeAt(yaml, path);
  if (!(Array.isArray(empty) ? isSeq(found) : isMap(found))) set(path, empty)(yaml);
  const collection = nodeAt(yaml, path) as YAMLMap | YAMLSeq;
  if (collection.items.length === 0) collection.flow = false;
  return collection;
}

/** The node that carries the comment and the empty line above an item: for a pair, its key. */
function markerOf(item: unknown): Node | undefined {
  const marker = isPair(item) ? item.key : item;
  return isNode(marker) ? marker : undefined;
}

const joined = (...comments: (string | null | undefined)[]): string | undefined =>
  comments.filter(Boolean).join('\n') || undefined;

/** A new key goes above the long list of blocks, problems or questions, where it is easy to find. */
function addKey(section: YAMLMap, key: string, node: Node, yaml: Document): void {
  const firstList = section.items.findIndex(({ key: other }) =>
    /^(blocks|problems|questions)$/.test(String(other)),
  );
  const pair = yaml.createPair(key, node);
  section.items.splice(firstList > 0 ? firstList : section.items.length, 0, pair);
}

export function set(path: Path, value: Value): Edit {
  return (yaml) => {
    const key = path.at(-1);
    const parent = collectionAt(yaml, path.slice(0, -1), typeof key === 'number' ? [] : {});
    const old = nodeAt(yaml, path);
    const node = nodeOf(yaml, value);
    if (isNode(old)) {
      const { comment, commentBefore, spaceBefore } = old;
      Object.assign(node, { comment, commentBefore, spaceBefore });
    }
    if (isMap(parent) && !pairOf(parent, key)) addKey(parent, String(key), node, yaml);
    else parent.set(key, node);
  };
}

/** Whether a section or list says nothing once it is empty, and should go too. */
function goesWhenEmpty(path: Path): boolean {
  const shape = shapeAt(path);
  if (path.length === 0 || typeof path.at(-1) === 'number') return false;
  // A section with a switch must stay on while its fields are cleared. The recruiter has none.
  if (path.join() === 'recruiter') return true;
  return shape?.kind !== 'section' || (shape.required.length === 0 && !shape.canBeNone);
}

export function remove(path: Path): Edit {
  return (yaml) => {
    const parentPath = path.slice(0, -1);
    const parent = nodeAt(yaml, parentPath);
    if (!isCollection(parent)) return;
    const items: unknown[] = parent.items;
    const at = isMap(parent) ? items.indexOf(pairOf(parent, path.at(-1))) : Number(path.at(-1));
    if (at < 0) return;
    const gone = markerOf(items.splice(at, 1)[0]);
    // What stood above it is often about more than this key, such as a setting switched off.
    const next = markerOf(items[at]);
    if (next) {
      next.commentBefore = joined(gone?.commentBefore, next.commentBefore);
      next.spaceBefore ||= gone?.spaceBefore;
    } else parent.comment = joined(gone?.commentBefore, parent.comment);
    if (items.length === 0 && goesWhenEmpty(parentPath)) remove(parentPath)(yaml);
  };
}

/** A cleared field removes its key, because the file refuses an empty one. */
export const write = (path: Path, value: Value | undefined): Edit =>
  value === undefined || (typeof value === 'string' ? value.trim() === '' : value.length === 0)
    ? remove(path)
    : set(path, value);

export function insert(list: Path, at: number, value: Value): Edit {
  return (yaml) => {
    const { items } = collectionAt(yaml, list, []) as YAMLSeq;
    const node = nodeOf(yaml, value);
    if (isMap(node) && list.at(-1) === 'problems') node.flow = true;
    node.spaceBefore = markerOf(items.at(-1))?.spaceBefore;
    items.splice(at, 0, node);
  };
}

export function duplicate(list: Path, at: number): Edit {
  return (yaml) => {
    const { items } = nodeAt(yaml, list) as YAMLSeq<Node>;
    const copy = items[at]?.clone();
    if (copy) items.splice(at + 1, 0, copy as Node);
  };
}

export function move(list: Path, from: number, to: number): Edit {
  return (yaml) => {
    const { items } = nodeAt(yaml, list) as YAMLSeq<Node>;
    const gaps = items.map(({ spaceBefore }) => spaceBefore);
    items.splice(to, 0, ...items.splice(from, 1));
    items.forEach((item, at) => (item.spaceBefore = gaps[at]));
  };
}

export function renameKey(path: Path, name: string): Edit {
  return (yaml) => {
    const key = pairOf(nodeAt(yaml, path.slice(0, -1)), path.at(-1))?.key;
    if (isScalar(key)) key.value = name;
  };
}
