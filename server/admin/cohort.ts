import { z } from 'zod';
import { SESSION_KINDS, type SessionKind } from '../../core/trial-log.ts';
import type { Cohort } from '../../db/admin/stage.ts';
import type { StudyRow } from '../../db/studies.ts';
import type { Lab } from '../../lab/lab.ts';

export const STUDY_PATH = '/api/admin/studies/:study';

export const kindQuery = z.object({
  kind: z.enum(SESSION_KINDS).default('real').describe('Kinds are never mixed.'),
});

/** Someone last seen before this moment has dropped out. */
export function activeSince(lab: Lab, study: StudyRow): number {
  return study.version === null ? 0 : Date.now() - lab.design(study).idle_after_s * 1000;
}

export function cohortOf(lab: Lab, study: StudyRow, kind: SessionKind): Cohort {
  return { study: study.id, kind, activeSince: activeSince(lab, study) };
}
