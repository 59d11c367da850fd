// The routes that work on many sessions at once: imports, exports, analyses and their jobs.
import { z } from 'zod';
import { ANALYSIS_NAMES } from '../../analysis/analyses.ts';
import { EXPORT_FORMAT_NAMES, hasIdsByDefault } from '../../analysis/formats/formats.ts';
import {
  CLOCKS,
  DECIMAL_MARKS,
  DISK_ORDERS,
  NOTATIONS,
  ROW_ORDERS,
  type LogOptions,
  parseColumnPairs,
  parseEncoding,
  parsePegLabels,
} from '../../analysis/logs/options.ts';
import { TABLE_NAMES } from '../../analysis/tables/tables.ts';
import { validate } from '../../core/api/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { MAX_PEGS, MIN_PEGS } from '../../core/puzzle/problem.ts';
import { studyId } from '../../core/study/file/schema.ts';
import { SESSION_KINDS } from '../../core/trial-log.ts';
import { runExport, startAnalysis, startSimulation, startUpload } from '../../lab/datasets.ts';
import { removeSimulation, removeTraces, removeUpload } from '../../lab/deletion.ts';
import { downloadName } from '../../lab/export/export.ts';
import type { Lab } from '../../lab/lab.ts';
import { studiesOf, studyOfSession } from '../../lab/members.ts';
import { uploadsOf } from '../../lab/uploads.ts';
import { removeRecruiterIds } from '../../lab/identifiers.ts';
import { checkRole } from './permissions.ts';
import { readBytes } from '../http/body.ts';
import { sendDownload } from '../http/download.ts';
import { route, type Route } from '../http/route.ts';
import { confirmQuery, kindQuery, STUDY_PATH } from './studies.ts';

const MAX_UPLOAD_BYTES = 100_000_000;

const exportQuery = z.object({
  table: z.enum(TABLE_NAMES).default('moves').describe('A Psych-DS zip holds them all.'),
  format: z.enum(EXPORT_FORMAT_NAMES).default('csv'),
  kind: z
    .enum(SESSION_KINDS)
    .optional()
    .describe("Default: people's sessions, or the simulated ones while there are no others."),
  recruiter_ids: z
    .stringbool()
    .optional()
    .describe(
      "Add the recruiter's IDs to the sessions and payments tables. Default: only for `table=payments`.",
    ),
});

const uploadQuery = z
  .object({
    name: z.string().describe("The file's name, if the body is not multipart/form-data."),
    columns: z.string(),
    labels: z.string(),
    notation: z.enum(NOTATIONS),
    disk_order: z.enum(DISK_ORDERS),
    start: z.string(),
    goal: z.string(),
    goal_row: z.string(),
    pegs: z.coerce.number().int().min(MIN_PEGS).max(MAX_PEGS),
    order: z.enum(ROW_ORDERS),
    clock: z.enum(CLOCKS),
    decimal: z.enum(DECIMAL_MARKS),
    encoding: z.string(),
    session_per_file: z.stringbool(),
    skip_bad_trials: z.stringbool(),
  })
  .partial();

function logOptionsOf(query: z.infer<typeof uploadQuery>): LogOptions {
  const { columns, labels, encoding, start, goal, pegs, order, clock, decimal } = query;
  return {
    columns: columns ? parseColumnPairs(columns) : undefined,
    labels: labels ? parsePegLabels(labels) : undefined,
    encoding: encoding ? parseEncoding(encoding) : undefined,
    notation: query.notation,
    goalRow: query.goal_row,
    skipBadTrials: query.skip_bad_trials,
    diskOrder: query.disk_order,
    sessionPerFile: query.session_per_file,
    start,
    goal,
    pegs,
    order,
    clock,
    decimal,
  };
}

