// Long work runs as a job: one route starts it, and the caller then asks after it until it is done.
// The results of analyses are typed in analysis/analyses.ts.

export interface AnalysisProgress {
  /** What is being done, in words for the user, such as "Reading sessions". */
  stage: string;
  done: number;
  /** Null while sessions are being read, as their number is not known yet. */
  total: number | null;
}

export interface JobReply {
  job: string;
  /** A job that failed is `done` too, and its result is the refusal. */
  state: 'running' | 'done';
  progress: AnalysisProgress;
}

export interface ImportCount {
  added: number;
  /** Sessions that were there already, and have gained trials or moves. */
  extended: number;
  /** Sessions that were there already, move for move. */
  duplicates: number;
}

export interface UploadResult extends ImportCount {
  warnings: string[];
}
