// How the puzzle looks. The board adds the buttons, the motion and the spoken labels.
import type { Peg, State } from '../../../core/puzzle/state.ts';
import type { Spot } from './motion.ts';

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
