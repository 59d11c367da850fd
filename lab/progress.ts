// How recruiting is going: who has arrived, finished or dropped out.
import { setImmediate as letOthersIn } from 'node:timers/promises';
import { bisectRight, median } from 'd3-array';
import type { Arrivals, ProgressReply } from '../core/api/studies.ts';
import type { SessionKind } from '../core/trial-log.ts';
import { recentIncidents } from '../db/incidents.ts';
import {
  countDropOuts,
  countStages,
  countUnpaid,
  startsAndFinishes,
  type SessionScope,
  type StartAndFinish,
} from '../db/progress.ts';
import { requireStudy } from '../db/studies.ts';
import type { Lab } from './lab.ts';

const INCIDENTS_SHOWN = 50;
const ARRIVAL_MOMENTS = 120;

export function scopeOf(lab: Lab, study: string, kind: SessionKind): SessionScope {
  const row = requireStudy(lab.db, study);
  const activeSince = row.version === null ? 0 : Date.now() - lab.design(row).idle_after_s * 1000;
  return { study, kind, activeSince };
}

/** Running totals, at no more moments than a chart can show. */
function arrivalsOf(sessions: StartAndFinish[]): Arrivals[] {
  const starts = sessions.map(([start]) => start);
  const finishes = sessions.map(([, finish]) => finish).filter((at) => at !== null);
  const inOrder = (moments: number[]): Float64Array => Float64Array.from(moments).sort();
  const [started, finished] = [inOrder(starts), inOrder(finishes)];
  const moments = inOrder(starts.concat(finishes));
  const stride = Math.ceil(moments.length / ARRIVAL_MOMENTS);
  const kept = moments.filter((_, index) => index % stride === 0 || index === moments.length - 1);
  return Array.from(new Set(kept), (at) => ({
    at,
    started: bisectRight(started, at),
    finished: bisectRight(finished, at),
  }));
}

/** Each query walks the whole study, so participants' requests get a turn between them. */
export async function studyProgress(
  lab: Lab,
  study: string,
  kind: SessionKind,
): Promise<ProgressReply> {
  const { db } = lab;
  const scope = scopeOf(lab, study, kind);
  const stages = countStages(db, scope);
  await letOthersIn();
  const drop_outs = countDropOuts(db, scope);
  await letOthersIn();
  const sessions = startsAndFinishes(db, scope);
  await letOthersIn();
  const durations = sessions.flatMap(([start, finish]) => (finish === null ? [] : finish - start));
  return {
    stages,
    drop_outs,
    arrivals: arrivalsOf(sessions),
    median_duration_ms: median(durations) ?? null,
    unpaid: countUnpaid(db, { ...scope, kind: 'real' }),
    incidents: recentIncidents(db, study, INCIDENTS_SHOWN),
  };
}
