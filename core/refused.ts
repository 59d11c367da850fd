// A `refused` event takes the place of one that the server would not store. Its participant did
// the step all the same, so the procedure reads from it which step that was.
import type { EventOf, SessionEvent } from './events.ts';

export function isRefused(
  event: SessionEvent,
  type: SessionEvent['type'],
): event is EventOf<'refused'> {
  return event.type === 'refused' && event.refused_type === type;
}

/** A text or a number of the refused event, as its JSON spells it. That may be cut short, so it is not parsed. */
export function refusedField({ original }: EventOf<'refused'>, name: string): string | undefined {
  const found = new RegExp(String.raw`"${name}":(?:"((?:[^"\\]|\\.)+)"|([\w.-]+))`).exec(original);
  return found?.[1] ?? found?.[2];
}
