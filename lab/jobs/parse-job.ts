import { parseStudy } from '../../core/study/parse.ts';
import type { StudyText } from '../../db/studies.ts';
import type { Job } from './job.ts';

/** A job, because generating a study's problems can take seconds. `name` is for its mistakes. */
export const job: Job<{ source: string; name?: string }, StudyText> = {
  mode: 'read',
  run: (_, { source, name = 'The study' }) => ({ source, study: parseStudy(source, name) }),
};
