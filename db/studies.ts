import type { ListedVersion } from '../core/api/studies.ts';
import { Refusal } from '../core/api/errors.ts';
import {
  questionWithDefaults,
  studyWithDefaults,
  type SparseStudy,
} from '../core/study/defaults.ts';
import type { Study, StudyStatus } from '../core/study/study.ts';
import type { Database } from './database.ts';
import { useFiles } from './files.ts';
import { hashSecret, newSecret } from './secrets.ts';

export interface StudyRow {
  id: string;
  status: StudyStatus;
  /** The current version. Null for a study that only holds outside logs. */
  version: number | null;
  /** The file that it was last served from, and that file's text at the time. */
  file: string | null;
  file_source: string | null;
  /** JSON: the files that it named at that time. */
  served_files: string;
  preview_token: string;
  created_at: number;
}

export interface StudyVersion extends ListedVersion {
  study: Study;
}

export interface StudyText {
  source: string;
  study: Study;
}

export function listStudies(db: Database): StudyRow[] {
  return db.sql<StudyRow>('SELECT * FROM studies ORDER BY created_at, id').all();
}

export function findStudy(db: Database, id: string): StudyRow | undefined {
  return db.sql<StudyRow>('SELECT * FROM studies WHERE id = ?').get(id);
}

/** For researchers: the error names the other studies. Without an `id`, the only study is meant. */
export function requireStudy(db: Database, id: string | undefined): StudyRow {
  const studies = listStudies(db);
  const found =
    id === undefined && studies.length === 1
      ? studies[0]
      : studies.find((study) => study.id === id);
  if (found) return found;
  const known =
    studies.length === 0
      ? 'The database has none.'
      : `There are: ${studies.map((study) => study.id).join(', ')}.`;
  throw new Refusal(
    'not_found',
    `${id === undefined ? 'Name a study with --study.' : `There is no study "${id}".`} ${known}`,
  );
}

export function ensureStudy(db: Database, id: string): StudyRow {
  db.sql(
    `INSERT INTO studies (id, status, preview_token, created_at) VALUES (?, 'closed', ?, ?)
     ON CONFLICT DO NOTHING`,
  ).run(id, newSecret(), Date.now());
  return requireStudy(db, id);
}

export function setStudyStatus(db: Database, id: string, status: StudyStatus): void {
  db.sql('UPDATE studies SET status = ? WHERE id = ?').run(status, id);
}

type VersionRow = Omit<StudyVersion, 'study' | 'files'> & { definition: string };
const VERSIONS =
  'SELECT version, origin, created_at, source, definition FROM study_versions WHERE study = ?';

function toVersion({ definition, ...row }: VersionRow): StudyVersion {
  const study = studyWithDefaults(JSON.parse(definition) as SparseStudy);
  return { ...row, study, files: study.files };
}

export function listVersions(db: Database, id: string): StudyVersion[] {
  return db.sql<VersionRow>(`${VERSIONS} ORDER BY version`).all(id).map(toVersion);
}

export function readVersion(db: Database, id: string, version: number | null): StudyVersion {
  const row = db.sql<VersionRow>(`${VERSIONS} AND version = ?`).get(id, version);
  if (!row)
    throw new Refusal(
      'not_found',
      `The study "${id}" has no ${version === null ? 'design' : `version ${version}`}.`,
    );
  return toVersion(row);
}

/** The questions outside its blocks, which is far quicker than the whole version. */
export function readQuestions(
  db: Database,
  id: string,
  version: number | null,
): Pick<Study, 'questions_before' | 'questions_after'> {
  const forms = db.sql<string>(
    `SELECT json_extract(definition, '$.questions_before', '$.questions_after')
     FROM study_versions WHERE study = ? AND version = ?`,
  );
  const [before, after] = JSON.parse(
    forms.pluck().get(id, version) ?? '[]',
  ) as SparseStudy['questions_before'][];
  return {
    questions_before: (before ?? []).map(questionWithDefaults),
    questions_after: (after ?? []).map(questionWithDefaults),
  };
}

