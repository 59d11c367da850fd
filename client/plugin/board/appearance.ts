// How the puzzle looks. The board adds the buttons, the motion and the spoken labels.
import { diskColour } from '../../../core/puzzle/palette.ts';
import { disksOn, PEGS, pegOf, type Peg, type State } from '../../../core/puzzle/state.ts';
import { element } from '../element.ts';
import type { Spot } from './motion.ts';
import './disks.css';

/** In rows. */
interface Heights {
  /** Of a peg with all its disks, and so of a picture. */
  pegRows: number;
  /** Where a lifted disk goes. */
  airRow: number;
  /** Of a board on which disks are lifted. */
  boardRows: number;
}

/** Its board has the class `hanoi-board-NAME`. Disk 1 is the freest to move, whatever its size. */
export interface Appearance {
  heights(disks: number): Heights;
  /** Every disk, in the order in which they are drawn, read out and reached by keyboard. */
  order(disks: number): number[];
  /** What stands in a peg's column, behind its disks. */
  drawPeg(peg: Peg, disks: number): Element;
  /**
   * The board makes this element one column wide and one row high. A part of it with the class
   * `hanoi-piece` becomes a button, which lifts this disk whether or not it may leave.
   */
  drawDisk(disk: number, disks: number): HTMLElement;
  restingSpot(state: State, disk: number): Spot;
}

export const bottomUp = (disks: number): number[] =>
  Array.from({ length: disks }, (_, index) => disks - index);

const MIN_PEG_ROWS = 4;
const WIDEST_PERCENT = 92;
const NARROWEST_PERCENT = 28;
const LARGEST_STEP_PERCENT = 22;

/** The classic look. */
export const stackedDisks: Appearance = {
  heights(disks) {
    const pegRows = Math.max(disks + 0.7, MIN_PEG_ROWS);
    return { pegRows, airRow: pegRows + 0.25, boardRows: pegRows + 1.5 };
  },
  order: bottomUp,
  drawPeg: () => element('span', { class: 'hanoi-pole' }),
  drawDisk(disk, disks) {
    const range = WIDEST_PERCENT - NARROWEST_PERCENT;
    const step = Math.min(LARGEST_STEP_PERCENT, range / Math.max(disks - 1, 1));
    const drawn = element('div');
    drawn.style.setProperty('--width', `${WIDEST_PERCENT - (disks - disk) * step}%`);
    drawn.style.setProperty('--colour', diskColour(disk));
    return drawn;
  },
  restingSpot(state, disk) {
    const peg = pegOf(state, disk);
    return { column: PEGS.indexOf(peg), row: disksOn(state, peg).indexOf(disk) };
  },
};
