// The trials table's columns on hints, feedback on request and points.
import { DEFAULT_SETTINGS } from '../../core/study/settings.ts';
import type { LoggedMove } from '../../core/trial-log.ts';
import { pointsOf } from '../../core/trial/points.ts';
import type { JudgedTrial } from '../scoring/score.ts';
import { integer, number, optional, type ComputedColumns } from './columns.ts';

const legalMovesOf = ({ judged }: JudgedTrial): LoggedMove[] =>
  judged.flatMap(({ made, move }) => (made ? [move] : []));

/** A request is about the latest legal move before it. */
export function movesAskedAbout(trial: JudgedTrial): Set<LoggedMove> {
  const requests = trial.log.side_events?.filter(({ type }) => type === 'feedback_request') ?? [];
  const legal = legalMovesOf(trial);
  return new Set(
    requests.flatMap(
      ({ time_ms }) => legal.findLast((move) => (move.time_ms ?? 0) <= time_ms) ?? [],
    ),
  );
}

function hintsOf(trial: JudgedTrial): number {
  return trial.log.hints ?? trial.judged.filter(({ made, move }) => made && move.hinted).length;
}

function earnedIn(trial: JudgedTrial): number | null {
  const { log, structure, judged } = trial;
  const { points, pass = DEFAULT_SETTINGS.pass } = log.settings ?? {};
  if (!points) return null;
  if (log.out_of_turn) return 0;
  const { optimal_moves } = structure;
  return pointsOf(
    { points, pass, goal: log.goal, optimal_moves, attempt: log.attempt ?? 1 },
    {
      state: judged.at(-1)?.after.state ?? log.start,
      legalMoves: legalMovesOf(trial).length,
      hints: hintsOf(trial),
    },
  );
}

export const HELP_COLUMNS = {
  hints: { ...integer('Hints given.'), value: hintsOf },
  feedback_requests: {
    ...optional(integer('Moves on which feedback was asked for, where it is on request.')),
    value: (trial) =>
      trial.log.settings?.feedback === 'on-request' ? movesAskedAbout(trial).size : null,
  },
  points: {
    ...optional(number('Points earned. Those of practice trials count towards no bonus.')),
    value: earnedIn,
  },
} satisfies ComputedColumns<JudgedTrial>;
