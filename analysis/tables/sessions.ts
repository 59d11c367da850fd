import type { EventOf, SessionEvent } from '../../core/events.ts';
import { sessionLogOf, type StoredSession } from '../../core/session.ts';
import type { Question, Study } from '../../core/study/study.ts';
import { flagsAmong } from '../scoring/flags.ts';
import { scoreSession, type ScoredSession } from '../scoring/score.ts';
import { elapsed } from '../statistics/descriptive.ts';
import {
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  flag,
  integer,
  number,
  optional,
  text,
  type Columns,
  type Row,
  type RowOf,
  type SessionSource,
  type TableDefinition,
} from './columns.ts';

export const SESSION_COLUMNS = {
  ...WHO_COLUMNS,
  study: text("The study's id."),
  status: text('playing, finished or withdrawn. Someone who dropped out stays at playing.'),
  ...PROVENANCE_COLUMNS,
  exclusion_reason: optional(text("The researcher's reason for excluding the session.")),
  data_deleted: flag("A withdrawal deleted the session's data."),
  started_at: text('When the session began, in UTC (ISO 8601).'),
  last_seen_at: text('When its latest event arrived.'),
  ended_at: optional(text('When it was finished or withdrawn from.')),
  consented_at: optional(text('When the participant agreed to the consent text.')),
  consent_text: optional(text('The wording agreed to.')),
  seed: optional(integer("The seed of the session's shuffles.")),
  block_order: optional(text('The blocks in the order planned, with " > " between them.')),
  trials_started: integer('Trials that began, practice included.'),
  events: integer('Events in the log.'),
  device: optional(text('phone, tablet or computer, at the first page load.')),
  width_px: optional(number("The window's width then.", 'px')),
  height_px: optional(number("The window's height then.", 'px')),
  page_loads: integer('Times the page was loaded.'),
  hidden_ms: number('Time with the tab hidden during trials.', 'ms'),
  interruptions: integer('Times the page was reloaded or reopened during a trial.'),
  comprehension_tries: optional(integer('Times the comprehension check was sent in.')),
  flags: optional(
    text(
      "Its trials' quality flags, with spaces between them; and automated, if the browser said that a program controls it.",
    ),
  ),
};

export const RECRUITER_COLUMNS = {
  recruiter_id: optional(text("The participant's ID at the recruiter, or as typed in the lab.")),
  link_params: optional(text('The other link parameters that were kept, as JSON.')),
};

const answerColumn = ({ id }: Question): string => `answer_${id}`;
const questionsOf = (study: Study): Question[] => [
  ...study.questions_before,
  ...study.questions_after,
];
const moment = (ms: number): string => new Date(ms).toISOString();

/** A column for each question that any version of the study has asked. */
export function answerColumns(versions: readonly Study[]): Columns {
  const columns: Columns = {};
  for (const question of versions.flatMap(questionsOf)) {
    const isNumber = question.type === 'number' && columns[answerColumn(question)]?.type !== 'text';
    columns[answerColumn(question)] = optional(
      (isNumber ? number : text)(`The answer to: ${question.text}`),
    );
  }
  return columns;
}

function eventsOfType<Type extends SessionEvent['type']>(
  events: SessionEvent[],
  type: Type,
): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

function answersOf(events: SessionEvent[], study: Study | null): Row {
  const forms = eventsOfType(events, 'answers').filter(({ form }) => form !== 'comprehension');
  const given = new Map(forms.flatMap(({ answers }) => Object.entries(answers)));
  const questions = study ? questionsOf(study) : [];
  return Object.fromEntries(
    questions.map((question) => [answerColumn(question), given.get(question.id) ?? null]),
  );
}

/** Pass `scored` if it is at hand, to save replaying the session again. */
export function sessionFlags(
  stored: StoredSession,
  scored: ScoredSession = scoreSession(sessionLogOf(stored)),
): string[] {
  const automated = eventsOfType(stored.events, 'page_load').some((load) => load.automated);
  return [...flagsAmong(scored.trials), ...(automated ? ['automated'] : [])];
}

/** `study` is the version that the session ran. */
export function sessionRow(
  stored: StoredSession,
  study: Study | null,
): Row & RowOf<typeof SESSION_COLUMNS & typeof RECRUITER_COLUMNS> {
  const log = sessionLogOf(stored);
  const { trials } = log;
  const loads = eventsOfType(stored.events, 'page_load');
  const checks = eventsOfType(stored.events, 'answers').filter(
    ({ form }) => form === 'comprehension',
  );
  const total = (key: 'hidden_ms' | 'interruptions'): number =>
    trials.reduce((sum, { observed }) => sum + (observed?.[key] ?? 0), 0);
  return {
    session: stored.code,
    participant: stored.participant,
    condition: stored.condition,
    study: stored.study,
    status: stored.status,
    session_label: stored.label,
    kind: stored.kind,
    study_version: stored.version,
    excluded: stored.excluded_reason !== null,
    exclusion_reason: stored.excluded_reason,
    data_deleted: stored.erased_at !== null,
    started_at: moment(stored.started_at),
    last_seen_at: moment(stored.last_seen_at),
    ended_at: stored.ended_at === null ? null : moment(stored.ended_at),
    consented_at: stored.consented_at === null ? null : moment(stored.consented_at),
    consent_text: study?.consent ?? null,
    seed: stored.seed,
    block_order: [...new Set(stored.trials.map(({ block }) => block))].join(' > ') || null,
    trials_started: trials.length,
    events: stored.events.length,
    device: loads[0]?.device ?? null,
    width_px: loads[0]?.width_px ?? null,
    height_px: loads[0]?.height_px ?? null,
    page_loads: loads.length,
    hidden_ms: elapsed(0, total('hidden_ms')) ?? 0,
    interruptions: total('interruptions'),
    comprehension_tries: checks.length || null,
    flags: sessionFlags(stored, scoreSession(log)).join(' ') || null,
    recruiter_id: stored.recruiter_id,
    link_params: Object.keys(stored.params).length > 0 ? JSON.stringify(stored.params) : null,
    ...answersOf(stored.events, study),
  };
}

export const sessionsTable: TableDefinition<SessionSource> = {
  label: 'Sessions',
  note: 'Status, consent, device, answers and quality flags.',
  columns: SESSION_COLUMNS,
  recruiterColumns: RECRUITER_COLUMNS,
  studyColumns: answerColumns,
  rowsOf(source) {
    const stored = source.stored();
    return stored ? [sessionRow(stored, source.study)] : [];
  },
};
