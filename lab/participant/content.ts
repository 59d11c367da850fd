// What of a study goes to the browser. Each field is named, so that no completion code goes with it.
import type { StudyEntry, SessionContent } from '../../core/api/participant.ts';
import { asksQuestions } from '../../core/procedure/questions.ts';
import { groupIn, parseLink, recruiterIdIn } from '../../core/recruiters/link.ts';
import { declinedFor, RECRUITERS, submissionParamNames } from '../../core/recruiters/recruiters.ts';
import { addressOf, filesAt } from '../../core/study/files.ts';
import { groupsOf } from '../../core/study/plan.ts';
import type { Block, Study } from '../../core/study/study.ts';
import { variationsIn } from '../../core/study/variations.ts';
import { textsFor, visitTextsFor } from '../../core/texts/texts.ts';
import { findStudy } from '../../db/studies.ts';
import type { Lab } from '../lab.ts';
import { whyTurnedAway } from './admission.ts';
import { markdownToHtml } from './markdown.ts';

/** What the page of a link is told. Null if there is no study to play under that id. */
export function studyEntry(lab: Lab, studyId: string, query: string): StudyEntry | null {
  const row = findStudy(lab.db, studyId);
  if (!row || row.version === null) return null;
  const study = lab.design(row);
  const { id, title, language, direction, device, consent, recruiter } = study;
  const params = parseLink(query, recruiter.id_param);
  const groups = groupsOf(study);
  const has_visits = study.visits.length > 0;
  const hasExaminer = recruiter.type === 'lab';
  const lacksGroup = groups !== null && !hasExaminer && groupIn(params, groups) === null;
  return {
    id,
    title,
    language,
    direction,
    device,
    texts: { ...(has_visits && visitTextsFor(language)), ...textsFor(language, study.texts) },
    consent_html: consent && markdownToHtml(consent, study.files),
    recruiter: recruiter.type,
    id_param: recruiter.id_param,
    id_pattern: RECRUITERS[recruiter.type].idPattern ?? null,
    submission_params: submissionParamNames(recruiter),
    embed_in: recruiter.embed_in,
    has_visits,
    declined: declinedFor(recruiter, { id: recruiterIdIn(params, recruiter.id_param), params }),
    version: row.version,
    refusal:
      whyTurnedAway(lab.db, study, row.status, params) ?? (lacksGroup ? 'invalid_link' : null),
    groups: hasExaminer ? groups : null,
  };
}

/** Adds the files that its screens show or its tasks load, and none of another condition's. */
function withFiles(content: SessionContent, { files }: Study, blocks: Block[]): SessionContent {
  if (Object.keys(files).length === 0) return content;
  const screens = JSON.stringify(content);
  const paths = blocks.flatMap((block) => (block.task ? [block.task, ...block.files] : []));
  const ofTasks = new Set(paths.flatMap((path) => Object.keys(filesAt(files, path))));
  const needed = Object.entries(files)
    .map(([path, file]) => [path, addressOf(path, file)] as const)
    .filter(([path, address]) => ofTasks.has(path) || screens.includes(address));
  return needed.length > 0 ? { ...content, file_addresses: Object.fromEntries(needed) } : content;
}

export function contentOf(study: Study, conditionName: string | null): SessionContent {
  const condition = study.conditions.find(({ name }) => name === conditionName);
  const { instructions = [], blocks = [], texts } = condition ?? {};
  const debrief = condition?.debrief ?? study.debrief;
  const variations = variationsIn(blocks.flatMap(({ problems }) => problems));
  const tasks = blocks.some(({ task }) => task) ? (['task'] as const) : [];
  const questions = asksQuestions({ blocks, content: study }) ? (['questions'] as const) : [];
  const toHtml = (markdown: string): string => markdownToHtml(markdown, study.files);
  const content = {
    texts: textsFor(study.language, { ...study.texts, ...texts }, [
      ...variations,
      ...questions,
      ...tasks,
    ]),
    instructions_html: instructions.length > 0 ? instructions.map(toHtml) : null,
    comprehension: study.comprehension,
    questions_before: study.questions_before,
    questions_after: study.questions_after,
    blocks: blocks.map((block) => ({
      name: block.name,
      instructions_html: block.instructions.map(toHtml),
    })),
    debrief_html: debrief && toHtml(debrief),
    withdrawal: study.withdrawal,
    fullscreen: study.fullscreen,
  };
  return withFiles(content, study, blocks);
}
