// The two layouts of an isomorph: pieces in a stack, and pieces side by side. A drawing is SVG
// markup, in units of which a column is 100 wide. Its origin is the middle of its foot, so y is
// negative above that. Disk 1 is the largest piece.
import { disksOn, PEGS, pegOf, type Peg } from '../../../core/puzzle/state.ts';
import { element } from '../element.ts';
import { bottomUp, type Appearance } from './appearance.ts';
import './isomorphs.css';

const ROW_UNITS = 28;

/** `markup` is the product's own, never a user's. */
function picture(kind: 'stacked' | 'spread', height: number, markup: string): SVGElement {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('class', `hanoi-drawing hanoi-${kind}`);
  svg.setAttribute('viewBox', `-50 ${-height} 100 ${height}`);
  // In a narrow column a stack is squeezed, since pieces that shrank would no longer touch.
  svg.setAttribute('preserveAspectRatio', kind === 'stacked' ? 'none' : 'xMidYMax');
  svg.setAttribute('role', 'none');
  svg.style.setProperty('--drawn-rows', `${height / ROW_UNITS}`);
  svg.style.setProperty('--shape', `100 / ${height}`);
  svg.innerHTML = markup;
  return svg;
}

/** Sizes fall by an equal ratio, which the eye takes for equal steps. */
function drawnSize(disk: number, disks: number, largest: number, smallest: number): number {
  const steps = Math.max(disks - 1, 2);
  return largest * (smallest / largest) ** ((disk - 1) / steps);
}

interface StackDrawing {
  /** Of the largest piece and of the smallest. */
  widths: [number, number];
  /** How far a piece raises the one that rests on it. */
  heightOf(width: number): number;
  /** How far the lowest piece is from the foot. */
  floor: number;
  drawPeg(height: number): string;
  drawPiece(width: number, disk: number): string;
}

/** Only the top piece can be lifted, so the picture shows which piece may leave. */
export function stacked(drawing: StackDrawing): Appearance {
  const widthOf = (disk: number, disks: number): number =>
    drawnSize(disk, disks, ...drawing.widths);
  const topOf = (stack: number[], disks: number): number =>
    stack.reduce((top, disk) => top + drawing.heightOf(widthOf(disk, disks)), drawing.floor);
  const pegHeight = (disks: number): number => topOf(bottomUp(disks), disks) + 12;

  return {
    heights(disks) {
      const pegRows = pegHeight(disks) / ROW_UNITS;
      const pieceRows = drawing.heightOf(widthOf(1, disks)) / ROW_UNITS;
      return { pegRows, airRow: pegRows + 0.1, boardRows: pegRows + pieceRows + 0.5 };
    },
    order: bottomUp,
    drawPeg: (_, disks) => picture('stacked', pegHeight(disks), drawing.drawPeg(pegHeight(disks))),
    drawDisk: (disk, disks) =>
      element(
        'div',
        {},
        picture('stacked', ROW_UNITS, drawing.drawPiece(widthOf(disk, disks), disk)),
      ),
    restingSpot(state, disk) {
      const peg = pegOf(state, disk);
      const below = disksOn(state, peg).filter((other) => other > disk);
      return { column: PEGS.indexOf(peg), row: topOf(below, state.length) / ROW_UNITS };
    },
  };
}

export interface Circle {
  x: number;
  y: number;
  radius: number;
}

interface SpreadDrawing {
  height: number;
  /** Of the largest piece and of the smallest. */
  radii: [number, number];
  /** Where each piece lies at every place, from the largest. Clockwise they must go `CLOCKWISE`. */
  centres: [x: number, y: number][];
  drawPeg(peg: Peg, pieces: Circle[]): string;
  /** Around the origin, with a radius of 10. */
  piece: string;
}

/** Not by size, so that being first or last says nothing about which piece may leave. */
const CLOCKWISE = [4, 2, 1, 3];
/** Even the smallest piece answers to a press this near its centre. */
const TOUCH_RADIUS = 19;
const LIFT_ROWS = 0.6;

/** Each piece has its own spot at every place, and any can be lifted: the picture shows no rule. */
export function sideBySide(drawing: SpreadDrawing): Appearance {
  const { height, radii, centres } = drawing;
  const pegRows = height / ROW_UNITS;
  const order = (disks: number): number[] => CLOCKWISE.filter((disk) => disk <= disks);

  function circleOf(disk: number, disks: number): Circle {
    const [x = 0, y = 0] = centres[disk - 1] ?? [];
    return { x, y, radius: drawnSize(disk, disks, ...radii) };
  }

  function drawDisk(disk: number, disks: number): HTMLElement {
    const { x, y, radius } = circleOf(disk, disks);
    const markup = `<g transform="translate(${x} ${y})">
      <g transform="scale(${radius / 10})">${drawing.piece}</g>
      <g class="hanoi-piece">
        <circle r="${Math.max(radius, TOUCH_RADIUS)}" fill="transparent"/>
        <circle class="hanoi-piece-ring" r="${radius + 3}" fill="none"/>
      </g>
    </g>`;
    return element('div', {}, picture('spread', height, markup));
  }

  return {
    heights: () => ({ pegRows, airRow: LIFT_ROWS, boardRows: pegRows + LIFT_ROWS }),
    order,
    drawPeg(peg, disks) {
      const pieces = order(disks).map((disk) => circleOf(disk, disks));
      return picture('spread', height, drawing.drawPeg(peg, pieces));
    },
    drawDisk,
    restingSpot: (state, disk) => ({ column: PEGS.indexOf(pegOf(state, disk)), row: 0 }),
  };
}
