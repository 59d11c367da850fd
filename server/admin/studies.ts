import { z } from 'zod';
import { VISIT_STATES } from '../../core/api/visits.ts';
import { PREVIEW_PARTS } from '../../core/api/studies.ts';
import { FILE_LIMITS } from '../../core/study/files.ts';
import { STUDY_STATUSES } from '../../core/study/study.ts';
import { SESSION_KINDS } from '../../core/trial-log.ts';
import { removeStudy } from '../../lab/deletion.ts';
import { uploadFile } from '../../lab/files.ts';
import type { Lab } from '../../lab/lab.ts';
import { previewStudy } from '../../lab/preview.ts';
import { studyProgress } from '../../lab/progress.ts';
import {
  addStudy,
  changeStatus,
  describeDesign,
  describeStudies,
  describeStudy,
  describeVersions,
  reviseStudy,
} from '../../lab/studies.ts';
import { describeVisits } from '../../lab/visits.ts';
import { readBytes } from '../http/body.ts';
import { route, type Route } from '../http/route.ts';

export const STUDY_PATH = '/api/admin/studies/:study';

export const kindQuery = z.object({
  kind: z.enum(SESSION_KINDS).default('real').describe('Kinds are never mixed.'),
});

export const confirmQuery = z.object({
  confirm: z.string().describe("The study's id, once more."),
});

const source = z.string().describe('The study, as YAML or JSON.');

const files = z
  .record(z.string(), z.object({ hash: z.string(), bytes: z.int() }))
  .optional()
  .describe('Uploaded files, by the paths that the study calls them. Default: those it has had.');

export const studyRoutes = (lab: Lab): Route[] => [
  route({
    method: 'get',
    path: '/api/admin/studies',
    summary: 'List the studies that the caller may open.',
    access: 'viewer',
    returns: '`{ studies: [{ id, title, status, version, sessions }], backups, warnings }`.',
    handle: ({ researcher }) => describeStudies(lab, researcher),
  }),
  route({
    method: 'post',
    path: '/api/admin/studies',
    summary: 'Add a study. A refusal lists every mistake with its line.',
    access: 'editor',
    body: z.object({
      source,
      files,
      status: z.enum(STUDY_STATUSES).optional().describe("In place of the text's own."),
    }),
    returns: '`{ id, version, status }`.',
    errors: ['id_taken'],
    async handle({ readBody, researcher, log }) {
      const saved = await addStudy(lab, researcher, await readBody());
      await log('added the study', { study: saved.id });
      return saved;
    },
  }),
  route({
    method: 'post',
    path: '/api/admin/files',
    summary:
      'Upload a picture, a sound or a task. It is kept for a week, or with a study that uses it.',
    access: 'editor',
    query: z.object({ name: z.string().describe("The file's name.") }),
    upload: true,
    returns: "`{ hash, bytes }`, to put in a study's `files`.",
    errors: ['too_large'],
    handle: async ({ request, response, query }) =>
      uploadFile(lab, query.name, await readBytes(request, response, FILE_LIMITS.bytes)),
  }),
  route({
    method: 'post',
    path: '/api/admin/preview',
    summary: 'Plan a session of a study that is not saved, or of one part. Nothing is stored.',
    access: 'editor',
    body: z.object({
      source,
      files,
      condition: z.int().min(0).optional().describe('Its place among the conditions, from 0.'),
      visit: z.string().optional().describe('Default: the first.'),
      block: z.string().optional(),
      part: z.enum(PREVIEW_PARTS).optional(),
    }),
    returns: '`{ title, language, direction, consent_html, plan }`.',
    errors: ['not_found'],
    handle: async ({ readBody }) => previewStudy(lab, await readBody()),
  }),
  route({
    method: 'get',
    path: STUDY_PATH,
    summary: 'Describe a study.',
    access: 'viewer',
    returns: 'Its entry in the list, with `recruiting` (links, conditions, cap) and `warnings`.',
    errors: ['not_found'],
    handle: ({ param, isViewer }) => describeStudy(lab, param('study'), { masked: isViewer }),
  }),
  route({
    method: 'delete',
    path: STUDY_PATH,
    summary: 'Delete a study for good, with all its versions and sessions.',
    access: 'editor',
    query: confirmQuery,
    returns: 'A job. Its result is `{ deleted }`.',
    errors: ['not_found', 'rate_limited'],
    async handle({ param, query, log }) {
      const job = await removeStudy(lab, param('study'), query.confirm);
      await log('deleted the study');
      return job;
    },
  }),
  route({
    method: 'put',
    path: `${STUDY_PATH}/status`,
    summary: 'Open, pause or close a study. Those already playing can finish.',
    access: 'editor',
    body: z.object({ status: z.enum(STUDY_STATUSES) }),
    returns: '`{ status }`.',
    errors: ['not_found'],
    async handle({ param, readBody, log }) {
      const { status } = await readBody();
      await changeStatus(lab, param('study'), status);
      await log(`set the status to ${status}`);
      return { status };
    },
  }),
  route({
    method: 'get',
    path: `${STUDY_PATH}/progress`,
    summary: 'Count who is playing, has finished or has dropped out, by condition.',
    access: 'viewer',
    query: kindQuery,
    returns: '`{ stages, drop_outs, arrivals, median_duration_ms, unpaid, incidents }`.',
    errors: ['not_found'],
    async handle({ param, query, isViewer }) {
      const progress = await studyProgress(lab, param('study'), query.kind);
      // A browser's error may quote its link.
      return isViewer ? { ...progress, incidents: [] } : progress;
    },
  }),
  route({
    method: 'get',
    path: `${STUDY_PATH}/visits`,
    summary: 'Count who is due, late and done at each visit, and list those in one state.',
    access: 'editor',
    query: z.object({ state: z.enum(VISIT_STATES).default('due') }),
    returns: '`{ visits, people, total }`.',
    errors: ['not_found'],
    handle: ({ param, query }) => describeVisits(lab, param('study'), query.state),
  }),
  route({
    method: 'get',
    path: `${STUDY_PATH}/design`,
    summary: 'Give the current design, without its completion codes and return addresses.',
    access: 'viewer',
    returns: 'The study, with every default and problem written out.',
    errors: ['not_found'],
    handle: ({ param }) => describeDesign(lab, param('study')),
  }),
  route({
    method: 'get',
    path: `${STUDY_PATH}/versions`,
    summary: "List a study's versions, with their text.",
    access: 'editor',
    returns: '`{ versions: [{ version, origin, created_at, source, files }], file }`.',
    errors: ['not_found'],
    handle: ({ param }) => describeVersions(lab, param('study')),
  }),
  route({
    method: 'post',
    path: `${STUDY_PATH}/versions`,
    summary: 'Save an edit as a new version. Sessions that have begun keep theirs.',
    access: 'editor',
    body: z.object({
      source,
      files,
      base_version: z.int().describe('The version that was edited. It must still be current.'),
    }),
    returns: '`{ id, version, status }`.',
    errors: ['not_found', 'edit_conflict'],
    async handle({ param, readBody, log }) {
      const body = await readBody();
      const saved = await reviseStudy(
        lab,
        param('study'),
        body.source,
        body.base_version,
        body.files,
      );
      await log(`saved version ${saved.version}`);
      return saved;
    },
  }),
];
