import type { Response } from 'express';
import type { RunOptions } from '../../lab/jobs/runner.ts';

/**
 * Sends a job's output as a file. The headers wait for its first byte, so that an early failure is
 * still an error reply; and the reply ends only once the job has succeeded.
 */
export async function sendDownload(
  response: Response,
  fileName: string,
  runJob: (options: RunOptions) => Promise<unknown>,
): Promise<void> {
  const cancel = new AbortController();
  response.on('close', () => cancel.abort());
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
