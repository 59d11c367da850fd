// Which sessions and trials an analysis counts, and why it leaves out the others.
import { flatRollup, group } from 'd3-array';
import type { AnalysisProgress } from '../../core/api/jobs.ts';
import { InputError } from '../../core/errors.ts';
import type { AnalysisPlan, IncompleteStatus } from '../../core/study/analysis-plan.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';
import { total } from '../statistics/descriptive.ts';
import { ruleMetBy } from './exclusion.ts';

export interface LeftOut {
  /** By a researcher. */
  excluded_sessions: number;
  /** By the study's `exclude_if`. */
  rule_sessions: number;
  preview_sessions: number;
  screened_out_sessions: number;
  /** Sessions that never reached a test trial, or whose data was deleted. */
  empty_sessions: number;
  /** In the sessions that were neither excluded nor previews. */
  practice_trials: number;
}

export type Reason =
  | 'preview'
  | 'excluded'
  | 'data_deleted'
  | 'screened_out'
  | 'no_test_trial'
  | 'rule';

/** What became of a session. */
interface Standing {
  condition: string | null;
  /** The first reason that applies. Null if it is analysed. */
  reason: Reason | null;
  /** The rule, where that is the reason. */
  rule: string | null;
  /** Null for a finished session, and for one from a log. */
  status: IncompleteStatus | null;
}

/** How many people of a condition share a standing. Together these rows are all who arrived. */
export interface FlowRow extends Standing {
  participants: number;
}

/** What a reader must know about the data behind an analysis. */
export interface Sample {
  simulated: boolean;
  /** Trials of live sessions that have no end, as they are being played or were abandoned. */
  open_trials: number;
  left_out: LeftOut;
  flow: FlowRow[];
  /** In the design's order, with or without data. A condition's place here gives its colour. */
  conditions: (string | null)[];
  /** The versions of the study that the analysed sessions ran. */
  study_versions: number[];
  /** Null for logs that come without a design. */
  analysis_plan: AnalysisPlan | null;
}

export interface AnalysisOptions {
  onProgress?: (progress: AnalysisProgress) => void;
}

/** All that a `Sample` needs of one session. */
export interface Arrival extends Standing {
  participant: string;
  simulated: boolean;
  practice_trials: number;
  open_trials: number;
  study_version: number | null;
  analysis_plan: AnalysisPlan | null;
}

const isOpen = ({ row }: ScoredTrial): boolean =>
  row.kind === 'real' && row.outcome === 'unfinished';

function reasonOf(session: ScoredSession, tests: readonly ScoredTrial[]): Reason | null {
  if (session.kind === 'preview') return 'preview';
  if (session.excluded === true) return 'excluded';
  if (session.data_deleted === true) return 'data_deleted';
  if (session.status === 'screened_out') return 'screened_out';
  return tests.length === 0 ? 'no_test_trial' : null;
}

/** `counted` has the test trials of a session that is analysed, and is otherwise empty. */
export function admit(session: ScoredSession): { arrival: Arrival; counted: ScoredTrial[] } {
  const { participant, condition, kind, status = 'finished', analysis_plan = null } = session;
  const tests = session.trials.filter(({ row }) => !row.practice);
  const plainReason = reasonOf(session, tests);
  const rule = plainReason ? null : ruleMetBy(session);
  const reason = rule ? 'rule' : plainReason;
  const counted = reason ? [] : tests;
  const hasPractice = reason === null || reason === 'no_test_trial';
  const arrival = {
    participant,
    condition,
    reason,
    rule,
    status: status === 'finished' || status === 'screened_out' ? null : status,
    simulated: kind === 'simulated',
    practice_trials: hasPractice ? session.trials.length - tests.length : 0,
    open_trials: counted.filter(isOpen).length,
    study_version: session.study_version ?? null,
    analysis_plan,
  };
  return { arrival, counted };
}

function refuseMixing(arrivals: readonly Arrival[]): void {
  const simulated = arrivals.find((one) => one.simulated);
  const unlike = arrivals.find((one) => !one.simulated);
  if (!simulated || !unlike) return;
  throw new InputError(
    `${simulated.participant} is simulated, and ${unlike.participant} is not. Analyse simulated sessions apart from the others.`,
  );
}

/** A person with several sessions is analysed if any is, and stands as the last of those does. */
function flowOf(arrivals: readonly Arrival[]): FlowRow[] {
  const people = [...group(arrivals, ({ participant }) => participant).values()].flatMap(
    (own) => own.findLast(({ reason }) => reason === null) ?? own.slice(0, 1),
  );
  const rows = flatRollup(
    people,
    ({ length }) => length,
    ({ condition }) => condition,
    ({ reason }) => reason,
    ({ rule }) => rule,
    ({ status }) => status,
  );
  return rows.map(([condition, reason, rule, status, participants]) => ({
    condition,
    reason,
    rule,
    status,
    participants,
  }));
}

export function sampleOf(arrivals: readonly Arrival[]): Sample {
  refuseMixing(arrivals);
  const sessionsWith = (...reasons: (Reason | null)[]): number =>
    total(arrivals, ({ reason }) => Number(reasons.includes(reason)));
  const people = arrivals.filter(({ reason }) => reason !== 'preview');
  const { simulated = false, analysis_plan = null } = arrivals[0] ?? {};
  const designed = analysis_plan?.levels.condition ?? [];
  return {
    simulated,
    open_trials: total(arrivals, ({ open_trials }) => open_trials),
    left_out: {
      excluded_sessions: sessionsWith('excluded'),
      rule_sessions: sessionsWith('rule'),
      preview_sessions: sessionsWith('preview'),
      screened_out_sessions: sessionsWith('screened_out'),
      empty_sessions: sessionsWith('no_test_trial', 'data_deleted'),
      practice_trials: total(arrivals, ({ practice_trials }) => practice_trials),
    },
    flow: flowOf(people),
    study_versions: [
      ...new Set(
        arrivals.flatMap(({ reason, study_version }) => (reason ? [] : (study_version ?? []))),
      ),
    ],
    conditions: [...new Set([...designed, ...people.map(({ condition }) => condition)])],
    analysis_plan,
  };
}

/** Calls `take` with each session that counts, without its practice trials. */
export function forEachCounted(
  sessions: Iterable<ScoredSession>,
  take: (session: ScoredSession) => void,
  { onProgress }: AnalysisOptions,
): Sample {
  const arrivals: Arrival[] = [];
  for (const session of sessions) {
    const { arrival, counted } = admit(session);
    if (counted.length > 0) take({ ...session, trials: counted });
    arrivals.push(arrival);
    onProgress?.({ stage: 'Reading sessions', done: arrivals.length, total: null });
  }
  return sampleOf(arrivals);
}
