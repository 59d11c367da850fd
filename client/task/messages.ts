// What the participant's page and a task's frame say to each other.
import type { Factors } from '../../core/trial-log.ts';

/** All that a task is told of the session. */
export interface TaskSession {
  condition: string | null;
  block: string;
  factors: Factors;
  language: string;
  /** From 1. A reload starts another. */
  run: number;
}

/** Posted to the frame once, with the port on which it is to answer. */
export interface TaskStart {
  /** The module's path. */
  task: string;
  /** By path, the module among them. */
  files: Record<string, Blob>;
  session: TaskSession;
  title: string;
  direction: string;
}

/** The page believes none of this, as the task's code can post anything. */
export type TaskMessage =
  | { type: 'row'; json: string }
  | { type: 'error'; message: string }
  | { type: 'end' };
