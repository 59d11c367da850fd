// A study's summary. The job's process stays for a while, and remembers what it kept of each
// session, so that the next summary reads only the sessions that have changed.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { keepSession, type KeptSession } from '../../analysis/measures/kept.ts';
import { summariseKept } from '../../analysis/measures/summarise.ts';
import { scoreSession } from '../../analysis/scoring/score.ts';
import { boundedMemo } from '../../core/memo.ts';
import { sessionLogOf, type Session } from '../../core/session.ts';
import type { Database } from '../../db/database.ts';
import { listSessions, listStamps, readSession } from '../../db/session-reader.ts';
import { requireStudy } from '../../db/studies.ts';
import { packageFile } from '../package-files.ts';
import type { AnalysisRequest } from './analyse.ts';
import type { Job, JobContext } from './jobs.ts';

const STUDIES_REMEMBERED = 3;
/** This many are read before a second thread could start. */
export const SESSIONS_READ_ALONE = 500;

interface Remembered {
  stamp?: string;
  kept: KeptSession;
}

export interface ThreadRequest {
  /** The database. */
  file: string;
  sessions: Session[];
}

const studies = boundedMemo<Map<number, Remembered>>(STUDIES_REMEMBERED);

/** Null if the session has been deleted since it was listed. */
export function readKept(db: Database, session: Session): KeptSession | null {
  const stored = readSession(db, session);
  return stored && keepSession(scoreSession(sessionLogOf(stored)));
}

/** Parsing and scoring keep a core busy, so a second thread takes half of a long list. */
async function readAll(
  { db, progress }: JobContext,
  sessions: Session[],
): Promise<(KeptSession | null)[]> {
  const isLong = sessions.length > SESSIONS_READ_ALONE;
  const ours = sessions.slice(0, isLong ? Math.ceil(sessions.length / 2) : undefined);
  const workerData: ThreadRequest = { file: db.file, sessions: sessions.slice(ours.length) };
  const thread =
    isLong &&
    new Worker(packageFile('dist/lab/jobs/summarise-thread.js'), { workerData, execArgv: [] });
  const theirs = thread ? once(thread, 'message') : [[]];
  const kept = ours.map((session, index) => {
    const done = Math.round((index * sessions.length) / ours.length);
    progress({ stage: 'Reading sessions', done, total: sessions.length });
    return readKept(db, session);
  });
  const [rest] = (await theirs) as [(KeptSession | null)[]];
  return kept.concat(rest);
}

export const summariseJob: Job<AnalysisRequest, string> = {
  mode: 'read',
  async run(context, { study, kind }) {
    // Another version may have other exclusion rules.
    const { preview_token, version } = requireStudy(context.db, study);
    const known = studies(`${preview_token} ${version} ${kind}`, () => new Map());
    const stamps = listStamps(context.db, study, kind);
    const stale = new Map(stamps.filter(([id, stamp]) => known.get(id)?.stamp !== stamp));
    const [firstId] = stale.keys();
    const later = firstId ? [...listSessions(context.db, study, [kind], firstId)] : [];
    const changed = later.filter(({ id }) => stale.has(id));
    const read = await readAll(context, changed);
    for (const id of stale.keys()) known.delete(id);
    changed.forEach(({ id }, index) => {
      const kept = read[index];
      if (kept) known.set(id, { stamp: stale.get(id), kept });
    });
    const all = stamps.flatMap(([id]) => known.get(id)?.kept ?? []);
    return JSON.stringify(summariseKept(all, { onProgress: context.progress }));
  },
};
