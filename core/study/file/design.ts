// Writes out each condition's blocks, in its own order and with its own changes.
import { sum } from 'd3-array';
import { seededRandom } from '../../random.ts';
import { blockWithDefaults, type SparseCondition } from '../defaults.ts';
import { itemsOf } from '../plan-problems.ts';
import { SETTINGS, type SettingName } from '../settings.ts';
import { BLOCK_CONTENTS, type Block } from '../study.ts';
import { reportRulesWithoutProblems, resolveRules, type ReportInBlock } from './block-rules.ts';
import type { BlockEntry, ConditionEntry } from './design-schema.ts';
import { reportRepeats, suggestion, type Report } from './mistakes.ts';
import {
  inForm,
  mergedFactors,
  withSettings,
  writtenProblems,
  type Level,
  type WrittenProblem,
} from './problems.ts';
import { resolveForm } from './questions.ts';
import type { StudyFile } from './schema.ts';
import { checkPlaceholders } from './texts.ts';
import type { WrittenSettings } from './values.ts';
import { blocksByVisit } from './visits.ts';

const MAX_TRIALS = 2000;
const FACTOR_NAME = /^[A-Za-z]\w{0,63}$/;
/** Results are compared by these as they are by a factor. */
const BUILT_IN_FACTORS = ['condition', 'block', 'visit'];

type Changes = Omit<BlockEntry, 'name'>;
type WrittenCondition = Level<Partial<ConditionEntry>>;

/** A block of the file with its problems found, once for all conditions, as a search can be slow. */
interface WrittenBlock extends Level<BlockEntry> {
  problems: WrittenProblem[];
}

/** Settings end up on problems, so a study or a block keeps only its other keys. */
export function withoutSettings<Entry extends WrittenSettings>(
  entry: Entry,
): Omit<Entry, SettingName> {
  const others = Object.entries(entry).filter(([key]) => !(key in SETTINGS));
  return Object.fromEntries(others) as Omit<Entry, SettingName>;
}

function checkFactorNames(levels: readonly Level[], report: Report): void {
  for (const { path, entry } of levels) {
    for (const name of Object.keys(entry.factors ?? {})) {
      const at = [...path, 'factors', name];
      if (BUILT_IN_FACTORS.includes(name))
        report(
          at,
          `Every study can be compared by ${name} already. Give this factor another name.`,
        );
      if (!FACTOR_NAME.test(name))
        report(
          at,
          `"${name}" cannot name a column. Start with a letter, and use only letters, digits and underscores.`,
        );
    }
  }
}

const contentsOf = (entry: Changes): (typeof BLOCK_CONTENTS)[number][] =>
  BLOCK_CONTENTS.filter((key) => key in entry);

/** What a block or a condition's changes to it must get right by themselves. */
function checkEntry(level: Level<Changes>, problems: WrittenProblem[], report: Report): void {
  const { path, entry } = level;
  const contents = contentsOf(entry);
  if (contents.length > 1)
    report(path, `A block holds only one of: ${contents.join(', ')}. Make a block for each.`);
  checkFactorNames([level, ...problems.map((each) => each.level)], report);
  checkPlaceholders(entry.texts, [...path, 'texts'], report);
}

function writtenBlock(block: Level<BlockEntry>, report: Report): WrittenBlock {
  const problems = writtenProblems(block, report);
  checkEntry(block, problems, report);
  if (block.entry.files && !block.entry.task)
    report(
      [...block.path, 'files'],
      '"files" is for a task, and this block has none. A picture in a text needs no listing: remove it.',
    );
  return { ...block, problems };
}

/** A key of the changes replaces the block's. What they give it to hold replaces whatever it held. */
function changed(block: BlockEntry, changes: Changes): BlockEntry {
  const replaced: string[] = contentsOf(changes).length > 0 ? contentsOf(block) : [];
  const kept = Object.entries(block).filter(([key]) => !replaced.includes(key));
  const texts = { ...block.texts, ...changes.texts };
  return { name: block.name, ...Object.fromEntries(kept), ...changes, texts };
}

/** The block as one condition meets it, after `turn` earlier visits had it. Null if it skips it. */
function blockInCondition(
  study: Level,
  block: WrittenBlock,
  condition: WrittenCondition,
  report: Report,
  turn = 0,
): Block | null {
  const { name } = block.entry;
  const changes: Level<Changes> = {
    path: [...condition.path, 'blocks', name],
    entry: Object.entries(condition.entry.blocks ?? {}).find(([key]) => key === name)?.[1] ?? {},
  };
  const ownProblems = writtenProblems(changes, report);
  checkEntry(changes, ownProblems, report);
  const { skip, ...entry } = changed(block.entry, changes.entry);
  if (skip) return null;

  const reportInBlock: ReportInBlock = (path, message) =>
    report([...(path[0] in changes.entry ? changes : block).path, ...path], message);
  const [kind = 'instructions'] = contentsOf(entry);
  if (kind === 'instructions' && !entry.instructions) {
    const keys = [...BLOCK_CONTENTS, 'instructions'].map((key) => `"${key}"`);
    report(block.path, `The block "${name}" holds nothing. Add ${keys.join(' or ')}.`);
  } else if (kind !== 'problems') {
    reportRulesWithoutProblems('problems' in block.entry ? changes.entry : entry, reportInBlock);
  }

  // Whatever is written inside a condition overrides all that is written outside it.
  const problems = changes.entry.problems
    ? inForm(ownProblems, turn).map(({ problem, level }) =>
        withSettings(problem, [study, block, condition, changes, level], report),
      )
    : inForm(entry.problems ? block.problems : [], turn).map(({ problem, level }) =>
        withSettings(problem, [study, block, level, condition, changes], report),
      );
  const questions = resolveForm(entry, 'questions', reportInBlock);
  return blockWithDefaults({
    pinned: kind === 'instructions' || questions.some(({ eligible }) => eligible),
    ...withoutSettings(entry),
    kind,
    factors: mergedFactors([block, condition, changes]),
    questions,
    questions_after_trial: resolveForm(entry, 'questions_after_trial', reportInBlock),
    problems,
    ...(problems.length > 0
      ? resolveRules(entry, problems, reportInBlock)
      : { staircase: null, repeat: null }),
  });
}

