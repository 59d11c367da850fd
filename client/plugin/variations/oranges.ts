// Oranges side by side on plates, seen from above. Both rules must be remembered.
import { en } from '../../../core/texts/variations/oranges.ts';
import { sideBySide } from '../board/isomorphs.ts';
import type { Variation } from '../variation.ts';

const PLATE = `
  <circle cy="-49" r="48" fill="#1f2733" opacity=".08"/>
  <circle cy="-50.5" r="48" fill="#fff" stroke="#8d939c"/>
  <circle cy="-50.5" r="45" fill="none" stroke="#b9cbe6" stroke-width="1.2"/>
  <circle cy="-50.5" r="36" fill="#f3f5f8" stroke="#dfe3ea" stroke-width=".8"/>`;

const ORANGE = `
  <circle r="10" fill="#dd7418"/>
  <circle cx="-.7" cy="-.8" r="8.8" fill="#f2952b"/>
  <circle r="10" fill="none" stroke="#b85c0e" vector-effect="non-scaling-stroke"/>
  <path d="M-7-2.5A7.4 7.4 0 0 1-3.5-6.5" fill="none" stroke="#fff" stroke-width="1.1" stroke-linecap="round" opacity=".5"/>
  <path d="M4 3h0M1.5 5.5h0M5.8 .5h0M-1.5 4h0M2 2h0M-4 5h0" stroke="#d06c14" stroke-width=".6" stroke-linecap="round"/>
  <path d="M.3-3.2C1-6.8 4.2-7.6 6.4-6.2 5.8-3.4 3-2 .3-3.2Z" fill="#3f8a4f"/>
  <circle cx=".2" cy="-3.1" r=".9" fill="#5c4a1e"/>`;

const appearance = sideBySide({
  height: 100,
  radii: [21, 9],
  centres: [
    [21, -55],
    [-19, -68],
    [1, -20],
    [-29, -35],
  ],
  drawPeg: () => PLATE,
  piece: ORANGE,
});

export default { texts: en, appearance } satisfies Variation;
