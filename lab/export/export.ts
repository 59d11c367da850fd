// A study's data as a file, for the export command and for the dashboard's downloads.
import {
  EXPORT_FORMATS,
  exportFileName,
  holdsOneTable,
  isAppendable,
  type ExportFormat,
} from '../../analysis/formats/formats.ts';
import { TABLE_NAMES, type TableName } from '../../analysis/tables/tables.ts';
import { withoutCodes } from '../../core/masking.ts';
import type { Session } from '../../core/session.ts';
import { analysisPlanOf } from '../../core/study/analysis-plan.ts';
import type { SessionKind } from '../../core/trial-log.ts';
import { beginSnapshot, openDatabase, type Database } from '../../db/database.ts';
import { defaultKinds, listLoggedFactors, listSessions } from '../../db/session-reader.ts';
import { listVersions, requireStudy, type StudyVersion } from '../../db/studies.ts';
import { listTaskFields } from '../../db/task-rows.ts';
import { readTable, writeOnTwoThreads } from './two-threads.ts';

export interface ExportRequest {
  study: string;
  /** Ignored by a format that holds every table. */
  table: TableName;
  format: ExportFormat;
  /** By default people's sessions, or the simulated ones while there are no others. */
  kind?: SessionKind;
  recruiter_ids: boolean;
  /** For a viewer: without any ID or completion code, even where a text quotes one. */
  masked?: boolean;
}

const maskedVersion = (version: StudyVersion): StudyVersion => ({
  ...version,
  study: withoutCodes(version.study),
  source: '# The study file holds completion codes, so viewers are not given it.\n',
});

/** Such as `demo-real-trials.csv`. Refuses a study that does not exist. */
export function downloadName(db: Database, { study, kind, format, table }: ExportRequest): string {
  const parts = [requireStudy(db, study).id, kind, exportFileName(format, table)];
  return parts.filter((part) => part !== undefined).join('-');
}

/** Needs a connection of its own, opened for reading. */
export function exportStudy(
  db: Database,
  { study, table, format, kind, recruiter_ids, masked }: ExportRequest,
): AsyncGenerator<string | Uint8Array> {
  // The tables of one file must agree with each other, even while people are playing.
  if (!holdsOneTable(format)) beginSnapshot(db);
  const saved = listVersions(db, requireStudy(db, study).id);
  const versions = masked ? saved.map(maskedVersion) : saved;
  const kinds = kind ? [kind] : defaultKinds(db, study);
  const hasTasks = table === 'tasks' || !holdsOneTable(format);
  const request = {
    table,
    versions,
    recruiter_ids,
    masked,
    loggedFactors: listLoggedFactors(db, study),
    taskFields: hasTasks ? listTaskFields(db, study, kinds) : [],
  };
  const sessions = (): Generator<Session> => listSessions(db, study, kinds);
  if (isAppendable(format))
    return writeOnTwoThreads(db, { ...request, format, file: db.file }, sessions());
  if (holdsOneTable(format))
    return EXPORT_FORMATS[format].write(readTable(db, request, sessions()));

  const latest = versions.at(-1)?.study;
  return EXPORT_FORMATS[format].write({
    name: study,
    description:
      latest?.description ?? latest?.title ?? 'Tower of Hanoi move logs, scored by Hanoi Lab.',
    tables: TABLE_NAMES.map((name) => readTable(db, { ...request, table: name }, sessions())),
    studyVersions: versions,
    plan: latest && analysisPlanOf(latest),
  });
}

/** From a database file, on which a server may be running. */
export async function* exportFromFile(
  file: string,
  request: ExportRequest,
): AsyncGenerator<string | Uint8Array> {
  const db = openDatabase(file, { mode: 'read' });
  try {
    yield* exportStudy(db, request);
  } finally {
    db.close();
  }
}
