import type { Response } from 'express';
import { LIMITS } from '../../core/limits.ts';
import type { RunOptions } from '../../lab/jobs/runner.ts';

/**
 * Sends a job's output as a file. The headers wait for its first byte, so that an early failure is
 * still an error reply; and the reply ends only once the job has succeeded.
 */
export async function sendDownload(
  response: Response,
  fileName: string,
  runJob: (options: RunOptions) => Promise<unknown>,
  idleMs: number = LIMITS.downloadIdleMs,
): Promise<void> {
  const cancel = new AbortController();
  response.on('close', () => cancel.abort());
  response.setTimeout(idleMs, () => {
    // With nothing waiting to be taken, it is the job that is slow.
    if (response.writableLength > 0) response.destroy();
  });
  await runJob({
    signal: cancel.signal,
    onOutput(output) {
      output.once('data', () => response.attachment(fileName));
      output.pipe(response, { end: false });
    },
  });
  if (!response.headersSent) response.attachment(fileName);
  response.end();
}
