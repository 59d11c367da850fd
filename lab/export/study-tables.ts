import { scoreSession } from '../../analysis/scoring/score.ts';
import type { Columns, Row, Table } from '../../analysis/tables/columns.ts';
import { EVENT_COLUMNS, eventRow } from '../../analysis/tables/events.ts';
import { SCORED_TABLES } from '../../analysis/tables/tables.ts';
import {
  answerColumns,
  RECRUITER_COLUMNS,
  SESSION_COLUMNS,
  sessionRow,
} from '../../analysis/tables/sessions.ts';
import { sessionLogOf, type Session, type StoredSession } from '../../core/session.ts';
import type { Database } from '../../db/database.ts';
import { readReceivedEvents } from '../../db/events.ts';
import { readSession } from '../../db/session-reader.ts';
import type { StudyVersion } from '../../db/studies.ts';
import type { ExportRequest } from './request.ts';

export interface TableRequest extends Pick<ExportRequest, 'table' | 'recruiter_ids'> {
  versions: StudyVersion[];
}

interface Source {
  columns: Columns;
  rowsOf: (session: Session) => Row[];
}

function sourceOf(db: Database, { table, recruiter_ids, versions }: TableRequest): Source {
  const fromStored =
    (rowsOf: (stored: StoredSession) => Row[]): Source['rowsOf'] =>
    (session) => {
      const stored = readSession(db, session);
      return stored ? rowsOf(stored) : [];
    };
  if (table === 'events') {
    return {
      columns: EVENT_COLUMNS,
      rowsOf: (session) =>
        readReceivedEvents(db, session.id).map((event) => eventRow(session, event)),
    };
  }
  if (table === 'sessions') {
    const answers = answerColumns(versions.map(({ study }) => study));
    const designOf = (stored: StoredSession): StudyVersion | undefined =>
      versions.find(({ version }) => version === stored.version);
    return {
      columns: { ...SESSION_COLUMNS, ...(recruiter_ids && RECRUITER_COLUMNS), ...answers },
      rowsOf: fromStored((stored) => [sessionRow(stored, designOf(stored)?.study ?? null)]),
    };
  }
  const { columns, rowsOf } = SCORED_TABLES[table];
  return { columns, rowsOf: fromStored((stored) => rowsOf(scoreSession(sessionLogOf(stored)))) };
}

/** Lazy: it reads one session at a time, and only as it is written. */
export function studyTable(
  db: Database,
  request: TableRequest,
  sessions: Iterable<Session>,
): Table {
  const { columns, rowsOf } = sourceOf(db, request);
  function* rows(): Generator<Row> {
    for (const session of sessions) yield* rowsOf(session);
  }
  return { name: request.table, columns, rows: rows() };
}