/** The blocks that a condition's `block_order` lists trade places, and the others keep theirs. */
function inListedOrder(
  blocks: Block[],
  names: string[],
  report: (message: string) => void,
): Block[] {
  const listed = [...new Set(names)].flatMap((name) =>
    blocks.filter((block) => block.name === name),
  );
  const waiting = [...listed];
  const ordered = blocks.map((block) =>
    listed.includes(block) ? (waiting.shift() ?? block) : block,
  );
  blocks.forEach((block, at) => {
    const { name, kind, pinned, practice } = block;
    if (!pinned && !practice && !listed.includes(block))
      report(
        `The block "${name}" is not in this list. Add it, pin it, or give it "skip: true" in this condition.`,
      );
    if (pinned && kind !== 'instructions' && ordered[at] !== block)
      report(
        `The block "${name}" is pinned, but this order moves it. Take it off the list, or unpin it.`,
      );
  });
  return ordered;
}

function checkCondition(
  { path, entry }: WrittenCondition,
  blockNames: string[],
  report: Report,
): void {
  const listed = Array.isArray(entry.block_order) ? entry.block_order : [];
  const named = [
    ...Object.keys(entry.blocks ?? {}).map((name) => ({ name, at: [...path, 'blocks', name] })),
    ...listed.map((name, index) => ({ name, at: [...path, 'block_order', index] })),
  ];
  for (const { name, at } of named.filter((each) => !blockNames.includes(each.name)))
    report(at, `There is no block "${name}". ${suggestion(name, blockNames)}`);
  listed.forEach((name, index) => {
    if (listed.indexOf(name) < index)
      report(
        [...path, 'block_order', index],
        `"${name}" is listed twice. To run a block again, write a second one with its own name.`,
      );
  });
  checkFactorNames([{ path, entry }], report);
  checkPlaceholders(entry.texts, [...path, 'texts'], report);
}

function checkNotIdle(blocks: Block[], { path, entry }: WrittenCondition, report: Report): void {
  if (blocks.every(({ kind }) => kind === 'instructions')) {
    const who = entry.blocks ? `People in "${entry.name}"` : 'Participants';
    report(
      entry.blocks ? [...path, 'blocks'] : ['blocks'],
      `${who} would have nothing to do but read. Give them a block with problems.`,
    );
  }
}

function checkLength(blocks: Block[], report: Report): void {
  const items = blocks.flatMap((block) => itemsOf(block, seededRandom(1)));
  const trials = sum(items, ({ choices }) => sum(choices, ({ attempts }) => attempts));
  if (trials <= MAX_TRIALS) return;
  const fix = blocks.some(({ staircase }) => staircase)
    ? 'A staircase plans for every level that it can come to: give it fewer "trials" or "levels", or more problems at each level.'
    : 'Use fewer problems or attempts.';
  report(
    ['blocks'],
    `A session could have ${trials} trials, and the limit is ${MAX_TRIALS}. ${fix}`,
  );
}

function resolveCondition(
  file: StudyFile,
  written: WrittenBlock[],
  condition: WrittenCondition,
  report: Report,
): SparseCondition {
  const study = { path: [], entry: file };
  const { block_order: order = null, ...own } = withoutSettings(condition.entry);
  checkCondition(
    condition,
    file.blocks.map(({ name }) => name),
    report,
  );
  const blocks = written.flatMap(
    (block) => blockInCondition(study, block, condition, report) ?? [],
  );
  const reportOrder = (message: string): void =>
    report([...condition.path, 'block_order'], message);
  const ordered = Array.isArray(order) ? inListedOrder(blocks, order, reportOrder) : blocks;

  function blockAt(name: string, turn: number): Block | null {
    if (turn === 0) return blocks.find((block) => block.name === name) ?? null;
    const block = written.find(({ entry }) => entry.name === name);
    return block ? blockInCondition(study, block, condition, report, turn) : null;
  }
  const ownOrder = Array.isArray(order) ? ordered.map(({ name }) => name) : null;
  const byVisit = blocksByVisit(file, { name: own.name, blockAt, order: ownOrder }, report);
  if (byVisit.length === 0) checkNotIdle(blocks, condition, report);
  for (const ofSession of byVisit.length > 0 ? byVisit : [blocks]) checkLength(ofSession, report);
  return {
    instructions: file.instructions ?? [],
    ...own,
    block_order: Array.isArray(order) ? 'fixed' : order,
    blocks: ordered,
    blocks_by_visit: byVisit,
  };
}

export function resolveConditions(file: StudyFile, report: Report): SparseCondition[] {
  for (const key of ['blocks', 'conditions'] as const) {
    const names = (file[key] ?? []).map(({ name }) => name);
    reportRepeats(names, (index) => [key, index, 'name'], key, report);
  }
  const written = file.blocks.map((entry, index) =>
    writtenBlock({ path: ['blocks', index], entry }, report),
  );
  const conditions: Partial<ConditionEntry>[] = file.conditions?.length ? file.conditions : [{}];
  return conditions.map((entry, index) =>
    resolveCondition(file, written, { path: ['conditions', index], entry }, report),
  );
}
