// Iced donuts on upright stands, seen from the side. Only the top one can be lifted, but nothing in
// the picture stops a small one from going on a large one.
import { diskColour } from '../../../core/puzzle/palette.ts';
import { en } from '../../../core/texts/variations/donuts.ts';
import { stacked } from '../board/isomorphs.ts';
import type { Variation } from '../variation.ts';

const WOOD = 'var(--hanoi-wood, #8d939c)';

const heightOf = (width: number): number => 9 + width * 0.22;

/** Each is a share of the width and of the height, and an angle. */
const SPRINKLES: [number, number, number][] = [
  [-0.33, 0.66, -35],
  [-0.2, 0.6, 30],
  [-0.04, 0.55, -15],
  [0.12, 0.62, 40],
  [0.25, 0.56, -30],
  [0.35, 0.7, 25],
];

function drawPiece(width: number, disk: number): string {
  const height = heightOf(width);
  const sprinkles = SPRINKLES.map(
    ([x, y, angle]) =>
      `<path d="M${-width / 50} 0H${width / 50}" transform="translate(${x * width} ${-y * height}) rotate(${angle})"/>`,
  );
  // The body is drawn 100 wide and 30 high, and then scaled.
  return `<g transform="scale(${width / 100} ${height / 30})">
      <path d="M-50-15C-50-26-36-32 0-32S50-26 50-15C50-4 38 0 0 0S-50-4-50-15Z" fill="#e3b779"/>
      <path d="M-49-11C-42-5-26-4 0-4S42-5 49-11C46-3 32 0 0 0S-46-3-49-11Z" fill="#c9975a"/>
      <path d="M-50-16C-50-26-36-32 0-32S50-26 50-16C48-11 44-14 40-13S35-8 29-9 23-13 17-12 11-7 4-8-2-12-9-12-15-7-22-8-27-13-33-13-38-10-43-12-48-12-50-16Z" fill="${diskColour(disk)}"/>
      <ellipse cy="-26" rx="15" ry="3.2" fill="#3d2a17" opacity=".5"/>
      <path d="M-43-21Q-38-27-24-28.5" fill="none" stroke="#fff" stroke-width="1.8" stroke-linecap="round" opacity=".45"/>
    </g>
    <path class="hanoi-through" d="M-2.5 ${-height * 0.82}V${-height * 1.09}h5V${-height * 0.82}Z" fill="${WOOD}"/>
    <g stroke="#fff" stroke-width="${0.8 + width / 110}" stroke-linecap="round">${sprinkles.join('')}</g>`;
}

const appearance = stacked({
  widths: [92, 32],
  heightOf,
  floor: 0,
  drawPeg: (height) => `<path d="M-2.5 1V${2.5 - height}a2.5 2.5 0 0 1 5 0V1Z" fill="${WOOD}"/>`,
  drawPiece,
});

export default { texts: en, appearance } satisfies Variation;
