// What a participant does next. It follows from the log alone, so a reload needs no other record.
import type { SessionEvent, TrialEvent } from '../../core/events.ts';
import type { StartReply } from '../../core/api/participant.ts';
import { isTrialEvent, replaySession, type ReplayedTrial } from '../../core/trial/replay.ts';
import { standingOf } from '../../core/study/procedure.ts';
import type { PlannedTrial } from '../../core/study/study.ts';

/** A finished trial whose feedback has not been seen. `id` is for its `screen_done` event. */
export interface Result {
  id: string;
  planned: PlannedTrial;
  played: ReplayedTrial;
}

export interface TrialStep {
  kind: 'trial';
  planned: PlannedTrial;
  /** Its events so far, if it was interrupted. */
  earlier: TrialEvent[];
  result: Result | null;
  /** The pause after the trial before, by the wall clock. */
  pause: { endsAtMs: number; lengthMs: number };
}

export type Step =
  | TrialStep
  /** Without `html`, the built-in instructions. */
  | { kind: 'text'; id: string; html: string | null }
  | { kind: 'form'; form: 'comprehension' | 'before' | 'after' }
  | { kind: 'result'; result: Result };

type Plan = Pick<StartReply, 'trials' | 'content'>;
type Log = readonly SessionEvent[];

function isDone(log: Log, id: string): boolean {
  return log.some((event) => event.type === 'screen_done' && event.screen === id);
}

function unreadText(log: Log, name: string, screens: readonly (string | null)[]): Step | null {
  const steps = screens.map((html, index) => ({ id: `${name}:${index + 1}`, html }));
  const unread = steps.find(({ id }) => !isDone(log, id));
  return unread ? { kind: 'text', ...unread } : null;
}

function unansweredQuestions({ content }: Plan, log: Log, form: 'before' | 'after'): Step | null {
  const answered = log.some((event) => event.type === 'answers' && event.form === form);
  return answered || content[`questions_${form}`].length === 0 ? null : { kind: 'form', form };
}

function unpassedCheck({ content: { comprehension } }: Plan, log: Log): Step | null {
  const passed = log.some(
    (event) =>
      event.type === 'answers' &&
      event.form === 'comprehension' &&
      comprehension.every(({ id, answer }) => event.answers[id] === answer),
  );
  return passed || comprehension.length === 0 ? null : { kind: 'form', form: 'comprehension' };
}

function introduction(plan: Plan, log: Log): Step | null {
  return (
    unreadText(log, 'instructions', plan.content.instructions_html ?? [null]) ??
    unpassedCheck(plan, log) ??
    unansweredQuestions(plan, log, 'before')
  );
}

function conclusion(plan: Plan, log: Log): Step | null {
  const { debrief_html } = plan.content;
  return (
    unansweredQuestions(plan, log, 'after') ??
    unreadText(log, 'debrief', debrief_html === null ? [] : [debrief_html])
  );
}

function blockInstructions({ content }: Plan, log: Log, { block }: PlannedTrial): Step | null {
  const screens = content.blocks.find(({ name }) => name === block)?.instructions_html ?? [];
  return unreadText(log, `block:${block}`, screens);
}

function latestResult({ trials }: Plan, played: readonly ReplayedTrial[]): Result | null {
  const latest = played.at(-1);
  const planned = trials.find(({ trial }) => trial === latest?.trial);
  return latest && planned ? { id: `result:${latest.trial}`, planned, played: latest } : null;
}

function eventsOf(log: Log, trial: number): TrialEvent[] {
  return log.filter(isTrialEvent).filter((event) => event.trial === trial);
}

function pauseAfter(log: Log, latest: Result | null): TrialStep['pause'] {
  if (!latest) return { endsAtMs: 0, lengthMs: 0 };
  const start = eventsOf(log, latest.played.trial).find((event) => event.type === 'trial_start');
  const lengthMs = latest.planned.pause_s * 1000;
  const endedAtMs = (start?.onset_at_ms ?? 0) + (latest.played.end?.time_ms ?? 0);
  return { endsAtMs: endedAtMs + lengthMs, lengthMs };
}

/** Null when nothing is left to do. */
export function nextStep(plan: Plan, log: Log): Step | null {
  const played = replaySession(plan.trials, log);
  const { next } = standingOf(plan.trials, played);
  const latest = latestResult(plan, played);
  const hasFeedback = latest?.played.closed === true && latest.planned.feedback !== 'none';
  const result = hasFeedback && !isDone(log, latest.id) ? latest : null;
  const resultStep: Step | null = result && { kind: 'result', result };
  if (!next) return resultStep ?? conclusion(plan, log);

  const earlier = eventsOf(log, next.trial);
  const trial: Step = {
    kind: 'trial',
    planned: next,
    earlier,
    result,
    pause: pauseAfter(log, latest),
  };
  if (earlier.length > 0) return trial;
  const reading = (latest ? null : introduction(plan, log)) ?? blockInstructions(plan, log, next);
  // With nothing to read in between, the result shares a screen with the next trial's start.
  return reading ? (resultStep ?? reading) : trial;
}
