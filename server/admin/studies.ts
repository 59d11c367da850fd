import { z } from 'zod';
import { RECRUITERS } from '../../core/recruiters/recruiters.ts';
import { STUDY_STATUSES } from '../../core/study/study.ts';
import type { SessionKind } from '../../core/trial-log.ts';
import { holdingsOf, type Holding } from '../../db/admin/progress.ts';
import { listStudies, requireStudy, setStudyStatus, type StudyRow } from '../../db/studies.ts';
import { route, type Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { studyLinks } from '../study-links.ts';
import { STUDY_PATH } from './cohort.ts';
import { serverWarnings } from './warnings.ts';

export interface StudyListing extends Pick<StudyRow, 'id' | 'status' | 'version'> {
  title: string;
  sessions: Record<SessionKind, Holding>;
}

export interface StudiesReply {
  studies: StudyListing[];
  warnings: string[];
}

export interface Recruiting {
  recruiter: string;
  /** Both links are paths under the server's address, which only the caller knows for sure. */
  link: string;
  preview: string;
  conditions: (string | null)[];
  max_participants: number | null;
  idle_after_s: number;
}

export interface StudyDetail extends StudyListing {
  /** Null for a study that only holds outside logs. */
  recruiting: Recruiting | null;
  warnings: string[];
}

function listingOf(lab: Lab, row: StudyRow): StudyListing {
  const { id, status, version } = row;
  const title = version === null ? id : lab.design(row).title;
  return { id, status, version, title, sessions: holdingsOf(lab.db, id) };
}

function recruitingOf(lab: Lab, row: StudyRow): Recruiting | null {
  const links = studyLinks(lab, '').find(({ id }) => id === row.id);
  if (!links) return null;
  const { recruiter, conditions, max_participants, idle_after_s } = lab.design(row);
  return {
    recruiter: RECRUITERS[recruiter.type].name,
    link: links.link,
    preview: links.preview,
    conditions: conditions.map(({ name }) => name),
    max_participants,
    idle_after_s,
  };
}

async function detailOf(lab: Lab, row: StudyRow): Promise<StudyDetail> {
  const warnings = await serverWarnings(lab);
  const mistakes = lab.fileMistakes.get(row.id);
  if (mistakes)
    warnings.push(`The study runs as it did before its file's latest edit. ${mistakes}`);
  return { ...listingOf(lab, row), recruiting: recruitingOf(lab, row), warnings };
}

export function studyRoutes(lab: Lab): Route[] {
  const { db } = lab;
  return [
    route({
      method: 'get',
      path: '/api/admin/studies',
      summary: 'List the studies.',
      access: 'researcher',
      returns: '`{ studies: [{ id, title, status, version, sessions }], warnings }`.',
      handle: async (): Promise<StudiesReply> => ({
        studies: listStudies(db).map((row) => listingOf(lab, row)),
        warnings: await serverWarnings(lab),
      }),
    }),
    route({
      method: 'get',
      path: STUDY_PATH,
      summary: 'Describe a study.',
      access: 'researcher',
      returns: 'Its entry in the list, with `recruiting` (links, conditions, cap) and `warnings`.',
      errors: ['not_found'],
      handle: ({ param }) => detailOf(lab, requireStudy(db, param('study'))),
    }),
    route({
      method: 'put',
      path: `${STUDY_PATH}/status`,
      summary: 'Open, pause or close a study. Those already playing can finish.',
      access: 'researcher',
      body: z.object({ status: z.enum(STUDY_STATUSES) }),
      returns: '`{ status }`.',
      errors: ['not_found'],
      async handle({ param, readBody }) {
        const { status } = await readBody();
        const study = requireStudy(db, param('study'));
        // Refuses a study that has no design, as nobody could play it.
        lab.design(study);
        await lab.write(() => setStudyStatus(db, study.id, status));
        return { status };
      },
    }),
  ];
}
