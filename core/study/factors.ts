import type { Study } from './study.ts';

export interface Factor {
  name: string;
  /** In the order in which the study first names them. */
  levels: string[];
  /** Only conditions set it, so each person has one level of it. */
  between: boolean;
}

/** The factors that any of these versions of a study gives its problems or its conditions. */
export function factorsOf(versions: readonly Study[]): Factor[] {
  const factors = new Map<string, Factor>();
  for (const condition of versions.flatMap(({ conditions }) => conditions)) {
    const labelled = [condition, ...condition.blocks.flatMap(({ problems }) => problems)];
    for (const [name, level] of labelled.flatMap((each) => Object.entries(each.factors))) {
      const factor = factors.get(name) ?? { name, levels: [], between: true };
      if (!factor.levels.includes(level)) factor.levels.push(level);
      factor.between &&= condition.factors[name] === level;
      factors.set(name, factor);
    }
  }
  return [...factors.values()];
}
