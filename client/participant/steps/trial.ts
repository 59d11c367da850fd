// A trial, the screen that starts it, and its feedback. Participants start each trial themselves,
// so that they are looking when its clock starts.
import type { SessionEvent, TrialEvent } from '../../../core/events.ts';
import type { FeedbackStep } from '../../../core/procedure/reading.ts';
import type { TrialStep } from '../../../core/procedure/trials.ts';
import type { PlannedTrial } from '../../../core/study/study.ts';
import { enBoard } from '../../../core/texts/en-board.ts';
import { fill } from '../../../core/texts/fill.ts';
import type { Texts } from '../../../core/texts/texts.ts';
import type { VariationTexts } from '../../../core/texts/variations.ts';
import { summarisesTrial } from '../../../core/trial/help.ts';
import { pointsOf, sumOfPoints } from '../../../core/trial/points.ts';
import { isTrialEvent } from '../../../core/trial/replay.ts';
import { passes } from '../../../core/trial/rules.ts';
import { BasePlugin } from '../../plugin/base-plugin.ts';
import { minutesAndSeconds } from '../../plugin/clock.ts';
import { element, type Child } from '../../plugin/element.ts';
import { headlineOf, summaryOf } from '../../plugin/messages.ts';
import type { TowerParameters } from '../../plugin/settings.ts';
import { focusScreen, paragraph, textScreen } from '../screens.ts';
import type { Timeline, TimelineNode } from '../timeline.ts';
import type { StepContext } from './steps.ts';

/** Long enough to see the last disk land, and why the trial ended. */
const LAST_BOARD_S = 0.8;

/** Between Start and the board, so that the second half of a double tap lifts no disk. */
const BLANK_MS = 400;

function eventsOf(trial: number, events: readonly SessionEvent[]): TrialEvent[] {
  return events.filter(isTrialEvent).filter((event) => event.trial === trial);
}

/** A plan has the words of each variation that it uses. */
const textsOf = ({ plan }: StepContext): Texts & VariationTexts =>
  plan.content.texts as Texts & VariationTexts;

/** Practice has a total of its own, which the test does not take over. */
function pointsSoFar({ practice }: PlannedTrial, { plan, history }: StepContext): number {
  const earned = history.results.map((result) => {
    const planned = plan.trials.find(({ trial }) => trial === result.trial);
    return result.closed && planned?.practice === practice ? (pointsOf(planned, result) ?? 0) : 0;
  });
  return sumOfPoints(...earned);
}

function feedbackCard({ planned, result }: FeedbackStep, context: StepContext): HTMLElement {
  const texts = textsOf(context);
  const points = pointsOf(planned, result);
  const outcome = result.end?.reason ?? 'unfinished';
  const passed = passes(planned, result);
  // A plan that an earlier release left in the browser lacks the newer texts.
  const words = { ...enBoard, ...texts };
  return element(
    'div',
    { class: passed ? 'result solved' : 'result' },
    outcome !== 'unfinished' && element('strong', {}, headlineOf(outcome, passed, words)),
    summarisesTrial(planned) &&
      paragraph(summaryOf(planned, { state: result.state, moves: result.legalMoves }, texts)),
    points !== null &&
      paragraph(
        fill(planned.practice ? texts.points_practice : texts.points_earned, {
          points,
          total: pointsSoFar(planned, context),
        }),
      ),
  );
}

/** Counts a block that repeats as one round of it. */
function titleOf(planned: PlannedTrial, plan: readonly PlannedTrial[], texts: Texts): string {
  const alike = plan.filter(
    ({ block, practice, round, demonstrate }) =>
      !demonstrate &&
      practice === planned.practice &&
      (block === planned.block ? round === planned.round : (round ?? 1) === 1),
  );
  const items = [...new Set(alike.map(({ item }) => item))];
  return fill(planned.practice ? texts.practice_number : texts.puzzle_number, {
    number: items.indexOf(planned.item) + 1,
    total: items.length,
  });
}

/** A limit that the study hides during the trial is not given away here. */
function limitsOf(planned: PlannedTrial, texts: Texts): Child {
  const { planning_s, time_limit_s, move_limit, show_countdown, show_move_count } = planned;
  const limit = (label: string, value: string): HTMLElement =>
    element('div', {}, element('dt', {}, label), element('dd', {}, value));
  const limits = [
    planning_s > 0 && limit(texts.ready_planning, minutesAndSeconds(planning_s * 1000)),
    show_countdown &&
      time_limit_s !== null &&
      limit(texts.ready_time_limit, minutesAndSeconds(time_limit_s * 1000)),
    show_move_count && move_limit !== null && limit(texts.ready_move_limit, `${move_limit}`),
  ];
  return limits.some(Boolean) && element('dl', { class: 'limits' }, ...limits);
}

