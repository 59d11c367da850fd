// What the predictive model remembers of a participant's earlier moves, across trials.
import type { Option } from '../../core/puzzle/position.ts';
import type { Choice } from '../statistics/choice-model.ts';
import { closer, type Feature } from './features.ts';
import type { Observation } from './observations.ts';

/** Recent accuracy fades over about this many decisions. */
const RECENT_DECISIONS = 20;
/** A pause counts as at most e², about seven, times the usual latency. */
const MAX_LOG_PAUSE = 2;

/** The moves made in each situation, counted by `moveNumber`. */
type Habits = Map<string, number[]>;

interface Memory {
  bySubproblem: Habits;
  byHandPosition: Habits;
  /** From -1, all errors, to 1, none. */
  recentAccuracy: number;
  timedMoves: number;
  meanLogLatency: number;
  /** The last move's log latency, less the mean of those before it. */
  lastPause: number;
}

export interface Recall extends Pick<Memory, 'recentAccuracy' | 'lastPause'> {
  lastDisk: number | undefined;
  inSubproblem: readonly number[];
  atHandPosition: readonly number[];
}

const FIRST_PEG = 'A'.charCodeAt(0);

function moveNumber({ from, to }: Option): number {
  return 3 * (from.charCodeAt(0) - FIRST_PEG) + to.charCodeAt(0) - FIRST_PEG;
}

export const MEMORY_FEATURES: Record<string, Feature<Recall>> = {
  habit_in_subproblem: {
    meaning:
      'Log times made before, with the unsettled disks placed alike and the same peg to reach.',
    of: (option, { inSubproblem }) => Math.log1p(inSubproblem[moveNumber(option)] ?? 0),
  },
  habit_of_hand: {
    meaning: 'Log times made before, after the same move and with the three smallest disks alike.',
    of: (option, { atHandPosition }) => Math.log1p(atHandPosition[moveNumber(option)] ?? 0),
  },
  closer_when_accurate: {
    meaning: "Closer, times the participant's recent accuracy, from -1 to 1.",
    of: (option, { recentAccuracy }) => closer(option) * recentAccuracy,
  },
  same_disk_after_pause: {
    meaning: 'The last disk again, times how much longer than usual its move took, in log units.',
    of: ({ disk }, { lastDisk, lastPause }) => (disk === lastDisk ? lastPause : 0),
  },
};

const FEATURES = Object.values(MEMORY_FEATURES);

function countsFor(habits: Habits, situation: string): number[] {
  const known = habits.get(situation);
  if (known) return known;
  const counts = [0, 0, 0, 0, 0, 0, 0, 0];
  habits.set(situation, counts);
  return counts;
}

function withRecall({ context, made, choice }: Observation, recall: Recall): Choice {
  const others = context.position.options.filter((option) => option !== made);
  const taken = FEATURES.map(({ of }) => Number(of(made, recall)));
  const rivals = others.map((option, index) => {
    const recalled = FEATURES.map(({ of }, at) => Number(of(option, recall)) - (taken[at] ?? 0));
    return (choice.rivals[index] ?? []).concat(recalled);
  });
  return { rivals, count: 1 };
}

function notePace(memory: Memory, latency: number): void {
  memory.lastPause = 0;
  if (latency === 0) return;
  const difference = Math.log(latency) - memory.meanLogLatency;
  if (memory.timedMoves > 0)
    memory.lastPause = Math.max(-MAX_LOG_PAUSE, Math.min(MAX_LOG_PAUSE, difference));
  memory.meanLogLatency += difference / ++memory.timedMoves;
}

/** A move after the smallest disk's is all but forced, so it says little about accuracy. */
function noteAccuracy(memory: Memory, { context, made }: Observation): void {
  if (context.last?.disk === 1) return;
  memory.recentAccuracy += (2 * closer(made) - 1 - memory.recentAccuracy) / RECENT_DECISIONS;
}

/** Each observation as a choice on all the features. Its memory features use only earlier moves. */
export function choicesOf(observations: readonly Observation[]): Choice[] {
  const memory: Memory = {
    bySubproblem: new Map(),
    byHandPosition: new Map(),
    recentAccuracy: 0,
    timedMoves: 0,
    meanLogLatency: 0,
    lastPause: 0,
  };
  return observations.map((observation) => {
    const inSubproblem = countsFor(memory.bySubproblem, observation.subproblem);
    const atHandPosition = countsFor(memory.byHandPosition, observation.handPosition);
    const { recentAccuracy, lastPause } = memory;
    const lastDisk = observation.context.last?.disk;
    const recall = { lastDisk, inSubproblem, atHandPosition, recentAccuracy, lastPause };
    const choice = withRecall(observation, recall);

    const made = moveNumber(observation.made);
    for (const counts of [inSubproblem, atHandPosition]) counts[made] = (counts[made] ?? 0) + 1;
    noteAccuracy(memory, observation);
    notePace(memory, observation.latency);
    return choice;
  });
}