/** The version that last changed the primary outcome or the exclusion rules, or else 1. */
export function lastAnalysisChange(db: Database, id: string): number {
  const changes = db.sql<number>(
    `WITH plans AS (
       SELECT version, json_array(definition ->> 'primary_outcome', definition ->> 'primary_block',
         coalesce(definition ->> 'exclude_if', '[]')) AS plan
       FROM study_versions WHERE study = ?)
     SELECT version + 1 FROM plans WHERE plan != (SELECT plan FROM plans ORDER BY version DESC)
     ORDER BY version DESC`,
  );
  return changes.pluck().get(id) ?? 1;
}

export function readSource(db: Database, id: string, version: number | null): string | null {
  const source = db.sql<string>(
    'SELECT source FROM study_versions WHERE study = ? AND version = ?',
  );
  return source.pluck().get(id, version) ?? null;
}

/** A study that only holds outside logs goes by its id. */
export function titleOf(db: Database, id: string): string {
  const { version } = requireStudy(db, id);
  return version === null ? id : readVersion(db, id, version).study.title;
}

/**
 * Makes the text and its files the current version, unless they are that already. Returns the version's number.
 * Only a first version sets the status.
 */
export function saveVersion(
  db: Database,
  { source, study }: StudyText,
  origin: StudyVersion['origin'],
): number {
  const { version: currentNumber } = ensureStudy(db, study.id);
  const current = currentNumber === null ? null : readVersion(db, study.id, currentNumber);
  const hasSameFiles = JSON.stringify(current?.files) === JSON.stringify(study.files);
  if (current?.source === source && hasSameFiles) return current.version;

  useFiles(db, study.id, study.files);
  const version = (currentNumber ?? 0) + 1;
  db.sql(
    `INSERT INTO study_versions (study, version, origin, created_at, source, definition)
     VALUES (?, ?, ?, ?, ?, ?)`,
  ).run(study.id, version, origin, Date.now(), source, JSON.stringify(study));
  db.sql('UPDATE studies SET version = ? WHERE id = ?').run(version, study.id);
  if (!current) setStudyStatus(db, study.id, study.status);
  return version;
}

/**
 * Takes in a study file. Only a change to it or its files makes a version, so an edit in the
 * dashboard outlasts a restart. Returns the version that is now current.
 */
export function syncStudyFile(db: Database, text: StudyText & { file: string }): StudyVersion {
  const { id } = text.study;
  const served = findStudy(db, id);
  const files = JSON.stringify(text.study.files);
  if (served?.file_source !== text.source || served.served_files !== files)
    saveVersion(db, text, 'file');
  db.sql('UPDATE studies SET file = ?, file_source = ?, served_files = ? WHERE id = ?').run(
    text.file,
    text.source,
    files,
    id,
  );
  return readVersion(db, id, requireStudy(db, id).version);
}

/** The study that was last served from a file with exactly this text. */
export function findServedStudy(db: Database, source: string): Study | undefined {
  const row = db.sql<StudyRow>('SELECT * FROM studies WHERE file_source = ?').get(source);
  const isServed = (version: StudyVersion): boolean =>
    version.source === source && JSON.stringify(version.files) === row?.served_files;
  return row && listVersions(db, row.id).findLast(isServed)?.study;
}

/** Its file may be served again, and must not bring the study back open. */
export function noteDeletion(db: Database, id: string): void {
  db.sql('INSERT OR IGNORE INTO deleted_studies VALUES (?)').run(hashSecret(id));
}

/** Whether there was such a note. */
export function clearDeletionNote(db: Database, id: string): boolean {
  return db.sql('DELETE FROM deleted_studies WHERE id_hash = ?').run(hashSecret(id)).changes > 0;
}
