import { z } from 'zod';
import { SESSION_KINDS } from '../../core/trial-log.ts';

export const EXPORT_TABLES = ['moves', 'trials', 'participants', 'sessions', 'events'] as const;
export const EXPORT_FORMATS = ['csv', 'jsonl', 'xlsx', 'psych-ds'] as const;

export const exportQuerySchema = z.object({
  table: z.enum(EXPORT_TABLES).default('moves').describe('A Psych-DS zip holds them all.'),
  format: z.enum(EXPORT_FORMATS).default('csv'),
  kind: z
    .enum(SESSION_KINDS)
    .optional()
    .describe("Default: people's sessions, or the simulated ones while there are no others."),
  recruiter_ids: z
    .stringbool()
    .default(false)
    .describe("Add the recruiter's IDs to the sessions table."),
});

export interface ExportRequest extends z.infer<typeof exportQuerySchema> {
  study: string;
}
