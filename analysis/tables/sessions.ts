// The sessions table: one row a session, with its answers.
import { attentionFailures } from '../../core/answers.ts';
import type { EventOf, SessionEvent } from '../../core/events.ts';
import { sessionLogOf, type StoredSession } from '../../core/session.ts';
import type { Study } from '../../core/study/study.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { flagsAmong } from '../scoring/flags.ts';
import { scoreSession, type ScoredSession, type SessionIdentity } from '../scoring/score.ts';
import { denoised, total } from '../statistics/descriptive.ts';
import { sessionAnswerCells, sessionAnswerColumns } from './answers.ts';
import {
  DAYS_COLUMN,
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  flag,
  integer,
  number,
  optional,
  rowMaker,
  text,
  type ComputedColumns,
  type Row,
  type RowOf,
  type SessionSource,
  type TableDefinition,
} from './columns.ts';
import { factorCells, sharedFactors } from './factors.ts';

/** What a session's columns are computed from. */
interface SessionRowSource {
  who: SessionIdentity;
  stored: StoredSession;
  log: SessionLog;
  study: Study | null;
  loads: EventOf<'page_load'>[];
}

const moment = (ms: number): string => new Date(ms).toISOString();

const SESSION_COLUMNS = {
  ...WHO_COLUMNS,
  study: { ...text("The study's id."), value: ({ stored }) => stored.study },
  status: {
    ...text(
      'playing, finished, withdrawn or screened_out. Someone who dropped out stays at playing, and a finisher who withdrew at finished.',
    ),
    value: ({ stored }) => stored.status,
  },
  ...PROVENANCE_COLUMNS,
  exclusion_reason: {
    ...optional(text("The researcher's reason for excluding the session.")),
    value: ({ stored }) => stored.excluded_reason,
  },
  data_deleted: {
    ...flag("A withdrawal deleted the session's data."),
    value: ({ stored }) => stored.erased_at !== null,
  },
  started_at: {
    ...text('When the session began, in UTC (ISO 8601).'),
    value: ({ stored }) => moment(stored.started_at),
  },
  last_seen_at: {
    ...text('When its latest event arrived.'),
    value: ({ stored }) => moment(stored.last_seen_at),
  },
  ended_at: {
    ...optional(text('When it was finished, or withdrawn from before that.')),
    value: ({ stored }) => (stored.ended_at === null ? null : moment(stored.ended_at)),
  },
  withdrawn_at: {
    ...optional(text('When the participant withdrew, before or after finishing.')),
    value: ({ stored }) => (stored.withdrawn_at === null ? null : moment(stored.withdrawn_at)),
  },
  consented_at: {
    ...optional(text('When the participant agreed to the consent text.')),
    value: ({ stored }) => (stored.consented_at === null ? null : moment(stored.consented_at)),
  },
  consent_text: {
    ...optional(text('The wording agreed to.')),
    value: ({ study }) => study?.consent ?? null,
  },
  seed: {
    ...optional(integer("The seed of the session's shuffles.")),
    value: ({ stored }) => stored.seed,
  },
  block_order: {
    ...optional(text('The blocks in the order planned, with " > " between them.')),
    // A simulated or imported session has no plan, only the trials that were played.
    value: ({ stored: { blocks, logged } }) => {
      const names = logged?.flatMap(({ block }) => block ?? []) ?? blocks.map(({ name }) => name);
      return [...new Set(names)].join(' > ') || null;
    },
  },
  trials_started: {
    ...integer('Trials that began, practice included.'),
    value: ({ log }) => log.trials.length,
  },
  events: { ...integer('Events in the log.'), value: ({ stored }) => stored.events.length },
  device: {
    ...optional(text('phone, tablet or computer, at the first page load.')),
    value: ({ loads }) => loads[0]?.device ?? null,
  },
  width_px: {
    ...optional(number("The window's width then.", 'px')),
    value: ({ loads }) => loads[0]?.width_px ?? null,
  },
  height_px: {
    ...optional(number("The window's height then.", 'px')),
    value: ({ loads }) => loads[0]?.height_px ?? null,
  },
  page_loads: { ...integer('Times the page was loaded.'), value: ({ loads }) => loads.length },
  hidden_ms: {
    ...number('Time with the tab hidden during trials.', 'ms'),
    value: ({ log }) => denoised(total(log.trials, ({ observed }) => observed?.hidden_ms ?? 0)),
  },
  interruptions: {
    ...integer('Times the page was reloaded or reopened during a trial.'),
    value: ({ log }) => total(log.trials, ({ observed }) => observed?.interruptions ?? 0),
  },
  comprehension_tries: {
    ...optional(integer('Times the comprehension check was sent in.')),
    value: ({ stored }) =>
      eventsOfType(stored.events, 'answers').filter(({ form }) => form === 'comprehension')
        .length || null,
  },
  flags: {
    ...optional(
      text(
        "Its trials' quality flags, with spaces between them; translated, if any screen was; automated, if the browser said that a program controls it; timed_out_too_soon, if the time limits that ran out add up to more than the session lasted on the server's clock; failed_attention; and answer_out_of_range.",
      ),
    ),
    value: ({ stored, log }) => sessionFlags(stored, scoreSession(log)).join(' ') || null,
  },
  ...DAYS_COLUMN,
} satisfies ComputedColumns<SessionRowSource>;

