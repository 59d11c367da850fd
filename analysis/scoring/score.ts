// The one scorer: live sessions, outside logs and simulated players all come through here. It
// judges the moves, and each table's file turns the judgements into its columns.
import { boundedMemo } from '../../core/memo.ts';
import { positionOf, type Option, type Position } from '../../core/puzzle/position.ts';
import { problemLabel } from '../../core/puzzle/problem.ts';
import type { Move, Problem, TriedMove } from '../../core/puzzle/state.ts';
import { structureOf, type Structure } from '../../core/puzzle/structure.ts';
import type { Factors, LoggedMove, Outcome, SessionLog, TrialLog } from '../../core/trial-log.ts';
import { elapsed } from '../statistics/descriptive.ts';
import { moveRows, type MoveRow } from '../tables/moves.ts';
import { probeRows, type ProbeRow } from '../tables/probes.ts';
import { trialRow, type TrialRow } from '../tables/trials.ts';
import { fillVerdicts } from './problems.ts';
import { spansOf, type Span } from './spans.ts';

/** Whose session it is, and where it came from. */
export type SessionIdentity = Omit<SessionLog, 'trials'>;

export interface JudgedMove<Tried extends Move = LoggedMove> {
  move: Tried;
  before: Position;
  /** Undefined if the move is illegal, and then `after` is `before`. */
  made: Option | undefined;
  after: Position;
}

export interface JudgedTrial {
  log: TrialLog;
  structure: Structure;
  judged: JudgedMove[];
  outcome: Outcome;
  final_distance: number;
  total_ms: number | null;
}

export interface ScoredTrial {
  row: TrialRow;
  moves: MoveRow[];
  /** By name. The rows have them too, as `factor_NAME`. */
  factors?: Factors;
  /** These two are missing unless a variation presented something. */
  probes?: ProbeRow[];
  spans?: Span[];
}

export interface ScoredSession extends SessionIdentity {
  trials: ScoredTrial[];
}

const structures = boundedMemo<Structure>(20_000);

/** Judges each move by the distance to the goal, never against one stored solution. */
export function judgeMoves<Tried extends TriedMove>(
  { start, goal, pegs }: Problem,
  moves: readonly Tried[],
): JudgedMove<Tried>[] {
  let position = positionOf(start, goal, pegs);
  return moves.map((move) => {
    const before = position;
    const made = before.options.find(
      ({ from, to, disk }) => from === move.from && to === move.to && disk === (move.disk ?? disk),
    );
    if (made) position = positionOf(made.state, goal, pegs);
    return { move, before, made, after: position };
  });
}

/** The moves alone say whether a trial was solved. The log is believed only about why it was not. */
function judgeTrial(log: TrialLog): JudgedTrial {
  const { moves, end } = log;
  const structure = structures(problemLabel(log), () => structureOf(log));
  const judged = judgeMoves(log, moves);
  const final_distance = judged.at(-1)?.after.distance ?? structure.optimal_moves;
  const stated = end && end.reason !== 'solved' ? end.reason : 'unfinished';
  return {
    log,
    structure,
    judged,
    outcome: final_distance === 0 ? 'solved' : stated,
    final_distance,
    total_ms: elapsed(0, end?.time_ms ?? moves.at(-1)?.time_ms ?? null),
  };
}

/** `position` counts the session's test trials. */
export function scoreTrial(
  who: SessionIdentity,
  log: TrialLog,
  position: number | null,
): ScoredTrial {
  const trial = judgeTrial(log);
  const moves = moveRows(who, trial);
  const beside = log.side_events && {
    probes: probeRows(who, trial),
    spans: spansOf(log, trial.total_ms ?? 0),
  };
  const row = trialRow(who, { ...trial, ...beside }, moves, position);
  return { row, moves, factors: log.factors, ...beside };
}

export function scoreSession({ trials, ...who }: SessionLog): ScoredSession {
  let position = 0;
  const scored = trials.map((log) => {
    if (log.practice) return scoreTrial(who, log, null);
    position = log.position ?? position + 1;
    return scoreTrial(who, log, position);
  });
  fillVerdicts(scored);
  return { ...who, trials: scored };
}

/** Scores one session at a time, as scored moves take ten times the memory of their logs. */
export function* scoreEach(logs: Iterable<SessionLog>): Generator<ScoredSession> {
  for (const log of logs) yield scoreSession(log);
}
