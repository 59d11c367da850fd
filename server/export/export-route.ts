import { requireStudy } from '../../db/studies.ts';
import { sendDownload } from '../http/download.ts';
import { route, type Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { exportQuerySchema } from '../../lab/export/request.ts';

export function exportRoute(lab: Lab): Route {
  return route({
    method: 'get',
    path: '/api/admin/studies/:study/export',
    summary: "Download one of a study's tables, or all of them as a Psych-DS zip.",
    access: 'researcher',
    query: exportQuerySchema,
    returns: 'The file.',
    handle({ response, param, query }) {
      const study = requireStudy(lab.db, param('study')).id;
      const ending =
        query.format === 'psych-ds' ? 'psych-ds.zip' : `${query.table}.${query.format}`;
      const fileName = [study, query.kind, ending].filter(Boolean).join('-');
      return sendDownload(response, fileName, (options) =>
        lab.jobs.run('export', { study, ...query }, options),
      );
    },
  });
}
