// The moves table: one row for each move tried, legal or not.
import { merge } from 'd3-array';
import type { Progress } from '../../core/puzzle/distance.ts';
import type { Option } from '../../core/puzzle/position.ts';
import { topDisk, violationOf, type Peg, type Violation } from '../../core/puzzle/state.ts';
import { subgoalsNewlySet, type Subgoal } from '../../core/puzzle/three-pegs.ts';
import type { Outcome } from '../../core/trial-log.ts';
import type { JudgedTrial, ScoredSession, SessionIdentity } from '../scoring/score.ts';
import { elapsed, reading } from '../statistics/descriptive.ts';
import {
  ADAPTIVE_COLUMNS,
  DESIGN_COLUMNS,
  PROBLEM_COLUMNS,
  PROVENANCE_COLUMNS,
  TRIAL_COLUMN,
  WHO_COLUMNS,
  flag,
  integer,
  number,
  optional,
  text,
  type RowOf,
  type TableDefinition,
} from './columns.ts';
import { movesAskedAbout } from './help.ts';
import { factorCells, type FactorCells } from './factors.ts';

export const MOVE_COLUMNS = {
  ...WHO_COLUMNS,
  ...TRIAL_COLUMN,
  move: integer("The move's number in the trial, from 1, counting illegal ones."),
  ...PROBLEM_COLUMNS,
  from: text('The peg that the disk left.'),
  to: text('The peg that the disk was put on.'),
  disk: optional(
    integer(
      'The disk: 1 is the smallest, which an isomorph draws as its largest piece. Empty if the peg had none.',
    ),
  ),
  legal: flag('The move kept the rules. An illegal move leaves the state as it was.'),
  time_ms: optional(number("From the trial's onset to the drop.", 'ms')),
  latency_ms: optional(
    number(
      'Since the previous move, legal or not, or the onset. Empty if the clock ran backwards.',
      'ms',
    ),
  ),
  state_before: text('The state before the move.'),
  state_after: text('The state after the move.'),
  distance_before: integer('The least number of moves to the goal, before the move.', 'moves'),
  distance_after: integer('The least number of moves to the goal, after the move.', 'moves'),
  progress: optional(
    text('closer, sideways or away, as the distance falls, stays or rises. Empty if illegal.'),
  ),
  leaves_goal_peg: flag('The move takes a disk off the peg where the goal has it.'),
  counterintuitive: flag(
    'The move leaves the goal peg and is closer: it only looks like a step back.',
  ),
  conflict: flag(
    'Every closer move from the state before was counterintuitive, whatever was chosen.',
  ),
  pickup_ms: optional(number("From the trial's onset to the pick-up that led to this move.", 'ms')),
  thinking_ms: optional(number('The part of the latency before that pick-up.', 'ms')),
  carrying_ms: optional(number('The part of the latency from that pick-up to the drop.', 'ms')),
  same_disk: flag('The move is of the same disk as the last legal move.'),
  undo: flag('The move reverses the last legal move.'),
  revisit: flag('The move leads to a state that the trial has been in before.'),
  subgoal_depth: optional(
    integer('The length of the means-ends chain before the move. Three pegs only.'),
  ),
  subgoals_new: optional(
    integer("How many of that chain's subgoals were not set at the previous move."),
  ),
  input: optional(text('The device: mouse, touch, pen, keyboard or assistive.')),
  interrupted: flag('The latency spans a reload, a closed tab or a sleep with the tab in view.'),
  trial_outcome: text('How the trial ended: outcome in the trials table.'),
  trial_total_ms: optional(number('How long the trial took: total_ms in the trials table.', 'ms')),
  ...DESIGN_COLUMNS,
  ...PROVENANCE_COLUMNS,
  ...ADAPTIVE_COLUMNS,
  violation: optional(
    text(
      'The first rule that an illegal move broke: empty_peg, covered_disk (another disk of that peg had to leave first) or larger_on_smaller.',
    ),
  ),
  after_interruption: flag('The move is the first after a planned interruption.'),
  resumption_lag_ms: optional(
    number("From that interruption's end to this move. Empty if there was a reload too.", 'ms'),
  ),
  net_latency_ms: optional(number('The latency without any lock-out or interruption.', 'ms')),
  hinted: flag('A hint was given since the last legal move. No strategy is fitted to such a move.'),
  feedback_requested: flag('The participant asked for feedback on this move.'),
};

