// What a replay says of a trial's variations: at this moment, and before a move.
import type { ScoredTrial } from '../../../../analysis/scoring/score.ts';
import type { ProbeRow } from '../../../../analysis/tables/probes.ts';
import { counted, duration } from '../../../../analysis/wording.ts';

/** A tone is named for this long. */
const TONE_MS = 900;

function probeInWords({ task, stimulus, outcome }: ProbeRow): string {
  const what = task === 'tones' ? `Tone, ${stimulus}` : stimulus;
  return outcome ? `${what}: ${outcome.replace('_', ' ')}` : what;
}

export interface BoardNotes {
  isBoardHidden: boolean;
  labels: string[];
}

export function notesAt({ moves, spans = [], probes = [] }: ScoredTrial, time: number): BoardNotes {
  const open = spans.filter(({ from_ms, to_ms }) => from_ms <= time && time < to_ms);
  const interruption = open.find(({ kind }) => kind === 'interruption');
  const probe = probes.findLast(({ time_ms }) => time_ms <= time);
  const probeSince = interruption?.from_ms ?? time - TONE_MS;
  const next = moves.find(({ time_ms }) => (time_ms ?? 0) > time);
  const isWaiting =
    next !== undefined && time < (next.time_ms ?? 0) - (next.net_latency_ms ?? Infinity);
  const labels = [
    interruption ? 'Interrupted' : isWaiting && 'Locked',
    open.some(({ kind }) => kind === 'goal_view') && 'Looking at the goal',
    probe !== undefined && probe.time_ms >= probeSince && probeInWords(probe),
  ];
  return {
    isBoardHidden: Boolean(interruption),
    labels: labels.filter((label) => label !== false),
  };
}

/** Sentences on what came between the move before and this one. `played` counts from 1. */
export function leadUpTo(
  { moves, spans = [], probes = [] }: ScoredTrial,
  played: number,
): string[] {
  const move = moves[played - 1];
  if (!move) return [];
  const { after_interruption, resumption_lag_ms: lag, latency_ms, net_latency_ms } = move;
  const [since, until] = [moves[played - 2]?.time_ms ?? 0, move.time_ms ?? 0];
  const waited = (latency_ms ?? 0) - (net_latency_ms ?? 0);
  const looks = spans.filter(
    ({ kind, from_ms }) => kind === 'goal_view' && from_ms >= since && from_ms < until,
  );
  const judged = probes.filter(
    (probe) => probe.after_move === played - 1 && probe.correct !== null,
  );
  const correct = judged.filter((probe) => probe.correct).length;
  return [
    after_interruption
      ? `It came ${lag === null ? '' : `${duration(lag)} `}after an interruption.`
      : waited > 0 && `It followed a lock-out of ${duration(waited)}.`,
    looks.length > 0 && `${counted(looks.length, 'look')} at the goal before it.`,
    judged.length > 0 && `${correct} of ${counted(judged.length, 'probe')} before it correct.`,
  ].filter((sentence) => sentence !== false);
}
