import type { AnalysisProgress } from '../core/api/jobs.ts';

const CLEAR_LINE = '\r\x1B[K';
const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 2000;

/**
 * Runs an analysis and shows its progress on standard error: on a terminal as one line that
 * disappears at the end, and elsewhere as a line for each stage and one every few seconds.
 */
export function withProgress<Result>(
  work: (onProgress: (progress: AnalysisProgress) => void) => Result,
): Result {
  const { stderr } = process;
  const interval = stderr.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  let shown = { stage: '', at: 0 };

  function show({ stage, done, total }: AnalysisProgress): void {
    const at = performance.now();
    if (stage === shown.stage && at - shown.at < interval) return;
    const amount = total === null ? String(done) : `${Math.floor((100 * done) / (total || 1))}%`;
    const line = stage === shown.stage ? `${stage}: ${amount}` : `${stage}...`;
    stderr.write(stderr.isTTY ? CLEAR_LINE + line : `${line}\n`);
    shown = { stage, at };
  }

  try {
    return work(show);
  } finally {
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
  }
}
