// A plan to play from a study that is not saved, or from one part of it. Nothing is stored.
import { randomInt } from 'node:crypto';
import { Refusal } from '../core/api/errors.ts';
import type { SessionContent } from '../core/api/participant.ts';
import type { PreviewReply, PreviewRequest } from '../core/api/studies.ts';
import { planSession } from '../core/study/plan.ts';
import type { Study } from '../core/study/study.ts';
import { studyAtVisit } from '../core/study/visits.ts';
import type { Lab } from './lab.ts';
import { contentOf } from './participant/content.ts';
import { markdownToHtml } from './participant/markdown.ts';

function planOf(written: Study, request: PreviewRequest): PreviewReply {
  const { condition: at = 0, visit = written.visits[0]?.name ?? null, block, part } = request;
  if (visit !== null && !written.visits.some(({ name }) => name === visit))
    throw new Refusal('not_found', `The study has no visit "${visit}".`);
  const isWhole = block === undefined && part === undefined;
  const study = isWhole ? studyAtVisit(written, visit) : written;
  const whole = study.conditions[at];
  if (!whole) throw new Refusal('not_found', `The study has no condition number ${at + 1}.`);
  const blocks = whole.blocks.filter(({ name }) => isWhole || name === block);
  if (block !== undefined && blocks.length === 0)
    throw new Refusal('not_found', `This condition does not go through a block "${block}".`);

  const shows = (name: typeof part): boolean => isWhole || part === name;
  const content: SessionContent = {
    ...contentOf(study, whole.name),
    fullscreen: false,
    ...(!shows('instructions') && { instructions_html: [], comprehension: [] }),
    ...(!shows('questions_before') && { questions_before: [] }),
    ...(!shows('questions_after') && { questions_after: [] }),
    ...(!shows('debrief') && { debrief_html: null }),
  };
  const { title, language, direction, consent } = study;
  return {
    title,
    language,
    direction,
    consent_html:
      shows('consent') && consent !== null ? markdownToHtml(consent, study.files) : null,
    plan: {
      ...planSession(
        study,
        { condition: { ...whole, blocks, blocks_by_visit: [] }, orderRow: 0 },
        randomInt(2 ** 32),
      ),
      session: 'preview',
      participant: 'preview',
      recruiter_id: null,
      condition: whole.name,
      visit,
      status: 'playing',
      withdrawn: false,
      preview: true,
      content,
    },
  };
}

export async function previewStudy({ jobs }: Lab, request: PreviewRequest): Promise<PreviewReply> {
  const { source, files = {} } = request;
  const { study } = await jobs.run('parse', { source, name: 'The study', files });
  return planOf(study, request);
}
