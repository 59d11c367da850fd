// Adding many sessions while people are playing: uploaded logs, and simulated participants.
import { readLogs, type LogOptions, type LogSource } from '../../analysis/logs/read-logs.ts';
import { simulateSessions } from '../../analysis/simulation/simulate.ts';
import type { UploadResult } from '../../core/api/jobs.ts';
import { InputError } from '../../core/errors.ts';
import type { Study } from '../../core/study/study.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { giveStudy } from '../../db/members.ts';
import { ensureStudy, findStudy } from '../../db/studies.ts';
import { importSessionLogs, type ImportKind } from '../imports.ts';
import type { Job, JobContext } from './jobs.ts';

/** Divides evenly among six strategies in one, two or three conditions. */
const SIMULATED_PARTICIPANTS = 36;

export interface LogUpload {
  study: string;
  /** The member who is given the study, if the upload makes it. */
  member: string | null;
  options: LogOptions;
  /** One file, or a multipart form of several. A large form is too slow to unpack outside a job. */
  bytes: Uint8Array;
  mediaType: string;
  /** The file's name, if it is not in a form. */
  name: string;
}

async function filesOf({ bytes, mediaType, name }: LogUpload): Promise<LogSource[]> {
  if (!mediaType.startsWith('multipart/form-data')) return [{ name, bytes }];
  const body = new Response(bytes as Uint8Array<ArrayBuffer>, {
    headers: { 'Content-Type': mediaType },
  });
  const form = await body.formData().catch(() => {
    throw new InputError('The upload is not a whole multipart form. Send it again.');
  });
  const files = [...form].flatMap(([field, file]) =>
    typeof file === 'string' ? [] : { field, file },
  );
  return Promise.all(
    files.map(async ({ field, file }) => ({
      name: file.name,
      mayBeOther: field === 'folder',
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  );
}

function storeLogs(
  { db, progress }: JobContext,
  study: string,
  logs: readonly SessionLog[],
  kind: ImportKind,
): Promise<UploadResult> {
  return importSessionLogs(db, study, logs, kind, (done) =>
    progress({ stage: 'Storing sessions', done, total: logs.length }),
  );
}

/** Reads every file before it stores anything, so that a bad one changes nothing. */
export const uploadJob: Job<LogUpload, string> = {
  mode: 'write',
  async run(context, upload) {
    const warnings: string[] = [];
    const logs: SessionLog[] = [];
    const onWarning = (warning: string): void => void warnings.push(warning);
    const options = { ...upload.options, onWarning, withTaskRows: true };
    for await (const log of readLogs(await filesOf(upload), options)) {
      context.progress({ stage: 'Reading sessions', done: logs.push(log), total: null });
    }
    const { db } = context;
    db.transaction(() => {
      if (!findStudy(db, upload.study))
        giveStudy(db, upload.member, ensureStudy(db, upload.study).id);
    });
    const result = await storeLogs(context, upload.study, logs, 'imported');
    return JSON.stringify({ ...result, warnings: [...warnings, ...result.warnings] });
  },
};

export const simulateJob: Job<Study, string> = {
  mode: 'write',
  async run(context, study) {
    const logs = [...simulateSessions(study, { participants: SIMULATED_PARTICIPANTS })];
    const { added, extended, duplicates } = await storeLogs(context, study.id, logs, 'simulated');
    return JSON.stringify({ added, extended, duplicates });
  },
};
