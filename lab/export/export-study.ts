import { TABLE_FORMATS } from '../../analysis/formats/formats.ts';
import { psychDsZip } from '../../analysis/formats/psych-ds.ts';
import type { Session } from '../../core/session.ts';
import { holdSnapshot, type Database } from '../../db/database.ts';
import { listSessions } from '../../db/session-reader.ts';
import { listVersions, requireStudy } from '../../db/studies.ts';
import { writeOnTwoThreads } from './on-two-threads.ts';
import { EXPORT_TABLES, type ExportRequest } from './request.ts';
import { studyTable } from './study-tables.ts';

/** Needs a connection of its own, opened for reading. */
export function exportStudy(
  db: Database,
  { study, kind, format, ...wanted }: ExportRequest,
): AsyncGenerator<string | Uint8Array> {
  // A zip's tables must agree with each other, even while people are playing.
  if (format === 'psych-ds') holdSnapshot(db);
  const versions = listVersions(db, requireStudy(db, study).id);
  const request = { ...wanted, versions };
  const sessions = (): Generator<Session> => listSessions(db, study, kind && [kind]);
  if (format === 'xlsx') return TABLE_FORMATS.xlsx.write(studyTable(db, request, sessions()));
  if (format !== 'psych-ds')
    return writeOnTwoThreads(db, { ...request, format, file: db.file }, sessions());

  const latest = versions.at(-1)?.study;
  return psychDsZip({
    name: study,
    description:
      latest?.description ?? latest?.title ?? 'Tower of Hanoi move logs, scored by Hanoi Lab.',
    tables: EXPORT_TABLES.map((table) => studyTable(db, { ...request, table }, sessions())),
    studyVersions: versions,
  });
}
