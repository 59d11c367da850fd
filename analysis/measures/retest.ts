// How well each score repeats from one visit to the next.
import { pairs } from 'd3-array';
import { intraclass, type Intraclass } from '../statistics/intraclass.ts';
import type { PersonScore } from './contrasts.ts';
import type { Factor, Labelled } from './factors.ts';

/** `visit` and the one before it. A measure on the log scale is correlated as logarithms. */
export interface Retest extends Intraclass {
  measure: string;
  visit: string;
  against: string;
  /** The blocks that both visits have, which alone are scored. Empty if there are none: then all are. */
  blocks: string[];
}

function blocksAt(people: readonly (readonly Labelled[])[], visit: string): Set<string | null> {
  const trials = people.flat().filter(({ levels }) => levels.visit === visit);
  return new Set(trials.map(({ levels }) => levels.block));
}

/** `people` has each participant's trials. Only those with a score at both visits count. */
export function retestsOf<Trial extends Labelled>(
  people: readonly (readonly Trial[])[],
  factors: readonly Factor[],
  measures: readonly PersonScore<Trial>[],
): Retest[] {
  const visits = factors.find(({ name }) => name === 'visit')?.levels ?? [];
  return pairs(visits).flatMap(([against, visit]) => {
    const later = blocksAt(people, visit);
    const shared = [...blocksAt(people, against)].filter((block) => later.has(block));
    const at = (trials: readonly Trial[], name: string): Trial[] =>
      trials.filter(
        ({ levels }) =>
          levels.visit === name && (shared.length === 0 || shared.includes(levels.block)),
      );
    const twice = people
      .map((trials) => [at(trials, against), at(trials, visit)])
      .filter((both) => both.every(({ length }) => length > 0));
    const blocks = shared.filter((block) => block !== null);
    return measures.map(({ measure, log, score }) => {
      const scale = (value: number): number => (log ? Math.log(value) : value);
      const scores = twice.flatMap((both): [number, number][] => {
        const [first = null, second = null] = both.map((trials) => score(trials));
        return first === null || second === null ? [] : [[scale(first), scale(second)]];
      });
      return { measure, visit, against, blocks, ...intraclass(scores) };
    });
  });
}
