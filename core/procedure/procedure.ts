// A session as a list of steps. The list follows from the frozen plan and the log alone, so the
// page needs no other record after a reload, and the server and the simulator reach the same list.
import type { SessionEvent } from '../events.ts';
import type { SessionContent } from '../api/participant.ts';
import { isTrialEvent, replaySession } from '../trial/replay.ts';
import type { BlockKind, FrozenPlan, PlannedBlock } from '../study/study.ts';
import {
  comprehensionSteps,
  questionsSteps,
  screensOut,
  sentForms,
  withUnnamedRefusals,
  type ComprehensionStep,
  type QuestionsStep,
  type SentForms,
} from './questions.ts';
import {
  feedbackSteps,
  screensDone,
  textSteps,
  withAppearancesExplained,
  type FeedbackStep,
  type TextStep,
} from './reading.ts';
import { taskSteps, type TaskStep } from './task.ts';
import { trialStepsByBlock, type TrialResult, type TrialStep } from './trials.ts';

/** Every kind says whether it is `done`, and whether it is `required` for finishing. */
export type Step = (
  | TextStep
  | ComprehensionStep
  | QuestionsStep
  | TrialStep
  | FeedbackStep
  | TaskStep
) & {
  /** The block that it is part of, if any. */
  block?: PlannedBlock;
  /** It is still due after a later trial has begun. */
  unskippable?: boolean;
};

export interface Plan extends FrozenPlan {
  /** A caller that shows no screens needs only the questions, and can pass the study itself. */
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

/** What a kind of block makes its steps from. */
interface BlockContext {
  events: readonly SessionEvent[];
  /** The ids of the screens that have been read. */
  read: ReadonlySet<string>;
  sent: SentForms;
  /** The block's trials so far, and its next one. */
  trials: TrialStep[];
}

/** The steps that follow a block's instructions. A kind without an entry is a type error. */
const BLOCK_STEPS: Record<BlockKind, (block: PlannedBlock, context: BlockContext) => Step[]> = {
  instructions: () => [],
  problems: ({ questions_after_trial }, { trials, read, sent }) =>
    trials.flatMap((trial) => [
      trial,
      ...questionsSteps(
        { form: 'trial', after_trial: trial.planned.trial },
        questions_after_trial,
        sent,
      ),
      ...feedbackSteps(trial, read),
    ]),
  questions: ({ name, questions }, { sent }) =>
    questionsSteps({ form: 'block', block: name }, questions, sent),
  task: (block, { events }) => taskSteps(block, events),
};

/** The end of the test skips the later blocks of problems, and any instructions that lead to one. */
function blocksReached(
  blocks: PlannedBlock[],
  trials: ReadonlyMap<string, unknown>,
): PlannedBlock[] {
  return blocks.filter((_, at) => {
    const ledTo = blocks.slice(at).find(({ kind }) => kind !== 'instructions');
    return ledTo?.kind !== 'problems' || trials.has(ledTo.name);
  });
}

/** The session's steps in order, done or not, as far as they can be known yet. */
export function stepsOf(plan: Plan, { events, results }: SessionHistory): Step[] {
  const { content = {} } = plan;
  const read = screensDone(events);
  const sent = sentForms(events);
  const trials = trialStepsByBlock(plan, results);

  function blockSteps(block: PlannedBlock): Step[] {
    const { name, kind } = block;
    const screens = content.blocks?.find((each) => each.name === name)?.instructions_html ?? [];
    return [
      ...textSteps(`block:${name}`, screens, read),
      ...BLOCK_STEPS[kind](block, { events, read, sent, trials: trials.get(name) ?? [] }),
    ].map((step) => ({ ...step, block }));
  }

  const steps = [
    ...textSteps('instructions', content.instructions_html ?? [null], read),
    ...comprehensionSteps(content.comprehension ?? [], sent),
    ...questionsSteps({ form: 'before' }, content.questions_before ?? [], sent),
    ...withAppearancesExplained(blocksReached(plan.blocks, trials).flatMap(blockSteps), plan, read),
    ...questionsSteps({ form: 'after' }, content.questions_after ?? [], sent),
    ...textSteps('debrief', content.debrief_html ? [content.debrief_html] : [], read),
  ];
  const last = steps.findIndex(screensOut);
  return withUnnamedRefusals(last < 0 ? steps : steps.slice(0, last + 1), sent);
}

/**
 * What is left to do, the next step first. Once a trial has begun, the screens and opening forms
 * before it are behind the participant, even if the event that says so was refused or lost.
 */
export function stepsLeft(plan: Plan, history: SessionHistory): Step[] {
  const steps = stepsOf(plan, history);
  const latestTrial = steps.findLastIndex((step) => step.kind === 'trial' && step.result !== null);
  return steps.filter(
    (step, at) => !step.done && (step.kind === 'trial' || step.unskippable || at > latestTrial),
  );
}

/** The next step that gives data. */
export function nextRequiredStep(plan: Plan, history: SessionHistory): Step | null {
  return stepsLeft(plan, history).find((step) => step.required) ?? null;
}

/** Someone who closes the page on the last feedback or on the debrief has finished. */
export function isFinished(plan: Plan, events: readonly SessionEvent[]): boolean {
  return nextRequiredStep(plan, historyOf(plan, events)) === null;
}

/** Such a session has no steps left, and has not earned the completion code. */
export function isScreenedOut(plan: Plan, events: readonly SessionEvent[]): boolean {
  return stepsOf(plan, historyOf(plan, events)).some(screensOut);
}

/** Play within a trial or a task, or reading a screen, completes no required step and needs no replay. */
export function mayFinishSession(event: SessionEvent): boolean {
  return isTrialEvent(event)
    ? event.type === 'trial_end'
    : !['screen_done', 'task_row'].includes(event.type);
}
