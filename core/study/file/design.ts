// Writes out each condition's blocks, with every problem and the settings that it inherits.
import { InputError } from '../../errors.ts';
import { minimumMoves } from '../../puzzle/distance.ts';
import { checkDisks, parseProblem, parseState } from '../../puzzle/problem.ts';
import { solve } from '../../puzzle/solve.ts';
import { applyMove, classicProblem, type Problem, type State } from '../../puzzle/state.ts';
import type { SparseBlock, SparseCondition } from '../defaults.ts';
import { generateProblems } from '../generate.ts';
import { PROBLEM_SETS } from '../problem-sets.ts';
import {
  BAD_COMBINATIONS,
  mapSettings,
  SETTINGS,
  type Setting,
  type SettingName,
  type TrialSettings,
} from '../settings.ts';
import type { StudyProblem } from '../study.ts';
import { reportingErrors, reportRepeats, suggestion, type Path, type Report } from './mistakes.ts';
import type { BlockEntry, ConditionEntry, ProblemEntry, StudyFile } from './schema.ts';
import type { WrittenMoves, WrittenSettings } from './values.ts';

const MAX_TRIALS = 2000;

/** A part of the file that may have settings: the study, a block, a problem or a condition. */
interface Level<Entry = WrittenSettings> {
  path: Path;
  entry: Entry;
}

function writtenOut(start: string, goal: string, pegs: number): Problem {
  const problem = parseProblem({ start, goal, pegs });
  if (problem.start !== problem.goal) return problem;
  throw new InputError(
    `The start and the goal are both ${problem.start}, so there is nothing to solve. Change one.`,
  );
}

/** The problems that one entry of a block stands for. */
function problemsOf({ start, goal, disks, pegs, set, generate }: ProblemEntry): Problem[] {
  const ways = [start ?? goal, disks, set, generate].filter((way) => way !== undefined);
  if (ways.length > 1) {
    throw new InputError(
      'A problem takes only one of: "start" with "goal", "disks", "set", "generate". Remove the others.',
    );
  }
  if (start !== undefined && goal !== undefined) return [writtenOut(start, goal, pegs ?? 3)];
  if (disks !== undefined) {
    checkDisks(disks, pegs ?? 3);
    return [classicProblem(disks, pegs)];
  }
  if (set !== undefined)
    return PROBLEM_SETS[set].map((problem) => ({ ...problem, pegs: pegs ?? problem.pegs }));
  if (generate !== undefined) {
    const { form = 1, forms = 1 } = generate;
    const chosen = generateProblems({ pegs, ...generate })[form - 1];
    if (chosen) return chosen;
    throw new InputError(
      `Form ${form} is asked for, but "forms" is ${forms}. Set "forms" to the number of forms in all.`,
    );
  }
  throw new InputError(
    'A problem needs both "start" and "goal", or else "disks", "set" or "generate".',
  );
}

function movesOf(written: WrittenMoves, minimum: number): number {
  // In binary, 1.1 × 10 is a little over 11, and would round up to 12.
  return 'moves' in written ? written.moves : Math.ceil(written.times * minimum - 1e-9);
}

function stateOf(name: SettingName, written: string, problem: Problem): State | null {
  if (written.toLowerCase() === 'halfway') {
    const moves = [...solve(problem)];
    return moves.length < 2
      ? null
      : moves.slice(0, Math.ceil(moves.length / 2)).reduce(applyMove, problem.start);
  }
  const state = parseState(written, problem.pegs, name);
  if (state.length === problem.start.length) return state;
  throw new InputError(
    `The ${name} ${state} has ${state.length} disks but its problem has ${problem.start.length}. Write one letter a disk.`,
  );
}

/** A setting's value and the key that gave it. Later levels override earlier ones. */
function inherited(levels: readonly Level[], name: SettingName): { written: unknown; path: Path } {
  const level = levels.findLast(({ entry }) => name in entry);
  return { written: level?.entry[name], path: [...(level?.path ?? []), name] };
}

