// The `visits` of a study file: their keys, their mistakes, and each one's blocks in a condition.
import { z } from 'zod';
import { RETURN_PARAM } from '../../recruiters/link.ts';
import { VISIT_DEFAULTS } from '../defaults.ts';
import type { Block } from '../study.ts';
import { reportRepeats, suggestion, type Path, type Report } from './mistakes.ts';
import type { StudyFile } from './schema.ts';
import { label, number, optional, text, webAddress } from './values.ts';

const MAX_DAYS = 3650;

export const visitSchema = z.strictObject({
  name: text.meta({ title: 'Name', description: 'Names the visit in exports.' }),
  blocks: z.array(text).meta({
    title: 'Blocks',
    description: 'The names of its blocks, in order. A block can be in several visits.',
  }),
  after_days: optional(
    number(z.number().min(0).max(MAX_DAYS)),
    'It opens this many days of 24 hours after the person finished the visit before. 0.5 is 12 hours.',
    VISIT_DEFAULTS.after_days,
  ).meta({ title: 'Opens after (days)' }),
  within_days: optional(
    number(z.number().positive().max(MAX_DAYS)),
    'It can be started for this many days once it has opened. Default: no limit.',
  ).meta({ title: 'Stays open for (days)' }),
  completion_code: optional(label, "Replaces the recruiter's, for this visit.").meta({
    title: 'Completion code',
  }),
  return_url: optional(webAddress, "Replaces the recruiter's, for this visit.").meta({
    title: 'Return address',
  }),
});

type VisitEntry = z.infer<typeof visitSchema>;

function checkBlockNames(
  { name, blocks }: VisitEntry,
  path: Path,
  known: string[],
  report: Report,
): void {
  if (blocks.length === 0)
    report(path, `The visit "${name}" names no block. List some of: ${known.join(', ')}.`);
  blocks.forEach((block, at) => {
    if (!known.includes(block))
      report([...path, at], `There is no block "${block}". ${suggestion(block, known)}`);
    else if (blocks.indexOf(block) < at)
      report(
        [...path, at],
        `"${block}" is listed twice. To run a block again in one visit, write a second one with its own name.`,
      );
  });
}

export function checkVisits(file: StudyFile, report: Report): void {
  const { visits = [], blocks, recruiter, assign_by } = file;
  const [first] = visits;
  if (!first) return;
  const known = blocks.map(({ name }) => name);
  const names = visits.map(({ name }) => name);
  reportRepeats(names, (index) => ['visits', index, 'name'], 'visits', report);
  visits.forEach((visit, at) => checkBlockNames(visit, ['visits', at, 'blocks'], known, report));
  for (const key of ['after_days', 'within_days'] as const) {
    if (first[key])
      report(
        ['visits', 0, key],
        `The first visit follows no other, so "${key}" has nothing to count from. Move it to a later visit.`,
      );
  }
  if ([assign_by, recruiter?.id_param, ...(recruiter?.keep_params ?? [])].includes(RETURN_PARAM))
    report(
      [assign_by === RETURN_PARAM ? 'assign_by' : 'recruiter'],
      `A study with visits uses the link parameter "${RETURN_PARAM}" itself. Choose another name.`,
    );
}

interface BlocksOfCondition {
  name: string | undefined;
  /** A block as the condition meets it, after `turn` earlier visits had it. Null if it skips it. */
  blockAt: (name: string, turn: number) => Block | null;
  /** The condition's own order of blocks, which goes before a visit's. */
  order: string[] | null;
}

export function blocksByVisit(
  { visits = [], blocks: written }: StudyFile,
  { name: condition, blockAt, order }: BlocksOfCondition,
  report: Report,
): Block[][] {
  return visits.map((visit, index) => {
    const turnOf = (name: string): number =>
      visits.slice(0, index).filter((earlier) => earlier.blocks.includes(name)).length;
    const names = order?.filter((name) => visit.blocks.includes(name)) ?? visit.blocks;
    const blocks = names.flatMap((name) => blockAt(name, turnOf(name)) ?? []);
    const isWellNamed =
      visit.blocks.length > 0 &&
      visit.blocks.every((name) => written.some((block) => block.name === name));
    if (isWellNamed && blocks.every(({ kind }) => kind === 'instructions')) {
      const who = condition === undefined ? 'Participants' : `People in "${condition}"`;
      report(
        ['visits', index, 'blocks'],
        `${who} would have nothing to do but read in the visit "${visit.name}". Give it a block with problems.`,
      );
    }
    return blocks;
  });
}
