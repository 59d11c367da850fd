// A researcher's own task. It runs in a sandboxed frame, which can reach neither this page nor its
// storage, and can only post rows here. However it goes wrong, the session goes on.
import { ParameterType, type JsPsychPlugin } from 'jspsych';
import type { SessionPlan } from '../../../core/api/participant.ts';
import type { EventOf, SessionEvent } from '../../../core/events.ts';
import { LIMITS } from '../../../core/limits.ts';
import { taskRunsOf, type TaskStep } from '../../../core/procedure/task.ts';
import type { TaskTexts } from '../../../core/texts/texts.ts';
import { element } from '../../plugin/element.ts';
import type { TaskMessage, TaskStart } from '../../task/messages.ts';
import { bytesOf, createBackoff, cutToFit } from '../api.ts';
import { filesOf } from '../files.ts';
import { paragraph, textScreen } from '../screens.ts';
import { builtWhenReached, type ButtonData, type Timeline } from '../timeline.ts';
import type { StepContext } from './steps.ts';
import { fittedRow } from './task-row.ts';
import './task.css';

interface Result {
  outcome: EventOf<'task_end'>['outcome'];
  error?: string;
}

/** A browser's own error page loads too, but never says that it is ready. */
const READY_WITHIN_MS = 5000;
/** A task that hangs cannot be told from a slow one, so someone who keeps reloading may skip it. */
const RUNS_BEFORE_SKIP = 2;

/** Loaded and unused. Each run takes one, so that no task meets what another left behind. */
const spareFrames: HTMLIFrameElement[] = [];

function isReady(frame: HTMLIFrameElement): Promise<boolean> {
  const waiting = new AbortController();
  return new Promise<boolean>((resolve) => {
    frame.addEventListener('load', () => setTimeout(resolve, READY_WITHIN_MS, false));
    addEventListener('message', ({ source }) => source === frame.contentWindow && resolve(true), {
      signal: waiting.signal,
    });
  }).finally(() => waiting.abort());
}

async function loadFrame(): Promise<HTMLIFrameElement> {
  const backoff = createBackoff();
  for (;;) {
    const frame = element('iframe', {
      class: 'task-frame',
      sandbox: 'allow-scripts allow-forms',
      allow: 'autoplay *; fullscreen *; cross-origin-isolated *',
      src: '../task-frame',
    });
    document.querySelector('main')?.append(frame);
    if (await isReady(frame)) return frame;
    frame.remove();
    await backoff.wait();
  }
}

/** Shows the frame until `signal` aborts, and gives it back the keyboard whenever that strays. */
function showFrame(frame: HTMLIFrameElement, signal: AbortSignal): void {
  function focus({ type, target }: Event): void {
    const isOnTools = type !== 'close' && target instanceof Element && target.closest('.tools');
    if (!isOnTools) frame.contentWindow?.focus();
  }
  for (const type of ['click', 'keydown', 'close'])
    addEventListener(type, focus, { capture: true, signal });
  document.body.classList.add('in-task');
  frame.classList.add('running');
  frame.focus();
  signal.addEventListener('abort', () => {
    document.body.classList.remove('in-task');
    frame.remove();
  });
}

/** Records each row, and gives the result once a message ends the run. */
function messageReader(
  block: string,
  events: readonly SessionEvent[],
  record: StepContext['record'],
): (message: TaskMessage) => Result | null {
  let bytes = bytesOf(events.filter(({ type }) => type === 'task_row'));
  let rows = 0;
  return (message) => {
    if (message.type === 'end') return { outcome: 'completed' };
    if (message.type === 'error') return { outcome: 'error', error: cutToFit(message.message) };
    const data = fittedRow(JSON.parse(message.json) as object);
    const event = { type: 'task_row', block, data } as const;
    bytes += bytesOf(event);
    if (++rows > LIMITS.rowsPerTask || bytes > LIMITS.taskBytesPerSession) {
      const error = `It saved more than the limit of ${LIMITS.rowsPerTask} rows a run, or ${LIMITS.taskBytesPerSession / 1e6} MB a session.`;
      return { outcome: 'too_much_data', error };
    }
    record(event);
    return null;
  };
}

