// A trial as it is played, without a DOM or a clock: what the participant does goes in, with its
// time, and events come out. Its state is only ever those events, reduced by the rules.
import type { EventOf, GameEvent, Without } from '../events.ts';
import { isLegal, topDisk, type Peg } from '../puzzle/state.ts';
import {
  checkDeadline,
  lockAt,
  reduceTrial,
  trialAtOnset,
  type TrialRules,
  type TrialState,
} from './rules.ts';
import { isInterrupted } from './waits.ts';

/** When and how the participant acted. */
export type Act = Pick<EventOf<'pickup'>, 'time_ms' | 'input' | 'gesture' | 'synthetic'>;

type UnnumberedEvent = Without<GameEvent, 'trial'>;

export interface Game {
  readonly now: Readonly<TrialState>;
  /** Every event of the trial, those from before a reload included. */
  readonly events: readonly GameEvent[];
  /** Calls the listener with each new event, once `now` includes it. */
  listen(listener: (event: GameEvent) => void): void;
  /** Starts the trial at time 0, or resumes it at `time_ms`. */
  begin(time_ms: number, onset_at_ms?: number, set_back_ms?: number): void;
  /** Lifts this disk of the peg, or else its top disk; or puts the lifted disk on the peg. */
  choose(peg: Peg, act: Act, disk?: number): void;
  putBack(act: Act): void;
  giveUp(time_ms: number): void;
  /** Logs an event that is no choice of a peg, such as `hidden`, if the trial is still running. */
  log(event: UnnumberedEvent): void;
  /** Ends the trial if its time is up. */
  tick(time_ms: number): void;
}

export function latestTimeOf(events: readonly GameEvent[]): number {
  return events.reduce((latest, { time_ms }) => Math.max(latest, time_ms), 0);
}

/** Choosing a peg is a pick-up, a put-back, a move or a refused pick-up. */
function eventOfChoice(trial: TrialState, peg: Peg, act: Act, disk?: number): UnnumberedEvent {
  const { state, lifted: from, namedDisk } = trial;
  if (from === peg) return { type: 'putback', from, ...act };
  if (from) {
    const move = { from, to: peg, ...(namedDisk !== null && { disk: namedDisk }) };
    return { type: 'move', ...move, legal: isLegal(state, move), ...act };
  }
  const lock = lockAt(trial, act.time_ms);
  if (lock) return { type: 'refused_pickup', from: peg, reason: lock.reason, ...act };
  if (topDisk(state, peg) === null) {
    return { type: 'refused_pickup', from: peg, reason: 'empty_peg', ...act };
  }
  return { type: 'pickup', from: peg, ...(disk && { disk }), ...act };
}

/** `earlier` has the trial's events from before a reload. */
export function createGame(rules: TrialRules, earlier: readonly GameEvent[]): Game {
  const events = [...earlier];
  const listeners: ((event: GameEvent) => void)[] = [];
  const now = trialAtOnset(rules);
  for (const event of earlier) reduceTrial(rules, now, event);
  let begunAt = Infinity;
  const isAllowed = ({ input }: Act): boolean => !rules.demonstrate || input === 'demonstration';

  function emit(fields: UnnumberedEvent): void {
    const event = { ...fields, trial: rules.trial };
    reduceTrial(rules, now, event);
    events.push(event);
    for (const listener of listeners) listener(event);
    logEnding();
    if (now.interruption?.start_ms === null && !now.end) {
      emit({ type: 'interruption_start', time_ms: event.time_ms });
    }
  }

  /** Logs the `trial_end` of a trial that the rules have ended. */
  function logEnding(): void {
    const { end, closed } = now;
    if (!end || closed || end.reason === 'unfinished') return;
    emit({ type: 'trial_end', time_ms: end.time_ms, reason: end.reason });
  }

  function tick(time_ms: number): void {
    checkDeadline(now, time_ms);
    logEnding();
  }

  /** The deadline is checked at every input, as timers are late in a hidden or busy tab. */
  function log(event: UnnumberedEvent): void {
    if (event.time_ms < begunAt) return;
    tick(event.time_ms);
    if (!now.end) emit(event);
  }

  return {
    now,
    events,
    listen: (listener) => void listeners.push(listener),
    begin(time_ms, onset_at_ms, set_back_ms) {
      begunAt = time_ms;
      if (earlier.length === 0) emit({ type: 'trial_start', time_ms, onset_at_ms });
      else if (now.end) logEnding();
      else {
        const gap_ms = time_ms - latestTimeOf(earlier);
        emit({ type: 'resume', time_ms, gap_ms, ...(set_back_ms ? { set_back_ms } : {}) });
      }
    },
    choose(peg, act, disk) {
      if (!isAllowed(act)) return;
      // A press from just before the board came back may be delivered just after.
      if (isInterrupted(now) || act.time_ms < (now.interruption?.end_ms ?? 0)) return;
      log(eventOfChoice(now, peg, act, disk));
    },
    putBack(act) {
      if (now.lifted && isAllowed(act)) log({ type: 'putback', from: now.lifted, ...act });
    },
    giveUp: (time_ms) => log({ type: 'trial_end', time_ms, reason: 'gave_up' }),
    log,
    tick,
  };
}
