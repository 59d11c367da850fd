// The puzzle's isomorphs: other pictures of the same states and legal moves. In each, disk 1 is
// drawn as the largest piece. Each is a variation, whose drawing and words load on demand.

interface Limits {
  /** The most whose sizes are still easy to tell apart on a phone. */
  pieces: number;
  places: number;
}

export const ISOMORPHS = {
  donuts: { pieces: 6, places: 5 },
  oranges: { pieces: 4, places: 4 },
  cups: { pieces: 5, places: 4 },
  monsters: { pieces: 4, places: 4 },
} satisfies Record<string, Limits>;

export type IsomorphName = keyof typeof ISOMORPHS;
export type AppearanceName = 'disks' | IsomorphName;

export const ISOMORPH_NAMES = Object.keys(ISOMORPHS) as IsomorphName[];
export const APPEARANCE_NAMES: readonly AppearanceName[] = ['disks', ...ISOMORPH_NAMES];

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
