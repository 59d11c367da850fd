// A session as a list of steps. The list follows from the frozen plan and the log alone, so the
// page needs no other record after a reload, and the server and the simulator reach the same list.
import type { SessionEvent } from '../events.ts';
import type { SessionContent } from '../api/participant.ts';
import { isTrialEvent, replaySession } from '../trial/replay.ts';
import type { PlannedTrial } from '../study/study.ts';
import {
  comprehensionSteps,
  questionsSteps,
  type ComprehensionStep,
  type QuestionsStep,
} from './questions.ts';
import {
  feedbackSteps,
  screensDone,
  textSteps,
  type FeedbackStep,
  type TextStep,
} from './reading.ts';
import { trialSteps, type TrialResult, type TrialStep } from './trials.ts';

/** Every kind says whether it is `done`, and whether it is `required` for finishing. */
export type Step = TextStep | ComprehensionStep | QuestionsStep | TrialStep | FeedbackStep;

export interface Plan {
  trials: readonly PlannedTrial[];
  /** No text is required, so whoever shows none can pass the study itself for its questions. */
  content?: Partial<Omit<SessionContent, 'texts'>>;
}

/** What has happened so far. */
export interface SessionHistory {
  events: readonly SessionEvent[];
  /** Of every trial that has begun, in order. */
  results: readonly TrialResult[];
}

export function historyOf(plan: Plan, events: readonly SessionEvent[]): SessionHistory {
  return { events, results: replaySession(plan.trials, events) };
}

function blocksOf({ trials }: Plan): Map<string, PlannedTrial[]> {
  const blocks = new Map<string, PlannedTrial[]>();
  for (const planned of trials) {
    const block = blocks.get(planned.block) ?? [];
    block.push(planned);
    blocks.set(planned.block, block);
  }
  return blocks;
}

/** The session's steps in order, done or not, as far as they can be known yet. */
export function stepsOf(plan: Plan, { events, results }: SessionHistory): Step[] {
  const { content = {} } = plan;
  const read = screensDone(events);
  const resultOf = new Map(results.map((result) => [result.trial, result]));

  const trialAndAfter = (trial: TrialStep): Step[] => [trial, ...feedbackSteps(trial, read)];

  function blockSteps(name: string, trials: PlannedTrial[]): Step[] {
    const block = content.blocks?.find((each) => each.name === name);
    return [
      ...textSteps(`block:${name}`, block?.instructions_html ?? [], read),
      ...trialSteps(trials, resultOf).flatMap(trialAndAfter),
    ];
  }

  return [
    ...textSteps('instructions', content.instructions_html ?? [null], read),
    ...comprehensionSteps(content.comprehension ?? [], events),
    ...questionsSteps('before', content.questions_before ?? [], events),
    ...[...blocksOf(plan)].flatMap(([name, trials]) => blockSteps(name, trials)),
    ...questionsSteps('after', content.questions_after ?? [], events),
    ...textSteps('debrief', content.debrief_html ? [content.debrief_html] : [], read),
  ];
}

/**
 * What is left to do, the next step first. Once a trial has begun, the screens and forms before it
 * are behind the participant, even if the event that says so was refused or lost.
 */
export function stepsLeft(plan: Plan, history: SessionHistory): Step[] {
  const steps = stepsOf(plan, history);
  const latestTrial = steps.findLastIndex((step) => step.kind === 'trial' && step.result !== null);
  return steps.filter((step, at) => !step.done && (step.kind === 'trial' || at > latestTrial));
}

/** The next step that gives data. The simulator plays these. */
export function nextRequiredStep(plan: Plan, history: SessionHistory): Step | null {
  return stepsLeft(plan, history).find((step) => step.required) ?? null;
}

/** Someone who closes the page on the last feedback or on the debrief has finished. */
export function isFinished(plan: Plan, events: readonly SessionEvent[]): boolean {
  return nextRequiredStep(plan, historyOf(plan, events)) === null;
}

// `isFinished` replays the whole log. These two let the server skip it when the answer is surely no.

/** Neither play within a trial nor reading a screen completes a required step. */
export function mayFinishSession(event: SessionEvent): boolean {
  return isTrialEvent(event) ? event.type === 'trial_end' : event.type !== 'screen_done';
}

/**
 * A trial that every finished session has reached, given the plan's last one: the first attempt at
 * the last problem, unless a rule can end its block before that.
 */
export function trialAlwaysReached(last: PlannedTrial): number {
  return last.stop_after_failures === null ? last.trial - last.attempt + 1 : 1;
}
