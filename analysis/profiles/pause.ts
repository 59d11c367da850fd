// A check on the model, which never sees the times: do people pause as a planned run begins?
// Log latency is regressed on a move's chances of being planned and of beginning a plan, among moves
// of one person that are alike, since a large disk or a new subgoal is slow in either mode.
import { group, mean } from 'd3-array';
import { total } from '../statistics/descriptive.ts';
import { criticalT } from '../statistics/regression.ts';
import { MIN_PARTICIPANTS } from '../statistics/resampling.ts';
import type { CodedTrial } from './moves.ts';
import { chancesByTrial, type Reading } from './profile.ts';
import type { Pause } from './results.ts';

/** One person's sums of products, each taken about the mean of like moves. */
export interface PauseSums {
  begunSquared: number;
  plannedSquared: number;
  begunPlanned: number;
  begunTime: number;
  plannedTime: number;
}

/** Null without timed moves. A trial's first move is left out, as it includes reading the problem. */
export function pauseSumsOf(trials: readonly CodedTrial[], reading: Reading): PauseSums | null {
  const planned = chancesByTrial(trials, reading, 'planned');
  const begun = chancesByTrial(trials, reading, 'begun');
  const timed = trials.flatMap(({ moves, latencies }, trial) =>
    moves.flatMap(({ follows, disk, depth, alternatives }, at) => {
      const latency = latencies[at] ?? 0;
      if (follows === 'nothing' || latency <= 0) return [];
      return {
        kind: `${follows} ${disk} ${depth} ${alternatives.closer[0]} ${alternatives.features[0]?.[0]}`,
        values: [begun[trial]?.[at] ?? 0, planned[trial]?.[at] ?? 0, Math.log(latency)],
      };
    }),
  );
  if (timed.length === 0) return null;
  const centred = [...group(timed, ({ kind }) => kind).values()].flatMap((alike) => {
    const means = [0, 1, 2].map((at) => mean(alike, ({ values }) => values[at]) ?? 0);
    return alike.map(({ values }) => values.map((value, at) => value - (means[at] ?? 0)));
  });
  const product = (one: number, other: number): number =>
    total(centred, (values) => (values[one] ?? 0) * (values[other] ?? 0));
  return {
    begunSquared: product(0, 0),
    plannedSquared: product(1, 1),
    begunPlanned: product(0, 1),
    begunTime: product(0, 2),
    plannedTime: product(1, 2),
  };
}

/** With less variation than about one clear beginning gives, there is nothing to regress on. */
const LEAST_VARIATION = 1;

/** The interval is clustered by person. */
export function pauseOf(people: readonly PauseSums[]): Pause {
  const participants = people.length;
  const unknown = (note: string): Pause => ({ ratio: null, participants, note });
  if (participants === 0) return unknown('The moves have no times.');
  if (participants < MIN_PARTICIPANTS)
    return unknown(`It needs timed moves from ${MIN_PARTICIPANTS} participants.`);

  const all = (sum: keyof PauseSums): number => total(people, (one) => one[sum]);
  const overlap = all('begunPlanned') / all('plannedSquared');
  const variation = all('begunSquared') - overlap * all('begunPlanned');
  if (!(variation >= LEAST_VARIATION)) return unknown('Too few plans begin within a trial.');
  const pause = (all('begunTime') - overlap * all('plannedTime')) / variation;
  const pace = (all('plannedTime') - pause * all('begunPlanned')) / all('plannedSquared');
  const squares = total(people, (one) => {
    const byBegun = one.begunTime - pause * one.begunSquared - pace * one.begunPlanned;
    const byPlanned = one.plannedTime - pause * one.begunPlanned - pace * one.plannedSquared;
    return (byBegun - overlap * byPlanned) ** 2;
  });
  const error = Math.sqrt((squares * participants) / (participants - 1)) / variation;
  const margin = criticalT(participants - 1) * error;
  const [value = 1, low = 1, high = 1] = [pause, pause - margin, pause + margin].map(Math.exp);
  return { ratio: { value, low, high }, participants, note: null };
}
