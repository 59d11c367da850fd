// The `factor_NAME` columns, which differ from study to study and from log to log.
import type { Factors } from '../../core/trial-log.ts';
import { optional, text, type Columns } from './columns.ts';

export const FACTOR_PREFIX = 'factor_';

export type FactorCells = Record<`${typeof FACTOR_PREFIX}${string}`, string>;

export function factorColumns(names: Iterable<string>): Columns {
  const columns = Array.from(names, (name) => [
    FACTOR_PREFIX + name,
    optional(text(`The level of the factor "${name}". Empty if there is none, or more than one.`)),
  ]);
  return Object.fromEntries(columns) as Columns;
}

export function factorCells(factors: Factors = {}): FactorCells {
  return Object.fromEntries(
    Object.entries(factors).map(([name, level]) => [FACTOR_PREFIX + name, level]),
  );
}

/** The factors that have one level in all of these trials. */
export function sharedFactors(trials: readonly { factors?: Factors }[]): Factors {
  const shared = Object.entries(trials[0]?.factors ?? {}).filter(([name, level]) =>
    trials.every(({ factors }) => factors?.[name] === level),
  );
  return Object.fromEntries(shared);
}
