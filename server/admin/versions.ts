// Editing a study. Every save is a new version and none is ever overwritten, so no edit is lost.
import { z } from 'zod';
import { Refusal } from '../../core/api/errors.ts';
import {
  findStudy,
  listVersions,
  requireStudy,
  saveVersion,
  type StudyText,
  type StudyVersion,
} from '../../db/studies.ts';
import { route, type Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { STUDY_PATH } from './cohort.ts';

export interface VersionsReply {
  /** Oldest first. The last is the current one. */
  versions: Omit<StudyVersion, 'study'>[];
  /** The file that the study was last served from, and whether it says what the current version says. */
  file: { path: string; matches: boolean } | null;
}

export interface SavedReply {
  id: string;
  version: number;
}

const sourceField = z.string().describe('The study, as YAML or JSON.');

function versionsOf(lab: Lab, id: string): VersionsReply {
  const { file, file_source } = requireStudy(lab.db, id);
  const versions = listVersions(lab.db, id).map(({ version, origin, created_at, source }) => ({
    version,
    origin,
    created_at,
    source,
  }));
  const matches = versions.at(-1)?.source === file_source;
  return { versions, file: file === null ? null : { path: file, matches } };
}

function create({ db }: Lab, text: StudyText): SavedReply {
  const { id } = text.study;
  if (findStudy(db, id)) {
    throw new Refusal('id_taken', `There is a study "${id}" already. Give this one another id.`);
  }
  return { id, version: saveVersion(db, text, 'dashboard') };
}

function revise({ db }: Lab, id: string, text: StudyText, base: number): SavedReply {
  const { version } = requireStudy(db, id);
  if (text.study.id !== id) {
    throw new Refusal(
      'invalid_request',
      `The id must stay "${id}", as the study's links hold it. For another id, add a new study.`,
    );
  }
  if (version !== base) {
    throw new Refusal(
      'edit_conflict',
      `Nothing was saved: you edited version ${base}, and the study is now at version ${version}.`,
    );
  }
  return { id, version: saveVersion(db, text, 'dashboard') };
}

export function versionRoutes(lab: Lab): Route[] {
  return [
    route({
      method: 'post',
      path: '/api/admin/studies',
      summary: 'Add a study. A refusal lists every mistake with its line.',
      access: 'researcher',
      body: z.object({ source: sourceField }),
      returns: '`{ id, version }`.',
      errors: ['id_taken'],
      async handle({ readBody }) {
        const text = await lab.jobs.run('parse', await readBody());
        return lab.write(() => create(lab, text));
      },
    }),
    route({
      method: 'get',
      path: `${STUDY_PATH}/versions`,
      summary: "List a study's versions, with their text.",
      access: 'researcher',
      returns: '`{ versions: [{ version, origin, created_at, source }], file }`.',
      errors: ['not_found'],
      handle: ({ param }) => versionsOf(lab, param('study')),
    }),
    route({
      method: 'post',
      path: `${STUDY_PATH}/versions`,
      summary: 'Save an edit as a new version. Sessions that have begun keep theirs.',
      access: 'researcher',
      body: z.object({
        source: sourceField,
        base_version: z.int().describe('The version that was edited. It must still be current.'),
      }),
      returns: '`{ id, version }`.',
      errors: ['not_found', 'edit_conflict'],
      async handle({ param, readBody }) {
        const body = await readBody();
        const { id } = requireStudy(lab.db, param('study'));
        const text = await lab.jobs.run('parse', { source: body.source });
        return lab.write(() => revise(lab, id, text, body.base_version));
      },
    }),
  ];
}
