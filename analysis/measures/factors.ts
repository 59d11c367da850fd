// Where in the design a trial belongs, and the order of each factor's levels.
import { groups, sort } from 'd3-array';
import { problemLabel } from '../../core/puzzle/problem.ts';
import type { AnalysisPlan } from '../../core/study/analysis-plan.ts';
import type { ScoredTrial, SessionIdentity } from '../scoring/score.ts';
import { MEASURE_NAMES } from './measures.ts';

export type Level = string | number | null;

/** The groupings that every study has. */
export interface CommonLevels {
  condition: string | null;
  block: string | null;
  visit: string | null;
  problem: string;
  position: number;
}

/** With the study's own factors, by name. */
export type Levels = CommonLevels & Record<string, Level | undefined>;

export interface Labelled {
  participant: string;
  levels: Levels;
}

/** The condition, the block, the visit, or one of a study's own factors. */
export interface Factor {
  name: string;
  levels: string[];
}

const COMPARED = ['condition', 'block', 'visit'];
/** A group's other keys. A factor with such a name goes by its column's name, `factor_NAME`. */
const TAKEN = new Set([
  ...COMPARED,
  'problem',
  'position',
  'participants',
  'trials',
  ...MEASURE_NAMES,
]);

export function levelsOf({ visit = null }: SessionIdentity, trial: ScoredTrial): Levels {
  const { row, factors = {} } = trial;
  const levels: Levels = {
    condition: row.condition,
    block: row.block,
    visit,
    problem: problemLabel(row),
    position: row.position ?? row.trial,
  };
  for (const [name, level] of Object.entries(factors)) {
    levels[TAKEN.has(name) || name in Object.prototype ? `factor_${name}` : name] = level;
  }
  return levels;
}

/** Sessions under one participant's ID, such as their visits, are one person. */
export function byParticipant<Trial extends Labelled>(trials: readonly Trial[]): Trial[][] {
  return groups(trials, (trial) => trial.participant).map(([, own]) => own);
}

/** One person's trials at each level of a grouping, with the levels in the order first met. */
export function byLevel<Trial extends Labelled>(
  trials: readonly Trial[],
  grouping: string,
): { level: Level; trials: Trial[] }[] {
  const parts: { level: Level; trials: Trial[] }[] = [];
  for (const trial of trials) {
    const level = trial.levels[grouping] ?? null;
    const part = parts.findLast((one) => one.level === level);
    if (part) part.trials.push(trial);
    else parts.push({ level, trials: [trial] });
  }
  return parts;
}

/** Those that the design does not name, as in an outside log, keep their order and come last. */
export function inDesignOrder<One extends Level>(
  met: Iterable<One>,
  design: readonly Level[] = [],
): One[] {
  return sort(met, (level) => (design.includes(level) ? design.indexOf(level) : design.length));
}

/** The factors that these trials have more than one level of. */
export function factorsOf(trials: readonly Labelled[], plan: AnalysisPlan | null): Factor[] {
  const met = new Map<string, Set<string>>(COMPARED.map((name) => [name, new Set()]));
  for (const { levels } of trials) {
    for (const name in levels) {
      const level = levels[name];
      if (typeof level !== 'string' || name === 'problem') continue;
      if (!met.get(name)?.add(level)) met.set(name, new Set([level]));
    }
  }
  return Array.from(met, ([name, levels]) => ({
    name,
    levels: inDesignOrder(levels, plan?.levels[name]),
  })).filter(({ levels }) => levels.length > 1);
}
