// Full cups on saucers. A cup's foot is wider than the rim of the next smaller one, so it can rest
// there, while a smaller cup would plainly sink into it: the picture shows both rules.
import { diskColour } from '../../../core/puzzle/palette.ts';
import { en } from '../../../core/texts/variations/cups.ts';
import { stacked } from '../board/isomorphs.ts';
import type { Variation } from '../variation.ts';

const HEIGHT_TO_WIDTH = 0.62;

/** It is drawn with a rim 100 wide, and then scaled. */
function drawPiece(width: number, disk: number): string {
  const colour = diskColour(disk);
  return `<g transform="scale(${width / 100})">
    <path d="M46-50C72-56 74-18 43-17" fill="none" stroke="${colour}" stroke-width="8"/>
    <path d="M-50-64L-45-6Q-44 3 0 3T45-6L50-64Z" fill="${colour}"/>
    <path d="M30-64L27 2Q44 0 45-6L50-64Z" opacity=".1"/>
    <path d="M-38-48L-35.5-14" stroke="#fff" stroke-width="4" stroke-linecap="round" opacity=".35"/>
    <ellipse cy="-64" rx="50" ry="9" fill="#fbf7f0" stroke="${colour}" stroke-width="2"/>
    <ellipse cy="-63.5" rx="45" ry="6.5" fill="#5b3a22"/>
    <path d="M-28-65Q-16-68 0-68" fill="none" stroke="#c9a27a" stroke-width="1.5" stroke-linecap="round"/>
  </g>`;
}

const SAUCER =
  '<path d="M-44-7H44Q38 0 24 0H-24Q-38 0-44-7Z" fill="#dfe3ea" stroke="#8d939c" stroke-linejoin="round"/>';

const appearance = stacked({
  widths: [72, 27],
  heightOf: (width) => width * HEIGHT_TO_WIDTH,
  floor: 7,
  drawPeg: () => SAUCER,
  drawPiece,
});

export default { texts: en, appearance } satisfies Variation;
