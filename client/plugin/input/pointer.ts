// Dragging, and tapping one peg and then another. Both begin alike: a press lifts the disk.
import type { Peg } from '../../../core/puzzle/state.ts';
import type { Act } from '../../../core/trial/game.ts';
import { actOf, type Controls } from './controls.ts';

interface Press {
  start: PointerEvent;
  peg: Peg;
  /** The disk was in the air before this press, so a tap puts it back. */
  wasLifted: boolean;
  dragging: boolean;
}

const DRAG_PX = 10;
/** A press this short that ends on its own peg is a tap, even if the hand slipped. */
const QUICK_TAP_MS = 250;

export function bindPointer({ board, game, clock, signal }: Controls): void {
  let press: Press | null = null;

  function act(event: PointerEvent, gesture?: Act['gesture']): Act {
    const { pointerType: type } = event;
    return actOf(event, clock, {
      input: type === 'touch' || type === 'pen' ? type : 'mouse',
      ...(gesture && { gesture }),
    });
  }

  /** The press that this event belongs to, if its disk is still in the air. */
  function pressOf({ pointerId }: PointerEvent): Press | null {
    if (press?.peg !== game.now.lifted) press = null;
    return press?.start.pointerId === pointerId ? press : null;
  }

  function onDown(peg: Peg, event: PointerEvent): void {
    // A second finger may tap while the first still rests, but must not disturb a drag.
    const disturbsDrag = !pressOf(event) && press?.dragging === true;
    if (event.button !== 0 || disturbsDrag) return;
    const { lifted } = game.now;
    if (lifted !== peg) game.choose(peg, act(event, lifted ? 'tap' : undefined));
    const holdsDisk = game.now.lifted === peg;
    press = holdsDisk ? { start: event, peg, wasLifted: lifted === peg, dragging: false } : null;
  }

  function hasTravelled({ start }: Press, event: PointerEvent): boolean {
    return Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_PX;
  }

  function onMove(event: PointerEvent): void {
    const current = pressOf(event);
    if (!current) return;
    current.dragging ||= hasTravelled(current, event);
    if (current.dragging) board.carry(event);
  }

  function onUp(event: PointerEvent): void {
    const current = pressOf(event);
    if (!current) return;
    press = null;
    const dragged = current.dragging || hasTravelled(current, event);
    const target = dragged ? board.pegNear(event) : current.peg;
    const wasQuick = event.timeStamp - current.start.timeStamp < QUICK_TAP_MS;
    const isTap = !dragged || (target === current.peg && wasQuick);

    if (!isTap) game.choose(target ?? current.peg, act(event, 'drag'));
    else if (current.wasLifted) game.putBack(act(event, 'tap'));
    else board.show(game.now.state, game.now);
  }

  function onCancel(event: PointerEvent): void {
    if (pressOf(event)) game.putBack(act(event, 'drag'));
  }

  for (const [peg, button] of board.pegElements) {
    button.addEventListener('pointerdown', (event) => onDown(peg, event), { signal });
  }
  addEventListener('pointermove', onMove, { signal });
  addEventListener('pointerup', onUp, { signal });
  addEventListener('pointercancel', onCancel, { signal });
  // Someone who holds a disk while thinking must not get the long-press menu.
  board.element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}
