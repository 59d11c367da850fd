// The stretches of a trial in which the board was hidden, or a goal that is mostly hidden was shown.
import type { GameEvent } from '../../core/events.ts';
import type { TrialLog } from '../../core/trial-log.ts';

const BOUNDS = {
  interruption: { opens: 'interruption_start', closes: ['interruption_end'] },
  goal_view: { opens: 'goal_shown', closes: ['goal_hidden', 'resume'] },
} satisfies Record<string, { opens: GameEvent['type']; closes: GameEvent['type'][] }>;

/** Times run from the onset. */
export interface Span {
  kind: keyof typeof BOUNDS;
  from_ms: number;
  to_ms: number;
}

/** When a page that was reloaded was last heard from; the time of any other event. */
export const lastSeenAt = (event: GameEvent): number =>
  event.type === 'resume' ? event.time_ms - event.gap_ms : event.time_ms;

/** One that is still open ends with the trial. */
export function spansOf({ side_events: events = [] }: TrialLog, end_ms: number): Span[] {
  const spans: Span[] = [];
  for (const kind of Object.keys(BOUNDS) as Span['kind'][]) {
    const { opens, closes }: { opens: string; closes: string[] } = BOUNDS[kind];
    let open: Span | null = null;
    for (const event of events) {
      const { type, time_ms } = event;
      if (type === opens && !open) {
        open = { kind, from_ms: time_ms, to_ms: Math.max(time_ms, end_ms) };
        spans.push(open);
      } else if (open && closes.includes(type)) {
        open.to_ms = Math.max(open.from_ms, lastSeenAt(event));
        open = null;
      }
    }
  }
  return spans;
}
