import type { Job } from './job.ts';
import { exportStudy } from '../export/export-study.ts';
import type { ExportRequest } from '../export/request.ts';

export const job: Job<ExportRequest, void> = {
  mode: 'read',
  run: ({ db, output }, request) => output(exportStudy(db, request)),
};
