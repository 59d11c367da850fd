// The events table: one row for each event that the server stored.
import { identityOf, type ReceivedEvent, type Session } from '../../core/session.ts';
import type { SessionIdentity } from '../scoring/score.ts';
import {
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  flag,
  integer,
  number,
  optional,
  rowMaker,
  text,
  type ComputedColumns,
  type RowOf,
  type SessionSource,
  type TableDefinition,
} from './columns.ts';

/** What an event's columns are computed from. */
interface EventRowSource {
  who: SessionIdentity;
  received: ReceivedEvent;
  event: Record<string, unknown> & { seq: number; type: string };
}

// An event may carry further fields of any name and type.
const textOrNull = (value: unknown): string | null => (typeof value === 'string' ? value : null);
const numberOrNull = (value: unknown): number | null => (typeof value === 'number' ? value : null);

const EVENT_COLUMNS = {
  ...WHO_COLUMNS,
  seq: {
    ...integer("The event's number in the session, from 1."),
    value: ({ event }) => event.seq,
  },
  type: { ...text('What happened.'), value: ({ event }) => event.type },
  trial: {
    ...optional(integer('The trial in which it happened.')),
    value: ({ event }) => numberOrNull(event.trial),
  },
  time_ms: {
    ...optional(number("Since the trial's onset.", 'ms')),
    value: ({ event }) => numberOrNull(event.time_ms),
  },
  from: {
    ...optional(text('The peg that a disk was lifted from.')),
    value: ({ event }) => textOrNull(event.from),
  },
  to: {
    ...optional(text('The peg that a disk was put on.')),
    value: ({ event }) => textOrNull(event.to),
  },
  input: { ...optional(text('The device.')), value: ({ event }) => textOrNull(event.input) },
  reason: {
    ...optional(text('Why a trial ended, or why something was refused.')),
    value: ({ event }) => textOrNull(event.reason),
  },
  received_at: {
    ...text('When the server stored the event, in UTC (ISO 8601).'),
    value: ({ received }) => new Date(received.received_at).toISOString(),
  },
  set_aside: {
    ...flag('The event came in a batch that contradicted the log. It is kept, and never scored.'),
    value: ({ received }) => received.set_aside === 1,
  },
  event: {
    ...text('The whole event as the browser sent it, as JSON.'),
    value: ({ received }) => received.body,
  },
  ...PROVENANCE_COLUMNS,
} satisfies ComputedColumns<EventRowSource>;

const fillEvent = rowMaker<EventRowSource, typeof EVENT_COLUMNS>(EVENT_COLUMNS);

export function eventRow(session: Session, received: ReceivedEvent): RowOf<typeof EVENT_COLUMNS> {
  const event = JSON.parse(received.body) as EventRowSource['event'];
  return fillEvent({ who: identityOf(session), received, event });
}

export const eventsTable: TableDefinition<SessionSource> = {
  label: 'Events',
  note: 'The raw record, as browsers sent it.',
  columns: EVENT_COLUMNS,
  rowsOf: ({ session, received }) => received().map((event) => eventRow(session, event)),
};
