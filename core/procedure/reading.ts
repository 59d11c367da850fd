// Steps that are only read. Each is done once a `screen_done` event has its `id`.
import type { SessionEvent } from '../events.ts';
import type { AppearanceName } from '../study/appearances.ts';
import type { PlannedTrial } from '../study/study.ts';
import { summarisesTrial } from '../trial/help.ts';
import type { Plan, Step } from './procedure.ts';
import type { TrialResult, TrialStep } from './trials.ts';

interface Reading {
  id: string;
  required: false;
  done: boolean;
}

export interface TextStep extends Reading {
  kind: 'text';
  /** Null for the built-in instructions. */
  html: string | null;
  /** What the built-in instructions explain, if not the appearance of the first trial. */
  appearance?: AppearanceName;
}

export interface FeedbackStep extends Reading {
  kind: 'feedback';
  planned: PlannedTrial;
  result: TrialResult;
}

export function screensDone(events: readonly SessionEvent[]): Set<string> {
  return new Set(
    events.filter((event) => event.type === 'screen_done').map(({ screen }) => screen),
  );
}

export function textSteps(
  name: string,
  screens: readonly (string | null)[],
  done: ReadonlySet<string>,
): TextStep[] {
  return screens.map((html, index) => {
    const id = `${name}:${index + 1}`;
    return { kind: 'text', id, html, required: false, done: done.has(id) };
  });
}

export function feedbackSteps(
  { planned, result }: TrialStep,
  done: ReadonlySet<string>,
): FeedbackStep[] {
  if (!result?.closed || !(summarisesTrial(planned) || planned.points)) return [];
  const id = `result:${planned.trial}`;
  return [{ kind: 'feedback', id, planned, result, required: false, done: done.has(id) }];
}

/**
 * The opening instructions explain the first appearance. A study's own cannot be taken to do so
 * where there are several, as participants may meet them in any order.
 */
function explainedAtOpening({ trials, content }: Plan): AppearanceName[] {
  const first = trials[0]?.appearance ?? 'disks';
  const hasSeveral = trials.some(({ appearance }) => appearance !== first);
  return content?.instructions_html && hasSeveral ? [] : [first];
}

/** Adds each appearance's built-in instructions, before a participant first plays it. */
export function withAppearancesExplained(
  steps: readonly Step[],
  plan: Plan,
  read: ReadonlySet<string>,
): Step[] {
  const explained = new Set(explainedAtOpening(plan));
  return steps.flatMap((step): Step | Step[] => {
    if (step.kind !== 'trial') return step;
    const { appearance } = step.planned;
    if (explained.has(appearance)) return step;
    explained.add(appearance);
    const screens = textSteps(`appearance:${appearance}`, [null], read);
    return [...screens.map((screen) => ({ ...screen, appearance, block: step.block })), step];
  });
}
