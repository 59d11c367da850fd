import type { ReceivedEvent, Session } from '../../core/session.ts';
import {
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  flag,
  integer,
  number,
  optional,
  text,
  type RowOf,
  type SessionSource,
  type TableDefinition,
} from './columns.ts';

export const EVENT_COLUMNS = {
  ...WHO_COLUMNS,
  seq: integer("The event's number in the session, from 1."),
  type: text('What happened.'),
  trial: optional(integer('The trial in which it happened.')),
  time_ms: optional(number("Since the trial's onset.", 'ms')),
  from: optional(text('The peg that a disk was lifted from.')),
  to: optional(text('The peg that a disk was put on.')),
  input: optional(text('The device.')),
  reason: optional(text('Why a trial ended, or why something was refused.')),
  received_at: text('When the server stored the event, in UTC (ISO 8601).'),
  set_aside: flag(
    'The event came in a batch that contradicted the log. It is kept, and never scored.',
  ),
  event: text('The whole event as the browser sent it, as JSON.'),
  ...PROVENANCE_COLUMNS,
};

// An event may carry further fields of any name and type.
const textOrNull = (value: unknown): string | null => (typeof value === 'string' ? value : null);
const numberOrNull = (value: unknown): number | null => (typeof value === 'number' ? value : null);

export function eventRow(
  session: Session,
  { received_at, body, set_aside }: ReceivedEvent,
): RowOf<typeof EVENT_COLUMNS> {
  const event = JSON.parse(body) as Record<string, unknown> & { seq: number; type: string };
  return {
    session: session.code,
    participant: session.participant,
    condition: session.condition,
    seq: event.seq,
    type: event.type,
    trial: numberOrNull(event.trial),
    time_ms: numberOrNull(event.time_ms),
    from: textOrNull(event.from),
    to: textOrNull(event.to),
    input: textOrNull(event.input),
    reason: textOrNull(event.reason),
    received_at: new Date(received_at).toISOString(),
    set_aside: set_aside === 1,
    event: body,
    session_label: session.label,
    kind: session.kind,
    study_version: session.version,
    excluded: session.excluded_reason !== null,
  };
}

export const eventsTable: TableDefinition<SessionSource> = {
  label: 'Events',
  note: 'The raw record, as browsers sent it.',
  columns: EVENT_COLUMNS,
  rowsOf: ({ session, received }) => received().map((event) => eventRow(session, event)),
};
