// Jobs run in processes, not threads: a process can be stopped in the middle of a native SQLite
// call, can run at a lower priority than participants, and cannot take the server down with it.
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import type { AnalysisProgress } from '../../core/api/jobs.ts';
import { Refusal } from '../../core/api/errors.ts';
import { packageFile } from '../package-files.ts';
import type { InputOf, JobName, ResultOf } from './jobs.ts';

export interface JobRequest {
  /** The database. */
  file: string;
  name: JobName;
  input: unknown;
  stay: boolean;
}

export type JobMessage =
  | { type: 'progress'; progress: AnalysisProgress }
  | { type: 'part'; part: unknown }
  | { type: 'result'; result: unknown }
  | { type: 'failure'; code: Refusal['code']; message: string };

export interface RunOptions {
  onProgress?: (progress: AnalysisProgress) => void;
  onPart?: (part: unknown) => void;
  /** Must read the stream to its end. */
  onOutput?: (output: Readable) => void;
  signal?: AbortSignal;
  /** Its process stays for the next such job, with whatever this one left in memory. */
  stay?: boolean;
}

export interface JobRunner {
  run: <Name extends JobName>(
    name: Name,
    input: InputOf<Name>,
    options?: RunOptions,
  ) => Promise<ResultOf<Name>>;
  countRunning: (name: JobName) => number;
  /** Ends the process that has stayed, as it may remember deleted data. */
  forget: () => void;
  /** Ends the jobs that are still running. */
  stop: () => Promise<void>;
}

const STAY_MS = 30 * 60_000;

function startProcess({ onOutput }: RunOptions): ChildProcess {
  const child = fork(packageFile('dist/lab/jobs/child.js'), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', onOutput ? 'pipe' : 'ignore', 'inherit', 'ipc'],
  });
  if (child.stdout) onOutput?.(child.stdout);
  return child;
}

/**
 * Undefined if the process ended without one. Unless the process stays, this settles only once it
 * has let go of the file, also when the job was cancelled.
 */
function outcomeOf(
  child: ChildProcess,
  request: JobRequest,
  { onProgress, onPart, signal }: RunOptions,
): Promise<JobMessage | undefined> {
  return new Promise((resolve, reject) => {
    let outcome: JobMessage | undefined;
    function cancel(): void {
      child.kill();
      // Output that nobody reads any more would keep the process from ever counting as closed.
      child.stdout?.destroy();
    }
    function end(): void {
      signal?.removeEventListener('abort', cancel);
      child.off('message', hear).off('close', end).off('error', reject);
      resolve(outcome);
    }
    function hear(message: JobMessage): void {
      if (message.type === 'progress') onProgress?.(message.progress);
      else if (message.type === 'part') onPart?.(message.part);
      else outcome = message;
      if (outcome && request.stay) end();
    }
    signal?.addEventListener('abort', cancel);
    child.on('message', hear).on('close', end).on('error', reject);
    // If the process is gone already, the missing outcome says so.
    child.send(request, () => null);
  });
}

/** `check` may refuse any job, by throwing. */
export function createJobRunner(file: string, check: () => void): JobRunner {
  const running = new Map<ChildProcess, JobName>();
  let staying: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;

  function takeStaying(): ChildProcess | undefined {
    const { child, timer } = staying ?? {};
    clearTimeout(timer);
    staying = undefined;
    return child?.connected ? child : undefined;
  }

  const forget = (): void => void takeStaying()?.kill();

  async function run<Name extends JobName>(
    name: Name,
    input: InputOf<Name>,
    options: RunOptions = {},
  ): Promise<ResultOf<Name>> {
    const { stay = false, signal } = options;
    check();
    signal?.throwIfAborted();
    const child = (stay && takeStaying()) || startProcess(options);
    if (!running.has(child)) child.on('exit', () => running.delete(child));
    running.set(child, name);
    const outcome = await outcomeOf(child, { file, name, input, stay }, options);
    if (signal?.aborted) child.kill();
    signal?.throwIfAborted();
    if (stay && child.connected) {
      forget();
      staying = { child, timer: setTimeout(forget, STAY_MS).unref() };
    }

    if (outcome?.type === 'result') return outcome.result as ResultOf<Name>;
    if (outcome?.type === 'failure') throw new Refusal(outcome.code, outcome.message);
    throw new Error(`The ${name} job was stopped before it finished.`);
  }

  async function stop(): Promise<void> {
    const exits = Array.from(running.keys(), (child) => once(child, 'exit'));
    for (const child of running.keys()) child.kill();
    await Promise.allSettled(exits);
  }

  return {
    run,
    forget,
    countRunning: (name) => [...running.values()].filter((each) => each === name).length,
    stop,
  };
}
