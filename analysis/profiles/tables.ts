// Profiles as tables: one row a participant, and one row a move.
import { sort } from 'd3-array';
import type { AnalysisOptions } from '../measures/sample.ts';
import type { ScoredSession } from '../scoring/score.ts';
import {
  flag,
  integer,
  number,
  optional,
  text,
  type Row,
  type RowOf,
  type Table,
} from '../tables/columns.ts';
import { fitStudy, profileOf, type FittedStudy, type ProfileOptions } from './analyse.ts';
import { chancesByTrial, readingOf } from './profile.ts';
import type { Profile, ProfileFit } from './results.ts';

const PARTICIPANT = text('A generated participant code, or the ID in an outside log.');
const CONDITION = optional(text("The participant's condition."));
const KIND = flag('The participant is simulated.');

export const PROFILE_COLUMNS = {
  participant: PARTICIPANT,
  condition: CONDITION,
  planned_share: optional(number('The share of their moves that were planned, from 0 to 1.')),
  planned_share_low: optional(number('The lower end of its 95% interval.')),
  planned_share_high: optional(number('The upper end.')),
  horizon: optional(number('How far from its target a new plan is as likely as not.', 'moves')),
  horizon_low: optional(integer('The lower end of its 95% interval, rounded down.', 'moves')),
  horizon_high: optional(integer('The upper end, rounded up. 128 means no upper end.', 'moves')),
  horizon_capped: optional(flag('The horizon is the farthest that the problems could show.')),
  horizon_target: optional(text('What the horizon is measured from: subgoal or goal.')),
  skill: optional(number('Log odds of making a closer move, over the four-disk positions.')),
  skill_se: optional(number('Its standard error.')),
  skill_z: optional(number("Skill in SDs from the mean of the fit's sample.")),
  planned_share_reliable: optional(flag("The fit's sample differs reliably in planned share.")),
  horizon_reliable: optional(flag('It does in horizon.')),
  skill_reliable: optional(flag('It does in skill.')),
  moves: integer('How many moves the profile rests on.'),
  more_peg_trials: integer('Trials with more than three pegs, which are left out.'),
  note: optional(text('Why there is no profile.')),
  simulated: KIND,
};

export const PLANNED_MOVE_COLUMNS = {
  participant: PARTICIPANT,
  trial: integer("The trial's number, as in the moves table."),
  move: integer("The move's number, as in the moves table: illegal ones leave gaps."),
  p_planned: optional(number('The chance that it was planned. Empty if it was not fitted.')),
  moves_to_subgoal: optional(integer('Those needed to place the largest misplaced disk.', 'moves')),
  moves_to_goal: optional(integer('Those needed to solve the problem.', 'moves')),
  condition: CONDITION,
  block: optional(text("The block's name.")),
  session: optional(text("The session's code.")),
  session_label: optional(text('What an imported log called the session.')),
  simulated: KIND,
};

export type PlannedMove = RowOf<typeof PLANNED_MOVE_COLUMNS>;

export function profileRow(
  profile: Profile,
  fit: ProfileFit | null,
  simulated: boolean,
): RowOf<typeof PROFILE_COLUMNS> {
  const { session: _, ...columns } = profile;
  return {
    ...columns,
    horizon_target: fit?.target ?? null,
    planned_share_reliable: fit?.reliability.planned_share?.reliable ?? null,
    horizon_reliable: fit?.reliability.horizon?.reliable ?? null,
    skill_reliable: fit?.reliability.skill?.reliable ?? null,
    simulated,
  };
}

function* profileRows(study: FittedStudy, { onProgress }: AnalysisOptions): Generator<Row> {
  const { people, fit, sample } = study;
  for (const [done, trials] of people.entries()) {
    onProgress?.({ stage: 'Scoring profiles', done, total: people.length });
    yield profileRow(profileOf(trials, fit), fit, sample.simulated);
  }
}

function* moveRows({ people, fit, sample }: FittedStudy): Generator<PlannedMove> {
  for (const trials of people) {
    const reading = fit && readingOf(trials, fit);
    const chances = reading ? chancesByTrial(trials, reading, 'planned') : [];
    for (const [index, one] of trials.entries()) {
      const { participant, trial, session, session_label, levels, moves, numbers, unfitted } = one;
      const rows = [...numbers, ...unfitted].map((move, at) => ({
        participant,
        trial,
        move,
        p_planned: chances[index]?.[at] ?? null,
        moves_to_subgoal: moves[at]?.movesTo.subgoal ?? null,
        moves_to_goal: moves[at]?.movesTo.goal ?? null,
        condition: levels.condition,
        block: levels.block,
        session,
        session_label,
        simulated: sample.simulated,
      }));
      yield* sort(rows, ({ move }) => move);
    }
  }
}

/** Every legal test move, with its chance of having been planned. */
export function plannedMoves(
  sessions: Iterable<ScoredSession>,
  options: ProfileOptions = {},
): Generator<PlannedMove> {
  return moveRows(fitStudy(sessions, options));
}

export const PROFILE_TABLES = {
  profiles: (study, options) => ({
    name: 'profiles',
    columns: PROFILE_COLUMNS,
    rows: [...profileRows(study, options)],
  }),
  moves: (study) => ({ name: 'moves', columns: PLANNED_MOVE_COLUMNS, rows: moveRows(study) }),
} satisfies Record<string, (study: FittedStudy, options: AnalysisOptions) => Table>;

export type ProfileTableName = keyof typeof PROFILE_TABLES;
