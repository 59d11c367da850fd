// The live board, the goal picture and the dashboard's replay are all this board. It is told the
// state and knows no rules. It is laid out in columns and rows, not pixels, so any size works.
import {
  PEGS,
  pegNames,
  pegOf,
  topDisk,
  type Peg,
  type State,
} from '../../../core/puzzle/state.ts';
import type { AppearanceName } from '../../../core/study/appearances.ts';
import { enBoard, type BoardTexts } from '../../../core/texts/en-board.ts';
import { fill } from '../../../core/texts/fill.ts';
import type { AnyPieceTexts } from '../../../core/texts/variations.ts';
import { element } from '../element.ts';
import { variationNamed } from '../variation.ts';
import { stackedDisks, type Appearance } from './appearance.ts';
import { glide, jump, shake, type Spot } from './motion.ts';
import './board.css';

export interface BoardOptions {
  state: State;
  pegs: number;
  /**
   * `live` has buttons for pegs. `replay` looks the same and takes no input. `picture` leaves no
   * room above the pegs for a lifted disk.
   */
  kind: 'live' | 'replay' | 'picture';
  /** In the appearance's own words. */
  texts?: BoardTexts & Partial<AnyPieceTexts>;
  appearance?: AppearanceName;
}

interface Point {
  clientX: number;
  clientY: number;
}

interface ShowOptions {
  /** The peg whose disk is in the air. */
  lifted?: Peg | null;
  /** Which disk that is, if not its top one. */
  namedDisk?: number | null;
  animate?: boolean;
}

export interface Board {
  element: HTMLElement;
  pegElements: ReadonlyMap<Peg, HTMLElement>;
  /** By disk. A live board has them only where any piece can be tried, and each is a button. */
  pieceElements: ReadonlyMap<number, SVGElement>;
  show(state: State, options?: ShowOptions): void;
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

function appearanceNamed(name: AppearanceName = 'disks'): Appearance {
  return (name !== 'disks' && variationNamed(name).appearance) || stackedDisks;
}

/** What a screen reader calls a disk: its rank by the size that it is drawn at, from the smallest. */
export function sizeOf(disk: number, state: State, name: AppearanceName = 'disks'): number {
  return name === 'disks' ? disk : state.length + 1 - disk;
}

function describePeg(state: State, peg: Peg, texts: BoardTexts, name?: AppearanceName): string {
  const disks = appearanceNamed(name)
    .order(state.length)
    .filter((disk) => pegOf(state, disk) === peg)
    .map((disk) => sizeOf(disk, state, name));
  const text = disks.length > 0 ? texts.peg_with_disks : texts.peg_empty;
  return fill(text, { peg: pegLabel(peg, texts), disks: disks.join(', ') });
}

/** The board in words, for screen readers. */
export function describeState(
  state: State,
  pegs: number,
  texts: BoardTexts,
  name?: AppearanceName,
): string {
  return pegNames(pegs)
    .map((peg) => describePeg(state, peg, texts, name))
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

function centreOf(drawn: Element): Point {
  const { x, y, width, height } = drawn.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

export function createBoard(options: BoardOptions): Board {
  const { state: start, pegs, kind, texts = enBoard, appearance: name = 'disks' } = options;
  const appearance = appearanceNamed(name);
  const live = kind === 'live';
  const { pegRows, airRow, boardRows } = appearance.heights(start.length);
  const rows = kind === 'picture' ? pegRows : boardRows;

  const disks = new Map(
    appearance.order(start.length).map((disk) => [disk, appearance.drawDisk(disk, start.length)]),
  );
  const pieceElements = new Map<number, SVGElement>();
  for (const [disk, drawn] of disks) {
    drawn.classList.add('hanoi-disk');
    const piece = live && drawn.querySelector<SVGElement>('.hanoi-piece');
    if (!piece) continue;
    piece.setAttribute('role', 'button');
    piece.tabIndex = 0;
    pieceElements.set(disk, piece);
  }
  const pegElements = new Map(
    pegNames(pegs).map((peg) => [
      peg,
      pegElement(peg, appearance.drawPeg(peg, start.length), live, texts),
    ]),
  );
  const diskLayer = element('div', { class: 'hanoi-disks' }, ...disks.values());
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
  let liftedDisk = 0;

  function show(state: State, { lifted, namedDisk, animate = true }: ShowOptions = {}): void {
    liftedDisk = lifted ? (namedDisk ?? topDisk(state, lifted) ?? 0) : 0;
    for (const [disk, drawn] of disks) {
      const resting = appearance.restingSpot(state, disk);
      const spot = disk === liftedDisk ? { ...resting, row: airRow } : resting;
      drawn.classList.toggle('hanoi-lifted', disk === liftedDisk);
      if (animate) glide(drawn, spot, airRow);
      else jump(drawn, spot);
    }
    for (const [disk, piece] of pieceElements) {
      const names = { disk: sizeOf(disk, state, name), peg: pegLabel(pegOf(state, disk), texts) };
      piece.setAttribute('aria-label', fill(options.texts?.piece ?? '', names));
      piece.setAttribute('aria-pressed', `${disk === liftedDisk}`);
    }
    for (const [peg, column] of pegElements) {
      column.classList.toggle('hanoi-chosen', peg === lifted);
      if (!live) continue;
      column.setAttribute('aria-label', describePeg(state, peg, texts, name));
      column.setAttribute('aria-pressed', `${peg === lifted}`);
    }
    root.setAttribute('aria-label', live ? texts.board : describeState(state, pegs, texts, name));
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
    const drawn = disks.get(liftedDisk);
    if (!drawn) return;
    // A piece that lies beside others is drawn off its element's centre.
    const [whole, piece] = [centreOf(drawn), centreOf(pieceElements.get(liftedDisk) ?? drawn)];
    const { column, row } = spotAt({
      clientX: point.clientX + whole.clientX - piece.clientX,
      clientY: point.clientY + whole.clientY - piece.clientY,
    });
    jump(drawn, { column: clamp(column, 0, pegs - 1), row: clamp(row, 0, airRow) });
    const target = pegNear(point);
    for (const [peg, each] of pegElements) each.classList.toggle('hanoi-chosen', peg === target);
  }

  function refuse(peg: Peg): void {
    const column = pegElements.get(peg);
    if (column) shake(column);
  }

  show(start, { animate: false });
  return { element: root, pegElements, pieceElements, show, carry, pegNear, refuse };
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
