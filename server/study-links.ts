import { PREVIEW_PARAM } from '../core/recruiters/link.ts';
import { recruiterLink } from '../core/recruiters/recruiters.ts';
import type { StudyLinks } from '../core/study/study.ts';
import { listStudies } from '../db/studies.ts';
import type { Lab } from '../lab/lab.ts';

/** The links of every study that can be played, under the server's address `base`. */
export function studyLinks(lab: Lab, base: string): StudyLinks[] {
  return listStudies(lab.db)
    .filter(({ version }) => version !== null)
    .map((row) => ({
      id: row.id,
      status: row.status,
      link: recruiterLink(base, row.id, lab.design(row).recruiter),
      preview: `${base}/s/${row.id}?${PREVIEW_PARAM}=${row.preview_token}`,
    }));
}
