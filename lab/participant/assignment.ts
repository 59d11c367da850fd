// Who may start, and in which condition and order. It runs inside the transaction that makes the
// session, so people who arrive together are counted one after another.
import { Refusal } from '../../core/api/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { pick } from '../../core/random.ts';
import {
  groupIn,
  isUnacceptedTask,
  PREVIEW_CONDITION_PARAM,
  PREVIEW_PARAM,
  recruiterIdIn,
  type LinkParams,
} from '../../core/recruiters/link.ts';
import { assignmentsOf, groupsOf, type Assignment } from '../../core/study/plan.ts';
import type { Study, StudyStatus } from '../../core/study/study.ts';
import type { Database } from '../../db/database.ts';
import { hashSecret, matchesHash } from '../../db/secrets.ts';
import { findSessionByRecruiterId, groupSizes, type GroupSize } from '../../db/sessions.ts';
import type { StudyRow } from '../../db/studies.ts';
import { isWithdrawnId } from '../../db/withdrawals.ts';

const TURNED_AWAY = {
  study_paused: 'This study is paused.',
  study_closed: 'This study is closed.',
  study_full: 'This study has all the participants that it needs.',
  id_taken: 'This ID has started the study in another browser. The researcher can grant re-entry.',
};

/** Someone who is let in: who they are, and what they get. */
export interface Newcomer {
  kind: 'real' | 'preview';
  recruiter_id: string | null;
  assignment: Assignment;
}

function sizesOf(db: Database, study: Study): GroupSize[] {
  return groupSizes(db, study.id, Date.now() - study.idle_after_s * 1000);
}

const total = (groups: GroupSize[]): number =>
  groups.reduce((sum, { sessions }) => sum + sessions, 0);

function whyClosed(
  db: Database,
  study: Study,
  status: StudyStatus,
): keyof typeof TURNED_AWAY | null {
  if (status !== 'open') return status === 'paused' ? 'study_paused' : 'study_closed';
  const cap = study.max_participants;
  return cap !== null && total(sizesOf(db, study)) >= cap ? 'study_full' : null;
}

function isIdTaken(db: Database, study: string, id: string): boolean {
  return findSessionByRecruiterId(db, study, id) !== undefined || isWithdrawnId(db, study, id);
}

/**
 * Null if the study takes newcomers. Otherwise, an ID that has a session gets `id_taken`: the other
 * reasons would hand a participant the recruiter's code for those who did not take part.
 */
export function whyTurnedAway(
  db: Database,
  study: Study,
  status: StudyStatus,
  params: LinkParams,
): keyof typeof TURNED_AWAY | null {
  const reason = whyClosed(db, study, status);
  const id = reason && recruiterIdIn(params, study.recruiter.id_param);
  return id && isIdTaken(db, study.id, id) ? 'id_taken' : reason;
}

function unusedRecruiterId(
  db: Database,
  { id: study, recruiter }: Study,
  params: LinkParams,
): string | null {
  if (recruiter.id_param === null) return null;
  const id = recruiterIdIn(params, recruiter.id_param);
  if (id === null || (recruiter.type === 'mturk' && isUnacceptedTask(params))) {
    throw new Refusal(
      'id_required',
      `params.${recruiter.id_param} must hold the participant's ID.`,
    );
  }
  if (id.length > LIMITS.recruiterIdLength) {
    throw new Refusal(
      'id_required',
      `params.${recruiter.id_param} is longer than the limit of ${LIMITS.recruiterIdLength} characters.`,
    );
  }
  if (isIdTaken(db, study, id)) throw new Refusal('id_taken', TURNED_AWAY.id_taken);
  return id;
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
function balancedAssignment(db: Database, study: Study, choices: Assignment[]): Assignment {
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

function previewAssignment(study: Study, token: string, params: LinkParams): Assignment {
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

/** Throws the reason if the person with this link cannot start. */
export function assignNewcomer(
  db: Database,
  row: StudyRow,
  study: Study,
  params: LinkParams,
): Newcomer {
  if (PREVIEW_PARAM in params) {
    const assignment = previewAssignment(study, row.preview_token, params);
    return { kind: 'preview', recruiter_id: null, assignment };
  }
  const reason = whyTurnedAway(db, study, row.status, params);
  if (reason) throw new Refusal(reason, TURNED_AWAY[reason]);
  return {
    kind: 'real',
    recruiter_id: unusedRecruiterId(db, study, params),
    assignment: balancedAssignment(db, study, openAssignments(study, params)),
  };
}
