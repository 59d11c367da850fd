// From a study to one session's trials: its condition, its order of blocks and of problems.
import { seededRandom, shuffled, type Random } from '../random.ts';
import type { Block, Condition, PlannedTrial, Study } from './study.ts';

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

const testBlocks = (condition: Condition): Block[] =>
  condition.blocks.filter((block) => !block.practice);

export function assignmentsOf(study: Study): Assignment[] {
  return study.conditions.flatMap((condition) => {
    const isLatin = study.block_order === 'latin-square';
    const rows = isLatin ? balancedLatinSquare(testBlocks(condition).length).length : 1;
    return Array.from({ length: Math.max(rows, 1) }, (_, orderRow) => ({ condition, orderRow }));
  });
}

/** Practice blocks keep their places; test blocks trade theirs. */
function orderedBlocks(study: Study, { condition, orderRow }: Assignment, random: Random): Block[] {
  let tests = testBlocks(condition);
  if (study.block_order === 'shuffled') tests = shuffled(tests, random);
  if (study.block_order === 'latin-square') {
    const row = balancedLatinSquare(tests.length)[orderRow] ?? [];
    tests = row.flatMap((index) => tests[index] ?? []);
  }
  return condition.blocks.map((block) => (block.practice ? block : (tests.shift() ?? block)));
}

export function planSession(study: Study, assignment: Assignment, seed: number): PlannedTrial[] {
  const random = seededRandom(seed);
  const trials: PlannedTrial[] = [];
  let item = 0;
  for (const block of orderedBlocks(study, assignment, random)) {
    const { name, practice, stop_after_failures, problems } = block;
    for (const problem of block.order === 'shuffled' ? shuffled(problems, random) : problems) {
      item++;
      for (let attempt = 1; attempt <= problem.attempts; attempt++) {
        trials.push({
          trial: trials.length + 1,
          ...problem,
          block: name,
          practice,
          stop_after_failures,
          item,
          attempt,
        });
      }
    }
  }
  return trials;
}
