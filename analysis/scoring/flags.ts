// Quality flags. They tell the researcher where to look; they never reject anyone.
import type { TRIAL_FLAGS } from '../../core/study/analysis-plan.ts';
import type { Disturbance, TrialLog } from '../../core/trial-log.ts';
import type { MoveRow } from '../tables/moves.ts';
import type { ScoredTrial } from './score.ts';

const HIDDEN_MS = 1000;
const FAST_LATENCY_MS = 150;
const FAST_MOVES = 5;

interface Flag {
  meaning: string;
  raised: (log: TrialLog, moves: readonly MoveRow[]) => boolean;
}

function isInhumanlyFast(moves: readonly MoveRow[]): boolean {
  const fast = moves.filter(
    ({ latency_ms }) => latency_ms !== null && latency_ms < FAST_LATENCY_MS,
  );
  return fast.length >= FAST_MOVES && fast.length > moves.length / 2;
}

function clockRunsBackwards(moves: readonly MoveRow[]): boolean {
  return moves.some(
    ({ time_ms }, index) => (time_ms ?? Infinity) < (moves[index - 1]?.time_ms ?? 0),
  );
}

function disturbedBy(disturbance: Disturbance): Flag['raised'] {
  return ({ observed }) => observed?.disturbances?.includes(disturbance) ?? false;
}

export const QUALITY_FLAGS = {
  hidden: {
    meaning: `The tab was hidden for ${HIDDEN_MS / 1000} s or more during a trial.`,
    raised: ({ observed }) => (observed?.hidden_ms ?? 0) >= HIDDEN_MS,
  },
  interrupted: {
    meaning: 'The page was reloaded or reopened during a trial.',
    raised: ({ observed }) => (observed?.interruptions ?? 0) > 0,
  },
  too_fast: {
    meaning: `Most of a trial's moves, and at least ${FAST_MOVES}, took under ${FAST_LATENCY_MS} ms.`,
    raised: (_, moves) => isInhumanlyFast(moves),
  },
  synthetic_input: {
    meaning: 'A script in the page made an input. Some assistive tools do so too.',
    raised: ({ observed }) => (observed?.synthetic_inputs ?? 0) > 0,
  },
  disagrees_with_replay: {
    meaning: 'The browser claimed a move or an ending that the replay contradicts.',
    raised: ({ observed }) => (observed?.disagreements ?? 0) > 0,
  },
  events_missing: {
    meaning: 'An event has not arrived, so the later moves of its trial are not scored.',
    raised: ({ observed }) => observed?.events_missing ?? false,
  },
  clock_backwards: {
    meaning: 'A move has an earlier time than the one before it.',
    raised: (_, moves) => clockRunsBackwards(moves),
  },
  lost_focus: {
    meaning: 'The window lost the focus during a trial, however briefly.',
    raised: disturbedBy('lost_focus'),
  },
  slept: {
    meaning:
      'The device slept during a trial, or its clock was set forward, with the tab still in view.',
    raised: disturbedBy('slept'),
  },
  clock_set_back: {
    meaning: "The device's clock was behind the time known to have passed, when a trial resumed.",
    raised: disturbedBy('clock_set_back'),
  },
  left_fullscreen: {
    meaning: 'Some of a trial was played after leaving full screen.',
    raised: disturbedBy('left_fullscreen'),
  },
  small_window: {
    meaning: "During a trial, the window was below the study's minimum size.",
    raised: disturbedBy('small_window'),
  },
  translated: {
    meaning: 'The browser had translated the page, so the wording was not your own.',
    raised: disturbedBy('translated'),
  },
  no_sound: {
    meaning: "The secondary task's sound was off for some of a trial, or its check was skipped.",
    raised: disturbedBy('no_sound'),
  },
} satisfies Record<(typeof TRIAL_FLAGS)[number], Flag>;

export type QualityFlag = keyof typeof QUALITY_FLAGS;

const FLAG_NAMES = Object.keys(QUALITY_FLAGS) as QualityFlag[];

export function flagsOf(log: TrialLog, moves: readonly MoveRow[]): QualityFlag[] {
  return FLAG_NAMES.filter((name) => QUALITY_FLAGS[name].raised(log, moves));
}

/** Each flag that any of the trials has, once. */
export function flagsAmong(trials: readonly ScoredTrial[]): string[] {
  return [...new Set(trials.flatMap(({ row }) => row.flags?.split(' ') ?? []))];
}