const fillSession = rowMaker<SessionRowSource, typeof SESSION_COLUMNS>(SESSION_COLUMNS);

export const RECRUITER_COLUMNS = {
  recruiter_id: {
    ...optional(text("The participant's ID at the recruiter, or as typed in the lab.")),
    value: ({ stored }) => stored.recruiter_id,
  },
  link_params: {
    ...optional(text('The other link parameters that were kept, as JSON.')),
    value: ({ stored }) =>
      Object.keys(stored.params).length > 0 ? JSON.stringify(stored.params) : null,
  },
} satisfies ComputedColumns<SessionRowSource>;

const fillRecruiter = rowMaker<SessionRowSource, typeof RECRUITER_COLUMNS>(RECRUITER_COLUMNS);

function eventsOfType<Type extends SessionEvent['type']>(
  events: SessionEvent[],
  type: Type,
): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

/** Allows for the two clocks' drift, and for a small correction of the server's. */
const CLOCK_SLACK_MS = 5000;

/** A trial's times are the browser's word, but a session's are the server's own. */
function timedOutTooSoon(stored: StoredSession, { trials }: ScoredSession): boolean {
  // The first release's tables may have been published without this flag.
  if (stored.logged || stored.from_first_release) return false;
  const claimed = total(trials, ({ row }) => (row.outcome === 'timeout' ? (row.total_ms ?? 0) : 0));
  return claimed > (stored.ended_at ?? stored.last_seen_at) - stored.started_at + CLOCK_SLACK_MS;
}

/** Pass `scored` if it is at hand, to save replaying the session again. */
export function sessionFlags(
  stored: StoredSession,
  scored: ScoredSession = scoreSession(sessionLogOf(stored)),
): string[] {
  const automated = eventsOfType(stored.events, 'page_load').some((load) => load.automated);
  const flags = new Set(flagsAmong(scored.trials));
  if (eventsOfType(stored.events, 'translation').some(({ on }) => on)) flags.add('translated');
  if (automated) flags.add('automated');
  if (timedOutTooSoon(stored, scored)) flags.add('timed_out_too_soon');
  if (attentionFailures(scored.answers ?? []) > 0) flags.add('failed_attention');
  if (scored.answers?.some(({ out_of_range }) => out_of_range)) flags.add('answer_out_of_range');
  return [...flags];
}

/** `study` is the version that the session ran. */
export function sessionRow(
  stored: StoredSession,
  study: Study | null,
): Row & RowOf<typeof SESSION_COLUMNS & typeof RECRUITER_COLUMNS> {
  const log = sessionLogOf(stored);
  const condition = study?.conditions.find(({ name }) => name === stored.condition);
  const source = { who: log, stored, log, study, loads: eventsOfType(stored.events, 'page_load') };
  return {
    ...fillSession(source),
    ...fillRecruiter(source),
    ...factorCells(condition?.factors ?? sharedFactors(log.trials)),
    ...sessionAnswerCells(log.answers),
  };
}

export const sessionsTable: TableDefinition<SessionSource> = {
  label: 'Sessions',
  note: 'Status, consent, device, answers and quality flags.',
  columns: SESSION_COLUMNS,
  recruiterColumns: RECRUITER_COLUMNS,
  studyColumns: sessionAnswerColumns,
  factorsOf: 'session',
  rowsOf(source) {
    const stored = source.stored();
    return stored ? [sessionRow(stored, source.study)] : [];
  },
};