async function runInFrame(
  start: TaskStart,
  read: (message: TaskMessage) => Result | null,
  signal: AbortSignal,
): Promise<Result> {
  const frame = spareFrames.pop() ?? (await loadFrame());
  if (signal.aborted) {
    spareFrames.push(frame);
    return { outcome: 'skipped' };
  }
  frame.title = start.title;
  showFrame(frame, signal);
  const { port1: port, port2: theirs } = new MessageChannel();
  signal.addEventListener('abort', () => port.close());
  frame.contentWindow?.postMessage(start, '*', [theirs]);
  return new Promise((resolve) => {
    function end(result: Result | null): void {
      if (!result) return;
      port.onmessage = null;
      resolve(result);
    }
    port.onmessage = ({ data }: MessageEvent<TaskMessage>) => {
      try {
        end(read(data));
      } catch {
        end({ outcome: 'error', error: 'It sent something that is not a row.' });
      }
    };
  });
}

const info = {
  name: 'hanoi-task',
  version: '1.0.0',
  parameters: {
    /** The trial lasts until the promise that this returns settles. */
    run: { type: ParameterType.FUNCTION, default: undefined },
  },
  data: {},
} as const;

class TaskPlugin implements JsPsychPlugin<typeof info> {
  static readonly info = info;

  trial(_display: HTMLElement, trial: object): Promise<void> {
    return (trial as { run: () => Promise<void> }).run();
  }
}

function taskTimeline(
  files: Record<string, Blob>,
  { block }: TaskStep,
  { plan, history, record }: StepContext,
): Timeline {
  const { name, task, factors } = block;
  const texts = plan.content.texts as SessionPlan['content']['texts'] & TaskTexts;
  const { lang: language, dir: direction } = document.documentElement;
  const earlierRuns = taskRunsOf(history.events).filter((each) => each.block === name).length;
  const session = { condition: plan.condition, block: name, factors, language };
  const running = new AbortController();
  let result: Result | null = null;

  async function run(): Promise<void> {
    record({ type: 'task_start', block: name });
    result ??= await runInFrame(
      {
        task: task ?? '',
        files,
        session: { ...session, run: earlierRuns + 1 },
        title: texts.task_title,
        direction,
      },
      messageReader(name, history.events, record),
      running.signal,
    );
    if (result.error) record({ type: 'task_error', block: name, message: result.error });
    record({ type: 'task_end', block: name, outcome: result.outcome });
  }

  const restartScreen = {
    ...textScreen({
      title: texts.task_restart_title,
      body: [paragraph(texts.task_restart_body)],
      buttons: [texts.continue, ...(earlierRuns >= RUNS_BEFORE_SKIP ? [texts.task_skip] : [])],
    }),
    on_finish({ response }: ButtonData) {
      if (response === 1) result = { outcome: 'skipped' };
    },
  };

  function failureScreen(): Timeline {
    if (!result?.error) return [];
    // Only the researcher sees a preview.
    const detail =
      plan.preview && element('p', {}, element('code', {}, `${task}: ${result.error}`));
    const body = [paragraph(texts.task_failed_body), detail];
    return [textScreen({ title: texts.task_failed_title, body, buttons: [texts.continue] })];
  }

  return [
    ...(earlierRuns > 0 ? [restartScreen] : []),
    { type: TaskPlugin, run, on_finish: () => running.abort() },
    builtWhenReached(failureScreen),
  ];
}

/** Loads all that the plan's tasks need, so that they run offline. Gives the step's timeline. */
export async function prepareTasks(
  plan: SessionPlan,
): Promise<(step: TaskStep, context: StepContext) => Timeline> {
  const needed = plan.blocks.filter(({ kind }) => kind === 'task').length;
  const files = filesOf(plan);
  while (spareFrames.length < needed) spareFrames.push(await loadFrame());
  const loaded = await files;
  return (step, context) => taskTimeline(loaded, step, context);
}
