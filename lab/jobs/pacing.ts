import { setTimeout as sleep } from 'node:timers/promises';
import type { AnalysisProgress } from '../../analysis/measures/sample.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import {
  changeFrom,
  importSessionLogs,
  type ImportCount,
  type ImportKind,
} from '../../db/imported-sessions.ts';
import type { JobContext } from './job.ts';

const PROGRESS_INTERVAL_MS = 150;
const SESSIONS_A_WRITE = 50;
/** Longer than the server waits before it tries a locked database again. */
const REST_MS = 30;

export function spaced(progress: JobContext['progress']): (update: AnalysisProgress) => void {
  let lastAt = -Infinity;
  return (update) => {
    if (performance.now() - lastAt < PROGRESS_INTERVAL_MS) return;
    lastAt = performance.now();
    progress(update);
  };
}

/** Writes a few sessions at a time and rests between, so that participants' writes get through. */
export async function inShortWrites<Item>(
  { db, progress }: JobContext,
  stage: string,
  items: readonly Item[],
  write: (some: Item[]) => void,
): Promise<void> {
  for (let done = 0; done < items.length; done += SESSIONS_A_WRITE) {
    progress({ stage, done, total: items.length } satisfies AnalysisProgress);
    db.transaction(() => write(items.slice(done, done + SESSIONS_A_WRITE)));
    await sleep(REST_MS);
  }
}

/** If it is cut short, doing it again adds just the rest, as a session is stored only once. */
export async function storeLogs(
  context: JobContext,
  study: string,
  logs: readonly SessionLog[],
  kind: ImportKind,
): Promise<ImportCount> {
  // Every log is tried before the first write, so that one which is refused changes nothing.
  for (const log of logs) changeFrom(context.db, study, log, kind);
  const total = { added: 0, extended: 0, duplicates: 0 };
  await inShortWrites(context, 'Storing sessions', logs, (some) => {
    const { added, extended, duplicates } = importSessionLogs(context.db, study, some, kind);
    total.added += added;
    total.extended += extended;
    total.duplicates += duplicates;
  });
  return total;
}
