// The puzzle's isomorphs: other pictures of the same states and legal moves. In each, disk 1 is
// drawn as the largest piece. Each is a variation, whose drawing and words load on demand.

interface Isomorph {
  /** The most whose sizes are still easy to tell apart on a phone. */
  pieces: number;
  places: number;
  /** Any piece can be lifted, and not only the one that may leave its place. */
  anyPiece: boolean;
}

const ISOMORPHS = {
  donuts: { pieces: 6, places: 5, anyPiece: false },
  oranges: { pieces: 4, places: 4, anyPiece: true },
  cups: { pieces: 5, places: 4, anyPiece: false },
  monsters: { pieces: 4, places: 4, anyPiece: true },
} satisfies Record<string, Isomorph>;

export type IsomorphName = keyof typeof ISOMORPHS;
export type AppearanceName = 'disks' | IsomorphName;

export const ISOMORPH_NAMES = Object.keys(ISOMORPHS) as IsomorphName[];
export const APPEARANCE_NAMES: readonly AppearanceName[] = ['disks', ...ISOMORPH_NAMES];

/** Disks are limited only as every problem is. */
export const allowedBy = (appearance: AppearanceName): Isomorph =>
  appearance === 'disks'
    ? { pieces: Infinity, places: Infinity, anyPiece: false }
    : ISOMORPHS[appearance];

/** An isomorph's text `NAME_KEY` takes the place of the text `KEY`. */
export function inWordsOf<Texts extends object>(
  appearance: AppearanceName | undefined,
  texts: Texts,
): Texts {
  const prefix = `${appearance}_`;
  const own = Object.entries(texts)
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, text]): [string, unknown] => [key.slice(prefix.length), text]);
  return { ...texts, ...Object.fromEntries(own) };
}