export const datasetRoutes = (lab: Lab): Route[] => [
  route({
    method: 'post',
    path: `${STUDY_PATH}/analyses`,
    summary: "Start an analysis of a study's sessions, or join the same one if it is under way.",
    access: 'viewer',
    query: kindQuery.extend({
      name: z.enum(ANALYSIS_NAMES),
      participant: z.string().optional().describe("With `report`: this person's own page."),
    }),
    returns:
      'A job. Its result is the analysis; `report` gives HTML and `planned-moves` CSV, each as a JSON string.',
    errors: ['not_found', 'rate_limited'],
    handle: ({ param, query }) => startAnalysis(lab, { study: param('study'), ...query }),
  }),
  route({
    method: 'post',
    path: `${STUDY_PATH}/logs`,
    summary:
      "Import outside logs into a study without a design, making it if need be. The options are `score`'s.",
    access: 'editor',
    makesStudy: true,
    query: uploadQuery,
    upload: true,
    returns: 'A job. Its result is `{ added, extended, duplicates, upload, warnings }`.',
    errors: ['id_taken', 'too_large', 'rate_limited'],
    async handle({ request, response, param, query, researcher, log }) {
      const job = await startUpload(lab, validate(studyId, param('study'), 'name'), async () => ({
        member: researcher.member,
        options: logOptionsOf(query),
        name: query.name ?? 'The upload',
        mediaType: request.get('Content-Type') ?? '',
        bytes: await readBytes(request, response, MAX_UPLOAD_BYTES),
      }));
      await log('uploaded logs');
      return job;
    },
  }),
  route({
    method: 'get',
    path: `${STUDY_PATH}/uploads`,
    summary: "List a study's uploads of logs that can be undone, the latest first.",
    access: 'viewer',
    returns: '`{ uploads: [{ upload, study, uploaded_at, added, extended, participants }] }`.',
    errors: ['not_found'],
    handle: ({ param }) => ({ uploads: uploadsOf(lab.db, param('study')) }),
  }),
  route({
    method: 'delete',
    path: `${STUDY_PATH}/uploads/:upload`,
    summary:
      'Undo an upload: delete the sessions that it added, and restore those that it added to.',
    access: 'editor',
    returns: 'A job. Its result is `{ deleted, restored }`.',
    errors: ['not_found', 'rate_limited'],
    async handle({ param, log }) {
      const job = removeUpload(lab, {
        study: param('study'),
        upload: validate(z.coerce.number().int(), param('upload'), 'upload'),
      });
      await log('undid an upload');
      return job;
    },
  }),
  route({
    method: 'post',
    path: `${STUDY_PATH}/simulation`,
    summary: 'Add simulated participants, who play every strategy. Asking again adds no more.',
    access: 'editor',
    returns: 'A job. Its result is `{ added, extended, duplicates }`.',
    errors: ['not_found', 'rate_limited'],
    handle: ({ param }) => startSimulation(lab, param('study')),
  }),
  route({
    method: 'delete',
    path: `${STUDY_PATH}/simulation`,
    summary: "Delete a study's simulated participants.",
    access: 'editor',
    returns: 'A job. Its result is `{ deleted }`.',
    errors: ['not_found', 'rate_limited'],
    handle: ({ param }) => removeSimulation(lab, param('study')),
  }),
  route({
    method: 'post',
    path: '/api/admin/rescue-files',
    summary:
      "Merge a participant's rescue file into their session, rebuilding that if it is missing.",
    access: 'editor',
    upload: true,
    returns: '`{ session, events, added, conflicts, first_conflict, rebuilt, withdrawal }`.',
    errors: ['too_large', 'withdrawn'],
    async handle({ request, response, researcher, log }) {
      const bytes = await readBytes(request, response, LIMITS.rescueFileBytes);
      const reply = await lab.jobs.run('rescue', {
        bytes,
        studies: researcher.role === 'owner' ? null : studiesOf(lab, researcher),
      });
      const { session } = reply;
      await log('merged a rescue file', { session, study: studyOfSession(lab, session) });
      if (reply.withdrawal === 'delete-data') await removeTraces(lab);
      return reply;
    },
  }),
  route({
    method: 'get',
    path: '/api/admin/jobs/:job',
    summary: 'Ask after a job.',
    access: 'viewer',
    returns: '`{ job, state, progress: { stage, done, total } }`.',
    errors: ['not_found'],
    handle: ({ param }) => lab.tracker.status(param('job')),
  }),
  route({
    method: 'get',
    path: '/api/admin/jobs/:job/result',
    summary: "Wait for a job's result, or for the refusal that it ends with.",
    access: 'viewer',
    returns: 'What the route that started the job describes.',
    errors: ['not_found'],
    async handle({ param, response }) {
      const json = await lab.tracker.result(param('job'));
      response.type('json').send(json);
    },
  }),
  route({
    method: 'get',
    path: `${STUDY_PATH}/export`,
    summary: "Download one of a study's tables, or all of them as a Psych-DS zip.",
    access: 'viewer',
    query: exportQuery,
    returns: 'The file.',
    errors: ['not_found', 'rate_limited'],
    async handle({ response, param, query, researcher, isViewer, log }) {
      const { recruiter_ids = !isViewer && hasIdsByDefault(query.format, query.table) } = query;
      if (recruiter_ids) checkRole(researcher, 'editor');
      const wanted = { study: param('study'), ...query, recruiter_ids, masked: isViewer };
      const name = downloadName(lab.db, wanted);
      // First, as a download that is broken off has given away some of them.
      if (recruiter_ids) await log('downloaded recruiter IDs');
      return sendDownload(response, name, (options) => runExport(lab, wanted, options));
    },
  }),
  route({
    method: 'delete',
    path: `${STUDY_PATH}/recruiter-ids`,
    summary: "Remove a closed study's recruiter IDs and link parameters for good. Its data stays.",
    access: 'editor',
    query: confirmQuery,
    returns: 'A job. Its result is `{ removed }`.',
    errors: ['not_found', 'rate_limited'],
    async handle({ param, query, log }) {
      const job = removeRecruiterIds(lab, param('study'), query.confirm);
      await log('removed the recruiter IDs');
      return job;
    },
  }),
];
