// The list of tables. A line here offers a table in exports, the dashboard and the codebook.
import {
  sessionLogOf,
  type ReceivedEvent,
  type Session,
  type StoredSession,
} from '../../core/session.ts';
import { factorsOf } from '../../core/study/analysis-plan.ts';
import type { Study } from '../../core/study/study.ts';
import { scoreSession, type ScoredSession } from '../scoring/score.ts';
import { answersTable } from './answers.ts';
import type { Row, SessionSource, Table, TableDefinition } from './columns.ts';
import { eventsTable } from './events.ts';
import { factorColumns } from './factors.ts';
import { movesTable } from './moves.ts';
import { participantsTable } from './participants.ts';
import { paymentsTable } from './payments.ts';
import { probesTable } from './probes.ts';
import { problemsTable } from './problems.ts';
import { sessionsTable } from './sessions.ts';
import { taskFieldColumns, tasksTable, type TaskField } from './tasks.ts';
import { trialsTable } from './trials.ts';

/** These follow from scores alone, so `score` offers them for outside logs too. */
export const SCORED_TABLES = {
  moves: movesTable,
  trials: trialsTable,
  problems: problemsTable,
  participants: participantsTable,
  probes: probesTable,
} satisfies Record<string, TableDefinition<ScoredSession>>;

/** These can be made only from a lab's database. */
const STORED_TABLES = {
  sessions: sessionsTable,
  events: eventsTable,
  payments: paymentsTable,
  answers: answersTable,
  tasks: tasksTable,
} satisfies Record<string, TableDefinition<SessionSource>>;

export const TABLES = { ...SCORED_TABLES, ...STORED_TABLES };

export type TableName = keyof typeof TABLES;
export type ScoredTableName = keyof typeof SCORED_TABLES;

export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

export interface TableOptions {
  versions: readonly { version: number; study: Study }[];
  recruiter_ids: boolean;
  /** The factors of imported and simulated sessions, which no version of the study may name. */
  loggedFactors?: readonly string[];
  /** What the study's tasks have saved. */
  taskFields?: readonly TaskField[];
}

export interface SessionReader {
  stored: (session: Session) => StoredSession | null;
  received: (session: Session) => ReceivedEvent[];
}

const isScored = (name: TableName): name is ScoredTableName => name in SCORED_TABLES;

function rowsOf(name: TableName, source: SessionSource): Row[] {
  if (!isScored(name)) return STORED_TABLES[name].rowsOf(source);
  const stored = source.stored();
  return stored ? SCORED_TABLES[name].rowsOf(scoreSession(sessionLogOf(stored))) : [];
}

/** Lazy: it reads one session at a time, and only as the table is written. */
export function tableOfStudy(
  name: TableName,
  { versions, recruiter_ids, loggedFactors = [], taskFields = [] }: TableOptions,
  sessions: Iterable<Session>,
  reader: SessionReader,
): Table {
  const { columns, recruiterColumns, studyColumns, factorsOf: scope } = TABLES[name];
  const studies = versions.map(({ study }) => study);
  const factors = factorsOf(studies).filter(({ between }) => between || scope === 'trial');
  function* rows(): Generator<Row> {
    for (const session of sessions) {
      yield* rowsOf(name, {
        session,
        study: versions.find(({ version }) => version === session.version)?.study ?? null,
        stored: () => reader.stored(session),
        received: () => reader.received(session),
      });
    }
  }
  return {
    name,
    columns: {
      ...columns,
      ...(recruiter_ids && recruiterColumns),
      ...(scope && factorColumns([...factors.map((factor) => factor.name), ...loggedFactors])),
      ...studyColumns?.(studies),
      ...(name === 'tasks' && taskFieldColumns(taskFields)),
    },
    rows: rows(),
  };
}
