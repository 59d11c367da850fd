// The built-in instructions of each appearance come once, before a participant first plays it.
import type { AppearanceName } from '../study/appearances.ts';
import type { Plan, Step } from './procedure.ts';
import { textSteps } from './reading.ts';

/** A plan that an earlier release left in a browser names no appearance. */
const appearanceOf = (trial?: { appearance?: AppearanceName }): AppearanceName =>
  trial?.appearance ?? 'disks';

/**
 * The opening instructions explain the first appearance. A study's own cannot be taken to do so
 * where there are several, as participants may meet them in any order.
 */
function explainedAtOpening({ trials, content }: Plan): AppearanceName[] {
  const first = appearanceOf(trials[0]);
  const hasSeveral = trials.some((trial) => appearanceOf(trial) !== first);
  return content?.instructions_html && hasSeveral ? [] : [first];
}

export function withAppearancesExplained(
  steps: readonly Step[],
  plan: Plan,
  read: ReadonlySet<string>,
): Step[] {
  const explained = new Set(explainedAtOpening(plan));
  return steps.flatMap((step): Step | Step[] => {
    if (step.kind !== 'trial') return step;
    const appearance = appearanceOf(step.planned);
    if (explained.has(appearance)) return step;
    explained.add(appearance);
    const screens = textSteps(`appearance:${appearance}`, [null], read);
    return [...screens.map((screen) => ({ ...screen, appearance, block: step.block })), step];
  });
}
