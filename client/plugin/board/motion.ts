// Animation is for show: a disk is on its new peg at once, and no input waits for it to land.

/** Where a disk is drawn. Fractions are allowed. */
export interface Spot {
  column: number;
  /** From 0, the bottom. */
  row: number;
}

const STRAIGHT_MS = 110;
const ACROSS_MS = 220;
const SHAKE_MS = 260;

const spots = new WeakMap<HTMLElement, Spot>();

const prefersReducedMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

// A disk's element is one column wide and one row high, and these percentages are of that size.
const transformOf = ({ column, row }: Spot): string =>
  `translate(${column * 100}%, ${row * -100}%)`;

export function jump(disk: HTMLElement, spot: Spot): void {
  for (const animation of disk.getAnimations()) animation.cancel();
  spots.set(disk, spot);
  disk.style.transform = transformOf(spot);
}

/** Starts from wherever the disk is seen, and changes pegs by way of `airRow`. */
export function glide(disk: HTMLElement, to: Spot, airRow: number): void {
  const from = spots.get(disk) ?? to;
  if (from.column === to.column && from.row === to.row) return;
  const seen = getComputedStyle(disk).transform;
  jump(disk, to);
  if (prefersReducedMotion() || !disk.isConnected) return;

  const changesPeg = Math.round(from.column) !== Math.round(to.column);
  const columnsInAir = from.row < airRow ? [from.column, to.column] : [to.column];
  const corners = changesPeg ? columnsInAir.map((column) => ({ column, row: airRow })) : [];
  disk.animate(
    { transform: [seen, ...[...corners, to].map(transformOf)] },
    { duration: changesPeg ? ACROSS_MS : STRAIGHT_MS, easing: 'ease-out' },
  );
}

export function shake(peg: HTMLElement): void {
  if (prefersReducedMotion()) return;
  peg.animate({ transform: [0, -4, 4, -2, 0].map((px) => `translateX(${px}px)`) }, SHAKE_MS);
}
