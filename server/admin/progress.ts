import { setImmediate as letOthersIn } from 'node:timers/promises';
import { median } from 'simple-statistics';
import type { Arrivals } from '../../analysis/charts/recruiting-charts.ts';
import {
  countDropOuts,
  countStages,
  spansOf,
  type DropOut,
  type StageCount,
} from '../../db/admin/progress.ts';
import type { Cohort } from '../../db/admin/stage.ts';
import type { Database } from '../../db/database.ts';
import { recentIncidents, type Incident } from '../../db/incidents.ts';
import { requireStudy } from '../../db/studies.ts';
import { route, type Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { cohortOf, kindQuery, STUDY_PATH } from './cohort.ts';

const INCIDENTS_SHOWN = 50;
const ARRIVAL_STEPS = 120;

export interface ProgressReply {
  stages: StageCount[];
  drop_outs: DropOut[];
  arrivals: Arrivals[];
  /** Of those who finished and are not excluded. */
  median_duration_ms: number | null;
  incidents: Incident[];
}

/** Running totals, at no more moments than a chart can show. */
function arrivalsOf(spans: ReturnType<typeof spansOf>): Arrivals[] {
  const starts = Float64Array.from(spans.map(([start]) => start)).sort();
  const finishes = Float64Array.from(
    spans.map(([, finish]) => finish).filter((at) => at !== null),
  ).sort();
  const moments = new Float64Array(starts.length + finishes.length);
  moments.set(starts);
  moments.set(finishes, starts.length);
  moments.sort();
  const stride = Math.ceil(moments.length / ARRIVAL_STEPS);
  const kept = moments.filter((_, index) => index % stride === 0 || index === moments.length - 1);
  let [started, finished] = [0, 0];
  return Array.from(new Set(kept), (at) => {
    while ((starts[started] ?? Infinity) <= at) started++;
    while ((finishes[finished] ?? Infinity) <= at) finished++;
    return { at, started, finished };
  });
}

/** Each query walks the whole study, so participants get a turn between them. */
async function progressOf(db: Database, cohort: Cohort): Promise<ProgressReply> {
  const stages = countStages(db, cohort);
  await letOthersIn();
  const drop_outs = countDropOuts(db, cohort);
  await letOthersIn();
  const spans = spansOf(db, cohort);
  await letOthersIn();
  const durations = spans.flatMap(([start, finish]) => (finish === null ? [] : finish - start));
  return {
    stages,
    drop_outs,
    arrivals: arrivalsOf(spans),
    median_duration_ms: durations.length > 0 ? median(durations) : null,
    incidents: recentIncidents(db, cohort.study, INCIDENTS_SHOWN),
  };
}

export function progressRoute(lab: Lab): Route {
  return route({
    method: 'get',
    path: `${STUDY_PATH}/progress`,
    summary: 'Count who is playing, has finished or has dropped out, by condition.',
    access: 'researcher',
    query: kindQuery,
    returns: '`{ stages, drop_outs, arrivals, median_duration_ms, incidents }`.',
    errors: ['not_found'],
    handle: ({ param, query }) =>
      progressOf(lab.db, cohortOf(lab, requireStudy(lab.db, param('study')), query.kind)),
  });
}
