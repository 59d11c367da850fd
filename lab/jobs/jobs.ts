import type { Job } from './job.ts';

/** Each module exports a `job`. They load on demand, in the process that runs them. */
export const JOBS = {
  export: () => import('./export-job.ts'),
  analyse: () => import('./analyse-job.ts'),
  digest: () => import('./digest-job.ts'),
  remove: () => import('./remove-job.ts'),
  simulate: () => import('./simulate-job.ts'),
  upload: () => import('./upload-job.ts'),
  parse: () => import('./parse-job.ts'),
  scrub: () => import('./scrub-job.ts'),
} satisfies Record<string, () => Promise<{ job: Job<never, unknown> }>>;

export type JobName = keyof typeof JOBS;
type RunOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>['job']['run'];
export type InputOf<Name extends JobName> = Parameters<RunOf<Name>>[1];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<RunOf<Name>>>;
