// What happened in a trial, before any scoring. Live events, outside logs and simulated players
// all become this, so that one scorer serves them all.
import type { Answer } from './answers.ts';
import type { EndReason, GameEvent } from './events.ts';
import type { Problem, TriedMove } from './puzzle/state.ts';
import type { AnalysisPlan, IncompleteStatus } from './study/analysis-plan.ts';
import type { TrialSettings } from './study/settings.ts';

/** An attempt to put a disk on another peg, legal or not. Times run from the trial's onset. */
export interface LoggedMove extends TriedMove {
  time_ms: number | null;
  /** Since the previous move. Used only where `time_ms` cannot give it. */
  latency_ms?: number | null;
  /** When the disk was lifted for this move. */
  pickup_ms?: number | null;
  input?: string | null;
  /** The page was reloaded, closed or asleep since the previous move. */
  interrupted?: boolean;
  /** A hint was given since the previous legal move. */
  hinted?: boolean;
  /** It is the first after a planned interruption. */
  after_interruption?: boolean;
  /** From that interruption's end. Without it, the latency is the lag. */
  resumption_lag_ms?: number | null;
  /** Only where the latency includes a lock-out or an interruption. */
  net_latency_ms?: number | null;
}

export type Outcome = EndReason | 'unfinished';

/** Why and when a trial stopped. */
export interface Ending {
  reason: Outcome;
  time_ms: number;
}

/** Something that befell the page before a trial's end. Each is a quality flag. */
export type Disturbance =
  | 'lost_focus'
  | 'slept'
  | 'clock_set_back'
  | 'left_fullscreen'
  | 'small_window'
  | 'translated'
  | 'no_sound';

/** What only a record of raw events can tell. */
export interface Observations {
  first_pickup_ms: number | null;
  putbacks: number;
  hidden_ms: number;
  interruptions: number;
  interrupted_ms: number;
  synthetic_inputs: number;
  /** Claims of the browser that the replay contradicts, and moves made after the end. */
  disagreements: number;
  /** An event that may have been a move is missing, so the moves after it are not scored. */
  events_missing: boolean;
  // These are missing where there was none.
  unfocused_ms?: number;
  slept_ms?: number;
  disturbances?: Disturbance[];
}

/** The level of each factor of a design, by the factor's name. */
export type Factors = Record<string, string>;

/** On a problem. It is undecided if the session stopped first. */
export const VERDICTS = ['passed', 'failed', 'undecided'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface TrialLog extends Problem {
  trial: number;
  /** Its place among the test trials played, where some of those are in another session's log. */
  position?: number;
  moves: LoggedMove[];
  /** An outside log may not say when. The scorer decides for itself whether it was solved. */
  end?: { reason: Outcome; time_ms: number | null };
  block?: string | null;
  practice?: boolean;
  attempt?: number | null;
  /** Its condition's, its block's and its problem's. */
  factors?: Factors;
  /** From 1, in a block that repeats. */
  round?: number | null;
  /** Where its staircase stood after it, if it decided a problem of one. */
  level_reached?: number | null;
  /** By the study's pass rule, on the last attempt at a problem. */
  problem_verdict?: Verdict | null;
  /** Those in force. An outside log has none, and a stored simulation lacks any added since. */
  settings?: Partial<TrialSettings>;
  /** How many were given. Without it, each legal move that is `hinted` counts as one. */
  hints?: number;
  /** The procedure never came to this trial, so it earns no points. */
  out_of_turn?: boolean;
  /** In an outside log that records them. A log made from events has them in `observed`. */
  putbacks?: number;
  observed?: Observations;
  /** What a variation presented beside the board, the responses to it, and any later reload. */
  side_events?: GameEvent[];
}

/** What a trial of another jsPsych plugin saved. A list or an object is there as its JSON. */
export type TaskRow = Record<string, string | number | boolean | null>;

export const SESSION_KINDS = ['real', 'preview', 'simulated', 'imported'] as const;
export type SessionKind = (typeof SESSION_KINDS)[number];

export interface SessionLog {
  session: string | null;
  participant: string;
  condition: string | null;
  trials: TrialLog[];
  /** Those of other plugins, in an outside jsPsych log. */
  task_rows?: TaskRow[];
  /** A visit is a session. A person's visits share `participant` and `condition`. */
  visit?: string | null;
  /** From the end of the person's visit before to the start of this one. */
  days_since_last_visit?: number;
  /** What a log called the session, before a database gave it a code. */
  session_label?: string | null;
  kind?: SessionKind | null;
  study_version?: number | null;
  excluded?: boolean;
  /** Only a session that was played here has one. */
  status?: IncompleteStatus | 'finished' | 'screened_out';
  /** Missing if it has none. */
  answers?: Answer[];
  /** A withdrawal deleted its trials. */
  data_deleted?: boolean;
  /** Its browser said that a program was driving it. */
  automated?: boolean;
  /** That of its study's current version. */
  analysis_plan?: AnalysisPlan;
}

/** A spreadsheet keeps only 15 digits of a time. */
const SAME_TIME_MS = 0.001;

/** A file that was saved again may have its times rounded to whole milliseconds. */
function isSameTime(one: number, other: number): boolean {
  return (
    Math.abs(one - other) < SAME_TIME_MS || Math.round(one) === other || one === Math.round(other)
  );
}

function isSameMove(one: LoggedMove, other: LoggedMove | undefined): boolean {
  if (one.from !== other?.from || one.to !== other.to) return false;
  // Latencies count only where they are all that both logs know of the time.
  const [latency, otherLatency] = [one.latency_ms ?? null, other.latency_ms ?? null];
  const hasOnlyLatencies = one.time_ms === null && latency !== null && otherLatency !== null;
  if (hasOnlyLatencies && !isSameTime(latency, otherLatency)) return false;
  return isSameTime(one.time_ms ?? -1, other.time_ms ?? -1);
}

/** Whether `longer` is the same trial as `shorter`, perhaps with more moves. */
export function continues(longer: TrialLog, shorter: TrialLog): boolean {
  const isSameProblem = longer.start === shorter.start && longer.goal === shorter.goal;
  return isSameProblem && shorter.moves.every((move, at) => isSameMove(move, longer.moves[at]));
}

export type Joined =
  /** `later` has nothing that `earlier` lacks. */
  { kind: 'known' } | { kind: 'grown'; trials: TrialLog[] } | { kind: 'conflict'; trial: number };

/** Joins two copies of one session's log, of which either may be the longer. */
export function joinTrials(earlier: readonly TrialLog[], later: readonly TrialLog[]): Joined {
  const trials = new Map(earlier.map((log) => [log.trial, log]));
  let hasGrown = false;
  for (const log of later) {
    const known = trials.get(log.trial);
    if (known && continues(known, log)) continue;
    if (known && !continues(log, known)) return { kind: 'conflict', trial: log.trial };
    trials.set(log.trial, log);
    hasGrown = true;
  }
  if (!hasGrown) return { kind: 'known' };
  return { kind: 'grown', trials: [...trials.values()].sort((a, b) => a.trial - b.trial) };
}
