// A study as the outline divides it: its single parts, its lists of named ones, and what a new or
// copied entry starts as. A key that no part names appears under Study, and a new list of named
// entries becomes a list of the outline.
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { QUESTION_TYPES, type QuestionType } from '../../../../core/study/questions.ts';
import { SETTINGS } from '../../../../core/study/settings.ts';
import { BLOCK_CONTENTS, type BlockKind } from '../../../../core/study/study.ts';
import {
  asEntry,
  asList,
  asText,
  duplicate,
  isEntry,
  move,
  remove,
  renameKey,
  set,
  valueAt,
  type Edit,
  type Entry,
  type Value,
} from './document.ts';
import { shapeAt, STUDY_SHAPE } from './shapes.ts';

export interface Part {
  /** Names it in the address. */
  id: string;
  title: string;
  /** Of the section whose keys it shows. */
  path: Path;
  /** All of them, if left out. */
  keys?: string[];
  note?: string;
}

const single = (id: string, title: string, keys: string[], note?: string): Part => ({
  id,
  title,
  path: [],
  keys,
  note,
});

export const LISTS = Object.entries(STUDY_SHAPE.keys).flatMap(([key, shape]) =>
  shape.kind === 'list' && shape.of.kind === 'section' && shape.of.required.includes('name')
    ? [key]
    : [],
);

const BEFORE = [
  {
    id: 'recruiter',
    title: 'Recruiter',
    path: ['recruiter'],
    note: 'Where participants come from, and how they go back.',
  },
  single('consent', 'Consent', ['consent', 'withdrawal']),
  single('instructions', 'Instructions', ['instructions', 'comprehension']),
  single('questions_before', 'Questions before', ['questions_before']),
  single(
    'settings',
    'Every trial',
    Object.keys(SETTINGS),
    'These hold throughout, unless a block, a problem or a condition says otherwise.',
  ),
];

export const FILES_PART = single('files', 'Pictures and files', []);

export const LAST_PARTS = [
  single('questions_after', 'Questions after', ['questions_after']),
  single('debrief', 'Debrief', ['debrief']),
  FILES_PART,
  single(
    'analysis',
    'Analysis',
    ['primary_outcome', 'primary_block', 'exclude_if'],
    'Decide these before you see the data.',
  ),
];

const claimed = [...BEFORE, ...LAST_PARTS].flatMap(({ keys, path }) => keys ?? path);
const unclaimed = Object.keys(STUDY_SHAPE.keys).filter(
  (key) => !claimed.includes(key) && !LISTS.includes(key),
);
export const STUDY_PART = single('study', 'Study', unclaimed);
export const FIRST_PARTS: Part[] = [STUDY_PART, ...BEFORE];

/** Such as `block`, for `blocks`. */
export function singular(list: PropertyKey | undefined): string {
  const name = String(list);
  if (/question|comprehension/.test(name)) return 'question';
  if (name === 'exclude_if') return 'rule';
  return name.endsWith('s') ? name.slice(0, -1) : 'entry';
}

export const contentsOf = (block: Entry): string[] => BLOCK_CONTENTS.filter((key) => key in block);

export const isQuestion = (path: Path): boolean => shapeAt([...path, 'items']) !== undefined;

export const namesIn = (study: Entry, list: string): string[] =>
  asList(study[list]).map((entry) => asText(asEntry(entry).name));

export const partId = (list: string, at: number): string => `${list}.${at}`;

export function partsIn(study: Entry, list: string): Part[] {
  return namesIn(study, list).map((name, at) => ({
    id: partId(list, at),
    title: name || 'Without a name',
    path: [list, at],
  }));
}

export const partsOf = (study: Entry): Part[] => [
  ...FIRST_PARTS,
  ...LISTS.flatMap((list) => partsIn(study, list)),
  ...LAST_PARTS,
];

export const isWithin = (path: Path, outer: Path): boolean =>
  outer.every((key, at) => path[at] === key);

/** The part whose form shows a key. */
export function partAt(study: Entry, path: Path): Part {
  const shows = ({ path: own, keys }: Part): boolean =>
    keys ? keys.includes(String(path[0])) : isWithin(path, own);
  return partsOf(study).find(shows) ?? STUDY_PART;
}

