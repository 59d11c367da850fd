// Jobs run in processes, not threads: a process can be stopped in the middle of a native SQLite
// call, can run at a lower priority than participants, and cannot take the server down with it.
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { Refusal } from '../../core/api/errors.ts';
import { packageFile } from '../package-files.ts';
import type { JobMessage, JobRequest } from './job.ts';
import type { InputOf, JobName, ResultOf } from './jobs.ts';

export interface RunOptions {
  onProgress?: (update: unknown) => void;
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

export function createJobRunner(file: string): JobRunner {
  const running = new Set<ChildProcess>();

  async function run<Name extends JobName>(
    name: Name,
    input: InputOf<Name>,
    options: RunOptions = {},
  ): Promise<ResultOf<Name>> {
    const child = startProcess(options);
    const outcomes: JobMessage[] = [];
    running.add(child);
    child.on('exit', () => running.delete(child));
    child.on('message', (message: JobMessage) => {
      if (message.type === 'progress') options.onProgress?.(message.update);
      else outcomes.push(message);
    });
    // If the process is gone already, the missing outcome says so.
    child.send({ file, name, input } satisfies JobRequest, () => null);
    await once(child, 'close');

    const [outcome] = outcomes;
    if (outcome?.type === 'result') return outcome.result as ResultOf<Name>;
    if (outcome?.type === 'failure') throw new Refusal(outcome.code, outcome.message);
    throw new Error(`The ${name} job was stopped before it finished.`);
  }

  async function stop(): Promise<void> {
    const exits = Array.from(running, (child) => once(child, 'exit'));
    for (const child of running) child.kill();
    await Promise.allSettled(exits);
  }

  return { run, stop };
}
