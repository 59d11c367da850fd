// Apart from the charts, so that an export can use them without loading a library to draw with.

/** One for each condition. Safe for colour-blind readers; shape or position also tells them apart. */
export const SERIES_COLOURS = [
  '#2757c9',
  '#d55e00',
  '#009e73',
  '#aa4499',
  '#b8860b',
  '#56b4e9',
  '#555555',
] as const;