export type MoveRow = RowOf<typeof MOVE_COLUMNS> &
  FactorCells & {
    from: Peg;
    to: Peg;
    progress: Progress | null;
    violation: Violation | null;
    trial_outcome: Outcome;
  };

/**
 * The other tables give each column a `value`. This one spells its row out, because a call for each
 * cell would halve the scorer's speed. The type checker holds the row to the columns above.
 */
export function moveRows(who: SessionIdentity, trial: JudgedTrial): MoveRow[] {
  const { log, judged, outcome, total_ms } = trial;
  const { start, goal, pegs } = log;
  const factors = log.factors && factorCells(log.factors);
  const asked = log.side_events && movesAskedAbout(trial);
  const visited = new Set([start]);
  let lastLegal: Option | undefined;
  let lastTime: number | null = 0;
  let lastSubgoals: readonly Subgoal[] = [];

  return judged.map(({ move, before, made, after }, index) => {
    const { from, to, input, interrupted, after_interruption = false } = move;
    const time_ms = reading(move.time_ms);
    const pickup_ms = reading(move.pickup_ms);
    const { state, distance, conflict, subgoals } = before;
    const sameDisk = made !== undefined && made.disk === lastLegal?.disk;
    const latency = elapsed(lastTime, time_ms) ?? elapsed(0, move.latency_ms ?? null);
    const row: MoveRow = {
      session: who.session,
      participant: who.participant,
      condition: who.condition,
      trial: log.trial,
      move: index + 1,
      start,
      goal,
      pegs,
      from,
      to,
      disk: made?.disk ?? move.disk ?? topDisk(state, from),
      legal: made !== undefined,
      time_ms,
      latency_ms: latency,
      state_before: state,
      state_after: after.state,
      distance_before: distance,
      distance_after: after.distance,
      progress: made?.progress ?? null,
      leaves_goal_peg: made?.leavesGoalPeg ?? false,
      counterintuitive: made?.counterintuitive ?? false,
      conflict,
      pickup_ms,
      thinking_ms: latency === null ? null : elapsed(lastTime, pickup_ms),
      carrying_ms: elapsed(pickup_ms, time_ms),
      same_disk: sameDisk,
      undo: sameDisk && to === lastLegal?.from,
      revisit: made !== undefined && visited.has(made.state),
      subgoal_depth: subgoals?.length ?? null,
      subgoals_new: subgoals && subgoalsNewlySet(lastSubgoals, subgoals),
      input: input ?? null,
      interrupted: interrupted ?? false,
      trial_outcome: outcome,
      trial_total_ms: total_ms,
      block: log.block ?? null,
      practice: log.practice ?? false,
      attempt: log.attempt ?? null,
      session_label: who.session_label ?? null,
      kind: who.kind ?? null,
      study_version: who.study_version ?? null,
      excluded: who.excluded ?? false,
      visit: who.visit ?? null,
      round: log.round ?? null,
      level_reached: log.level_reached ?? null,
      problem_verdict: log.problem_verdict ?? null,
      violation: made ? null : violationOf(state, move),
      after_interruption,
      resumption_lag_ms:
        after_interruption && !interrupted ? elapsed(0, move.resumption_lag_ms ?? latency) : null,
      net_latency_ms: latency && (elapsed(0, move.net_latency_ms ?? null) ?? latency),
      hinted: move.hinted ?? false,
      feedback_requested: asked?.has(move) ?? false,
    };
    if (factors) Object.assign(row, factors);
    visited.add(after.state);
    lastLegal = made ?? lastLegal;
    lastTime = time_ms;
    lastSubgoals = subgoals ?? [];
    return row;
  });
}

export const movesTable: TableDefinition<ScoredSession> = {
  label: 'Moves',
  note: 'One row a move, scored against the shortest solution.',
  columns: MOVE_COLUMNS,
  factorsOf: 'trial',
  rowsOf: ({ trials }) => merge<MoveRow>(trials.map(({ moves }) => moves)),
};
