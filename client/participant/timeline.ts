// The page's one jsPsych instance, and its one timeline: a loop that runs whatever it is given next.
// A session gives it the loop over the procedure's steps (steps/steps.ts). The screens before and
// after a session depend on the server, so they are given one at a time.
import htmlButtonResponse from '@jspsych/plugin-html-button-response';
import { initJsPsych, type JsPsych } from 'jspsych';
import { BasePlugin } from '../plugin/base-plugin.ts';

/** A list of jsPsych trials and nested timelines. jsPsych does not export these types. */
export type Timeline = Extract<Parameters<JsPsych['run']>[0], unknown[]>;
export type TimelineNode = Exclude<Timeline[number], unknown[]>;
type NestedTimeline = Extract<Parameters<JsPsych['run']>[0], { timeline: unknown }>;

/** What a screen with buttons saves. `response` is missing if the screen was ended from outside. */
export interface ButtonData {
  response?: number | null;
}

/** The use of the screen, until something else takes it: a withdrawal, say, or another tab. */
export interface Display {
  /** Aborts when the display is taken. `show` then rejects, which ends the code that awaits it. */
  signal: AbortSignal;
  /** Runs these in place of whatever is showing. Resolves with the index of the last button pressed. */
  show(...timeline: Timeline): Promise<number | null>;
}

const CURRENT = 'current';
const BLANK = { type: htmlButtonResponse, stimulus: '', choices: [], record_data: false };

/** A timeline that is built each time jsPsych reaches it. */
export function builtWhenReached(build: () => Timeline): NestedTimeline {
  const timeline: Timeline = [];
  return { timeline, on_timeline_start: () => void timeline.splice(0, Infinity, ...build()) };
}

/** The first half of such a click was on the screen before. Double taps are left to the CSS. */
function ignoreDoubleClick(event: PointerEvent): void {
  const isOnButton = event.target instanceof Element && event.target.closest('.jspsych-btn');
  if (isOnButton && event.detail > 1 && event.pointerType !== 'touch') event.stopPropagation();
}

/** Enter, held down, would press whichever button or form came next. */
function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !event.repeat || event.target instanceof HTMLTextAreaElement) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Starts jsPsych. Each call of the result takes the display from whoever had it. */
export function startTimeline(container: HTMLElement): () => Display {
  const jsPsych = initJsPsych({
    display_element: container,
    use_webaudio: false,
    // A `beforeunload` listener would keep a page out of Firefox's back-forward cache.
    on_close: null,
    on_trial_start({ type }: { type: unknown }) {
      document.body.classList.toggle('in-trial', type === BasePlugin);
      container.tabIndex = -1;
      scrollTo(0, 0);
    },
  });
  container.addEventListener('click', ignoreDoubleClick, { capture: true });
  addEventListener('keydown', ignoreHeldEnter, { capture: true });

  let next: Timeline = [BLANK];
  let inUse = new AbortController();
  let onError: (error: unknown) => void = reportError;

  function takeNext(): Timeline {
    const timeline = next;
    next = [BLANK];
    return timeline;
  }

  function run(): void {
    const current = { ...builtWhenReached(takeNext), name: CURRENT };
    jsPsych.run([{ timeline: [current], loop_function: () => true }]).catch((error: unknown) => {
      // An error in a trial ends jsPsych's run, and the page still has to say what happened.
      container.replaceChildren();
      onError(error);
      run();
    });
  }

  function replaceCurrent(timeline: Timeline): void {
    next = timeline;
    jsPsych.abortTimelineByName(CURRENT);
    jsPsych.finishTrial();
  }

  function lastButton(): number | null {
    const [data] = jsPsych.data.getLastTrialData().values() as ButtonData[];
    return data?.response ?? null;
  }

  run();
  return function takeDisplay() {
    inUse.abort();
    inUse = new AbortController();
    const { signal } = inUse;
    replaceCurrent([BLANK]);
    return {
      signal,
      show: (...timeline) =>
        new Promise((resolve, reject) => {
          signal.throwIfAborted();
          signal.addEventListener('abort', () => reject(signal.reason));
          onError = reject;
          replaceCurrent([{ timeline, on_timeline_finish: () => resolve(lastButton()) }]);
        }),
    };
  };
}
