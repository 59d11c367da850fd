// The sums that fill an interruption.
import type { EventOf } from '../events.ts';
import { pick, type Random } from '../random.ts';

export type Sum = Pick<EventOf<'sum'>, 'left' | 'right' | 'shown'>;

/** Half are right. The wrong ones are near, and have the right parity, so each takes adding up. */
export function drawSum(random: Random): Sum {
  const left = 11 + Math.floor(random() * 69);
  const right = 3 + Math.floor(random() * 7);
  return { left, right, shown: left + right + pick([0, 0, 0, 0, -2, 2, -10, 10], random) };
}
