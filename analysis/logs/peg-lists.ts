// States that list the disks on each peg, by number: `12--3`, `|21||3|` or `[[2, 1], [], [3]]`.
import { InputError } from '../../core/errors.ts';
import { MAX_PEGS, MIN_PEGS } from '../../core/puzzle/problem.ts';
import { pegAt, type State } from '../../core/puzzle/state.ts';
import type { LogOptions } from './options.ts';

type Lists = number[][];

/** The first of these that a state has parts its pegs. A later one may then part its disks. */
const BETWEEN_PEGS = [/[\])]\s*,?\s*[[(]/, /\|/, /\//, /;/, /-/, /,/];

/** Null if the text is no such state. */
export function pegListsIn(text: string): Lists | null {
  const between = BETWEEN_PEGS.find((pattern) => pattern.test(text));
  if (!between) return null;
  const parts = text.replace(/^[[(\s"']+|[\])\s"']+$/g, '').split(between);
  if (!parts.every((part) => /^[\d\s,]*$/.test(part))) return null;
  const disk = parts.some((part) => /\d[\s,]+\d/.test(part)) ? /\d+/g : /\d/g;
  const lists = parts.map((part) => (part.match(disk) ?? []).map(Number));
  const disks = lists.flat();
  const fits = lists.length >= MIN_PEGS && lists.length <= MAX_PEGS + 2 && disks.length > 0;
  return fits && new Set(disks).size === disks.length ? lists : null;
}

/** The steps from each disk's number to the next on its peg: 1 for up and -1 for down. */
const directionsIn = (lists: Lists): number[] =>
  lists.flatMap((list) => list.slice(1).map((disk, index) => Math.sign(disk - (list[index] ?? 0))));

/**
 * Learns from a file's states how it numbers and lists its disks. The lowest number is the smallest
 * disk, unless `diskOrder`, which says what each list begins with, shows otherwise.
 */
export function pegListReader(
  surveyed: readonly string[],
  { diskOrder }: LogOptions,
): (text: string, pegs: number) => State {
  const states = surveyed.map(pegListsIn).filter((lists) => lists !== null);
  const directions = new Set(states.flatMap(directionsIn));
  if (directions.size > 1) {
    throw new InputError(
      'Its states have larger disks on smaller ones. If it is from the Tower of London, that is another puzzle, and is not scored.',
    );
  }
  const [direction = 1] = directions;
  const lowest = states.some((lists) => lists.flat().includes(0)) ? 0 : 1;
  const lowestIsLargest =
    directions.size > 0 && diskOrder === (direction > 0 ? 'largest-first' : 'smallest-first');

  return (text, pegs) => {
    const written = pegListsIn(text) ?? [];
    const isFenced = written.length === pegs + 2 && /^\|.*\|$/.test(text);
    const lists = isFenced ? written.slice(1, -1) : written;
    if (lists.length !== pegs) {
      throw new InputError(`"${text}" does not list ${pegs} pegs, with each disk on one of them.`);
    }
    if (directionsIn(lists).includes(-direction)) {
      throw new InputError(`"${text}" has a larger disk on a smaller one.`);
    }
    const letters = lists.flat().map((_, index) => {
      const peg = lists.findIndex((list) => list.includes(lowest + index));
      if (peg < 0) throw new InputError(`"${text}" lacks disk ${lowest + index}.`);
      return pegAt(peg);
    });
    return (lowestIsLargest ? letters : letters.reverse()).join('');
  };
}
