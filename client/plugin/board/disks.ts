// The classic look: disks stacked on pegs.
import { diskColour } from '../../../core/puzzle/palette.ts';
import { disksOn, PEGS, pegOf } from '../../../core/puzzle/state.ts';
import { element } from '../element.ts';
import { bottomUp, type Appearance } from './appearance.ts';
import './disks.css';

const MIN_PEG_ROWS = 4;
const WIDEST_PERCENT = 92;
const NARROWEST_PERCENT = 28;
const LARGEST_STEP_PERCENT = 22;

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
