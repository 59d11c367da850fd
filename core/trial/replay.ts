// Turns events into trial logs. The rules say what happened on the board; the replay writes down
// the moves and their times, and counts the browser's claims that the rules contradict.
import type { EndReason, EventOf, GameEvent, SessionEvent, TrialEvent } from '../events.ts';
import { LIMITS } from '../limits.ts';
import { isLegal } from '../puzzle/state.ts';
import { isRefused, refusedField } from '../refused.ts';
import type { Disturbance, LoggedMove, Observations, TrialLog } from '../trial-log.ts';
import {
  checkDeadline,
  diskNamedBy,
  endTrial,
  lockAt,
  reduceTrial,
  trialAtOnset,
  type TrialRules,
  type TrialState,
} from './rules.ts';
import { hintsLeft } from './help.ts';
import { deadlineAt, dueInterruption, isInterrupted, waitsBefore } from './waits.ts';

/** A trial's rules, and the labels that its log carries. */
type LabelledRules = TrialRules & { optimal_moves?: number } & Pick<
    TrialLog,
    'block' | 'practice' | 'attempt'
  >;

export interface ReplayedTrial
  extends TrialLog, Pick<TrialState, 'state' | 'legalMoves' | 'closed'> {
  hints: number;
  observed: Observations;
  /** The time of the latest event. */
  clock_ms: number;
}

interface Replay {
  rules: LabelledRules;
  now: TrialState;
  moves: LoggedMove[];
  observed: Observations;
  sideEvents: GameEvent[];
  clock_ms: number;
  latestPickupMs: number | null;
  hiddenSinceMs: number | null;
  unfocusedSinceMs: number | null;
  interruptedSinceMove: boolean;
  /** Moves that are lost, or that came after a lost one. */
  unknownMoves: number;
}

function beginReplay(rules: LabelledRules): Replay {
  return {
    rules,
    now: trialAtOnset(rules),
    moves: [],
    observed: {
      first_pickup_ms: null,
      putbacks: 0,
      hidden_ms: 0,
      interruptions: 0,
      interrupted_ms: 0,
      synthetic_inputs: 0,
      disagreements: 0,
      events_missing: false,
    },
    sideEvents: [],
    clock_ms: 0,
    latestPickupMs: null,
    hiddenSinceMs: null,
    unfocusedSinceMs: null,
    interruptedSinceMove: false,
    unknownMoves: 0,
  };
}

function noteShown(replay: Replay, time_ms: number): void {
  replay.observed.hidden_ms += Math.max(0, time_ms - (replay.hiddenSinceMs ?? time_ms));
  replay.hiddenSinceMs = null;
}

function noteDisturbance({ observed }: Replay, disturbance: Disturbance): void {
  observed.disturbances ??= [];
  if (!observed.disturbances.includes(disturbance)) observed.disturbances.push(disturbance);
}

function noteBlur(replay: Replay, time_ms: number): void {
  replay.unfocusedSinceMs ??= time_ms;
  noteDisturbance(replay, 'lost_focus');
}

function noteFocus(replay: Replay, time_ms: number): void {
  const { observed, unfocusedSinceMs } = replay;
  if (unfocusedSinceMs === null) return;
  observed.unfocused_ms = (observed.unfocused_ms ?? 0) + Math.max(0, time_ms - unfocusedSinceMs);
  replay.unfocusedSinceMs = null;
}

function noteSleep(replay: Replay, gap_ms: number): void {
  replay.observed.slept_ms = (replay.observed.slept_ms ?? 0) + gap_ms;
  replay.interruptedSinceMove = true;
  noteDisturbance(replay, 'slept');
}

/** Ends any time hidden or without the focus. */
function endAbsence(replay: Replay, time_ms: number): void {
  noteShown(replay, time_ms);
  noteFocus(replay, time_ms);
}

function noteResume(replay: Replay, event: Omit<EventOf<'resume'>, 'seq'>): void {
  const { time_ms, gap_ms, set_back_ms } = event;
  // Time without a page counts as interrupted, not as hidden as well.
  endAbsence(replay, Math.min(time_ms - gap_ms, deadlineAt(replay.now, time_ms)));
  if (replay.sideEvents.length > 0) replay.sideEvents.push(event);
  if (set_back_ms) noteDisturbance(replay, 'clock_set_back');
  replay.observed.interruptions++;
  replay.observed.interrupted_ms += gap_ms;
  replay.interruptedSinceMove = true;
}

