// What the participant is told after each event.
import type { EndReason, GameEvent } from '../../core/events.ts';
import { distance, progressOf } from '../../core/puzzle/distance.ts';
import {
  applyMove,
  topDisk,
  violationOf,
  type Move,
  type Peg,
  type State,
} from '../../core/puzzle/state.ts';
import type { StudyProblem } from '../../core/study/study.ts';
import type { BoardTexts } from '../../core/texts/en-board.ts';
import { fill } from '../../core/texts/fill.ts';
import { summarisesTrial } from '../../core/trial/help.ts';
import { passes, type TrialState } from '../../core/trial/rules.ts';
import { pegLabel, sizeOf } from './board/board.ts';
import type { Settings } from './settings.ts';
import type { Message } from './view.ts';

/** Under `pass: optimal`, an attempt can reach the goal and still fail. */
export function headlineOf(reason: EndReason, passed: boolean, texts: BoardTexts): string {
  return texts[
    reason === 'solved' && !passed ? 'outcome_not_optimal' : (`outcome_${reason}` as const)
  ];
}

/** The feedback after a trial. */
export function summaryOf(
  { goal, pegs, optimal_moves: minimum }: Pick<StudyProblem, 'goal' | 'pegs' | 'optimal_moves'>,
  { state, moves }: { state: State; moves: number },
  texts: BoardTexts,
): string {
  const solvedText = moves === minimum ? texts.feedback_optimal : texts.feedback_solved;
  const text = state === goal ? solvedText : texts.feedback_unsolved;
  return fill(text, { moves, minimum, distance: distance(state, goal, pegs) });
}

export function feedbackOn(
  { from, to }: Move,
  state: State,
  { goal, pegs, texts }: Settings,
): Message {
  const before = applyMove(state, { from: to, to: from });
  const progress = progressOf(distance(before, goal, pegs), distance(state, goal, pegs));
  return { text: texts[`move_${progress}`], tone: progress === 'closer' ? 'good' : 'bad' };
}

/** `now` is the game after the event. Null leaves the message as it is. */
export function messageFor(event: GameEvent, now: TrialState, settings: Settings): Message | null {
  const { texts, feedback } = settings;
  const aboutDisk = (text: string, from: Peg, to = from): string =>
    fill(text, {
      disk: sizeOf(now.namedDisk ?? topDisk(now.state, to) ?? 0, now.state, settings.appearance),
      from: pegLabel(from, texts),
      to: pegLabel(to, texts),
    });

  switch (event.type) {
    case 'trial_start':
    case 'resume':
      if (event.time_ms < settings.planning_s * 1000) return { text: texts.planning_prompt };
      return event.type === 'resume' ? { text: texts.resumed } : null;
    case 'pickup':
      return { spoken: aboutDisk(texts.disk_lifted, event.from) };
    case 'putback':
      return { spoken: aboutDisk(texts.disk_put_back, event.from) };
    case 'refused_pickup':
      return { text: texts[`refused_${event.reason}`], tone: 'bad' };
    case 'move':
      if (!event.legal) {
        const isCovered = violationOf(now.state, event) === 'covered_disk';
        return {
          text: texts[isCovered ? 'refused_covered_disk' : 'refused_larger_disk'],
          tone: 'bad',
        };
      }
      return {
        spoken: aboutDisk(texts.disk_moved, event.from, event.to),
        ...(feedback === 'every-move' && feedbackOn(event, now.state, settings)),
      };
    case 'trial_end':
      return {
        headline: headlineOf(event.reason, passes(settings, now), texts),
        text: summarisesTrial(settings)
          ? summaryOf(settings, { state: now.state, moves: now.legalMoves }, texts)
          : undefined,
        tone: passes(settings, now) ? 'good' : undefined,
      };
    default:
      return null;
  }
}
