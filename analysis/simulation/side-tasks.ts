// What a simulated player does beside the board: sums, tones and looks at a hidden goal. The round
// figures are plausible, not estimates, and none of this changes the player's moves.
import type { GameEvent } from '../../core/events.ts';
import type { Random } from '../../core/random.ts';
import type { PlannedTrial } from '../../core/study/study.ts';
import { drawSum } from '../../core/trial/waits.ts';

const ACCURACY = 0.9;
const SUM_MS = 1600;
const TONE_RESPONSE_MS = 350;

const about = (ms: number, random: Random): number => Math.round(ms * (0.6 + 0.8 * random()));

export function interruptionEvents(
  { trial, interrupt }: PlannedTrial,
  start_ms: number,
  random: Random,
): GameEvent[] {
  const end_ms = start_ms + (interrupt?.duration_s ?? 0) * 1000;
  const events: GameEvent[] = [{ type: 'interruption_start', trial, time_ms: start_ms }];
  for (let time_ms = start_ms; interrupt?.task === 'arithmetic' && time_ms < end_ms;) {
    const sum = drawSum(random);
    events.push({ type: 'sum', trial, time_ms, ...sum });
    time_ms += about(SUM_MS, random);
    const says_right = (sum.left + sum.right === sum.shown) === random() < ACCURACY;
    if (time_ms < end_ms) events.push({ type: 'sum_response', trial, time_ms, says_right });
  }
  return [...events, { type: 'interruption_end', trial, time_ms: end_ms }];
}

export function lookAtGoal(
  { trial, goal_delay_s }: PlannedTrial,
  time_ms: number,
  look_ms: number,
): GameEvent[] {
  const shown_ms = time_ms + goal_delay_s * 1000;
  return [
    { type: 'goal_request', trial, time_ms },
    { type: 'goal_shown', trial, time_ms: shown_ms },
    { type: 'goal_hidden', trial, time_ms: shown_ms + Math.round(look_ms) },
  ];
}

/** `others` are the trial's other side events. No tone sounds during an interruption. */
export function toneEvents(
  { trial, secondary }: PlannedTrial,
  others: readonly GameEvent[],
  end_ms: number,
  random: Random,
): GameEvent[] {
  if (secondary?.task !== 'tones') return [];
  const bounds = others.filter(({ type }) => type.startsWith('interruption'));
  const events: GameEvent[] = [];
  for (let beat = 1; beat * secondary.every_s * 1000 < end_ms; beat++) {
    const time_ms = beat * secondary.every_s * 1000;
    if (bounds.findLast((bound) => bound.time_ms <= time_ms)?.type === 'interruption_start')
      continue;
    const isHigh = random() < secondary.target_share;
    events.push({ type: 'tone', trial, time_ms, pitch: isHigh ? 'high' : 'low' });
    const response_ms = time_ms + about(TONE_RESPONSE_MS, random);
    if (isHigh === random() < ACCURACY && response_ms < end_ms) {
      events.push({ type: 'tone_response', trial, time_ms: response_ms });
    }
  }
  return events;
}
