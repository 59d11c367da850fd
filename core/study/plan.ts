// From a study to one session's plan: its condition, its order of blocks and of problems.
import { seededRandom, shuffled, type Random } from '../random.ts';
import type { Groups } from '../recruiters/link.ts';
import { drawInterruptions } from './interruptions.ts';
import { itemsOf } from './plan-problems.ts';
import type {
  Block,
  BlockOrder,
  Condition,
  FrozenPlan,
  PlannedBlock,
  PlannedTrial,
  Study,
  StudyLinks,
} from './study.ts';

/** One of the groups that are filled evenly: a condition, and a row of the Latin square. */
export interface Assignment {
  condition: Condition;
  orderRow: number;
}

/**
 * A Williams design: every item comes equally often in each position, and after each other item.
 * An odd number of items needs each row mirrored as well.
 */
export function balancedLatinSquare(size: number): number[][] {
  const positions = Array.from({ length: size }, (_, position) => position);
  const first = positions.map((at) => (at % 2 === 1 ? (at + 1) / 2 : size - at / 2));
  const rows = positions.map((shift) => first.map((item) => (item + shift) % size));
  return size % 2 === 0 || size === 1 ? rows : [...rows, ...rows.map((row) => row.toReversed())];
}

/** Null if the study balances its conditions instead. */
export function groupsOf({ assign_by, conditions }: Study): Groups | null {
  return assign_by === null
    ? null
    : { param: assign_by, names: conditions.flatMap(({ name }) => name ?? []) };
}

/** The links to give out in place of the study's `link`. In the lab there are none: the page asks. */
export function linksByGroup(study: Study, link: string): StudyLinks['group_links'] {
  const groups = groupsOf(study);
  if (!groups || study.recruiter.type === 'lab') return [];
  const start = `${link}${link.includes('?') ? '&' : '?'}${groups.param}=`;
  return groups.names.map((name) => ({ name, link: start + encodeURIComponent(name) }));
}

/** Whether the order of blocks can move it. */
export const isMovable = (block: Block): boolean => !block.practice && !block.pinned;

export const blockOrderOf = (study: Study, condition: Condition): BlockOrder =>
  condition.block_order ?? study.block_order;

/** The blocks of each of a person's sessions. */
const sessionsIn = ({ blocks, blocks_by_visit }: Condition): Block[][] =>
  blocks_by_visit.length > 0 ? blocks_by_visit : [blocks];

function leastCommonMultiple(numbers: readonly number[]): number {
  let multiple = 1;
  while (numbers.some((each) => multiple % each !== 0)) multiple++;
  return multiple;
}

/** A person keeps their row, so there are enough rows to balance every visit's own square. */
function orderRowCount(study: Study, condition: Condition): number {
  if (blockOrderOf(study, condition) !== 'latin-square') return 1;
  return leastCommonMultiple(
    sessionsIn(condition).map((blocks) =>
      Math.max(balancedLatinSquare(blocks.filter(isMovable).length).length, 1),
    ),
  );
}

export function assignmentsOf(study: Study): Assignment[] {
  return study.conditions.flatMap((condition) =>
    Array.from({ length: orderRowCount(study, condition) }, (_, orderRow) => ({
      condition,
      orderRow,
    })),
  );
}

/** A list of assignments in which each condition comes by its weight, and its orders equally often. */
export function balancedAssignments(study: Study): Assignment[] {
  const rowCounts = study.conditions.map((condition) => orderRowCount(study, condition));
  const turns = leastCommonMultiple(rowCounts);
  return study.conditions.flatMap((condition) => {
    const rows = orderRowCount(study, condition);
    return Array.from({ length: turns * condition.weight }, (_, turn) => ({
      condition,
      orderRow: turn % rows,
    }));
  });
}

function orderedBlocks(
  blocks: Block[],
  order: BlockOrder,
  orderRow: number,
  random: Random,
): Block[] {
  let movable = blocks.filter(isMovable);
  if (order === 'shuffled') movable = shuffled(movable, random);
  if (order === 'latin-square') {
    const square = balancedLatinSquare(movable.length);
    const row = square[orderRow % square.length] ?? [];
    movable = row.flatMap((index) => movable[index] ?? []);
  }
  return blocks.map((block) => (isMovable(block) ? (movable.shift() ?? block) : block));
}

function trialsOf(blocks: readonly Block[], random: Random, drawn: Set<string>): PlannedTrial[] {
  const trials: PlannedTrial[] = [];
  let item = 0;
  for (const block of blocks) {
    const { name, practice, stop_after_failures } = block;
    for (const { round, choices } of itemsOf(block, random, drawn)) {
      const labels = { block: name, practice, stop_after_failures, round, item: ++item };
      for (const problem of choices) {
        for (let attempt = 1; attempt <= problem.attempts; attempt++)
          trials.push({ trial: trials.length + 1, ...problem, ...labels, attempt });
      }
    }
  }
  return trials;
}

function plannedBlock({ end_test_after_failures }: Study, block: Block): PlannedBlock {
  const {
    problems: _problems,
    instructions: _instructions,
    order: _order,
    sample: _sample,
    files: _files,
    ...own
  } = block;
  return { ...own, end_test_after_failures };
}

/** A person's visits share one seed and are planned in turn, so a later sample avoids the earlier ones. */
export function planSession(
  study: Study,
  { condition, orderRow }: Assignment,
  seed: number,
  visit: string | null = null,
): FrozenPlan {
  const random = seededRandom(seed);
  const drawn = new Set<string>();
  const earlier = Math.max(
    0,
    study.visits.findIndex(({ name }) => name === visit),
  );
  let plan: FrozenPlan = { blocks: [], trials: [] };
  for (const written of sessionsIn(condition).slice(0, earlier + 1)) {
    const blocks = orderedBlocks(written, blockOrderOf(study, condition), orderRow, random);
    const trials = trialsOf(blocks, random, drawn);
    // Drawn last, so that adding interruptions to a study changes no seed's orders.
    for (const trial of trials) trial.interrupt = drawInterruptions(trial, random() * 2 ** 32);
    plan = { blocks: blocks.map((block) => plannedBlock(study, block)), trials };
  }
  return plan;
}
