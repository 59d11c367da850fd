// The live board, the goal picture and the dashboard's replay are all this board. It is told the
// state and knows no rules. It is laid out in columns and rows, not pixels, so any size works.
import { disksOn, PEGS, pegNames, topDisk } from '../../../core/puzzle/state.ts';
import type { Peg, State } from '../../../core/puzzle/state.ts';
import { enBoard, type BoardTexts } from '../../../core/texts/en-board.ts';
import { fill } from '../../../core/texts/fill.ts';
import { element } from '../element.ts';
import { stackedDisks } from './disks.ts';
import { glide, jump, shake, type Spot } from './motion.ts';
import './board.css';

/** How the puzzle looks. The board adds the pegs' buttons, the motion and the spoken labels. */
export interface Appearance {
  /** The height of a peg, in rows. A lifted disk goes above it. */
  pegRows(disks: number): number;
  /** What stands in a peg's column, behind its disks. */
  drawPeg(peg: Peg): Element;
  /** The board makes this element one column wide and one row high. Disk 1 is the freest to move. */
  drawDisk(disk: number, disks: number): HTMLElement;
  /** Disks may lie side by side, up to half a column from their peg. */
  restingSpot(state: State, disk: number): Spot;
}

/** A board has the class `hanoi-board-NAME`, for its appearance's own styles. */
const APPEARANCES = { disks: stackedDisks } satisfies Record<string, Appearance>;

export interface BoardOptions {
  state: State;
  pegs: number;
  /**
   * `live` has buttons for pegs. `replay` looks the same and takes no input. `picture` leaves no
   * room above the pegs for a lifted disk.
   */
  kind: 'live' | 'replay' | 'picture';
  texts?: BoardTexts;
  appearance?: keyof typeof APPEARANCES;
}

interface Point {
  clientX: number;
  clientY: number;
}

export interface Board {
  element: HTMLElement;
  pegElements: ReadonlyMap<Peg, HTMLElement>;
  /** `lifted` is the peg whose top disk is in the air. */
  show(state: State, options?: { lifted?: Peg | null; animate?: boolean }): void;
  /** Keeps the lifted disk under a pointer, until the next `show`. */
  carry(point: Point): void;
  /** The peg that a disk let go here would land on, or null if it is far from the board. */
  pegNear(point: Point): Peg | null;
  /** Shakes a peg, to show that it gave or took no disk. */
  refuse(peg: Peg): void;
}

export function pegLabel(peg: Peg, texts: BoardTexts): string {
  return texts.peg_names.split(/[,،、]/)[PEGS.indexOf(peg)]?.trim() || peg;
}

function describePeg(state: State, peg: Peg, texts: BoardTexts): string {
  const disks = disksOn(state, peg);
  const text = disks.length > 0 ? texts.peg_with_disks : texts.peg_empty;
  return fill(text, { peg: pegLabel(peg, texts), disks: disks.join(', ') });
}

/** The board in words, for screen readers. */
export function describeState(state: State, pegs: number, texts: BoardTexts): string {
  return pegNames(pegs)
    .map((peg) => describePeg(state, peg, texts))
    .join(' ');
}

function pegElement(peg: Peg, drawing: Element, live: boolean, texts: BoardTexts): HTMLElement {
  const name = element('span', { class: 'hanoi-peg-name', translate: 'no' }, pegLabel(peg, texts));
  return live
    ? element('button', { class: 'hanoi-peg', type: 'button', 'data-peg': peg }, drawing, name)
    : element('div', { class: 'hanoi-peg' }, drawing, name);
}

const clamp = (value: number, min: number, max: number): number =>
  Math.min(Math.max(value, min), max);

export function createBoard(options: BoardOptions): Board {
  const { state: start, pegs, kind, texts = enBoard, appearance: name = 'disks' } = options;
  const appearance: Appearance = APPEARANCES[name];
  const live = kind === 'live';
  const pegRows = appearance.pegRows(start.length);
  const airRow = pegRows + 0.25;
  const rows = kind === 'picture' ? pegRows : airRow + 1.25;

  const disks = Array.from(start, (_, index) => appearance.drawDisk(index + 1, start.length));
  for (const disk of disks) disk.classList.add('hanoi-disk');
  const pegElements = new Map(
    pegNames(pegs).map((peg) => [peg, pegElement(peg, appearance.drawPeg(peg), live, texts)]),
  );
  const diskLayer = element('div', { class: 'hanoi-disks' }, ...disks);
  const root = element(
    'div',
    {
      class: `hanoi-board hanoi-board-${kind} hanoi-board-${name}`,
      role: live ? 'group' : 'img',
      dir: 'ltr',
    },
    ...pegElements.values(),
    diskLayer,
  );
  for (const [variable, value] of Object.entries({ pegs, rows, 'peg-rows': pegRows })) {
    root.style.setProperty(`--${variable}`, `${value}`);
  }
  let liftedDisk: HTMLElement | undefined;

  function show(state: State, { lifted = null as Peg | null, animate = true } = {}): void {
    liftedDisk = lifted ? disks[(topDisk(state, lifted) ?? 0) - 1] : undefined;
    disks.forEach((disk, index) => {
      const resting = appearance.restingSpot(state, index + 1);
      const spot = disk === liftedDisk ? { ...resting, row: airRow } : resting;
      disk.classList.toggle('hanoi-lifted', disk === liftedDisk);
      if (animate) glide(disk, spot, airRow);
      else jump(disk, spot);
    });
    for (const [peg, column] of pegElements) {
      column.classList.toggle('hanoi-chosen', peg === lifted);
      if (!live) continue;
      column.setAttribute('aria-label', describePeg(state, peg, texts));
      column.setAttribute('aria-pressed', `${peg === lifted}`);
    }
    root.setAttribute('aria-label', live ? texts.board : describeState(state, pegs, texts));
    if (kind !== 'picture') root.dataset.state = state;
  }

  /** Where a disk would be with its centre on the point. */
  function spotAt({ clientX, clientY }: Point): Spot {
    const { left, bottom, width, height } = diskLayer.getBoundingClientRect();
    return {
      column: ((clientX - left) / width) * pegs - 0.5,
      row: ((bottom - clientY) / height) * rows - 0.5,
    };
  }

  function pegNear(point: Point): Peg | null {
    const { column, row } = spotAt(point);
    if (column < -1 || column > pegs || row < -rows || row > 2 * rows) return null;
    return PEGS[clamp(Math.round(column), 0, pegs - 1)] ?? null;
  }

  function carry(point: Point): void {
    if (!liftedDisk) return;
    const { column, row } = spotAt(point);
    jump(liftedDisk, { column: clamp(column, 0, pegs - 1), row: clamp(row, 0, airRow) });
    const target = pegNear(point);
    for (const [peg, each] of pegElements) each.classList.toggle('hanoi-chosen', peg === target);
  }

  function refuse(peg: Peg): void {
    const column = pegElements.get(peg);
    if (column) shake(column);
  }

  show(start, { animate: false });
  return { element: root, pegElements, show, carry, pegNear, refuse };
}

/** A small board in a frame, with a caption. */
export function captionedPicture(caption: string, board: Omit<BoardOptions, 'kind'>): HTMLElement {
  return element(
    'figure',
    { class: 'hanoi-picture' },
    element('figcaption', {}, caption),
    createBoard({ ...board, kind: 'picture' }).element,
  );
}
