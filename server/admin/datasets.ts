// Adding and removing many sessions at once: outside logs, simulated participants, whole studies.
import { z } from 'zod';
import {
  CLOCKS,
  DECIMAL_MARKS,
  DISK_ORDERS,
  ROW_ORDERS,
  type LogOptions,
} from '../../analysis/logs/options.ts';
import {
  parseColumnPairs,
  parseEncoding,
  parsePegLabels,
} from '../../analysis/logs/parse-options.ts';
import { MAX_PEGS, MIN_PEGS } from '../../core/puzzle/problem.ts';
import { Refusal, validate } from '../../core/api/errors.ts';
import { studyId } from '../../core/study/file/schema.ts';
import { findStudy, requireStudy, setStudyStatus } from '../../db/studies.ts';
import { readBytes } from '../http/body.ts';
import { route, type Route } from '../http/route.ts';
import type { RunOptions } from '../../lab/jobs/runner.ts';
import type { Lab } from '../../lab/lab.ts';
import { STUDY_PATH } from './cohort.ts';
import type { JobBoard } from './job-board.ts';
import type { Removal } from '../../lab/jobs/remove-job.ts';

const MAX_UPLOAD_BYTES = 100_000_000;

const uploadQuery = z
  .object({
    name: z.string().describe("The file's name, if the body is not multipart/form-data."),
    columns: z.string(),
    labels: z.string(),
    disk_order: z.enum(DISK_ORDERS),
    start: z.string(),
    goal: z.string(),
    pegs: z.coerce.number().int().min(MIN_PEGS).max(MAX_PEGS),
    order: z.enum(ROW_ORDERS),
    clock: z.enum(CLOCKS),
    decimal: z.enum(DECIMAL_MARKS),
    encoding: z.string(),
    session_per_file: z.stringbool(),
  })
  .partial();

function logOptionsOf(query: z.infer<typeof uploadQuery>): LogOptions {
  const { columns, labels, encoding, start, goal, pegs, order, clock, decimal } = query;
  return {
    columns: columns ? parseColumnPairs(columns) : undefined,
    labels: labels ? parsePegLabels(labels) : undefined,
    encoding: encoding ? parseEncoding(encoding) : undefined,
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

function uploadRoute(lab: Lab, board: JobBoard): Route {
  return route({
    method: 'post',
    path: `${STUDY_PATH}/logs`,
    summary:
      "Import outside logs into a study without a design, making it if need be. The options are `score`'s.",
    access: 'researcher',
    query: uploadQuery,
    upload: true,
    returns: 'A job. Its result is `{ added, extended, duplicates, warnings }`.',
    errors: ['id_taken', 'too_large', 'rate_limited'],
    async handle({ request, response, param, query }) {
      const study = validate(studyId, param('study'), 'name');
      if (findStudy(lab.db, study)?.version) {
        throw new Refusal(
          'id_taken',
          `"${study}" is a study with its own participants. Choose another name.`,
        );
      }
      const upload = {
        study,
        options: logOptionsOf(query),
        name: query.name ?? 'The upload',
        type: request.get('Content-Type') ?? '',
        bytes: await readBytes(request, response, MAX_UPLOAD_BYTES),
      };
      return board.start((options) => lab.jobs.run('upload', upload, options));
    },
  });
}

export function datasetRoutes(lab: Lab, board: JobBoard): Route[] {
  const { db } = lab;

  async function remove(removal: Removal, options: RunOptions): Promise<string> {
    const result = await lab.jobs.run('remove', removal, options);
    board.forgetResults();
    await lab.scrub();
    return result;
  }

  return [
    uploadRoute(lab, board),
    route({
      method: 'post',
      path: `${STUDY_PATH}/simulation`,
      summary: 'Add simulated participants, who play every strategy. Asking again adds no more.',
      access: 'researcher',
      returns: 'A job. Its result is `{ added, extended, duplicates }`.',
      errors: ['not_found', 'rate_limited'],
      handle({ param }) {
        const study = lab.design(requireStudy(db, param('study')));
        return board.start((options) => lab.jobs.run('simulate', study, options));
      },
    }),
    route({
      method: 'delete',
      path: `${STUDY_PATH}/simulation`,
      summary: "Delete a study's simulated participants.",
      access: 'researcher',
      returns: 'A job. Its result is `{ deleted }`.',
      errors: ['not_found', 'rate_limited'],
      handle({ param }) {
        const study = requireStudy(db, param('study')).id;
        return board.start((options) => remove({ study, what: 'simulation' }, options));
      },
    }),
    route({
      method: 'delete',
      path: STUDY_PATH,
      summary: 'Delete a study for good, with all its versions and sessions.',
      access: 'researcher',
      query: z.object({ confirm: z.string().describe("The study's id, once more.") }),
      returns: 'A job. Its result is `{ deleted }`.',
      errors: ['not_found', 'rate_limited'],
      async handle({ param, query }) {
        const study = requireStudy(db, param('study')).id;
        if (query.confirm !== study) {
          throw new Refusal(
            'invalid_request',
            `Nothing was deleted. Confirm with the id "${study}".`,
          );
        }
        await lab.write(() => setStudyStatus(db, study, 'closed'));
        return board.start((options) => remove({ study, what: 'study' }, options));
      },
    }),
  ];
}
