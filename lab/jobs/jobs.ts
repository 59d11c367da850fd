// A job is work too long for the thread that answers participants. Each runs in a process of its
// own, which loads only the code that it needs.
import type { AnalysisProgress } from '../../core/api/jobs.ts';
import type { RescueReply } from '../../core/api/sessions.ts';
import type { StudyFiles } from '../../core/study/files.ts';
import { findDamage } from '../../db/damage.ts';
import { rewrite, type Database, type OpenOptions } from '../../db/database.ts';
import type { StudyText } from '../../db/studies.ts';
import { writeCopy } from '../backup.ts';
import type { ExportRequest } from '../export/export.ts';
import type { StudyOnDisk } from '../files.ts';

export interface JobContext {
  db: Database;
  /** May be called for every item: only a few calls a second are passed on. */
  progress: (progress: AnalysisProgress) => void;
  /** Sends a part of the result ahead of the rest. */
  sendPart: (part: unknown) => void;
  /** Streams bytes to the caller, at the pace at which they are taken. */
  output: (chunks: AsyncIterable<string | Uint8Array>) => Promise<void>;
}

/** Input and result are plain data. */
export interface Job<Input, Result> {
  mode: OpenOptions['mode'];
  /** Nobody is waiting for it, so it gives way to other jobs too. */
  inBackground?: boolean;
  run: (context: JobContext, input: Input) => Result | Promise<Result>;
}

export const JOBS = {
  analyse: async () => (await import('./analyse.ts')).analyseJob,
  summarise: async () => (await import('./summarise.ts')).summariseJob,
  scoreList: async () => (await import('./score-list.ts')).scoreListJob,
  payments: async () => (await import('./payments.ts')).paymentsJob,
  upload: async () => (await import('./add-sessions.ts')).uploadJob,
  simulate: async () => (await import('./add-sessions.ts')).simulateJob,
  deleteMany: async () => (await import('./delete.ts')).deleteManyJob,
  undoUpload: async () => (await import('./delete.ts')).undoUploadJob,
  removeIds: async () => (await import('./delete.ts')).removeIdsJob,
  backUp: (): Job<string, void> => ({ mode: 'write', run: ({ db }, copy) => writeCopy(db, copy) }),
  rewrite: (): Job<null, void> => ({ mode: 'write', run: ({ db }) => rewrite(db) }),
  findDamage: (): Job<null, string | null> => ({
    mode: 'read',
    inBackground: true,
    run: ({ db }) => findDamage(db.file),
  }),

  async rescue(): Promise<Job<{ bytes: Uint8Array; studies: string[] | null }, RescueReply>> {
    const { checkRescueFile, mergeRescue } = await import('../participant/rescue.ts');
    return {
      mode: 'write',
      run: ({ db }, { bytes, studies }) => mergeRescue(db, checkRescueFile(db, bytes, studies)),
    };
  },

  async export(): Promise<Job<ExportRequest, void>> {
    const { exportStudy } = await import('../export/export.ts');
    return { mode: 'read', run: ({ db, output }, request) => output(exportStudy(db, request)) };
  },

  /** Generating a study's problems can take seconds. Its mistakes are reported under `name`. */
  async parse(): Promise<Job<{ source: string; name: string; files: StudyFiles }, StudyText>> {
    const { parseStudy } = await import('../../core/study/parse.ts');
    const { filesAmong } = await import('../../core/study/file/named-files.ts');
    return {
      mode: 'read',
      run: (_, { source, name, files }) => ({
        source,
        study: parseStudy(source, name, filesAmong(files)),
      }),
    };
  },

  async parseFile(): Promise<Job<{ source: string; file: string }, StudyOnDisk>> {
    const { parseWithFiles } = await import('../files.ts');
    return { mode: 'read', run: (_, { source, file }) => parseWithFiles(source, file) };
  },
} satisfies Record<string, () => Job<never, unknown> | Promise<Job<never, unknown>>>;

export type JobName = keyof typeof JOBS;
type RunOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>['run'];
export type InputOf<Name extends JobName> = Parameters<RunOf<Name>>[1];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<RunOf<Name>>>;
