import { exportRoute } from '../export/export-route.ts';
import type { Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { analysisRoute } from './analyses.ts';
import { datasetRoutes } from './datasets.ts';
import { createJobBoard } from './job-board.ts';
import { progressRoute } from './progress.ts';
import { rescueRoute } from './rescue.ts';
import { sessionListRoute } from './session-list.ts';
import { sessionRoutes } from './sessions.ts';
import { studyRoutes } from './studies.ts';
import { versionRoutes } from './versions.ts';

export function adminRoutes(lab: Lab): Route[] {
  const board = createJobBoard();
  return [
    ...studyRoutes(lab),
    progressRoute(lab),
    ...versionRoutes(lab),
    sessionListRoute(lab),
    ...sessionRoutes(lab, board),
    analysisRoute(lab, board),
    ...datasetRoutes(lab, board),
    rescueRoute(lab),
    ...board.routes,
    exportRoute(lab),
  ];
}
