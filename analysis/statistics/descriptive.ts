// Sums, averages and spans of time, where a value may be missing.
import { mean, median } from 'simple-statistics';

type Maybe = number | null;

/** A smaller standard deviation is the noise of binary arithmetic. */
export const LEAST_SD = 1e-9;

const present = (values: readonly Maybe[]): number[] => values.filter((value) => value !== null);

/** Null when the whole is nothing. */
export function ratio(part: number, whole: number): Maybe {
  return whole === 0 ? null : part / whole;
}

export function total<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

/** Missing values are skipped. Null when none is left. */
export function meanOf(values: readonly Maybe[]): Maybe {
  const known = present(values);
  return known.length === 0 ? null : mean(known);
}

/** Missing values are skipped. Null when none is left. */
export function medianOf(values: readonly Maybe[]): Maybe {
  const known = present(values);
  return known.length === 0 ? null : median(known);
}

/** Rounding to a nanosecond removes only the noise of binary arithmetic. */
export const denoised = (ms: number): number => Math.round(ms * 1e6) / 1e6;

/** A clock's reading, as a table shows it. */
export const reading = (ms: Maybe = null): Maybe => (ms === null ? null : denoised(ms));

/** The time between two readings, or null if either is missing or the clock ran backwards. */
export function elapsed(from: Maybe, to: Maybe): Maybe {
  return from === null || to === null || to < from ? null : denoised(to - from);
}

/** Null if either is missing. */
export function sumOf(one: Maybe, other: Maybe = null): Maybe {
  return one === null || other === null ? null : denoised(one + other);
}