export function unusedName(wanted: string, taken: readonly string[], joint = '-'): string {
  const stem = wanted.replace(/[-_]\d+$/, '');
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${stem}${joint}${number}`;
  return name;
}

interface Found {
  path: Path;
  value: Value;
}

function everythingIn(value: Value, path: Path = []): Found[] {
  const inner = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(isEntry(value) ? value : {});
  return inner.flatMap(([key, each]) =>
    each ? [{ path: [...path, key], value: each }, ...everythingIn(each, [...path, key])] : [],
  );
}

/** Whether a key's value, or each entry of its list, is the name of a block. */
export const namesBlocks = (path: Path): boolean =>
  /^(primary_block|block)$/.test(String(path.at(-1))) ||
  (path.length > 1 && /^(blocks|block_order)$/.test(String(path.at(-1))));

/** Keeps conditions, visits and the analysis in step when a block is renamed, or deleted (null). */
export function followBlock(study: Entry, name: string, newName: string | null): Edit[] {
  const edits = everythingIn(study).flatMap(({ path, value }) => {
    const parent = path.slice(0, -1);
    const isInList = typeof path.at(-1) === 'number';
    if (namesBlocks(parent) && path.at(-1) === name)
      return newName === null ? remove(path) : renameKey(path, newName);
    if (value !== name || shapeAt(path)?.kind !== 'text') return [];
    if (isInList && namesBlocks(parent))
      return newName === null ? remove(path) : set(path, newName);
    // Without its block, a rule would silently cover all of them. So it stays, as a mistake.
    return !isInList && namesBlocks(path) && newName !== null ? set(path, newName) : [];
  });
  return edits.toReversed();
}

/** The visits that had their blocks in the outline's order go on having them so. */
export function moveEntry(study: Entry, list: Path, from: number, to: number): Edit[] {
  if (list.join() !== 'blocks') return [move(list, from, to)];
  const before = namesIn(study, 'blocks');
  const after = before.toSpliced(from, 1).toSpliced(to, 0, before[from] ?? '');
  const ofVisits = asList(study.visits).flatMap((visit, at) => {
    const own = asList(asEntry(visit).blocks).map(asText);
    const inOrder = (names: string[]): string[] => names.filter((name) => own.includes(name));
    const follows = own.length > 1 && inOrder(before).join('\n') === own.join('\n');
    return follows ? set(['visits', at, 'blocks'], inOrder(after)) : [];
  });
  return [move(list, from, to), ...ofVisits];
}

const questionIds = (study: Entry): string[] =>
  everythingIn(study).flatMap(({ path, value }) =>
    path.length > 1 && path.at(-1) === 'id' ? [asText(value)] : [],
  );

/** The copy gets a name, and ids for its questions, of its own. */
export function duplicateEntry(study: Entry, list: Path, at: number): Edit[] {
  const entry = asEntry(valueAt(study, [...list, at]));
  const names = asList(valueAt(study, list)).map((each) => asText(asEntry(each).name));
  const ids = questionIds(study);
  const renames = everythingIn(entry).flatMap(({ path, value }) => {
    const copy = [...list, at + 1, ...path];
    if (path.length === 1 && path[0] === 'name') return set(copy, unusedName(asText(value), names));
    if (path.at(-1) !== 'id') return [];
    const id = unusedName(asText(value), ids, '_');
    ids.push(id);
    return set(copy, id);
  });
  return [duplicate(list, at), ...renames];
}

export interface Starter {
  label: string;
  entry: Entry;
}

const AGREEMENT = ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'];

/** What a question of each type starts with, and so which of its keys come first. */
export const QUESTION_STARTS: Record<QuestionType, Entry> = {
  choice: { choices: ['Yes', 'No'] },
  'multi-select': { choices: undefined },
  number: { min: undefined, max: undefined },
  integer: { min: undefined, max: undefined },
  text: {},
  rating: { min: '1', max: '7', labels: undefined },
  scale: { labels: AGREEMENT, items: undefined },
};

function newQuestion(study: Entry, type: QuestionType): Entry {
  const id = unusedName(type.replaceAll('-', '_'), questionIds(study), '_');
  return { id, type, ...QUESTION_STARTS[type] };
}

const RULE_STARTERS: Starter[] = [
  { label: 'by a flag', entry: { flag: 'too_fast' } },
  { label: 'by status', entry: { status: 'unfinished' } },
  { label: 'by a score', entry: { measure: 'solved_rate' } },
];

/** What a new block of each kind holds. */
const blockStarts = (study: Entry): Record<BlockKind, Value> => ({
  problems: [{ disks: '3' }],
  questions: [newQuestion(study, 'scale')],
  task: 'my-task.js',
  instructions: 'Take a short break, and go on when you are ready.',
});

/** The kinds of entry that can be added to a list. */
export function startersOf(study: Entry, list: Path): Starter[] {
  const noun = singular(list.at(-1));
  if (isQuestion([...list, 0]))
    return QUESTION_TYPES.map((type) => ({ label: type, entry: newQuestion(study, type) }));
  if (list[0] === 'exclude_if') return RULE_STARTERS;
  if (list.length > 1 || !LISTS.includes(String(list[0]))) return [{ label: noun, entry: {} }];
  const named = (wanted: string): string => unusedName(wanted, namesIn(study, String(list[0])));
  if (list[0] !== 'blocks') {
    const blocks = shapeAt([...list, 0, 'blocks'])?.kind === 'list' && namesIn(study, 'blocks');
    return [{ label: noun, entry: { name: named(`${noun}-1`), ...(blocks && { blocks }) } }];
  }
  return [...BLOCK_CONTENTS, 'instructions' as const].map((key) => ({
    label: key,
    entry: { name: named(key), [key]: blockStarts(study)[key] },
  }));
}