/** A mistake is reported where the value in force was written. */
function withSettings(problem: Problem, levels: readonly Level[], report: Report): StudyProblem {
  const { start, goal, pegs } = problem;
  const optimal_moves = minimumMoves(problem);

  function valueOf(setting: Setting, name: SettingName): unknown {
    const { written, path } = inherited(levels, name);
    if (written === undefined || written === null) return setting.default;
    if (setting.kind === 'moves') return movesOf(written as WrittenMoves, optimal_moves);
    if (setting.kind === 'state')
      return reportingErrors(report, path, () => stateOf(name, written as string, problem));
    return written;
  }

  const resolved = { start, goal, pegs, optimal_moves, ...(mapSettings(valueOf) as TrialSettings) };
  for (const { setting, applies, mistake } of BAD_COMBINATIONS) {
    if (applies(resolved)) report(inherited(levels, setting).path, mistake(resolved));
  }
  return resolved;
}

/** Settings end up on problems, so a study or a block keeps only its other keys. */
export function withoutSettings<Entry extends WrittenSettings>(
  entry: Entry,
): Omit<Entry, SettingName> {
  const others = Object.entries(entry).filter(([key]) => !(key in SETTINGS));
  return Object.fromEntries(others) as Omit<Entry, SettingName>;
}

/** A block of the file with its problems found, once for all conditions, as a search can be slow. */
interface WrittenBlock extends Level<BlockEntry> {
  problems: { problem: Problem; level: Level }[];
}

function writtenBlock(block: BlockEntry, blockPath: Path, report: Report): WrittenBlock {
  const problems = block.problems.flatMap((entry, index) => {
    const path = [...blockPath, 'problems', index];
    const found = reportingErrors(report, path, () => problemsOf(entry)) ?? [];
    return found.map((problem) => ({ problem, level: { path, entry } }));
  });
  return { path: blockPath, entry: block, problems };
}

/** The block as one condition meets it. The condition's entry for it replaces any key that it has. */
function blockInCondition(
  study: Level,
  block: WrittenBlock,
  condition: Level<Partial<ConditionEntry>>,
  report: Report,
): SparseBlock {
  const { name } = block.entry;
  const changes = {
    path: [...condition.path, 'blocks', name],
    entry: condition.entry.blocks?.[name] ?? {},
  };
  return {
    ...withoutSettings({ ...block.entry, ...changes.entry }),
    problems: block.problems.map(({ problem, level }) =>
      withSettings(problem, [study, block, level, condition, changes], report),
    ),
  };
}

function checkNames({ blocks, conditions = [] }: StudyFile, report: Report): void {
  const blockNames = blocks.map(({ name }) => name);
  reportRepeats(blockNames, (index) => ['blocks', index, 'name'], 'blocks', report);
  reportRepeats(
    conditions.map(({ name }) => name),
    (index) => ['conditions', index, 'name'],
    'conditions',
    report,
  );
  conditions.forEach((condition, index) => {
    for (const name of Object.keys(condition.blocks ?? {})) {
      if (blockNames.includes(name)) continue;
      report(
        ['conditions', index, 'blocks', name],
        `There is no block "${name}". ${suggestion(name, blockNames)}`,
      );
    }
  });
}

function checkLength(blocks: SparseBlock[], report: Report): void {
  const trials = blocks
    .flatMap((block) => block.problems)
    .reduce((sum, { attempts = 1 }) => sum + attempts, 0);
  if (trials > MAX_TRIALS)
    report(
      ['blocks'],
      `A session could have ${trials} trials, and the limit is ${MAX_TRIALS}. Use fewer problems or attempts.`,
    );
}

export function resolveConditions(file: StudyFile, report: Report): SparseCondition[] {
  checkNames(file, report);
  const study = { path: [], entry: file };
  const written = file.blocks.map((block, index) => writtenBlock(block, ['blocks', index], report));
  const conditions: Partial<ConditionEntry>[] = file.conditions?.length ? file.conditions : [{}];
  return conditions.map((entry, index) => {
    const condition = { path: ['conditions', index], entry };
    const blocks = written.map((block) => blockInCondition(study, block, condition, report));
    checkLength(blocks, report);
    const { instructions } = file;
    return { ...(instructions && { instructions }), ...withoutSettings(entry), blocks };
  });
}
