// A session as a jsPsych timeline: a loop that asks core's procedure for the next step and shows it.
// A step records the events that make it done, so a reload needs no record but the log.
import type { SessionPlan, StartReply } from '../../../core/api/participant.ts';
import type { SessionEvent } from '../../../core/events.ts';
import {
  historyOf,
  stepsLeft,
  type SessionHistory,
  type Step,
} from '../../../core/procedure/procedure.ts';
import { asksQuestions } from '../../../core/procedure/questions.ts';
import { variationsIn } from '../../../core/study/variations.ts';
import type { Texts } from '../../../core/texts/texts.ts';
import { addVariation, variationNameOf, type Variation } from '../../plugin/variation.ts';
import type { NewEvent } from '../queue.ts';
import { paragraph, textScreen } from '../screens.ts';
import {
  builtWhenReached,
  type ButtonData,
  type Timeline,
  type TimelineNode,
} from '../timeline.ts';
import { textTimeline } from './text.ts';
import { feedbackTimeline, trialTimeline } from './trial.ts';

export interface StepContext {
  plan: SessionPlan;
  history: SessionHistory;
  /** The step after this one, as far as it is known. */
  following: Step | undefined;
  record: (event: NewEvent) => void;
  /** What the server's clock said of an interrupted trial, when the page loaded. */
  running: StartReply['running'];
}

interface RunningSession extends Pick<StepContext, 'plan' | 'record' | 'running'> {
  events: () => readonly SessionEvent[];
}

type StepOfKind = { [Each in Step as Each['kind']]: Each };

/** Gives the jsPsych trials that show a step. */
type TimelineOf<Kind extends Step['kind']> = (
  step: StepOfKind[Kind],
  context: StepContext,
) => Timeline;

type Timelines = { [Kind in Step['kind']]?: TimelineOf<Kind> };

/** Each kind of step, fetched only for a plan that needs it. A kind without an entry is a type error. */
const TIMELINES: {
  [Kind in Step['kind']]: (
    plan: SessionPlan,
  ) => TimelineOf<Kind> | Promise<TimelineOf<Kind>> | false;
} = {
  text: () => textTimeline,
  trial: () => trialTimeline,
  feedback: () => feedbackTimeline,
  task: (plan) =>
    plan.blocks.some(({ task }) => task) &&
    import('./task.ts').then((file) => file.prepareTasks(plan)),
  comprehension: ({ content }) =>
    content.comprehension.length > 0 &&
    import('./questions.ts').then((file) => file.comprehensionTimeline),
  questions: (plan) =>
    asksQuestions(plan) && import('./questions.ts').then((file) => file.questionsTimeline),
};

const loaded: Timelines = {};

const VARIATION_FILES = import.meta.glob<Variation>('../../plugin/variations/*.ts', {
  import: 'default',
});

async function loadVariations({ trials }: SessionPlan): Promise<void> {
  const needed: string[] = variationsIn(trials);
  const loading = Object.entries(VARIATION_FILES).map(async ([path, load]) => {
    const name = variationNameOf(path);
    if (!needed.includes(name)) return;
    const variation = await load();
    variation.forgetParticipant?.();
    addVariation(name, variation);
  });
  await Promise.all(loading);
}

/** Fetches the code and the pictures that a plan needs, and no others, so that it can run offline. */
export async function loadSteps(plan: SessionPlan): Promise<void> {
  const loading = Object.entries(TIMELINES).map(async ([kind, load]) => {
    const timeline = await load(plan);
    if (timeline) Object.assign(loaded, { [kind]: timeline });
  });
  const pictures =
    plan.content.file_addresses && import('../files.ts').then((file) => file.loadPictures(plan));
  await Promise.all([...loading, loadVariations(plan), pictures]);
}

function timelineOf<Kind extends Step['kind']>(
  step: StepOfKind[Kind] & { kind: Kind },
  context: StepContext,
): Timeline {
  const timeline: Timelines[Kind] = loaded[step.kind];
  if (!timeline) throw new Error(`The code for a ${step.kind} step was not loaded.`);
  return timeline(step, context);
}

function fullscreenOffer(texts: Texts): TimelineNode {
  return {
    ...textScreen({
      title: texts.fullscreen_title,
      body: [paragraph(texts.fullscreen_body)],
      buttons: [texts.fullscreen_enter, texts.fullscreen_skip],
    }),
    on_finish({ response }: ButtonData) {
      // If the browser refuses, the study goes on in its window.
      if (response === 0) document.documentElement.requestFullscreen().catch(() => {});
    },
  };
}

function withTextsOf({ block }: Step, plan: SessionPlan): SessionPlan {
  const { content } = plan;
  return { ...plan, content: { ...content, texts: { ...content.texts, ...block?.texts } } };
}

export function hasStepsLeft(plan: SessionPlan, events: readonly SessionEvent[]): boolean {
  return stepsLeft(plan, historyOf(plan, events)).length > 0;
}

export function procedureTimeline({ plan, events, record, running }: RunningSession): TimelineNode {
  // An iPhone has no full screen, so it is not asked.
  let offersFullscreen = plan.content.fullscreen && document.fullscreenEnabled;

  function nextStep(): Timeline {
    const history = historyOf(plan, events());
    const [step, following] = stepsLeft(plan, history);
    if (!step) return [];
    const clockIsRunning = step.kind === 'trial' && step.result !== null;
    if (offersFullscreen && !clockIsRunning && !document.fullscreenElement) {
      offersFullscreen = false;
      return [fullscreenOffer(plan.content.texts)];
    }
    // Two steps share a screen only if they share their words.
    const isAlike = JSON.stringify(step.block?.texts) === JSON.stringify(following?.block?.texts);
    return timelineOf(step, {
      plan: withTextsOf(step, plan),
      history,
      following: isAlike ? following : undefined,
      record,
      running,
    });
  }

  return {
    timeline: [builtWhenReached(nextStep)],
    loop_function: () => hasStepsLeft(plan, events()),
    on_timeline_finish() {
      if (document.fullscreenElement) void document.exitFullscreen();
    },
  };
}
