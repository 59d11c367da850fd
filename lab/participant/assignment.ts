// A newcomer's condition and order. It runs inside the transaction that makes the
// session, so people who arrive together are counted one after another.
import { Refusal } from '../../core/api/errors.ts';
import { pick } from '../../core/random.ts';
import {
  groupIn,
  PREVIEW_CONDITION_PARAM,
  PREVIEW_PARAM,
  type LinkParams,
} from '../../core/recruiters/link.ts';
import { assignmentsOf, groupsOf, type Assignment } from '../../core/study/plan.ts';
import type { Study } from '../../core/study/study.ts';
import type { Database } from '../../db/database.ts';
import { hashSecret, matchesHash } from '../../db/secrets.ts';
import { groupSizes, type GroupSize } from '../../db/sessions.ts';

function sizesOf(db: Database, study: Study): GroupSize[] {
  return groupSizes(db, study.id, Date.now() - study.idle_after_s * 1000);
}

const total = (groups: GroupSize[]): number => groups.reduce((sum, { people }) => sum + people, 0);

export function isFull(db: Database, study: Study): boolean {
  const cap = study.max_participants;
  return cap !== null && total(sizesOf(db, study)) >= cap;
}

function leastBy(choices: Assignment[], size: (choice: Assignment) => number): Assignment[] {
  const least = Math.min(...choices.map(size));
  return choices.filter((choice) => size(choice) === least);
}

/** All the study's assignments, or with `assign_by` those of the condition that the link names. */
function openAssignments(study: Study, params: LinkParams): Assignment[] {
  const groups = groupsOf(study);
  if (!groups) return assignmentsOf(study);
  const name = groupIn(params, groups);
  if (name !== null) return assignmentsOf(study).filter(({ condition }) => condition.name === name);
  throw new Refusal(
    'invalid_link',
    `params.${groups.param} must hold the name of one of the study's conditions.`,
  );
}

/** The smallest condition for its weight, and within it the least used order. Chance settles ties. */
export function balancedAssignment(db: Database, study: Study, params: LinkParams): Assignment {
  const choices = openAssignments(study, params);
  const groups = choices.length > 1 ? sizesOf(db, study) : [];
  const inCondition = ({ condition }: Assignment): GroupSize[] =>
    groups.filter((group) => group.condition === condition.name);
  const conditionSize = (choice: Assignment): number =>
    total(inCondition(choice)) / choice.condition.weight;
  const orderSize = (choice: Assignment): number =>
    total(inCondition(choice).filter(({ order_row }) => order_row === choice.orderRow));

  const { condition } = pick(leastBy(choices, conditionSize), Math.random);
  const orders = choices.filter((choice) => choice.condition === condition);
  return pick(leastBy(orders, orderSize), Math.random);
}

export function previewAssignment(study: Study, token: string, params: LinkParams): Assignment {
  if (!matchesHash(params[PREVIEW_PARAM] ?? '', hashSecret(token)))
    throw new Refusal(
      'invalid_link',
      'This preview link is not valid. Copy it again from the dashboard.',
    );
  const groups = groupsOf(study);
  const wanted = (groups && groupIn(params, groups)) ?? params[PREVIEW_CONDITION_PARAM];
  const choices = assignmentsOf(study).filter(
    ({ condition }) => wanted === undefined || condition.name === wanted,
  );
  if (choices.length === 0)
    throw new Refusal(
      'invalid_link',
      'The study does not have the condition that this preview link names.',
    );
  return pick(choices, Math.random);
}
