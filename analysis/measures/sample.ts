// Which sessions and trials an analysis counts, and how it reports on its progress.
import type { AnalysisProgress } from '../../core/api/jobs.ts';
import { InputError } from '../../core/errors.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';

export interface LeftOut {
  excluded_sessions: number;
  preview_sessions: number;
  /** Sessions that never reached a test trial. */
  empty_sessions: number;
  /** In the sessions that were neither excluded nor previews. */
  practice_trials: number;
}

/** What a reader must know about the data behind an analysis. */
export interface Sample {
  simulated: boolean;
  /** Trials of live sessions that have no end, as they are being played or were abandoned. */
  open_trials: number;
  left_out: LeftOut;
}

export interface AnalysisOptions {
  onProgress?: (progress: AnalysisProgress) => void;
}

const isSimulated = (session?: ScoredSession): boolean => session?.kind === 'simulated';

function refuseMixing(first: ScoredSession, other: ScoredSession): void {
  if (isSimulated(first) === isSimulated(other)) return;
  const [simulated, unlike] = isSimulated(first) ? [first, other] : [other, first];
  throw new InputError(
    `${simulated.participant} is simulated, and ${unlike.participant} is not. Analyse simulated sessions apart from the others.`,
  );
}

const isOpen = ({ row }: ScoredTrial): boolean =>
  row.kind === 'real' && row.outcome === 'unfinished';

/** Calls `take` with each session that counts, without its practice trials. */
export function forEachCounted(
  sessions: Iterable<ScoredSession>,
  take: (session: ScoredSession) => void,
  { onProgress }: AnalysisOptions,
): Sample {
  const left = { excluded_sessions: 0, preview_sessions: 0, empty_sessions: 0, practice_trials: 0 };
  let first: ScoredSession | undefined;
  let open_trials = 0;
  let done = 0;
  for (const session of sessions) {
    refuseMixing((first ??= session), session);
    if (session.kind === 'preview') left.preview_sessions++;
    else if (session.excluded === true) left.excluded_sessions++;
    else {
      const trials = session.trials.filter(({ row }) => !row.practice);
      left.practice_trials += session.trials.length - trials.length;
      open_trials += trials.filter(isOpen).length;
      if (trials.length === 0) left.empty_sessions++;
      else take({ ...session, trials });
    }
    onProgress?.({ stage: 'Reading sessions', done: ++done, total: null });
  }
  return { simulated: isSimulated(first), open_trials, left_out: left };
}