/** What is left of the pause after the latest trial. It goes by the wall clock, to outlast a reload. */
function pauseLeftMs({ plan, history }: StepContext): number {
  const latest = history.results.at(-1);
  const planned = plan.trials.find(({ trial }) => trial === latest?.trial);
  if (!latest || !planned) return 0;
  const start = eventsOf(latest.trial, history.events).find(
    (event) => event.type === 'trial_start',
  );
  const pauseMs = planned.pause_s * 1000;
  const endsAtMs = (start?.onset_at_ms ?? 0) + (latest.end?.time_ms ?? 0) + pauseMs;
  // A wall clock that was set back must not stretch the pause.
  return Math.min(Math.max(0, endsAtMs - Date.now()), pauseMs);
}

/** Only the figure changes, so that a translator's words around it stay. */
function pauseText(leftMs: number, texts: Texts): Child[] {
  if (leftMs <= 0) return [texts.ready_body];
  const seconds = element('span', { translate: 'no' }, `${Math.ceil(leftMs / 1000)}`);
  return texts.ready_pause
    .split(/(\{seconds\})/)
    .map((part) => (part === '{seconds}' ? seconds : part));
}

function countDown(line: Element | null, endsAt: number, texts: Texts): void {
  const leftMs = endsAt - performance.now();
  if (leftMs <= 0) return line?.replaceChildren(texts.ready_body);
  line?.querySelector('[translate]')?.replaceChildren(`${Math.ceil(leftMs / 1000)}`);
  setTimeout(() => countDown(line, endsAt, texts), leftMs % 1000);
}

function readyScreen(planned: PlannedTrial, context: StepContext, feedback: Child): TimelineNode {
  const texts = { ...textsOf(context) };
  if (planned.demonstrate) texts.ready_body = texts.demonstration_ready;
  const pauseMs = pauseLeftMs(context);
  const round = planned.round ?? 1;
  const body = [
    feedback,
    element(
      'h2',
      {},
      planned.demonstrate ? texts.demonstration : titleOf(planned, context.plan.trials, texts),
    ),
    round > 1 && paragraph(fill(texts.round_number, { round })),
    planned.attempt > 1 && paragraph(fill(texts.attempt_number, { attempt: planned.attempt })),
    limitsOf(planned, texts),
    element('p', { id: 'pause', class: 'muted' }, ...pauseText(pauseMs, texts)),
  ];
  return {
    ...textScreen({ body, buttons: [texts.start] }),
    enable_button_after: Math.ceil(pauseMs),
    on_load() {
      focusScreen();
      countDown(document.getElementById('pause'), performance.now() + pauseMs, texts);
    },
  };
}

function puzzle(planned: PlannedTrial, context: StepContext): TimelineNode {
  const { plan, history, record, running } = context;
  const parameters: Partial<TowerParameters> = {
    ...planned,
    trial_number: planned.trial,
    // The study's own pause is on the next screen, where it outlasts a reload.
    pause_s: LAST_BOARD_S,
    texts: plan.content.texts,
    resume_from: eventsOf(planned.trial, history.events),
    resume_min_ms: running?.trial === planned.trial ? running.time_ms : 0,
    points_before: pointsSoFar(planned, context),
    on_event: record,
  };
  return { type: BasePlugin, ...parameters };
}

const blankScreen = (): TimelineNode => ({ ...textScreen({ body: [] }), trial_duration: BLANK_MS });

export function trialTimeline({ planned, result }: TrialStep, context: StepContext): Timeline {
  // An interrupted trial's clock is running, so its board comes back at once.
  if (result !== null) return [puzzle(planned, context)];
  return [readyScreen(planned, context, null), blankScreen(), puzzle(planned, context)];
}

/** If a trial comes next, the feedback shares that trial's first screen. */
export function feedbackTimeline(step: FeedbackStep, context: StepContext): Timeline {
  const { plan, following, record } = context;
  const { texts } = plan.content;
  const card = feedbackCard(step, context);
  const on_finish = (): void => record({ type: 'screen_done', screen: step.id });
  if (following?.kind !== 'trial') {
    return [{ ...textScreen({ body: [card], buttons: [texts.continue] }), on_finish }];
  }
  const { planned } = following;
  const ready = { ...readyScreen(planned, context, card), on_finish };
  return [ready, blankScreen(), puzzle(planned, context)];
}
