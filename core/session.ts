import { answersOf, type Answer } from './answers.ts';
import type { SessionEvent } from './events.ts';
import type { SessionStatus } from './api/participant.ts';
import { labelledLogs } from './procedure/labels.ts';
import type { LinkParams } from './recruiters/link.ts';
import { replaySession } from './trial/replay.ts';
import type { AnalysisPlan } from './study/analysis-plan.ts';
import type { FrozenPlan, Study } from './study/study.ts';
import type { SessionKind, SessionLog, TaskRow, TrialLog } from './trial-log.ts';

/** One participant's run through one study. Moments are in ms since 1970, by the server's clock. */
export interface Session {
  /** The database's own number. Everything outside it uses `code`. */
  id: number;
  code: string;
  study: string;
  /** Null for sessions that came from a log. */
  version: number | null;
  kind: SessionKind;
  participant: string;
  /** What an imported log called the session. */
  label: string | null;
  recruiter_id: string | null;
  condition: string | null;
  visit: string | null;
  /** From the end of the person's visit before to the start of this one. */
  days_since_last_visit: number | null;
  order_row: number | null;
  seed: number | null;
  status: SessionStatus;
  /** Every event up to this `seq` is stored. */
  acked: number;
  /** The size of its events, as JSON. */
  bytes: number;
  /** The highest trial with an event; 0 before the first. */
  last_trial: number;
  consented_at: number | null;
  started_at: number;
  last_seen_at: number;
  /** When it was finished, or withdrawn from before that. */
  ended_at: number | null;
  /** A finisher can withdraw too, and stays `finished`. */
  withdrawn_at: number | null;
  excluded_reason: string | null;
  /** When the researcher marked it as paid. */
  paid_at: number | null;
  /** Set when a withdrawal deleted the data, leaving only this record that it happened. */
  erased_at: number | null;
  /** Not stored: it is added when a whole study is read. */
  analysis_plan?: AnalysisPlan;
}

export interface StoredSession extends Session, FrozenPlan {
  params: LinkParams;
  from_first_release?: boolean;
  /** In order of `seq`. */
  events: SessionEvent[];
  /** What an outside log or a simulation gave, in place of `trials` and `events`. */
  logged: TrialLog[] | null;
  /** What a simulated player answered. */
  logged_answers?: Answer[];
  /** From its version of the study, if it has sent any form. A block's questions are in the plan. */
  content?: Pick<Study, 'questions_before' | 'questions_after'>;
  /** The rows of other jsPsych plugins in that log. */
  logged_tasks?: TaskRow[];
}

/** An event as the database holds it. */
export interface ReceivedEvent {
  received_at: number;
  /** JSON, as the browser sent it. */
  body: string;
  set_aside: 0 | 1;
}

export function identityOf(session: Session): Omit<SessionLog, 'trials'> {
  return {
    session: session.code,
    participant: session.participant,
    condition: session.condition,
    visit: session.visit,
    ...(session.days_since_last_visit !== null && {
      days_since_last_visit: session.days_since_last_visit,
    }),
    session_label: session.label,
    kind: session.kind,
    study_version: session.version,
    excluded: session.excluded_reason !== null,
  };
}

function replayedLogs(stored: StoredSession): TrialLog[] {
  // The first release scored any giving up as such, and its tables may have been published.
  const rules = stored.from_first_release
    ? stored.trials.map((trial) => ({ ...trial, allow_give_up: true }))
    : stored.trials;
  const replayed = replaySession(rules, stored.events);
  return labelledLogs(stored, replayed, replayed);
}

/** Someone who finished and then withdrew has withdrawn, as far as an analysis goes. */
function statusOf({ status, withdrawn_at }: Session): SessionLog['status'] {
  if (withdrawn_at !== null && status !== 'screened_out') return 'withdrawn';
  return status === 'playing' ? 'unfinished' : status;
}

export function storedAnswers(stored: StoredSession): Answer[] {
  return stored.logged_answers ?? answersOf(stored, stored.events);
}

export function sessionLogOf(stored: StoredSession): SessionLog {
  const answers = storedAnswers(stored);
  return {
    ...identityOf(stored),
    ...(answers.length > 0 && { answers }),
    ...(stored.kind === 'real' && {
      status: statusOf(stored),
      data_deleted: stored.erased_at !== null,
      automated: stored.events.some((event) => event.type === 'page_load' && event.automated),
    }),
    analysis_plan: stored.analysis_plan,
    trials: stored.logged ?? replayedLogs(stored),
  };
}