function noteMove(replay: Replay, event: Omit<EventOf<'move'>, 'seq'>): void {
  const { now, moves, observed } = replay;
  const { from, to, time_ms } = event;
  const disk = diskNamedBy(event, now, replay.rules);
  const legal = isLegal(now.state, { from, to, disk });
  const isBarred = lockAt(now, time_ms) !== null || isInterrupted(now);
  if (isBarred || (event.legal ?? legal) !== legal) observed.disagreements++;
  moves.push({
    from,
    to,
    time_ms,
    pickup_ms: now.lifted === from ? replay.latestPickupMs : null,
    input: event.input ?? null,
    interrupted: replay.interruptedSinceMove,
    ...(disk !== null && { disk }),
    ...(now.hinted && { hinted: true }),
    ...waitsBefore(now, moves.at(-1)?.time_ms ?? 0, time_ms),
  });
  replay.interruptedSinceMove = false;
}

/** Only an interruption that the rules call for counts. */
function noteInterruption({ now, observed, sideEvents }: Replay, event: GameEvent): void {
  const hasStarted = now.interruption?.start_ms !== null;
  const isInTurn = isInterrupted(now) && hasStarted === (event.type === 'interruption_end');
  if (isInTurn) sideEvents.push(event);
  else observed.disagreements++;
}

function noteHint({ rules, now, observed }: Replay): void {
  if (hintsLeft(now, rules) <= 0) observed.disagreements++;
}

function notePlay(replay: Replay, event: GameEvent): void {
  const { observed } = replay;
  if ('synthetic' in event && event.synthetic === true) observed.synthetic_inputs++;
  if (event.type === 'move' && event.from !== event.to) noteMove(replay, event);
  else if (event.type === 'move' || event.type === 'putback') observed.putbacks++;
  else if (event.type === 'hidden') replay.hiddenSinceMs ??= event.time_ms;
  else if (event.type === 'shown') noteShown(replay, event.time_ms);
  else if (event.type === 'blur') noteBlur(replay, event.time_ms);
  else if (event.type === 'focus') noteFocus(replay, event.time_ms);
  else if (event.type === 'sleep') noteSleep(replay, event.gap_ms);
  else if (event.type === 'pickup') {
    observed.first_pickup_ms ??= event.time_ms;
    replay.latestPickupMs = event.time_ms;
  } else if (event.type === 'silence') noteDisturbance(replay, 'no_sound');
  else if (event.type.startsWith('interruption')) noteInterruption(replay, event);
  else if (event.type === 'hint') noteHint(replay);
  else if (TRIAL_EVENT_TYPES[event.type] === 'side') replay.sideEvents.push(event);
}

/** Whether the moves that could not be replayed are enough to have ended the trial in this way. */
function unknownMovesExplain({ rules, now, unknownMoves }: Replay, reason: EndReason): boolean {
  const mostMoves = now.legalMoves + unknownMoves;
  if (unknownMoves === 0) return false;
  if (reason === 'solved') return mostMoves >= (rules.optimal_moves ?? 0);
  return reason === 'move_limit' && mostMoves >= (rules.move_limit ?? Infinity);
}

function noteEnding(replay: Replay, event: Omit<EventOf<'trial_end'>, 'seq'>): void {
  const { rules, now, observed } = replay;
  const { reason, time_ms } = event;
  if (now.closed) return;
  const isExplained = unknownMovesExplain(replay, reason);
  // The participant goes on, but only moves that were replayed can score a trial as solved.
  if (isExplained) endTrial(now, reason === 'solved' ? 'unfinished' : reason, time_ms);
  reduceTrial(rules, now, event);
  if (!isExplained && now.end?.reason !== reason) observed.disagreements++;
}

/** Notes an event against the trial as it stands, and then applies it. */
function advance(replay: Replay, event: GameEvent): void {
  const { rules, now, observed } = replay;
  // After a lost move the board is unknown, so later moves are not made. The other rules run on.
  const boardIsKnown = !observed.events_missing;
  replay.clock_ms = Math.max(replay.clock_ms, event.time_ms);
  if (event.type === 'resume' && !now.end) noteResume(replay, event);
  checkDeadline(now, event.time_ms);

  if (event.type === 'trial_end') noteEnding(replay, event);
  else if (now.end) {
    if (event.type === 'move') observed.disagreements++;
  } else if (boardIsKnown || event.type !== 'move') {
    if (boardIsKnown) notePlay(replay, event);
    else if (event.type === 'interruption_start' && rules.interrupt) {
      now.interruption = dueInterruption(rules.interrupt.duration_s);
    }
    reduceTrial(rules, now, event);
  } else replay.unknownMoves++;
  if (now.end) endAbsence(replay, now.end.time_ms);
}

