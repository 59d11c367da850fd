// Runs in the sandboxed frame: it waits for the page to hand it a task, runs that in a jsPsych of
// its own, and posts back each row.
import * as jsPsychModule from 'jspsych';
import jsPsychStyles from 'jspsych/css/jspsych.css?inline';
import { messageOf } from '../../core/errors.ts';
import { openFiles } from './files.ts';
import frameStyles from './frame.css?inline';
import type { TaskMessage, TaskStart } from './messages.ts';
import { PLUGIN_GLOBALS, PLUGINS } from './plugins.ts';

type Timeline = Parameters<jsPsychModule.JsPsych['run']>[0];
type Fields = Record<string, unknown>;

interface TaskModule {
  default?: (context: object) => Timeline | undefined | Promise<Timeline>;
  /** What a stock experiment gives `initJsPsych`. */
  options?: {
    on_trial_start?: (trial: Fields) => void;
    on_data_update?: (row: Fields) => void;
  };
}

const CONTRACT = 'export default function ({ jsPsych }) { …; return timeline; }';

function initJsPsych(): never {
  throw new Error(`A task is given its jsPsych. Remove initJsPsych, and write: ${CONTRACT}`);
}

async function importTask(task: string, file: Blob | undefined): Promise<TaskModule> {
  if (!file) throw new Error(`The server does not have ${task}.`);
  // The comment names the file in stack traces and in the browser's debugger.
  const code = `${await file.text()}\n//# sourceURL=${encodeURI(task)}`;
  const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`;
  return (await import(/* @vite-ignore */ address)) as TaskModule;
}

/** With the line of the task at which it happened, where the browser tells. */
function describe(error: unknown, task: string): string {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const line = /^:(\d+)/.exec(stack.split(encodeURI(task))[1] ?? '')?.[1];
  const message = messageOf(error).replace(/data:text\/javascript\S*/g, task);
  const advice = /module (specifier|name)/i.test(message) ? ' A task cannot import.' : '';
  return `${line ? `Line ${line}: ` : ''}${message}${advice}`;
}

async function run(start: TaskStart, post: (message: TaskMessage) => void): Promise<void> {
  const { task, session } = start;
  const files = openFiles(task, start.files);
  const { default: timelineOf, options = {} } = await importTask(task, start.files[task]);
  if (typeof timelineOf !== 'function') throw new Error(`A task must have: ${CONTRACT}`);

  const jsPsych = jsPsychModule.initJsPsych({
    ...options,
    display_element: document.body,
    on_trial_start(trial: Fields) {
      options.on_trial_start?.(trial);
      if (trial.type !== PLUGINS.preload) files.fillIn(trial);
    },
    // This comes after the trial's own `on_finish`, so the row has what that added.
    on_data_update(row: Fields) {
      options.on_data_update?.(row);
      post({ type: 'row', json: files.withPaths(JSON.stringify(row)) });
    },
  });
  const timeline = await timelineOf({
    jsPsych,
    plugins: PLUGINS,
    file: files.addressOf,
    ...session,
  });
  if (!timeline) throw new Error('The task must return its timeline, and not call jsPsych.run.');
  await jsPsych.run(timeline);
}

function onStart({ source, data: start, ports: [port] }: MessageEvent<TaskStart>): void {
  if (source !== parent || !port) return;
  removeEventListener('message', onStart);
  const post = (message: TaskMessage): void => port.postMessage(message);
  const fail = (error: unknown): void =>
    post({ type: 'error', message: describe(error, start.task) });
  addEventListener('error', (event) => {
    // A mere notice, such as a ResizeObserver's, has no error.
    if (event.error) fail(event.error);
  });
  addEventListener('pagehide', () => fail('A task must not leave its page. Let its timeline end.'));
  addEventListener('unhandledrejection', (event) => fail(event.reason));
  // A trial would otherwise run without its stimulus, or wait for it for ever.
  addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) => {
    if (/^(img|media)-src/.test(effectiveDirective) && blockedURI.startsWith('http'))
      fail(`A task has no network to load ${blockedURI}. For a study's file, use file("PATH").`);
  });

  document.title = start.title;
  Object.assign(document.documentElement, { lang: start.session.language, dir: start.direction });
  focus();
  run(start, post).then(() => post({ type: 'end' }), fail);
}

// A browser ignores `autofocus` in a frame of another origin.
new MutationObserver(() => {
  if (document.activeElement === document.body)
    document.querySelector<HTMLElement>('[autofocus]')?.focus();
}).observe(document.body, { childList: true, subtree: true });

const styles = document.createElement('style');
styles.textContent = jsPsychStyles + frameStyles;
document.head.append(styles);
Object.assign(window, PLUGIN_GLOBALS, { jsPsychModule, initJsPsych });
addEventListener('message', onStart);
parent.postMessage('ready', '*');
