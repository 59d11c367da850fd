// Boards as SVG: one state, or every state of a solution.
import { InputError } from '../../core/errors.ts';
import { diskColour } from '../../core/puzzle/palette.ts';
import { solutionLength, solve } from '../../core/puzzle/solve.ts';
import {
  applyMove,
  disksOn,
  pegNames,
  PEGS,
  type Peg,
  type Problem,
  type State,
} from '../../core/puzzle/state.ts';
import { escapeMarkup } from '../wording.ts';

const PEG_SPACING = 44;
const DISK_HEIGHT = 8;
const NARROWEST_DISK = 14;
const WIDEST_DISK = 41;
const WOOD = '#8a9099';

export interface BoardPicture {
  width: number;
  height: number;
  /** SVG elements, with the origin at the top left. */
  shapes: string;
}

function bar(centre: number, top: number, width: number, height: number, fill: string): string {
  const left = (centre - width / 2).toFixed(1);
  return `<rect x="${left}" y="${top}" width="${width.toFixed(1)}" height="${height}" rx="${Math.min(3, width / 2, height / 2)}" fill="${fill}"/>`;
}

export function boardPicture(state: State, pegs: number): BoardPicture {
  const width = pegs * PEG_SPACING;
  const floor = (state.length + 1) * DISK_HEIGHT;
  const step = (WIDEST_DISK - NARROWEST_DISK) / Math.max(state.length - 1, 1);
  const stacks = pegNames(pegs).flatMap((peg, index) => {
    const centre = (index + 0.5) * PEG_SPACING;
    const disks = disksOn(state, peg).map((disk, level) =>
      bar(
        centre,
        floor - (level + 1) * DISK_HEIGHT,
        NARROWEST_DISK + (disk - 1) * step,
        DISK_HEIGHT - 1,
        diskColour(disk),
      ),
    );
    return [bar(centre, 0, 2, floor + 1, WOOD), ...disks];
  });
  return {
    width,
    height: floor + 2,
    shapes: [...stacks, bar(width / 2, floor, width, 2, WOOD)].join(''),
  };
}

const MAX_MOVES = 1023;
const GAP = 20;
const CAPTION_HEIGHT = 18;
const LABEL_HEIGHT = 14;

/** A shortest solution as rows of boards, each captioned with the move that led to it. */
export function solutionFigure(problem: Problem, labels: readonly string[]): string {
  const length = solutionLength(problem);
  if (length > MAX_MOVES) {
    throw new InputError(`A figure holds up to ${MAX_MOVES} moves; this solution has ${length}.`);
  }
  const name = (peg: Peg): string => escapeMarkup(labels[PEGS.indexOf(peg)] ?? peg);
  let state = problem.start;
  const frames = [{ caption: 'Start', state }];
  for (const move of solve(problem)) {
    state = applyMove(state, move);
    frames.push({ caption: `${frames.length}. ${name(move.from)} → ${name(move.to)}`, state });
  }

  const board = boardPicture(problem.start, problem.pegs);
  const columns = Math.min(frames.length, frames.length > 16 ? 8 : 4);
  const cellWidth = board.width + GAP;
  const cellHeight = CAPTION_HEIGHT + board.height + LABEL_HEIGHT + GAP;
  const pegLabels = labels.map(
    (label, index) =>
      `<text x="${((index + 0.5) * board.width) / problem.pegs}" y="${board.height + 12}" font-size="9" fill="#555">${escapeMarkup(label)}</text>`,
  );
  const cells = frames.map((frame, index) => {
    const x = GAP / 2 + (index % columns) * cellWidth;
    const y = GAP / 2 + CAPTION_HEIGHT + Math.floor(index / columns) * cellHeight;
    const caption = `<text x="${board.width / 2}" y="-7">${frame.caption}</text>`;
    return `<g transform="translate(${x} ${y})">${caption}${boardPicture(frame.state, problem.pegs).shapes}${pegLabels.join('')}</g>`;
  });

  const width = columns * cellWidth;
  const height = Math.ceil(frames.length / columns) * cellHeight;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="11" text-anchor="middle">`,
    `<title>${problem.start} to ${problem.goal} in ${length} moves</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...cells,
    '</svg>\n',
  ].join('\n');
}