function logOf({ rules, now, moves, observed, sideEvents, clock_ms }: Replay): ReplayedTrial {
  const { trial, start, goal, pegs, block, practice, attempt } = rules;
  const { state, legalMoves, hints, closed, end } = now;
  return {
    trial,
    start,
    goal,
    pegs,
    block,
    practice,
    attempt,
    moves,
    state,
    legalMoves,
    hints,
    clock_ms,
    closed,
    observed,
    ...(end && { end }),
    ...(sideEvents.length > 0 && { side_events: sideEvents }),
  };
}

/** Replays one trial's complete record, such as the plugin's own data. */
export function replayTrial(rules: LabelledRules, events: Iterable<GameEvent>): ReplayedTrial {
  const replay = beginReplay(rules);
  for (const event of events) advance(replay, event);
  return logOf(replay);
}

/** The ending that a refused `trial_end` claimed. It is judged like any other. */
function refusedEnding(event: EventOf<'refused'>, latest: Replay | undefined): GameEvent {
  const reason = refusedField(event, 'reason') ?? latest?.now.end?.reason ?? 'solved';
  const time_ms = Number(refusedField(event, 'time_ms'));
  return {
    type: 'trial_end',
    trial: Number(refusedField(event, 'trial') ?? latest?.rules.trial),
    time_ms: time_ms >= 0 && time_ms <= LIMITS.timeMs ? time_ms : (latest?.clock_ms ?? 0),
    reason: reason as EndReason,
  };
}

/** These disturb every trial from their event to its opposite. */
const LASTING = {
  fullscreen: 'left_fullscreen',
  small_window: 'small_window',
  translation: 'translated',
} as const;

function trackPage(lasting: Set<Disturbance>, event: SessionEvent): void {
  const { type } = event;
  if (type !== 'fullscreen' && type !== 'small_window' && type !== 'translation') return;
  const disturbs = type === 'fullscreen' ? !event.on : event.on;
  if (disturbs) lasting.add(LASTING[type]);
  else lasting.delete(LASTING[type]);
}

function noteLasting(replay: Replay, lasting: ReadonlySet<Disturbance>): void {
  if (lasting.size === 0 || replay.now.end) return;
  for (const disturbance of lasting) noteDisturbance(replay, disturbance);
}

/** Replays a session's events, given in order of `seq`. Returns the trials that have begun. */
export function replaySession(
  trials: readonly LabelledRules[],
  events: Iterable<SessionEvent>,
): ReplayedTrial[] {
  const rulesOf = new Map(trials.map((rules) => [rules.trial, rules]));
  const replays = new Map<number, Replay>();
  const lasting = new Set<Disturbance>();
  let latest: Replay | undefined;
  let previousSeq = 0;
  let lostMoves = 0;

  for (const stored of events) {
    // Any event that is missing may have been a move.
    lostMoves += stored.seq - previousSeq - 1 + (isRefused(stored, 'move') ? 1 : 0);
    previousSeq = stored.seq;
    trackPage(lasting, stored);
    if (latest) noteLasting(latest, lasting);
    const event = isTrialEvent(stored)
      ? stored
      : isRefused(stored, 'trial_end') && refusedEnding(stored, latest);
    if (!event) continue;
    const rules = rulesOf.get(event.trial);
    if (!rules) continue;

    latest = replays.get(event.trial) ?? beginReplay(rules);
    replays.set(event.trial, latest);
    if (lostMoves > 0 && event.type !== 'trial_start' && !latest.now.end) {
      latest.observed.events_missing = true;
      latest.unknownMoves += lostMoves;
    }
    lostMoves = 0;
    noteLasting(latest, lasting);
    advance(latest, event);
  }
  return Array.from(replays.values(), logOf).sort((a, b) => a.trial - b.trial);
}

/** The rules ignore a `side` event, and the log keeps it for the scorer. */
const TRIAL_EVENT_TYPES: Record<TrialEvent['type'], 'play' | 'side'> = {
  trial_start: 'play',
  pickup: 'play',
  putback: 'play',
  refused_pickup: 'play',
  move: 'play',
  hidden: 'play',
  shown: 'play',
  blur: 'play',
  focus: 'play',
  sleep: 'play',
  resume: 'play',
  interruption_start: 'play',
  interruption_end: 'play',
  sum: 'side',
  sum_response: 'side',
  tone: 'side',
  tone_response: 'side',
  silence: 'play',
  goal_request: 'side',
  goal_shown: 'side',
  goal_hidden: 'side',
  hint: 'play',
  feedback_request: 'side',
  trial_end: 'play',
};

/** Goes by the type, because any event may carry further fields of any name. */
export function isTrialEvent(event: SessionEvent): event is TrialEvent {
  return event.type in TRIAL_EVENT_TYPES;
}
