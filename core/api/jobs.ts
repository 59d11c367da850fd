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
  /** The number by which it can be undone. Null if it changed nothing. */
  upload: number | null;
  warnings: string[];
}

/** An upload, or an `import` of logs, that can be undone. It counts the sessions still there. */
export interface UploadSummary extends Pick<ImportCount, 'added' | 'extended'> {
  upload: number;
  study: string;
  uploaded_at: number;
  /** The first few, to know it by. A file's name is not kept, as it may name a deleted person. */
  participants: string[];
}

export interface UndoResult {
  deleted: number;
  /** Sessions that are again as they were before the upload. */
  restored: number;
}
