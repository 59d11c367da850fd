// A researcher's own jsPsych task. Its state cannot be restored, so a reload starts a new run of it.
import type { EventOf, SessionEvent } from '../events.ts';
import type { PlannedBlock } from '../study/study.ts';
import type { TaskRow } from '../trial-log.ts';

export interface TaskStep {
  kind: 'task';
  block: PlannedBlock;
  required: true;
  done: boolean;
}

export interface TaskRun {
  block: string;
  /** From 1, within the block. */
  run: number;
  rows: TaskRow[];
  /** `interrupted` if another run followed, and `unfinished` if nothing did. */
  outcome: EventOf<'task_end'>['outcome'] | 'interrupted' | 'unfinished';
  error: string | null;
}

export function taskSteps(block: PlannedBlock, events: readonly SessionEvent[]): TaskStep[] {
  const done = events.some((event) => event.type === 'task_end' && event.block === block.name);
  return [{ kind: 'task', block, required: true, done }];
}

/** Every run of every task, in the order in which they began. */
export function taskRunsOf(events: readonly SessionEvent[]): TaskRun[] {
  const runs: TaskRun[] = [];
  const latest = new Map<string, TaskRun>();

  function begin(block: string): TaskRun {
    const before = latest.get(block);
    if (before?.outcome === 'unfinished') before.outcome = 'interrupted';
    const run = (before?.run ?? 0) + 1;
    const begun: TaskRun = { block, run, rows: [], outcome: 'unfinished', error: null };
    runs.push(begun);
    latest.set(block, begun);
    return begun;
  }

  const runOf = (block: string): TaskRun => latest.get(block) ?? begin(block);
  for (const event of events) {
    if (event.type === 'task_start') begin(event.block);
    if (event.type === 'task_row') runOf(event.block).rows.push(event.data);
    if (event.type === 'task_error') runOf(event.block).error = event.message;
    if (event.type === 'task_end') runOf(event.block).outcome = event.outcome;
  }
  return runs;
}
