// When each move of a replay happens, on the participant's own clock or at an even pace.
import { useEffect, useState } from 'preact/hooks';
import { isTimed } from '../../../../analysis/charts/trial-charts.ts';
import type { ScoredTrial } from '../../../../analysis/scoring/score.ts';
import type { Peg } from '../../../../core/puzzle/state.ts';

const EVEN_MOVE_MS = 700;

export interface TimedMove {
  from: Peg;
  disk: number | null;
  pickup: number | null;
  drop: number;
}

export interface Timeline {
  moves: TimedMove[];
  end: number;
}

export function timelineOf({ row, moves }: ScoredTrial, pace: 'recorded' | 'even'): Timeline {
  if (pace === 'even' || !isTimed(moves)) {
    return {
      moves: moves.map(({ from, disk, move }) => ({
        from,
        disk,
        pickup: null,
        drop: move * EVEN_MOVE_MS,
      })),
      end: moves.length * EVEN_MOVE_MS,
    };
  }
  return {
    moves: moves.map(({ from, disk, pickup_ms, time_ms }) => ({
      from,
      disk,
      pickup: pickup_ms,
      drop: time_ms ?? 0,
    })),
    end: Math.max(row.total_ms ?? 0, moves.at(-1)?.time_ms ?? 0),
  };
}

/** The time at which this many moves have been made. */
const timeAfter = ({ moves }: Timeline, played: number): number => moves[played - 1]?.drop ?? 0;

/** How many moves have been made by this time. */
const playedBy = ({ moves }: Timeline, time: number): number =>
  moves.findLastIndex(({ drop }) => drop <= time) + 1;

/** The move whose disk is in the air. */
export function liftedAt({ moves }: Timeline, time: number): TimedMove | null {
  const next = moves.find(({ drop }) => drop > time);
  return next && next.pickup !== null && next.pickup <= time ? next : null;
}

export interface Playback {
  /** How many moves have been made. */
  played: number;
  time: number;
  playing: boolean;
  toggle: () => void;
  seek: (played: number) => void;
}

export function usePlayback(timeline: Timeline, speed: number, startAt: number): Playback {
  const moveCount = timeline.moves.length;
  // The number of moves made is kept beside the time, because two moves can have the same time.
  const pausedAt = (wanted: number): Omit<Playback, 'toggle' | 'seek'> => {
    const played = Math.max(0, Math.min(moveCount, wanted));
    return { played, time: timeAfter(timeline, played), playing: false };
  };
  const [now, setNow] = useState(() => pausedAt(startAt));

  useEffect(() => {
    setNow((before) => ({ ...before, time: timeAfter(timeline, before.played) }));
  }, [timeline]);

  useEffect(() => {
    if (!now.playing) return undefined;
    let last = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const passed = (performance.now() - last) * speed;
      last = performance.now();
      setNow((before) => {
        if (!before.playing) return before;
        const time = Math.min(timeline.end, before.time + passed);
        return { played: playedBy(timeline, time), time, playing: time < timeline.end };
      });
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [now.playing, timeline, speed]);

  const toggle = (): void => {
    const from = !now.playing && now.played === moveCount ? pausedAt(0) : now;
    setNow({ ...from, playing: !now.playing });
  };
  return { ...now, toggle, seek: (played) => setNow(pausedAt(played)) };
}
