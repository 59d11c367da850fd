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
}

export interface JobRunner {
  run: <Name extends JobName>(
    name: Name,
    input: InputOf<Name>,
    options?: RunOptions,
  ) => Promise<ResultOf<Name>>;
  countRunning: (name: JobName) => number;
  /** Ends the jobs that are still running. */
  stop: () => Promise<void>;
}

function startProcess({ onOutput, signal }: RunOptions): ChildProcess {
  const child = fork(packageFile('dist/lab/jobs/child.js'), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', onOutput ? 'pipe' : 'ignore', 'inherit', 'ipc'],
    signal,
  });
  if (child.stdout) onOutput?.(child.stdout);
  // Output that nobody reads any more would keep the process from ever counting as closed.
  signal?.addEventListener('abort', () => child.stdout?.destroy());
  return child;
}

/** `check` may refuse any job, by throwing. */
export function createJobRunner(file: string, check: () => void): JobRunner {
  const running = new Map<ChildProcess, JobName>();

  async function run<Name extends JobName>(
    name: Name,
    input: InputOf<Name>,
    options: RunOptions = {},
  ): Promise<ResultOf<Name>> {
    check();
    const child = startProcess(options);
    const outcomes: JobMessage[] = [];
    running.set(child, name);
    child.on('exit', () => running.delete(child));
    child.on('message', (message: JobMessage) => {
      if (message.type === 'progress') options.onProgress?.(message.progress);
      else if (message.type === 'part') options.onPart?.(message.part);
      else outcomes.push(message);
    });
    // If the process is gone already, the missing outcome says so.
    child.send({ file, name, input } satisfies JobRequest, () => null);
    // Also when it was cancelled, the caller goes on only once the process has let go of the file.
    const closed = new Promise((resolve) => child.on('close', resolve));
    await once(child, 'close').finally(() => closed);

    const [outcome] = outcomes;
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
    countRunning: (name) => [...running.values()].filter((each) => each === name).length,
    stop,
  };
}
