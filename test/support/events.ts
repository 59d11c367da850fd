import { solve } from '../../core/puzzle/solve.ts';
import type { Move, Problem } from '../../core/puzzle/state.ts';

/** 'AC AB' is a move from A to C, then one from A to B. */
export function movesOf(text: string) {
  return text
    .split(' ')
    .filter(Boolean)
    .map(([from, to]) => ({ from, to }) as Move);
}

export function numbered<Event extends object>(events: Event[], first = 1) {
  return events.map((event, index) => ({ seq: first + index, ...event }));
}

/** One move a second. Without a `reason`, the trial is left open. */
export function trialEvents(trial: number, moves: Iterable<Move>, reason?: string) {
  const made = Array.from(moves, (move, index) => ({
    type: 'move',
    trial,
    time_ms: (index + 1) * 1000,
    ...move,
  }));
  const end = reason ? [{ type: 'trial_end', trial, time_ms: made.length * 1000, reason }] : [];
  return [{ type: 'trial_start', trial, time_ms: 0 }, ...made, ...end];
}

export function optimalEvents(trials: (Problem & { trial: number })[]) {
  return numbered(
    trials.flatMap((planned) => trialEvents(planned.trial, solve(planned), 'solved')),
  );
}

/** What the page sends in place of an event that the server refused. */
export function refused(event: { type: string; seq?: number }) {
  const { seq, type } = event;
  const standIn = { type: 'refused', refused_type: type, reason: 'No.' };
  return { ...(seq && { seq }), ...standIn, original: JSON.stringify(event) };
}
