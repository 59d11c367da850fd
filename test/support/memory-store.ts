import type { EventStore } from '../../client/participant/queue.ts';
import type { SessionEvent } from '../../core/events.ts';

/** Outlives a queue, but not its process. */
export function memoryStore(): EventStore {
  const events = new Map<number, SessionEvent>();
  return {
    load: () => [...events.values()].sort((a, b) => a.seq - b.seq),
    put: (event) => void events.set(event.seq, event),
    clear: () => events.clear(),
  };
}
