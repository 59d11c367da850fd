// A ticket is this browser's claim on a session. Each participant of a study has a slot for theirs.
import type { StartReply, StartRequest } from '../../../core/api/participant.ts';
import type { Completion } from '../../../core/recruiters/recruiters.ts';
import { namesStartingWith, read, remove, share, write } from './shelf.ts';
import { storedEvents } from './stored-events.ts';

export interface Ticket {
  slot: string;
  /** After a re-entry: the slot of the participant's usual link, which leads here too. */
  alias?: string;
  request: StartRequest;
  /** Known once the server has answered. */
  session?: string;
  /** The participant has asked to withdraw, whether or not the server has heard. */
  withdrawing?: boolean;
  /** Once earned, it is not taken back by withdrawing. */
  completion?: Completion;
}

export type Session = Omit<StartReply, 'events' | 'acked'>;

/** Unlike `randomUUID`, `getRandomValues` exists on plain HTTP too. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** `P07` and `p07` are one person. A study without IDs has one slot. */
export const slotOfId = (id: string | null): string =>
  id === null ? 'open' : `id:${id.toLowerCase()}`;

export function ticketIn(slot: string): Ticket | null {
  return allTickets().find(({ alias }) => alias === slot) ?? read<Ticket>(`ticket:${slot}`);
}

export function allTickets(): Ticket[] {
  return namesStartingWith('ticket:').flatMap((name) => read<Ticket>(name) ?? []);
}

export function saveTicket(ticket: Ticket): void {
  const earlier = ticket.alias === undefined ? null : ticketIn(ticket.alias);
  // The key of an earlier re-entry opens nothing now.
  if (earlier?.alias !== undefined && earlier.slot !== ticket.slot) forgetTicket(earlier);
  write(`ticket:${ticket.slot}`, ticket);
}

/** Leaves the slot alone if another tab has put its own ticket there. */
export function forgetTicket({ slot, request }: Ticket): void {
  if (ticketIn(slot)?.request.key === request.key) remove([`ticket:${slot}`]);
}

/** A copy from which to resume when the server cannot be reached. */
export function saveSession(session: Session): void {
  share(`session:${session.session}`, session);
}

export function savedSession(id: string): Session | null {
  return read<Session>(`session:${id}`);
}

/** Removes all that the browser holds of a session, but for its ticket. */
export function forgetSession(id: string): void {
  storedEvents(id).clear();
  remove([`session:${id}`, `tab:${id}`]);
}
