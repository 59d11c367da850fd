// Monsters that pass globes, with a hand for each globe. Both rules must be remembered. The monsters
// differ in colour and face but not in size, so that size speaks only of the globes.
import { PEGS, type Peg } from '../../../core/puzzle/state.ts';
import { en } from '../../../core/texts/variations/monsters.ts';
import { sideBySide, type Circle } from '../board/isomorphs.ts';
import type { Variation } from '../variation.ts';

interface Monster {
  skin: string;
  /** How far each eye is from the middle. */
  eyes: number[];
  horns: string;
}

const MONSTERS: [Monster, ...Monster[]] = [
  { skin: '#4a9d8e', eyes: [-7, 7], horns: 'M-16-43-16-56-7-48ZM16-43 16-56 7-48Z' },
  { skin: '#c56f7f', eyes: [0], horns: 'M-5-48 0-60 5-48Z' },
  { skin: '#b8923a', eyes: [-10, 0, 10], horns: 'M-13-45-11-55-5-49 0-57 5-49 11-55 13-45Z' },
  { skin: '#7f8896', eyes: [-8, 8], horns: 'M-18-39-26-50-12-46ZM18-39 26-50 12-46Z' },
];

/** It curves from the shoulder to an open hand under the globe. */
function arm({ x, y, radius }: Circle): string {
  const side = Math.sign(x);
  const palm = y + radius + 1.5;
  const reach = 4 + radius * 0.3;
  return `<path d="M${side * 14}-28Q${x} ${Math.min(-26, palm + 26)} ${x} ${palm + 1}" stroke-width="4.5"/>
    <path d="M${x - reach} ${palm - 3}Q${x} ${palm + 4} ${x + reach} ${palm - 3}" stroke-width="3.5"/>`;
}

function eye(x: number, radius: number): string {
  return `<circle cx="${x}" cy="-35" r="${radius}" fill="#fff"/>
    <circle cx="${x}" cy="-35.5" r="${radius * 0.45}" fill="#1f2733"/>`;
}

function drawPeg(peg: Peg, globes: Circle[]): string {
  const { skin, eyes, horns } = MONSTERS[PEGS.indexOf(peg)] ?? MONSTERS[0];
  return `<g fill="none" stroke="${skin}" stroke-linecap="round">${globes.map(arm).join('')}</g>
    <path d="${horns}" fill="#efe3c8" stroke="#a8976f" stroke-width=".8" stroke-linejoin="round"/>
    <path d="M-19 0q0-7 8-7t8 7ZM3 0q0-7 8-7t8 7ZM-21-18C-22-40-13-50 0-50S22-40 21-18C20-7 12-4 0-4S-20-7-21-18Z" fill="${skin}"/>
    <ellipse cy="-12" rx="12" ry="6" fill="#fff" opacity=".22"/>
    ${eyes.map((x) => eye(x, 8.5 - eyes.length * 1.4)).join('')}
    <path d="M-5-22.5l1.8 4 1.8-3.4ZM5-22.5l-1.8 4-1.8-3.4Z" fill="#fff"/>
    <path d="M-8-24Q0-20 8-24" fill="none" stroke="#1f2733" stroke-width="1.4" stroke-linecap="round"/>`;
}

const GLOBE = `
  <circle r="10" fill="#4569b8"/>
  <circle cx="-.8" cy="-.9" r="8.6" fill="#6f96db"/>
  <circle cx="-2" cy="-2.2" r="5.4" fill="#8fb1ea"/>
  <circle r="10" fill="none" stroke="#2f54a0" vector-effect="non-scaling-stroke"/>
  <ellipse cx="-3.8" cy="-4.6" rx="2.6" ry="1.5" transform="rotate(-38 -3.8 -4.6)" fill="#fff" opacity=".85"/>`;

const appearance = sideBySide({
  height: 118,
  radii: [21, 9],
  centres: [
    [23, -94],
    [-24, -99],
    [37, -52],
    [-38, -54],
  ],
  drawPeg,
  piece: GLOBE,
});

export default { texts: en, appearance } satisfies Variation;
