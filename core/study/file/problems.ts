// Writes out a block's problems, each with the settings and the factors that it inherits.
import { InputError } from '../../errors.ts';
import { minimumMoves } from '../../puzzle/distance.ts';
import { checkDisks, parseProblem, parseState } from '../../puzzle/problem.ts';
import { solve } from '../../puzzle/solve.ts';
import { applyMove, classicProblem, type Problem, type State } from '../../puzzle/state.ts';
import type { Factors } from '../../trial-log.ts';
import { generateProblems } from '../generate.ts';
import { PROBLEM_SETS } from '../problem-sets.ts';
import { BAD_COMBINATIONS } from '../bad-combinations.ts';
import { sectionWithDefaults, type Setting } from '../setting-kinds.ts';
import { mapSettings, settingsInForce, type SettingName, type TrialSettings } from '../settings.ts';
import type { StudyProblem } from '../study.ts';
import type { ProblemEntry } from './design-schema.ts';
import { reportingErrors, type Path, type Report } from './mistakes.ts';
import type { WrittenMoves, WrittenSettings } from './values.ts';

/** A part of the file that may have settings: the study, a block, a problem or a condition. */
export interface Level<Entry = WrittenSettings & { factors?: Factors }> {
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

/** The problems that one entry of a block stands for, and then any parallel forms of them in turn. */
export function formsOf({ start, goal, disks, pegs, set, generate }: ProblemEntry): Problem[][] {
  const ways = [start ?? goal, disks, set, generate].filter((way) => way !== undefined);
  if (ways.length > 1) {
    throw new InputError(
      'A problem takes only one of: "start" with "goal", "disks", "set", "generate". Remove the others.',
    );
  }
  if (start !== undefined && goal !== undefined) return [[writtenOut(start, goal, pegs ?? 3)]];
  if (disks !== undefined) {
    checkDisks(disks, pegs ?? 3);
    return [[classicProblem(disks, pegs)]];
  }
  if (set !== undefined)
    return [PROBLEM_SETS[set].map((problem) => ({ ...problem, pegs: pegs ?? problem.pegs }))];
  if (generate !== undefined) {
    const { form = 1, forms = 1 } = generate;
    const all = generateProblems({ pegs, ...generate });
    if (form <= all.length) return [...all.slice(form - 1), ...all.slice(0, form - 1)];
    throw new InputError(
      `Form ${form} is asked for, but "forms" is ${forms}. Set "forms" to the number of forms in all.`,
    );
  }
  throw new InputError(
    'A problem needs both "start" and "goal", or else "disks", "set" or "generate".',
  );
}

export interface WrittenProblem {
  problem: Problem;
  /** Its match in each parallel form, itself first. */
  forms: Problem[];
  level: Level;
}

/** Each visit that has a block gets its next parallel form. */
export function inForm(problems: WrittenProblem[], turn: number): WrittenProblem[] {
  return problems.map((each) => ({
    ...each,
    problem: each.forms[turn % each.forms.length] ?? each.problem,
  }));
}

/** The problems of a block, or of a condition's changes to one. */
export function writtenProblems(
  { path: blockPath, entry: block }: Level<{ problems?: ProblemEntry[] }>,
  report: Report,
): WrittenProblem[] {
  return (block.problems ?? []).flatMap((entry, index) => {
    const path = [...blockPath, 'problems', index];
    const found = reportingErrors(report, path, () => formsOf(entry)) ?? [];
    return (found[0] ?? []).map((problem, at) => ({
      problem,
      forms: found.flatMap((form) => form[at] ?? []),
      level: { path, entry },
    }));
  });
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
export function inherited(
  levels: readonly Level[],
  name: SettingName,
): { written: unknown; path: Path } {
  const level = levels.findLast(({ entry }) => name in entry);
  return { written: level?.entry[name], path: [...(level?.path ?? []), name] };
}

export function mergedFactors(levels: readonly Level[]): Factors {
  return Object.fromEntries(levels.flatMap(({ entry }) => Object.entries(entry.factors ?? {})));
}

/** What a demonstration inherits is dropped. What is written beside it was meant for it. */
function checkDemonstration(levels: readonly Level[], report: Report): void {
  const level = levels.findLast(({ entry }) => 'demonstrate' in entry);
  for (const name of ['hints', 'interrupt', 'secondary'] as const) {
    if (!level?.entry[name]) continue;
    report(
      [...level.path, name],
      `"${name}" does nothing in a demonstration, where the participant only watches. Remove it, or give the demonstration a block of its own.`,
    );
  }
}

/** A mistake is reported where the value in force was written. */
export function withSettings(
  problem: Problem,
  levels: readonly Level[],
  report: Report,
): StudyProblem {
  const { start, goal, pegs } = problem;
  const optimal_moves = minimumMoves(problem);

  function valueOf(setting: Setting, name: SettingName): unknown {
    const { written, path } = inherited(levels, name);
    if (written === undefined || written === null) return setting.default;
    if (setting.kind === 'moves') return movesOf(written as WrittenMoves, optimal_moves);
    if (setting.kind === 'section')
      return sectionWithDefaults(setting.fields, written as Record<string, unknown>);
    if (setting.kind === 'state')
      return reportingErrors(report, path, () => stateOf(name, written as string, problem));
    return written;
  }

  const settings = settingsInForce(mapSettings(valueOf) as TrialSettings);
  if (settings.demonstrate) checkDemonstration(levels, report);
  const resolved = {
    start,
    goal,
    pegs,
    optimal_moves,
    ...settings,
    factors: mergedFactors(levels),
  };
  for (const { setting, applies, mistake } of BAD_COMBINATIONS) {
    if (applies(resolved)) report(inherited(levels, setting).path, mistake(resolved));
  }
  return resolved;
}
