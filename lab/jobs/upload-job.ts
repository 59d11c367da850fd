import { readLogs, type LogOptions, type LogSource } from '../../analysis/logs/read-logs.ts';
import { InputError } from '../../core/errors.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import type { ImportCount } from '../../db/imported-sessions.ts';
import type { Job } from './job.ts';
import { spaced, storeLogs } from './pacing.ts';

interface Upload {
  study: string;
  options: LogOptions;
  /** The request's body, its content type, and its name if it is a single file. */
  bytes: Uint8Array;
  type: string;
  name: string;
}

export interface UploadResult extends ImportCount {
  warnings: string[];
}

async function filesOf({ bytes, type, name }: Upload): Promise<LogSource[]> {
  if (!type.startsWith('multipart/form-data')) return [{ name, bytes }];
  const body = new Response(bytes as Uint8Array<ArrayBuffer>, {
    headers: { 'Content-Type': type },
  });
  const form = await body.formData().catch(() => {
    throw new InputError('The upload is not a whole multipart form. Send it again.');
  });
  const files = [...form.values()].filter((value) => typeof value !== 'string');
  return Promise.all(
    files.map(async (file) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  );
}

/** Reads every file before it stores anything, so that a bad one changes nothing. */
export const job: Job<Upload, string> = {
  mode: 'write',
  async run(context, upload) {
    const warnings: string[] = [];
    const logs: SessionLog[] = [];
    const onWarning = (warning: string): void => void warnings.push(warning);
    const onProgress = spaced(context.progress);
    for await (const log of readLogs(await filesOf(upload), { ...upload.options, onWarning })) {
      onProgress({ stage: 'Reading sessions', done: logs.push(log), total: null });
    }
    const count = await storeLogs(context, upload.study, logs, 'imported');
    return JSON.stringify({ ...count, warnings } satisfies UploadResult);
  },
};
