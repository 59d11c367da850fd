// Listing, describing and editing studies. Every save is a new version, so no edit is ever lost.
import type {
  Recruiting,
  SavedReply,
  StudiesReply,
  StudyDetail,
  StudyListing,
  VersionsReply,
} from '../core/api/studies.ts';
import { withoutCodes } from '../core/masking.ts';
import { PREVIEW_PARAM } from '../core/recruiters/link.ts';
import { linksByGroup } from '../core/study/plan.ts';
import { recruiterLink, RECRUITERS } from '../core/recruiters/recruiters.ts';
import { Refusal } from '../core/api/errors.ts';
import { statusSetByEdit } from '../core/study/file/status.ts';
import type { StudyFiles } from '../core/study/files.ts';
import type { Database } from '../db/database.ts';
import { readinessOf } from '../core/study/readiness.ts';
import type { Study, StudyLinks, StudyStatus } from '../core/study/study.ts';
import type { Researcher } from '../core/api/members.ts';
import { giveStudy } from '../db/members.ts';
import { countSessions } from '../db/progress.ts';
import {
  findStudy,
  listStudies,
  listVersions,
  readVersion,
  requireStudy,
  saveVersion,
  setStudyStatus,
  type StudyRow,
  type StudyText,
} from '../db/studies.ts';
import { storageWarnings, type Lab } from './lab.ts';
import { studiesOf } from './members.ts';
import { whyTurnedAway } from './participant/admission.ts';

/** What the mistakes in an edited text are reported under, as it has no file name. */
const EDITED_TEXT = 'The study';

function linksOf(lab: Lab, row: StudyRow, base: string): Omit<StudyLinks, 'id' | 'status'> {
  const study = lab.design(row);
  const link = recruiterLink(base, row.id, study.recruiter);
  return {
    link,
    group_links: linksByGroup(study, link),
    preview: `${base}/s/${row.id}?${PREVIEW_PARAM}=${row.preview_token}`,
  };
}

/** The links of every study that can be played, under the server's address `base`. */
export function studyLinks(lab: Lab, base: string): StudyLinks[] {
  return listStudies(lab.db)
    .filter(({ version }) => version !== null)
    .map((row) => ({ id: row.id, status: row.status, ...linksOf(lab, row, base) }));
}

function listingOf(lab: Lab, row: StudyRow): StudyListing {
  const { id, status, version } = row;
  const title = version === null ? id : lab.design(row).title;
  return { id, status, version, title, sessions: countSessions(lab.db, id) };
}

function recruitingOf(lab: Lab, row: StudyRow): Recruiting | null {
  if (row.version === null) return null;
  const study = lab.design(row);
  const { recruiter, conditions, max_participants, idle_after_s } = study;
  return {
    recruiter: RECRUITERS[recruiter.type].name,
    ...linksOf(lab, row, ''),
    conditions: conditions.map(({ name }) => name),
    visits: study.visits.map(({ name }) => name),
    max_participants,
    is_full: whyTurnedAway(lab.db, study, 'open', {}) === 'study_full',
    idle_after_s,
    readiness: readinessOf(study),
  };
}

export async function describeStudies(lab: Lab, researcher: Researcher): Promise<StudiesReply> {
  const warnings = await storageWarnings(lab);
  const theirs = studiesOf(lab, researcher);
  const studies = listStudies(lab.db)
    .filter(({ id }) => theirs.includes(id))
    .map((row) => listingOf(lab, row));
  return { studies, backups: researcher.role === 'owner' ? lab.backups.status() : null, warnings };
}

export async function describeStudy(
  lab: Lab,
  id: string,
  { masked }: { masked: boolean },
): Promise<StudyDetail> {
  const warnings = await storageWarnings(lab);
  const row = requireStudy(lab.db, id);
  const fileWarning = lab.fileWarnings.get(id);
  // It may quote the file, codes and all.
  if (fileWarning && !masked) warnings.push(fileWarning);
  return { ...listingOf(lab, row), recruiting: recruitingOf(lab, row), warnings };
}

export async function changeStatus(lab: Lab, id: string, status: StudyStatus): Promise<void> {
  // Refuses a study that has no design, as nobody could play it.
  lab.design(requireStudy(lab.db, id));
  await lab.write(() => setStudyStatus(lab.db, id, status));
}

/** `before` is the text that was edited. Returns the status that the study now has. */
export function applyEditedStatus(
  db: Database,
  before: string,
  { source, study }: StudyText,
): StudyStatus {
  const { status } = requireStudy(db, study.id);
  if (status === study.status || statusSetByEdit(before, source) === null) return status;
  setStudyStatus(db, study.id, study.status);
  return study.status;
}

export const describeDesign = (lab: Lab, id: string): Study =>
  withoutCodes(lab.design(requireStudy(lab.db, id)));

export function describeVersions({ db }: Lab, id: string): VersionsReply {
  const { file, file_source } = requireStudy(db, id);
  const versions = listVersions(db, id).map(({ version, origin, created_at, source, files }) => ({
    version,
    origin,
    created_at,
    source,
    files,
  }));
  const matches = versions.at(-1)?.source === file_source;
  return { versions, file: file === null ? null : { path: file, matches } };
}

/** The study is given to its maker. A `status` takes the place of the text's own. */
export async function addStudy(
  { db, jobs, write }: Lab,
  maker: Researcher,
  { source, files = {}, status }: { source: string; files?: StudyFiles; status?: StudyStatus },
): Promise<SavedReply> {
  const text = await jobs.run('parse', { source, name: EDITED_TEXT, files });
  const { id } = text.study;
  return write(() => {
    if (findStudy(db, id))
      throw new Refusal('id_taken', `There is a study "${id}" already. Give this one another id.`);
    const version = saveVersion(db, text, 'dashboard');
    giveStudy(db, maker.member, id);
    if (status) setStudyStatus(db, id, status);
    return { id, version, status: status ?? text.study.status };
  });
}

/** The latest of each file that any version has had, so that an old text can be brought back. */
function filesSoFar(db: Database, id: string): StudyFiles {
  return Object.fromEntries(listVersions(db, id).flatMap(({ files }) => Object.entries(files)));
}

/** Saves an edit of the version `base`, unless someone else has saved one since. */
export async function reviseStudy(
  { db, jobs, write }: Lab,
  id: string,
  source: string,
  base: number,
  files = filesSoFar(db, id),
): Promise<SavedReply> {
  requireStudy(db, id);
  const text = await jobs.run('parse', { source, name: EDITED_TEXT, files });
  if (text.study.id !== id) {
    throw new Refusal(
      'invalid_request',
      `The id must stay "${id}", as the study's links hold it. For another id, add a new study.`,
    );
  }
  return write(() => {
    const { version } = requireStudy(db, id);
    if (version !== base) {
      throw new Refusal(
        'edit_conflict',
        `Nothing was saved: you edited version ${base}, and the study is now at version ${version}.`,
      );
    }
    const status = applyEditedStatus(db, readVersion(db, id, version).source, text);
    return { id, version: saveVersion(db, text, 'dashboard'), status };
  });
}
