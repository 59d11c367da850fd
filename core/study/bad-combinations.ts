// Settings that cannot work together. The study file and the plugin both refuse them from this list.
import type { Problem } from '../puzzle/state.ts';
import { allowedBy } from './appearances.ts';
import { movesToDrawFrom } from './interruptions.ts';
import type { SettingName, TrialSettings } from './settings.ts';

type ProblemWithSettings = Problem & TrialSettings & { optimal_moves: number };

interface BadCombination {
  /** The setting to blame. */
  setting: SettingName;
  applies: (problem: ProblemWithSettings) => boolean;
  /** The cause and the fix, for a study file. */
  mistake: (problem: ProblemWithSettings) => string;
  /** What the parameter must be. Without this, the plugin allows the combination. */
  pluginRule?: string | ((problem: ProblemWithSettings) => string);
}

/** The time that planning and lock-outs take from a shortest solution. Interruptions take none. */
function leastWaitS(problem: ProblemWithSettings): number {
  const { planning_s, lockout_s, optimal_moves, interrupt } = problem;
  const count = interrupt?.at_random ?? interrupt?.after_moves?.length ?? 0;
  const interrupted_s = count * Math.min(lockout_s, interrupt?.duration_s ?? 0);
  return planning_s + (optimal_moves - 1) * lockout_s - interrupted_s;
}

/** Values that are valid alone, but not with each other or with their problem. */
export const BAD_COMBINATIONS: BadCombination[] = [
  {
    setting: 'appearance',
    applies: ({ appearance, start }) => start.length > allowedBy(appearance).pieces,
    mistake: ({ appearance, start, goal }) =>
      `The appearance "${appearance}" shows at most ${allowedBy(appearance).pieces} pieces, and ${start} to ${goal} has ${start.length}. Use fewer disks, or another appearance.`,
    pluginRule: ({ appearance, start }) =>
      `one that can show ${start.length} pieces: "${appearance}" shows at most ${allowedBy(appearance).pieces}`,
  },
  {
    setting: 'appearance',
    applies: ({ appearance, pegs }) => pegs > allowedBy(appearance).places,
    mistake: ({ appearance, start, goal, pegs }) =>
      `The appearance "${appearance}" shows at most ${allowedBy(appearance).places} places, and ${start} to ${goal} has ${pegs}. Use fewer pegs, or another appearance.`,
    pluginRule: ({ appearance, pegs }) =>
      `one that can show ${pegs} places: "${appearance}" shows at most ${allowedBy(appearance).places}`,
  },
  {
    setting: 'input',
    applies: ({ input, appearance }) => input === 'typed' && allowedBy(appearance).anyPiece,
    mistake: ({ appearance }) =>
      `A typed command names no piece, so with "${appearance}" it would keep a rule that the participant must remember. Use "input: direct", or an appearance with stacks.`,
    pluginRule: ({ appearance }) =>
      `direct with "${appearance}", as a typed command names no piece`,
  },
  {
    setting: 'move_limit',
    applies: ({ move_limit, optimal_moves }) => move_limit !== null && move_limit < optimal_moves,
    mistake: ({ move_limit, optimal_moves, start, goal }) =>
      `The move limit of ${move_limit} is below the ${optimal_moves} moves that ${start} to ${goal} needs. Raise it, or write a multiple such as 1.5x.`,
  },
  {
    setting: 'planning_s',
    applies: ({ planning_s, time_limit_s }) => time_limit_s !== null && planning_s >= time_limit_s,
    mistake: ({ planning_s, time_limit_s }) =>
      `Planning for ${planning_s} s leaves no time to move, as the time limit of ${time_limit_s} s includes it. Raise the limit.`,
    pluginRule: 'less than time_limit_s, which includes it',
  },
  {
    setting: 'points',
    applies: ({ points }) => points?.solved === 0 && !points.by_attempt?.some(Boolean),
    mistake: () =>
      'Nobody can earn a point, as a trial never scores below 0. Add "solved", such as 10, or "by_attempt", such as [3, 2, 1].',
    pluginRule: 'given solved or by_attempt',
  },
  {
    setting: 'pass_streak',
    applies: ({ pass_streak, attempts }) => pass_streak > attempts,
    mistake: ({ pass_streak, attempts }) =>
      `Nobody can pass ${pass_streak} times running with "attempts" at ${attempts}. Raise "attempts".`,
  },
  {
    setting: 'interrupt',
    applies: ({ interrupt }) => interrupt?.after_moves === null && interrupt.at_random === null,
    mistake: () =>
      'Nothing says when to interrupt. Add "after_moves", such as [4, 9], or "at_random", such as 2.',
    pluginRule: 'given after_moves or at_random',
  },
  {
    setting: 'interrupt',
    applies: ({ interrupt, move_limit }) =>
      move_limit !== null && (interrupt?.after_moves ?? []).some((move) => move >= move_limit),
    mistake: ({ interrupt, move_limit }) =>
      `The interruption after move ${Math.max(...(interrupt?.after_moves ?? []))} can never come, as the move limit ends the trial at move ${move_limit}. Interrupt earlier, or raise the limit.`,
    pluginRule: 'after moves below move_limit',
  },
  {
    setting: 'interrupt',
    applies: (problem) =>
      Boolean(problem.interrupt?.at_random) &&
      Number(problem.interrupt?.at_random) > movesToDrawFrom(problem).length,
    mistake: (problem) =>
      `"at_random" is ${problem.interrupt?.at_random}, but ${problem.start} to ${problem.goal} has only ${movesToDrawFrom(problem).length} to draw from. Lower it, list more in "after_moves", or give that problem "interrupt: none".`,
    pluginRule: 'given no more at_random than there are moves to draw from',
  },
  {
    setting: 'lockout_s',
    applies: (problem) =>
      problem.lockout_s > 0 && leastWaitS(problem) >= (problem.time_limit_s ?? Infinity),
    mistake: ({ lockout_s, time_limit_s, optimal_moves, start, goal }) =>
      `With a lock-out of ${lockout_s} s after each move, nobody can make the ${optimal_moves} moves from ${start} to ${goal} within the time limit of ${time_limit_s} s. Shorten it, or raise the limit.`,
  },
  {
    setting: 'goal_delay_s',
    applies: ({ goal_view, goal_delay_s, time_limit_s }) =>
      goal_view === 'on-request' && goal_delay_s >= (time_limit_s ?? Infinity),
    mistake: ({ goal_delay_s, time_limit_s }) =>
      `The goal would never show: its delay of ${goal_delay_s} s outlasts the time limit of ${time_limit_s} s. Shorten it.`,
    pluginRule: 'less than time_limit_s',
  },
  {
    setting: 'secondary',
    applies: ({ secondary, time_limit_s }) =>
      (secondary?.every_s ?? 0) >= (time_limit_s ?? Infinity),
    mistake: ({ secondary, time_limit_s }) =>
      `The first sound would come after ${secondary?.every_s} s, when the time limit of ${time_limit_s} s is up. Lower "every_s".`,
  },
  {
    setting: 'secondary',
    applies: ({ secondary }) => secondary?.task === 'tones' && secondary.every_s < 0.5,
    mistake: () =>
      'Tones under 0.5 s apart leave no time to respond to each. Raise "every_s", or use "task: metronome".',
    pluginRule: 'given an every_s of 0.5 or more for tones',
  },
];
