// Who may start, and in which condition. It runs inside the transaction that makes the session,
// so people who arrive together are counted one after another.
import type { StudyEntry } from '../../core/api/participant.ts';
import { pick } from '../../core/random.ts';
import { recruiterIdIn } from '../../core/recruiters/link.ts';
import type { LinkParams } from '../../core/recruiters/recruiter.ts';
import { cellsOf, type Cell } from '../../core/study/plan.ts';
import type { Study, StudyStatus } from '../../core/study/study.ts';
import type { Database } from '../../db/database.ts';
import { findSessionByRecruiterId, placesTaken, type Occupancy } from '../../db/sessions.ts';

function occupancyOf(db: Database, study: Study): Occupancy[] {
  return placesTaken(db, study.id, Date.now() - study.idle_after_s * 1000);
}

const total = (groups: Occupancy[]): number => groups.reduce((sum, { places }) => sum + places, 0);

type Refusal = StudyEntry['refusal'];

function studyRefusal(db: Database, study: Study, status: StudyStatus): Refusal {
  if (status !== 'open') return status === 'paused' ? 'study_paused' : 'study_closed';
  const cap = study.max_participants;
  return cap !== null && total(occupancyOf(db, study)) >= cap ? 'study_full' : null;
}

/** Someone who has a session is not turned away as a newcomer, with the code for declining. */
export function newcomerRefusal(
  db: Database,
  study: Study,
  status: StudyStatus,
  params: LinkParams,
): Refusal {
  const refusal = studyRefusal(db, study, status);
  const id = refusal && recruiterIdIn(params, study.recruiter.id_param);
  return id && findSessionByRecruiterId(db, study.id, id) ? 'id_taken' : refusal;
}

function leastBy(cells: Cell[], count: (cell: Cell) => number): Cell[] {
  const counts = cells.map(count);
  const least = Math.min(...counts);
  return cells.filter((_, index) => counts[index] === least);
}

/** The least filled condition, and within it the least used order. Chance settles ties. */
export function leastFilledCell(db: Database, study: Study): Cell {
  const cells = cellsOf(study);
  const taken = cells.length > 1 ? occupancyOf(db, study) : [];
  const inCondition = (cell: Cell): Occupancy[] =>
    taken.filter(({ condition }) => condition === cell.condition.name);
  const neediest = leastBy(cells, (cell) => total(inCondition(cell)));
  const { condition } = pick(neediest, Math.random);
  const orders = neediest.filter((cell) => cell.condition === condition);
  const inOrder = (cell: Cell): number =>
    total(inCondition(cell).filter(({ order_row }) => order_row === cell.orderRow));
  return pick(leastBy(orders, inOrder), Math.random);
}
