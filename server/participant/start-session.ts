import { randomInt } from 'node:crypto';
import { LIMITS } from '../../core/limits.ts';
import type { StartRequest } from '../../core/api/participant.ts';
import { pick } from '../../core/random.ts';
import {
  isUnacceptedTask,
  PREVIEW_CONDITION_PARAM,
  PREVIEW_PARAM,
  recruiterIdIn,
  REENTRY_PARAM,
} from '../../core/recruiters/link.ts';
import type { LinkParams } from '../../core/recruiters/recruiter.ts';
import { keptParamNames } from '../../core/recruiters/recruiters.ts';
import { Refusal } from '../../core/refusal.ts';
import type { Session } from '../../core/session.ts';
import { cellsOf, planSession, type Cell } from '../../core/study/plan.ts';
import type { Study } from '../../core/study/study.ts';
import type { Database } from '../../db/database.ts';
import { redeemReentry, sessionsFormerlyOpenedBy } from '../../db/reentry.ts';
import { hashSecret } from '../../db/secrets.ts';
import { findSessionByKey, findSessionByRecruiterId, insertSession } from '../../db/sessions.ts';
import type { StudyRow } from '../../db/studies.ts';
import { matchesHash } from '../http/bearer.ts';
import type { Lab } from '../../lab/lab.ts';
import { leastFilledCell, newcomerRefusal } from './admission.ts';

const TURNED_AWAY = {
  study_paused: 'This study is paused.',
  study_closed: 'This study is closed.',
  study_full: 'This study has all the participants that it needs.',
  id_taken: 'This ID has started the study in another browser. The researcher can grant re-entry.',
};

interface Place {
  kind: 'real' | 'preview';
  cell: Cell;
  recruiter_id: string | null;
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
  if (findSessionByRecruiterId(db, study, id)) throw new Refusal('id_taken', TURNED_AWAY.id_taken);
  return id;
}

function realPlace(db: Database, row: StudyRow, study: Study, params: LinkParams): Place {
  const refusal = newcomerRefusal(db, study, row.status, params);
  if (refusal) throw new Refusal(refusal, TURNED_AWAY[refusal]);
  return {
    kind: 'real',
    recruiter_id: unusedRecruiterId(db, study, params),
    cell: leastFilledCell(db, study),
  };
}

function previewPlace(row: StudyRow, study: Study, params: LinkParams): Place {
  if (!matchesHash(params[PREVIEW_PARAM] ?? '', hashSecret(row.preview_token))) {
    throw new Refusal(
      'invalid_link',
      'This preview link is not valid. Copy it again from the dashboard.',
    );
  }
  const wanted = params[PREVIEW_CONDITION_PARAM];
  const cells = cellsOf(study).filter(
    ({ condition }) => wanted === undefined || condition.name === wanted,
  );
  if (cells.length === 0)
    throw new Refusal(
      'invalid_link',
      'The study does not have the condition that this preview link names.',
    );
  return { kind: 'preview', recruiter_id: null, cell: pick(cells, Math.random) };
}

/** The study may have been edited while the participant was reading; the wording must not have. */
function checkConsent(lab: Lab, row: StudyRow, consented: number | undefined): void {
  const { consent } = lab.design(row);
  const isVersion = consented !== undefined && consented <= (row.version ?? 0);
  if (consent === null || (isVersion && lab.design(row, consented).consent === consent)) return;
  throw new Refusal(
    'consent_required',
    `This study needs consent. Once the participant has agreed to its current text, send consented_version: ${row.version}.`,
  );
}

function keptParams({ recruiter }: Study, params: LinkParams): LinkParams {
  const kept = keptParamNames(recruiter);
  return Object.fromEntries(Object.entries(params).filter(([name]) => kept.includes(name)));
}

/** Call inside a write. The same key gives the same session, whatever else has changed. */
export function startSession(
  lab: Lab,
  row: StudyRow,
  { key, params, consented_version, session }: StartRequest,
): Session {
  const { db } = lab;
  const key_hash = hashSecret(key);
  const reentry = params[REENTRY_PARAM];
  if (
    reentry !== undefined &&
    !findSessionByKey(db, row.id, key_hash) &&
    !redeemReentry(db, row.id, reentry, key_hash)
  ) {
    throw new Refusal('invalid_link', 'This re-entry link is not valid, or has been used.');
  }
  const existing = findSessionByKey(db, row.id, key_hash);
  if (existing) return existing;
  if (sessionsFormerlyOpenedBy(db, key_hash).length > 0) {
    throw new Refusal('unauthorized', 'The session of this key has moved to another browser.');
  }
  if (session !== undefined) throw new Refusal('session_gone', 'This session has been deleted.');

  const study = lab.design(row);
  const { kind, cell, recruiter_id } =
    PREVIEW_PARAM in params ? previewPlace(row, study, params) : realPlace(db, row, study, params);
  checkConsent(lab, row, consented_version);
  const seed = randomInt(2 ** 31);
  return insertSession(db, {
    study: row.id,
    version: row.version,
    kind,
    status: 'playing',
    key_hash,
    recruiter_id,
    condition: cell.condition.name,
    order_row: cell.orderRow,
    seed,
    consented_at: study.consent === null ? null : Date.now(),
    params: kind === 'real' ? keptParams(study, params) : {},
    trials: planSession(study, cell, seed),
  });
}
