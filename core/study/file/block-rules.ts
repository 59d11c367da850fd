// Checks a block's sample, staircase, criterion and stopping rule against the problems that it has.
import { extent, range } from 'd3-array';
import { STAIRCASE_DEFAULTS } from '../defaults.ts';
import { reachableLevels, type Staircase } from '../staircase.ts';
import type { Block, StudyProblem } from '../study.ts';
import type { BlockEntry } from './design-schema.ts';
import type { Path } from './mistakes.ts';

/** Takes a path within the block, and reports wherever the value in force was written. */
export type ReportInBlock = (path: [keyof BlockEntry, ...Path], message: string) => void;

export const RULES = [
  'sample',
  'staircase',
  'repeat',
  'order',
  'stop_after_failures',
  'if_failed',
  'questions_after_trial',
] as const;

function resolveStaircase(
  entry: NonNullable<BlockEntry['staircase']>,
  pool: readonly StudyProblem[],
  report: ReportInBlock,
): Staircase {
  const minima = [...new Set(pool.map(({ optimal_moves }) => optimal_moves))].sort((a, b) => a - b);
  const [lowest = 1, highest = 1] = extent(minima);
  const levels = [...new Set(entry.levels ?? range(lowest, highest + 1))].sort((a, b) => a - b);
  const staircase = { ...STAIRCASE_DEFAULTS, start: levels[0] ?? lowest, ...entry, levels };

  const empty = [...new Set(reachableLevels(staircase).flat())].filter(
    (level) => !minima.includes(level),
  );
  if (!levels.includes(staircase.start)) {
    report(
      ['staircase', 'start'],
      `The staircase cannot start at ${staircase.start}: a level is a problem's minimum, and its levels are ${levels.join(', ')}. Start at one of those.`,
    );
  } else if (empty.length > 0) {
    report(
      ['staircase'],
      `The staircase can come to level ${empty.sort((a, b) => a - b).join(', ')}, but no problem of the block has such a minimum. Add some, or write levels: [${minima.join(', ')}].`,
    );
  } else if (levels.length === 1) {
    report(
      ['staircase'],
      `Every problem has a minimum of ${lowest}, so the staircase has one level. Add easier and harder problems.`,
    );
  }
  return staircase;
}

function checkSample({ sample }: BlockEntry, poolSize: number, report: ReportInBlock): void {
  if (!sample || sample <= poolSize) return;
  report(
    ['sample'],
    `A sample of ${sample} is more than the ${poolSize} that the block has to draw from. Lower it, or add problems.`,
  );
}

function resolveRepeat(
  { max_rounds, until_passed }: NonNullable<BlockEntry['repeat']>,
  roundSize: number,
  report: ReportInBlock,
): Block['repeat'] {
  if (until_passed !== undefined && until_passed > roundSize) {
    report(
      ['repeat', 'until_passed'],
      `Nobody can pass ${until_passed} problems in a round of ${roundSize}. Lower "until_passed", or add problems.`,
    );
  }
  return { max_rounds, until_passed: until_passed ?? roundSize };
}

function checkCombinations(entry: BlockEntry, report: ReportInBlock): void {
  if (entry.staircase && entry.sample)
    report(
      ['sample'],
      'A staircase picks its own problems, as many as its "trials". Remove "sample".',
    );
  if (entry.staircase && entry.repeat)
    report(['repeat'], 'A staircase cannot be repeated. Remove "repeat", and raise its "trials".');
  if (entry.if_failed === 'end-test' && entry.stop_after_failures === undefined && !entry.repeat)
    report(
      ['if_failed'],
      'Nothing says when this block is failed. Add "stop_after_failures" or "repeat".',
    );
}

/** A demonstration is neither passed nor failed. */
function checkDemonstrations(
  { staircase, repeat, sample }: BlockEntry,
  pool: readonly StudyProblem[],
  report: ReportInBlock,
): void {
  const fix = 'Give the demonstration a block of its own.';
  if (staircase && pool.some(({ demonstrate }) => demonstrate))
    report(['staircase'], `A demonstration cannot move a staircase up or down. ${fix}`);
  const hasRoundWithoutPlay = sample
    ? pool.some(({ demonstrate }) => demonstrate)
    : pool.length > 0 && pool.every(({ demonstrate }) => demonstrate);
  if (repeat && hasRoundWithoutPlay)
    report(['repeat'], `A demonstration cannot be passed, so it cannot end the rounds. ${fix}`);
}

/** For a block of another kind, as it is written. */
export function reportRulesWithoutProblems(
  entry: Partial<BlockEntry>,
  report: ReportInBlock,
): void {
  for (const key of RULES.filter((rule) => rule in entry))
    report(
      [key],
      `"${key}" is for a block of problems, and this one has none. Add "problems", or remove it.`,
    );
}

export function resolveRules(
  entry: BlockEntry,
  pool: readonly StudyProblem[],
  report: ReportInBlock,
): Pick<Block, 'staircase' | 'repeat'> {
  checkCombinations(entry, report);
  checkSample(entry, pool.length, report);
  checkDemonstrations(entry, pool, report);
  const played = pool.filter(({ demonstrate }) => !demonstrate).length;
  return {
    staircase: entry.staircase ? resolveStaircase(entry.staircase, pool, report) : null,
    repeat: entry.repeat ? resolveRepeat(entry.repeat, entry.sample ?? played, report) : null,
  };
}
