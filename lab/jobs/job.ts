import type { ErrorCode } from '../../core/api/errors.ts';
import type { OpenOptions, Database } from '../../db/database.ts';

export interface JobContext {
  db: Database;
  /** Sends any plain value to the caller's `onProgress`. Each call is a message, so space them. */
  progress: (update: unknown) => void;
  /** Streams bytes to the caller's `onOutput`, at the pace at which they are taken. */
  output: (chunks: AsyncIterable<string | Uint8Array>) => Promise<void>;
}

/** Work too long for the thread that answers participants. Input and result are plain data. */
export interface Job<Input, Result> {
  mode: OpenOptions['mode'];
  run: (context: JobContext, input: Input) => Result | Promise<Result>;
}

export interface JobRequest {
  file: string;
  name: string;
  input: unknown;
}

export type JobMessage =
  | { type: 'progress'; update: unknown }
  | { type: 'result'; result: unknown }
  | { type: 'failure'; code: ErrorCode; message: string };
